//! The zones of a custom game, and where its items appear.

use crate::level::{Arena, polygon};
use crate::math::geometry::Point;
use crate::math::random::Key;
use crate::scenario::base::Base;
use crate::scenario::ground::Terrain;
use crate::scenario::team::{Team, ground_of};
use crate::spec::definition::{BaseDefinition, DefinitionError};

/// Random points that are tried for one with room to stand.
const TRIES: u64 = 400;
/// Items lie this many metres from walls, or a body's radius if that is more.
const LEAST_CLEARANCE: f32 = 0.1;

#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub shape: Base,
    /// A point deep within it, at which there is room to stand.
    pub heart: Point,
    /// Metres round that which are all within it.
    pub depth: f32,
    clearance: f32,
}

impl Area {
    pub(super) fn compile(
        given: &BaseDefinition,
        terrain: &Terrain<'_>,
        teams: &[Team],
    ) -> Result<Self, DefinitionError> {
        match given {
            BaseDefinition::Ring { .. } => {
                return Err(DefinitionError::new("only a team's base can be a ring").at("ring"));
            }
            BaseDefinition::Spots(_) => {
                return Err(DefinitionError::new("only a team's base can be spots").at("spots"));
            }
            _ => {}
        }
        let arena = terrain.arena;
        let mut shape = Base::compile(given, 1, arena)?;
        if *given == BaseDefinition::Anywhere {
            shape.ground = ground_of(teams, terrain);
        }
        Self::of(shape, arena, terrain.body_radius).ok_or_else(|| {
            DefinitionError::new(format!(
                "this place has no room to stand: it is off the field or inside an obstacle ({})",
                arena.whereabouts()
            ))
        })
    }

    pub(super) fn of(shape: Base, arena: &Arena, body_radius: f32) -> Option<Self> {
        let clearance = body_radius.max(LEAST_CLEARANCE);
        let depth_of = |point: Point| {
            let sides = shape.outline.iter().flat_map(|ring| polygon::sides(ring));
            let distances = sides.map(|(start, end)| point.distance(point.nearest_on(start, end)));
            distances.fold(arena.distance_to_edge(point), f32::min)
        };
        let drawn = (0..TRIES).filter_map(|index| shape.draw(Key::new(index)));
        let points = [shape.centre].into_iter().filter(|&centre| shape.admits(centre)).chain(drawn);
        let free = points
            .filter(|&point| arena.has_room(point, clearance))
            .map(|point| (point, depth_of(point)));
        let (heart, depth) =
            free.reduce(|best, other| if other.1 > best.1 { other } else { best })?;
        Some(Self { shape, heart, depth, clearance })
    }

    /// A random point with room to stand.
    pub fn draw(&self, arena: &Arena, key: Key) -> Point {
        let mut drawn = (0..TRIES).filter_map(|attempt| self.shape.draw(key.with(attempt)));
        drawn.find(|&point| arena.has_room(point, self.clearance)).unwrap_or(self.heart)
    }
}
