//! To whom the doors are open in this frame.

use super::{Fault, Slot, Viewpoint, World};
use crate::level::Walls;
use crate::level::paths::Paths;
use crate::math::geometry::Point;
use crate::math::lanes::{Flags, Floats, InstructionSet, Mask, Vectors, dispatch};
use crate::scenario::doors::{Barrier, is_open};

impl World {
    /// The lanes of a block to whom a lock, or a door with none, is shut.
    #[inline(always)]
    pub(crate) fn shut_to<S: InstructionSet>(
        &self,
        simd: S,
        block: usize,
        lock: Option<usize>,
    ) -> Mask<S> {
        match lock {
            Some(lock) => self.board.columns.of_block(block)
                [self.scenario.script().names.first_lock() + lock]
                .load(simd)
                .is(0.0),
            None => Mask::splat(simd, true),
        }
    }

    /// The walls of some doors, each with the lanes of a block to whom they are shut.
    #[inline(always)]
    pub(crate) fn shut_doors<S: InstructionSet>(
        &self,
        simd: S,
        block: usize,
    ) -> impl Iterator<Item = (&Walls, Mask<S>)> {
        let barriers = self.scenario.script().doors.barriers.iter();
        barriers.map(move |barrier| (barrier.walls(), self.shut_to(simd, block, barrier.lock)))
    }

    /// Those of a block's lanes `among` from whom a door hides what is at `to`.
    #[inline(never)]
    pub(crate) fn behind_doors<S: InstructionSet>(
        &self,
        block: usize,
        to: Vectors<S>,
        among: Mask<S>,
    ) -> Flags {
        let simd = to.x.simd();
        dispatch!(@on simd, {
            let from = self.poses[block].position.load(simd);
            let mut hidden = Flags::NONE;
            for barrier in self.scenario.script().doors.barriers.iter().filter(|barrier| !barrier.is_clear) {
                let doubtful = among & self.shut_to(simd, block, barrier.lock) & barrier.may_lie_between(from, to);
                if doubtful.any() {
                    hidden |= barrier.walls().between_each(from, to, doubtful).flags();
                }
            }
            hidden
        })
    }

    /// Whether a wall, or a door that is shut to a player, stands between that player and a point.
    pub(crate) fn is_hidden_from(&self, player: u32, point: Point) -> bool {
        let slot = Slot::numbered(self.slots[player as usize]);
        self.is_blocked_for(slot, self.poses[slot.block].position.get(slot.lane), point)
    }

    /// Whether a wall, or a door that is shut to a player, stands between two points.
    pub(crate) fn is_blocked_for(&self, slot: Slot, from: Point, to: Point) -> bool {
        let mut doors = self.scenario.script().doors.barriers.iter();
        self.scenario.arena().is_blocked(from, to)
            || doors.any(|door| {
                !door.is_clear
                    && !is_open(door.lock, self.keys_of(slot))
                    && door.arena.is_blocked(from, to)
            })
    }

    /// A bit for each lock that is open to a player.
    #[inline(always)]
    pub(crate) fn keys_of(&self, slot: Slot) -> usize {
        let names = &self.scenario.script().names;
        (0..names.locks)
            .map(|lock| (self.board.get(slot, names.first_lock() + lock) as usize) << lock)
            .sum()
    }

    /// The ways that are open to a player.
    #[inline(always)]
    pub(crate) fn paths_of(&self, slot: Slot) -> &Paths {
        self.scenario.paths_for(self.keys_of(slot))
    }

    /// Takes some out of a block's `lanes` to whom the same ways are open, and gives them with those ways.
    #[inline(always)]
    pub(crate) fn take_alike_in_keys(
        &self,
        block: usize,
        lanes: &mut Flags,
    ) -> Option<(Flags, &Paths)> {
        let first = Slot { block, lane: lanes.into_iter().next()? };
        let mut alike = *lanes;
        if self.scenario.script().names.locks > 0 {
            let keys = self.keys_of(first);
            alike = alike.only(|lane| self.keys_of(Slot { block, lane }) == keys);
        }
        *lanes &= !alike;
        Some((alike, self.paths_of(first)))
    }

    /// Opens and shuts the doors. One stays open to whoever is in its doorway.
    pub(super) fn try_locks(&mut self) {
        let scenario = self.scenario.clone();
        let script = scenario.script();
        dispatch!(self.isa, simd => {
            for block in 0..self.rosters.len() {
                let present = self.rosters[block].present;
                for (lock, condition) in script.locks.iter().enumerate() {
                    let Ok(mut open) = Viewpoint::of_block(self, block).holds(simd, condition, present) else {
                        self.board.fault = Some(Fault::Lock(lock));
                        return;
                    };
                    let was_open = present & !self.shut_to(simd, block, Some(lock)).flags();
                    if open == was_open {
                        continue;
                    }
                    let of_lock = || script.doors.barriers.iter().filter(|barrier| barrier.lock == Some(lock));
                    open |= (was_open & !open).only(|lane| of_lock().any(|barrier| self.is_in_doorway(Slot { block, lane }, barrier)));
                    self.board.columns.of_block_mut(block)[script.names.first_lock() + lock] = Floats::splat(simd, 1.0).only(open.load(simd)).column();
                    self.rosters[block].disturbed |= open & !was_open | was_open & !open;
                }
            }
        });
    }

    fn is_in_doorway(&self, Slot { block, lane }: Slot, barrier: &Barrier) -> bool {
        barrier.arena.is_touched(self.poses[block].position.get(lane), self.physics.body_radius)
    }

    /// For each door, the share of the players on the field to whom it is open.
    #[doc(hidden)]
    pub fn openness_of_doors(&self) -> Vec<f32> {
        let slots = || (0..self.next_id()).filter_map(|id| self.slot(id));
        let share = |lock: usize| {
            slots().filter(|&slot| is_open(Some(lock), self.keys_of(slot))).count() as f32
                / self.census().players().max(1) as f32
        };
        self.scenario.script().doors.all.iter().map(|door| door.lock.map_or(0.0, share)).collect()
    }
}
