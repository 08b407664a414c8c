//! The ground that a game is played on, which is what `"anywhere"` means.

use super::base::{Base, Ground};
use crate::level::Arena;
use crate::level::paths::Regions;
use crate::math::geometry::Point;
use crate::math::random::Key;
use crate::spec::definition::{BaseDefinition, Role};
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

/// Random points that stand for a base or a zone.
const SAMPLES: u64 = 200;
/// This many of a disc's samples stand for about a fifth of it.
const LEAST_FREE_SAMPLES: usize = 30;

/// An arena's regions, which are worked out when they are first asked for.
pub(super) struct Terrain<'a> {
    pub arena: &'a Arena,
    pub body_radius: f32,
    regions: OnceLock<Option<Arc<Regions>>>,
}

impl<'a> Terrain<'a> {
    pub fn new(arena: &'a Arena, body_radius: f32) -> Self {
        Self { arena, body_radius, regions: OnceLock::new() }
    }

    /// Nothing if all the ground is joined.
    pub fn regions(&self) -> Option<&Arc<Regions>> {
        self.regions
            .get_or_init(|| Regions::of(self.arena, self.body_radius).map(Arc::new))
            .as_ref()
    }

    /// Points all over a place, at each of which there is room to stand.
    pub fn samples(&self, place: &Base) -> Vec<Point> {
        let draw = |index: u64| {
            let seat = place.seat(index as u32, SAMPLES as u32);
            seat.or_else(|| place.draw(Key::new(index)))
        };
        let points = (0..SAMPLES).filter_map(draw);
        points.filter(|&point| self.arena.has_room(point, self.body_radius)).collect()
    }

    /// The regions that a place lies in. There are none where all the ground is joined.
    pub fn regions_of(&self, place: &Base) -> BTreeSet<u32> {
        let Some(regions) = self.regions() else { return BTreeSet::new() };
        self.samples(place).into_iter().filter_map(|point| regions.near(point)).collect()
    }

    /// The ground that is connected to some bases or, with none, the largest region. Nothing if that is all of it.
    pub fn ground_of<'b>(&self, bases: impl Iterator<Item = &'b Base>) -> Option<Arc<Ground>> {
        let regions = self.regions()?.clone();
        let mut chosen: BTreeSet<_> = bases.flat_map(|base| self.regions_of(base)).collect();
        if chosen.is_empty() {
            chosen.extend(regions.largest());
        }
        Some(Arc::new(Ground { regions, chosen }))
    }
}

/// The default match's base, scaled from its field of 50 by 50 m. Where walls bury most of that or
/// cut it off from the main ground, it is anywhere.
pub(super) fn usual_base(role: Role, terrain: &Terrain<'_>) -> BaseDefinition {
    let arena = terrain.arena;
    let (origin, [width, height]) = arena.frame();
    let (x, radius) = match role {
        Role::Tagger => (10.0, 5.0),
        Role::Runner => (32.5, 12.5),
        Role::Neutral => return BaseDefinition::Anywhere,
    };
    let disc = BaseDefinition::Disc {
        centre: [origin[0] + x * width / 50.0, origin[1] + height / 2.0],
        radius: radius * width.min(height) / 50.0,
    };
    let is_usable = |base: Base| {
        let largest = terrain.regions().and_then(|regions| regions.largest());
        terrain.samples(&base).len() >= LEAST_FREE_SAMPLES
            && terrain.regions_of(&base).into_iter().eq(largest)
    };
    if arena.walls.is_none() || Base::compile(&disc, 1, arena).is_ok_and(is_usable) {
        disc
    } else {
        BaseDefinition::Anywhere
    }
}
