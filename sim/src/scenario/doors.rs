//! Doors: walls that are open to some.
//!
//! Doors that open on the same condition share a *lock*. A player's *keys* are a bit for each lock
//! that is open to it, and there are paths for each set of keys.

use super::base::Base;
use super::places::Places;
use crate::level::paths::Paths;
use crate::level::{Arena, Walls};
use crate::math::geometry::{Bounds, Point};
use crate::math::lanes::{InstructionSet, Mask, Vectors};
use crate::spec::definition::{
    BaseDefinition, DefinitionError, DoorDefinition, Formula, GameDefinition,
};
use std::sync::OnceLock;

type Outline = Vec<Vec<Point>>;

#[derive(Debug, Default)]
pub(crate) struct Doors {
    pub all: Vec<Door>,
    /// The doors again, gathered by all that a tick asks about them.
    pub barriers: Vec<Barrier>,
    /// The arena with every door shut. Nobody is ever put into a doorway.
    pub shut: Option<Arena>,
    /// One for each set of keys.
    pub paths: Vec<OnceLock<Paths>>,
}

#[derive(Debug)]
pub(crate) struct Door {
    pub name: String,
    /// With none, it is open to nobody.
    pub lock: Option<usize>,
    pub is_clear: bool,
    pub outline: Outline,
}

/// The doors that have one lock, and that are all clear or all not.
#[derive(Debug)]
pub(crate) struct Barrier {
    pub lock: Option<usize>,
    pub is_clear: bool,
    /// The field with only these doors on it.
    pub arena: Arena,
    bounds: Bounds,
}

impl Barrier {
    /// The lanes whose line between two points comes near enough to be worth a closer look.
    #[inline(always)]
    pub fn may_lie_between<S: InstructionSet>(&self, from: Vectors<S>, to: Vectors<S>) -> Mask<S> {
        let Bounds { low, high } = self.bounds;
        let across = from.x.max(to.x).at_least(low.x) & from.x.min(to.x).at_most(high.x);
        across & from.y.max(to.y).at_least(low.y) & from.y.min(to.y).at_most(high.y)
    }
    pub fn walls(&self) -> &Walls {
        self.arena.walls.as_ref().expect("a door lies on the field")
    }
}

/// Whether a lock, or a door with none, is open to one who has these `keys`.
pub(crate) fn is_open(lock: Option<usize>, keys: usize) -> bool {
    lock.is_some_and(|lock| keys >> lock & 1 != 0)
}

/// Each different condition on which a door opens, with the first such door.
pub(super) fn locks_of(game: &GameDefinition) -> Vec<(&str, &Formula)> {
    let mut locks: Vec<(&str, &Formula)> = Vec::new();
    for (name, door) in game.doors.iter() {
        if let Some(open) = &door.open
            && locks.iter().all(|(_, other)| *other != open)
        {
            locks.push((name, open));
        }
    }
    locks
}

impl Doors {
    pub(super) fn compile(
        game: &GameDefinition,
        places: &Places<'_>,
    ) -> Result<Self, DefinitionError> {
        let mut doors = Self::default();
        if game.doors.is_empty() {
            return Ok(doors);
        }
        let locks = locks_of(game);
        for (name, given) in game.doors.iter() {
            doors.all.push(Door {
                name: name.to_owned(),
                lock: locks.iter().position(|(_, open)| Some(*open) == given.open.as_ref()),
                is_clear: given.clear,
                outline: outline_of(given, places)
                    .map_err(|error| error.at("at").at(name).at("doors"))?,
            });
        }
        let kinds = std::collections::BTreeSet::from_iter(
            doors.all.iter().map(|door| (door.lock, door.is_clear)),
        );
        for (lock, is_clear) in kinds {
            let alike =
                doors.all.iter().filter(|door| door.lock == lock && door.is_clear == is_clear);
            let arena = places.arena.with_only(alike.map(|door| &door.outline));
            let bounds = Bounds::of(arena.obstacles().iter().flatten().flatten().copied());
            doors.barriers.push(Barrier { lock, is_clear, arena, bounds });
        }
        doors.shut = Some(doors.arena_for(0, places.arena));
        doors.paths.resize_with(1 << locks.len(), OnceLock::new);
        Ok(doors)
    }

    /// An `arena` as it is to one who has these `keys`.
    pub fn arena_for(&self, keys: usize, arena: &Arena) -> Arena {
        let shut = self.all.iter().filter(|door| !is_open(door.lock, keys));
        arena.with_only(arena.obstacles().iter().chain(shut.map(|door| &door.outline)))
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }
}

fn outline_of(door: &DoorDefinition, places: &Places<'_>) -> Result<Outline, DefinitionError> {
    let zone = door.at.place_name().map(|name| places.zone(name, None)).transpose()?.flatten();
    let place = places.for_side(zone.unwrap_or(&door.at), None)?;
    if !matches!(
        place,
        BaseDefinition::Disc { .. } | BaseDefinition::Polygon(_) | BaseDefinition::Place(_)
    ) {
        return Err(DefinitionError::new(
            "a door needs a shape, such as at = [[10, 4], [11, 4], [11, 6], [10, 6]]",
        ));
    }
    let outline = Base::compile(place, 1, places.arena)?.outline;
    if !places.arena.is_overlapped_by(&outline) {
        let cause = format!("this door has no area on the field; {}", places.arena.whereabouts());
        return Err(DefinitionError::new(cause));
    }
    Ok(outline)
}
