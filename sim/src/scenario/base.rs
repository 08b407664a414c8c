//! Where a team starts, and where its players respawn.

use crate::arena::Arena;
use crate::arena::polygon::{self, MapPoint};
use crate::definition::{BaseDefinition, DefinitionError, PolygonDefinition, Role};
use crate::geometry::{Bounds, Point};
use crate::random::Key;

/// Corners of the outline that stands for a circle.
const CIRCLE_CORNERS: u32 = 64;

#[derive(Clone, Debug)]
pub(crate) struct Base {
    /// In the map's coordinates. It is never a name, but what that stands for.
    pub shape: BaseDefinition,
    /// The rest are in the field's coordinates.
    pub centre: Point,
    /// The part of the field that holds the base.
    pub bounds: Bounds,
    pub outline: Vec<Vec<Point>>,
}

impl Base {
    pub fn compile(
        given: Option<&BaseDefinition>,
        role: Role,
        players: u32,
        arena: &Arena,
    ) -> Result<Self, DefinitionError> {
        let shape = match given {
            None => default_shape(role, arena),
            Some(BaseDefinition::Polygon(polygon)) => {
                BaseDefinition::Polygon(polygon::compile("base", polygon)?)
            }
            Some(BaseDefinition::Place(name)) => shape_of_place(name, players, arena)?,
            Some(shape) => shape.clone(),
        };
        let (outline, around) = match &shape {
            &BaseDefinition::Disc { centre, radius } | &BaseDefinition::Ring { centre, radius } => {
                let (centre, radius) = (arena.to_field(centre), radius as f32);
                let corner = |index| on_circle(centre, radius, index, CIRCLE_CORNERS);
                (vec![(0..CIRCLE_CORNERS).map(corner).collect()], Bounds::around(centre, radius))
            }
            BaseDefinition::Polygon(polygon) => {
                let on_field =
                    |ring: &Vec<MapPoint>| ring.iter().map(|&at| arena.to_field(at)).collect();
                let outline: Vec<Vec<Point>> = polygon.rings.iter().map(on_field).collect();
                let bounds = Bounds::of(outline.iter().flatten().copied());
                (outline, bounds)
            }
            BaseDefinition::Anywhere | BaseDefinition::Place(_) => {
                (Vec::new(), Bounds { low: Point::ZERO, high: arena.size() })
            }
        };
        let centre = match shape {
            BaseDefinition::Disc { centre, .. } | BaseDefinition::Ring { centre, .. } => {
                arena.to_field(centre)
            }
            _ => (around.low + around.high) * 0.5,
        };
        let on_field = |at: Point| {
            Point::new(at.x.clamp(0.0, arena.size().x), at.y.clamp(0.0, arena.size().y))
        };
        let bounds = Bounds { low: on_field(around.low), high: on_field(around.high) };
        Ok(Self { shape, centre, bounds, outline })
    }

    /// The place of the player with this index among `players`, if the base is a ring.
    pub fn place_on_ring(&self, index: u32, players: u32) -> Option<Point> {
        let BaseDefinition::Ring { radius, .. } = self.shape else { return None };
        Some(on_circle(self.centre, radius as f32, index, players))
    }

    /// A point of the base's box, uniform by area, or nothing if it misses the base.
    pub fn draw(&self, key: Key) -> Option<Point> {
        let size = self.bounds.size();
        let point =
            self.bounds.low + Point::new(key.for_player(0) * size.x, key.for_player(1) * size.y);
        self.contains(point).then_some(point)
    }

    pub fn contains(&self, point: Point) -> bool {
        match self.shape {
            BaseDefinition::Disc { radius, .. } | BaseDefinition::Ring { radius, .. } => {
                (point - self.centre).length() <= radius as f32
            }
            BaseDefinition::Polygon(_) => {
                let sides = self.outline.iter().flat_map(|ring| polygon::sides(ring));
                sides.filter(|&(a, b)| polygon::is_left_of(point, a, b)).count() % 2 == 1
            }
            BaseDefinition::Anywhere | BaseDefinition::Place(_) => true,
        }
    }
}

/// A point of the map stands for a disc round it, with room for the players.
fn shape_of_place(
    name: &str,
    players: u32,
    arena: &Arena,
) -> Result<BaseDefinition, DefinitionError> {
    match arena.landmarks_named(name)?[..] {
        [point] if point.radius().is_none() => Ok(BaseDefinition::Disc {
            centre: point.centre(),
            radius: (0.6 * f64::from(players).sqrt()).max(1.0),
        }),
        [area] => Ok(BaseDefinition::Polygon(PolygonDefinition { rings: area.shape.clone() })),
        ref several => Err(DefinitionError::new(format!(
            "the map has {} objects named {name:?}, but a base is one; give them different names",
            several.len()
        ))),
    }
}

fn on_circle(centre: Point, radius: f32, index: u32, count: u32) -> Point {
    centre + Point::at_heading(360.0 * f64::from(index) / f64::from(count)) * radius
}

/// The default match's bases, scaled from its field of 50 by 50 m.
fn default_shape(role: Role, arena: &Arena) -> BaseDefinition {
    let (origin, [width, height]) = arena.frame();
    let disc = |x: f64, radius: f64| BaseDefinition::Disc {
        centre: [origin[0] + x * width / 50.0, origin[1] + height / 2.0],
        radius: radius * width.min(height) / 50.0,
    };
    match role {
        Role::Tagger => disc(10.0, 5.0),
        Role::Runner => disc(32.5, 12.5),
        Role::Neutral => BaseDefinition::Anywhere,
    }
}
