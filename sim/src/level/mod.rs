//! The field and what stands on it.

mod cells;
mod compile;
mod cover;
mod doubts;
mod import;
mod landmark;
pub(crate) mod paths;
pub(crate) mod polygon;
mod walls;

pub(crate) use cover::Covers;
pub(crate) use import::{is_tiled, units_in_version_1};
pub(crate) use landmark::Landmark;
pub(crate) use walls::{Footing, Hits, Walls};

use crate::math::geometry::Point;
use crate::math::lanes::{Isa, Simd, dispatch};
use crate::spec::definition::{ArenaDefinition, DefinitionError, Edge, Units};
use crate::spec::input::unknown_name;

/// The gap in metres that players keep from walls and from each other's bodies. It is several
/// times the rounding error of a position on the largest field, so rounding causes no overlap.
pub(crate) const SKIN: f32 = 0.002;

/// A rectangular field with obstacles.
#[derive(Debug)]
pub struct Arena {
    size: Point,
    origin: [f64; 2],
    /// The size without the rounding of the field's coordinates.
    exact_size: [f64; 2],
    obstacles: Vec<Vec<Vec<Point>>>,
    pub(crate) walls: Option<Walls>,
    pub(crate) covers: Covers,
    /// The objects of the map that teams name, and the names of all that it has.
    landmarks: Vec<Landmark>,
    place_names: Vec<String>,
    walls_from: Vec<String>,
    /// What its settings can say but hardly mean.
    pub(crate) doubt: Option<DefinitionError>,
    /// What it was made from, with every default filled in.
    pub(crate) definition: ArenaDefinition,
}

impl Arena {
    /// The width and height in metres.
    #[inline(always)]
    pub fn size(&self) -> Point {
        self.size
    }

    /// The rule at the edges.
    #[inline(always)]
    pub fn edge(&self) -> Edge {
        self.definition.edge
    }

    /// The blocked ground, as polygons that do not overlap: each an outline followed by its holes.
    pub fn obstacles(&self) -> &[Vec<Vec<Point>>] {
        &self.obstacles
    }

    /// A point of the field in the map's own coordinates. Without a map the two are the same.
    pub fn to_map(&self, point: Point) -> [f64; 2] {
        [self.origin[0] + f64::from(point.x), self.origin[1] + f64::from(point.y)]
    }

    /// A point of the map in the field's coordinates.
    pub fn to_field(&self, [x, y]: [f64; 2]) -> Point {
        Point::new((x - self.origin[0]) as f32, (y - self.origin[1]) as f32)
    }

    /// Whether an obstacle stands between two points.
    pub fn is_blocked(&self, from: Point, to: Point) -> bool {
        let Some(walls) = &self.walls else { return false };
        dispatch!(Isa::new(Simd::Auto), simd => walls.between(simd, from, to))
    }

    /// Whether a body of this radius at `point` is on the field and clear of every obstacle.
    pub fn has_room(&self, point: Point, radius: f32) -> bool {
        let within = |at: f32, side: f32| (radius..=side - radius).contains(&at);
        within(point.x, self.size.x)
            && within(point.y, self.size.y)
            && !self.is_touched(point, radius)
    }

    /// Whether a body of this radius at a `point` of the field touches an obstacle, or is inside one.
    pub(crate) fn is_touched(&self, point: Point, radius: f32) -> bool {
        let Some(walls) = &self.walls else { return false };
        let range = radius + 2.0 * SKIN;
        let may_be_near = walls.clearance(point) <= range;
        dispatch!(Isa::new(Simd::Auto), simd => {
            may_be_near && walls.nearest(simd, point, range).is_some() || walls.contain(simd, point)
        })
    }

    /// How far `point` is from the nearest edge of the field.
    #[doc(hidden)]
    pub fn distance_to_edge(&self, point: Point) -> f32 {
        point.x.min(point.y).min(self.size.x - point.x).min(self.size.y - point.y)
    }

    /// The name and text of the map file, if there is one.
    #[doc(hidden)]
    pub fn map(&self) -> Option<(&str, &str)> {
        self.definition.map.as_ref().map(|map| (map.name.as_str(), &*map.text))
    }

    /// The names of the map's objects, which can serve as bases and waypoints.
    #[doc(hidden)]
    pub fn place_names(&self) -> &[String] {
        &self.place_names
    }

    /// What was taken for walls, in words, where the map's format leaves that open.
    #[doc(hidden)]
    pub fn walls_from(&self) -> &[String] {
        &self.walls_from
    }

    /// At least one.
    pub(crate) fn landmarks_named(&self, name: &str) -> Result<Vec<&Landmark>, DefinitionError> {
        let named: Vec<_> =
            self.landmarks.iter().filter(|landmark| landmark.name == name).collect();
        if named.iter().any(|landmark| landmark.is_line) {
            Err(DefinitionError::new(format!(
                "{name:?} is a line, and a place is a point or an area; for a route, put a named point at each corner"
            )))
        } else if !named.is_empty() {
            Ok(named)
        } else if self.place_names.is_empty() {
            Err(DefinitionError::new(format!(
                "{name:?} would name an object of a Tiled or GeoJSON map, but the arena has none; \
                 write a place as {{ x = 10, y = 25, radius = 5 }}, or a base also as a polygon or \"anywhere\""
            )))
        } else {
            Err(DefinitionError::new(unknown_name("object of the map", name, &self.place_names)))
        }
    }

    /// How many corners its obstacles have.
    #[doc(hidden)]
    pub fn corners(&self) -> usize {
        self.obstacles.iter().flatten().map(Vec::len).sum()
    }

    /// The lower left corner in the map's coordinates, and the size.
    pub(crate) fn frame(&self) -> ([f64; 2], [f64; 2]) {
        (self.origin, self.exact_size)
    }

    /// Where the field lies, for a message about a place that is off it.
    pub(crate) fn whereabouts(&self) -> String {
        let ([x, y], [width, height]) = self.frame();
        let converted = match self.definition.units {
            None | Some(Units::Metres) => "",
            Some(_) => ", as the map's units become metres from its lower left corner",
        };
        format!("the field is {width:.1} by {height:.1} m from ({x}, {y}){converted}")
    }

    pub(crate) fn longer_side(&self) -> f32 {
        self.size.x.max(self.size.y)
    }
}
