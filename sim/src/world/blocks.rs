//! The columns of a block of sixteen players, and the storage of many blocks.

use super::mail::Recipient;
use crate::math::lanes::{
    Column, CopyLane, Flags, InstructionSet, IntColumn, LANES, Mask, PointColumn, columns,
};
use crate::scenario::script::program::{Group, Teams};
use crate::spec::definition::Role;
use rayon::prelude::*;
use std::ops::{Deref, DerefMut};

/// In a column of ids: no player.
pub const NOBODY: u32 = u32::MAX;

/// Blocks that one thread reorders at a time.
const BLOCKS_PER_TASK: usize = 256;

/// Where a player's values lie: its block, and its lane in that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub block: usize,
    pub lane: usize,
}

impl Slot {
    /// The slot with this number, counting through all blocks.
    #[inline(always)]
    pub fn numbered(number: u32) -> Self {
        Self { block: number as usize / LANES, lane: number as usize % LANES }
    }
}

columns! {
    /// What changes in every tick. A tick reads one copy and writes the other.
    pub(crate) struct Pose {
        pub position: PointColumn,
        /// Of length 1.
        pub heading: PointColumn,
        pub velocity: PointColumn,
        /// In ticks of running, so that taking one away is exact.
        pub stamina: Column,
        pub target: IntColumn,
    }
}

columns! {
    /// Who is who. It changes only between ticks.
    pub(crate) struct Roster {
        pub id: IntColumn,
        pub role: IntColumn,
        /// The index of its [`SharedBrain`](crate::scenario::SharedBrain).
        pub brain: IntColumn,
        pub team: IntColumn,
        pub side: IntColumn,
        pub origin: IntColumn,
        /// The team whose stats it has.
        pub stats_team: IntColumn,
        pub category: IntColumn,
        pub present: Flags,
        /// The taggers and the runners who are not frozen.
        pub taggers: Flags,
        pub runners: Flags,
        pub frozen: Flags,
        pub by_hand: Flags,
        /// It has just been moved, sent somewhere or put on a team, so its plans are out of date.
        pub disturbed: Flags,
        /// What navigators let others see of their [plans](super::plan::Plan).
        pub way: PointColumn,
        pub strives: Flags,
        pub needs_room: Flags,
        pub waits: Flags,
        pub gives_way: Flags,
    }
}

impl Roster {
    /// The lanes that a message to this recipient is for.
    #[inline(always)]
    pub fn is_addressed<S: InstructionSet>(&self, simd: S, recipient: Recipient) -> Mask<S> {
        match recipient {
            Recipient::Team(team) => self.team.load(simd).is(team as u32),
            Recipient::Player(id) => self.id.load(simd).is(id),
        }
    }
    #[inline(always)]
    pub fn on_teams<S: InstructionSet>(&self, simd: S, teams: &Teams) -> Flags {
        if matches!(teams.group, Group::All) {
            return Flags::ALL;
        }
        match teams.group {
            Group::Side(side) => self.side.load(simd).is(side).flags(),
            Group::Team(team) => self.team.load(simd).is(team).flags(),
            _ => self.on_any_of(simd, teams),
        }
    }

    #[inline(always)]
    fn on_any_of<S: InstructionSet>(&self, simd: S, teams: &[usize]) -> Flags {
        let mut listed = Mask::splat(simd, false);
        for &team in teams {
            listed |= self.team.load(simd).is(team as u32);
        }
        listed.flags()
    }
    /// The role that enemies see, which is neutral while the player is frozen.
    #[inline(always)]
    pub fn shown_role(&self, lane: usize) -> u32 {
        if self.frozen.has(lane) { Role::Neutral as u32 } else { self.role[lane] }
    }
}

columns! {
    /// Where each player is going.
    pub(crate) struct Goals {
        pub point: PointColumn,
        pub radius: Column,
        /// Where it spawned.
        pub start: PointColumn,
        pub leg: IntColumn,
        pub set: Flags,
        /// The goal ends a route or is a mission.
        pub last: Flags,
        pub mission: Flags,
        /// The goal is only the nearest of several places, any of which will do.
        pub one_of_several: Flags,
    }
}

/// `stride` items for each block of players.
#[derive(Clone, Debug)]
pub(crate) struct Blocks<T> {
    items: Vec<T>,
    /// Room to reorder into, kept so that no tick allocates.
    spare: Vec<T>,
    pub stride: usize,
}

impl<T: CopyLane> Blocks<T> {
    pub fn new(stride: usize) -> Self {
        Self { items: Vec::new(), spare: Vec::new(), stride }
    }

    pub fn resize(&mut self, blocks: usize, with_spare: bool) {
        self.resize_with(blocks, with_spare, T::default);
    }

    pub fn resize_with(&mut self, blocks: usize, with_spare: bool, new: impl Fn() -> T) {
        self.items.resize_with(blocks * self.stride, &new);
        self.spare.resize_with(if with_spare { self.items.len() } else { 0 }, &new);
    }

    #[inline(always)]
    pub fn of_block(&self, block: usize) -> &[T] {
        &self.items[block * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn of_block_mut(&mut self, block: usize) -> &mut [T] {
        &mut self.items[block * self.stride..][..self.stride]
    }

    /// Moves the player in slot `order[i]` to slot `i`. The order's upper halves are ignored.
    pub fn reorder(&mut self, order: &[u64], in_parallel: bool) {
        let items = &self.items;
        let stride = self.stride;
        if stride == 0 {
            return;
        }
        let gather = |(block, slots): (&mut [T], &[u64])| {
            for (lane, &slot) in slots.iter().enumerate() {
                let from = slot as u32 as usize / LANES;
                let from_lane = slot as usize % LANES;
                for (to, from) in block.iter_mut().zip(&items[from * stride..]) {
                    to.copy_lane(lane % LANES, from, from_lane);
                }
            }
        };
        if in_parallel {
            let blocks = self.spare.par_chunks_mut(stride).zip(order.par_chunks(LANES));
            blocks.with_min_len(BLOCKS_PER_TASK).for_each(gather);
        } else {
            self.spare.chunks_mut(stride).zip(order.chunks(LANES)).for_each(gather);
        }
        std::mem::swap(&mut self.items, &mut self.spare);
    }

    /// Trades the items for those of the next frame.
    #[inline(always)]
    pub fn swap(&mut self, next: &mut Vec<T>) {
        std::mem::swap(&mut self.items, next);
    }
}

impl<T> Deref for Blocks<T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Blocks<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
