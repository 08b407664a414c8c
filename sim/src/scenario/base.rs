//! Where a team starts, and where its players respawn.

use crate::level::Arena;
use crate::level::paths::Regions;
use crate::level::polygon::{self, MapPoint};
use crate::math::geometry::{Bounds, Point, ROUNDING_MARGIN};
use crate::math::lanes::{InstructionSet, Mask, Vectors};
use crate::math::random::Key;
use crate::spec::definition::{BaseDefinition, DefinitionError, PolygonDefinition};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Corners of the outline that stands for a circle.
const CIRCLE_CORNERS: u32 = 64;

/// A player within this many metres of one of a base's spots is in that base.
const SPOT_RADIUS: f32 = 0.8;

/// Some of an arena's regions.
#[derive(Debug)]
pub(crate) struct Ground {
    pub(super) regions: Arc<Regions>,
    pub(super) chosen: BTreeSet<u32>,
}

impl Ground {
    pub fn contains(&self, point: Point) -> bool {
        self.regions.at(point).is_some_and(|region| self.chosen.contains(&region))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Base {
    /// In the map's coordinates. It is never a name, but what that stands for.
    pub shape: BaseDefinition,
    /// The rest are in the field's coordinates.
    pub centre: Point,
    /// The part of the field that holds the base.
    pub bounds: Bounds,
    pub outline: Vec<Vec<Point>>,
    /// The outline, if that is an upright rectangle.
    rectangle: Option<Bounds>,
    /// For `"anywhere"`, the only ground on which places are drawn.
    pub ground: Option<Arc<Ground>>,
    /// On a ring, the direction of the first place in degrees.
    first_seat: f64,
    /// Empty, unless it is made of spots.
    spots: Vec<Point>,
}

impl Base {
    pub fn compile(
        given: &BaseDefinition,
        players: u32,
        arena: &Arena,
    ) -> Result<Self, DefinitionError> {
        let shape = match given {
            BaseDefinition::Polygon(polygon) => {
                BaseDefinition::Polygon(polygon::compile("base", polygon)?)
            }
            BaseDefinition::Place(name) => shape_of_place(name, players, arena)?,
            BaseDefinition::Spots(spots) if spots.len() < players.max(1) as usize => {
                let cause = format!(
                    "there are {} spots for {players} players; give each its own",
                    spots.len()
                );
                return Err(DefinitionError::new(cause).at("spots"));
            }
            shape => shape.clone(),
        };
        let (outline, around) = match &shape {
            &BaseDefinition::Disc { centre, radius } | &BaseDefinition::Ring { centre, radius } => {
                let centre = arena.to_field(centre);
                let radius = radius as f32;
                let corner = |index| {
                    centre + Point::at_heading(share_of_turn(index, CIRCLE_CORNERS)) * radius
                };
                (vec![(0..CIRCLE_CORNERS).map(corner).collect()], Bounds::around(centre, radius))
            }
            BaseDefinition::Polygon(polygon) => {
                let on_field =
                    |ring: &Vec<MapPoint>| ring.iter().map(|&at| arena.to_field(at)).collect();
                let outline: Vec<Vec<Point>> = polygon.rings.iter().map(on_field).collect();
                let bounds = Bounds::of(outline.iter().flatten().copied());
                (outline, bounds)
            }
            BaseDefinition::Spots(spots) => {
                let corners =
                    || (0..8).map(|index| Point::at_heading(share_of_turn(index, 8)) * SPOT_RADIUS);
                let ring = |&spot: &MapPoint| {
                    corners().map(|corner| arena.to_field(spot) + corner).collect()
                };
                let outline: Vec<Vec<Point>> = spots.iter().map(ring).collect();
                let bounds = Bounds::of(outline.iter().flatten().copied());
                (outline, bounds)
            }
            _ => (Vec::new(), Bounds { low: Point::ZERO, high: arena.size() }),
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
        // Two rings that mirror each other then have mirrored places too.
        let to_middle = arena.size() * 0.5 - centre;
        let first_seat =
            if to_middle.length() > ROUNDING_MARGIN { to_middle.heading() } else { 0.0 };
        let spots = match &shape {
            BaseDefinition::Spots(spots) => {
                spots.iter().map(|&spot| arena.to_field(spot)).collect()
            }
            _ => Vec::new(),
        };
        let rectangle = is_upright_rectangle(&outline).then_some(around);
        Ok(Self { shape, centre, bounds, outline, rectangle, ground: None, first_seat, spots })
    }

    /// Whether it has no outline of its own.
    pub fn is_unbounded(&self) -> bool {
        self.outline.is_empty()
    }

    /// Whether each player has a fixed place in it, on a ring or on a spot.
    pub fn has_seats(&self) -> bool {
        matches!(self.shape, BaseDefinition::Ring { .. } | BaseDefinition::Spots(_))
    }

    /// How many seats it has for a team of so many `players`.
    pub fn seats(&self, players: u32) -> u32 {
        players.max(self.spots.len() as u32).max(1)
    }

    /// The place of the player with this index among `players`, if the base has seats.
    pub fn seat(&self, index: u32, players: u32) -> Option<Point> {
        if !self.spots.is_empty() {
            return Some(self.spots[index as usize % self.spots.len()]);
        }
        let BaseDefinition::Ring { radius, .. } = self.shape else { return None };
        let direction = Point::at_heading(self.first_seat + share_of_turn(index, players));
        Some(self.centre + direction * radius as f32)
    }

    /// A point of the base's box, uniform by area, or nothing if it misses the base.
    pub fn draw(&self, key: Key) -> Option<Point> {
        let size = self.bounds.size();
        let point =
            self.bounds.low + Point::new(key.for_player(0) * size.x, key.for_player(1) * size.y);
        self.admits(point).then_some(point)
    }

    /// Whether a player or an item may be put at a point, walls aside.
    pub fn admits(&self, point: Point) -> bool {
        self.contains(point) && self.ground.as_ref().is_none_or(|ground| ground.contains(point))
    }

    /// Whether a step that starts outside it touches it.
    pub fn is_entered(&self, from: Point, to: Point) -> bool {
        let step = Bounds::of([from, to]).grown(ROUNDING_MARGIN);
        let is_apart = step.high.x < self.bounds.low.x
            || step.high.y < self.bounds.low.y
            || step.low.x > self.bounds.high.x
            || step.low.y > self.bounds.high.y;
        if is_apart || from == to || self.contains(from) {
            return false;
        }
        let to = to + (to - from).unit() * ROUNDING_MARGIN;
        match self.shape {
            BaseDefinition::Disc { .. } | BaseDefinition::Ring { .. } => {
                self.contains(self.centre.nearest_on(from, to))
            }
            _ => {
                let mut sides = self.outline.iter().flat_map(|ring| polygon::sides(ring));
                sides.any(|side| straddles(side, (from, to)) && straddles((from, to), side))
            }
        }
    }

    /// The lanes that it contains after a step, and those others whose step may have touched it.
    #[inline(always)]
    pub fn meets<S: InstructionSet>(&self, from: Vectors<S>, to: Vectors<S>) -> [Mask<S>; 2] {
        let simd = to.x.simd();
        let never = Mask::splat(simd, false);
        match self.shape {
            BaseDefinition::Disc { radius, .. } | BaseDefinition::Ring { radius, .. } => {
                let distance = (to - Vectors::splat(simd, self.centre)).length();
                let inside = distance.at_most(radius as f32);
                let reach = (to - from).length() + (radius as f32 + 2.0 * ROUNDING_MARGIN);
                [inside, distance.below(reach) & !inside]
            }
            BaseDefinition::Polygon(_) | BaseDefinition::Spots(_) => {
                let Bounds { low, high } = self.bounds.grown(ROUNDING_MARGIN);
                let across = from.x.max(to.x).at_least(low.x) & from.x.min(to.x).at_most(high.x);
                let up = from.y.max(to.y).at_least(low.y) & from.y.min(to.y).at_most(high.y);
                if !(across & up).any() {
                    return [never, never];
                }
                if let Some(Bounds { low, high }) = self.rectangle {
                    // Which rims belong to it is as for any other outline.
                    let inside = to.x.above(low.x)
                        & to.x.at_most(high.x)
                        & to.y.at_least(low.y)
                        & to.y.below(high.y);
                    return [inside, across & up & !inside];
                }
                let mut inside = never;
                for ring in &self.outline {
                    let mut start = ring[ring.len() - 1];
                    for &end in ring {
                        if start.y != end.y {
                            let (lower, upper) =
                                if start.y < end.y { (start, end) } else { (end, start) };
                            let is_level = to.y.at_least(lower.y) & to.y.below(upper.y);
                            let side = Vectors::splat(simd, upper - lower);
                            let is_right = side.cross(to - Vectors::splat(simd, lower)).below(0.0);
                            inside = inside ^ (is_level & is_right);
                        }
                        start = end;
                    }
                }
                [inside, across & up & !inside]
            }
            _ => [!never, never],
        }
    }

    pub fn contains(&self, point: Point) -> bool {
        match self.shape {
            BaseDefinition::Disc { radius, .. } | BaseDefinition::Ring { radius, .. } => {
                (point - self.centre).length() <= radius as f32
            }
            BaseDefinition::Polygon(_) | BaseDefinition::Spots(_) => {
                let sides = self.outline.iter().flat_map(|ring| polygon::sides(ring));
                sides.filter(|&(a, b)| polygon::is_left_of(point, a, b)).count() % 2 == 1
            }
            _ => true,
        }
    }
}

fn is_upright_rectangle(outline: &[Vec<Point>]) -> bool {
    let [ring] = outline else { return false };
    let &[first, second, third, fourth] = &ring[..] else { return false };
    let others = [Point::new(first.x, third.y), Point::new(third.x, first.y)];
    others == [second, fourth] || others == [fourth, second]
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

/// Whether the ends of a segment lie on different sides of a line.
fn straddles((start, end): (Point, Point), (from, to): (Point, Point)) -> bool {
    let is_left = |point: Point| (to - from).cross(point - from) > 0.0;
    is_left(start) != is_left(end)
}

/// In degrees.
fn share_of_turn(index: u32, count: u32) -> f64 {
    360.0 * f64::from(index) / f64::from(count)
}
