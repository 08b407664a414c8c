//! What the stages of a tick hand on to each other, for each block of players.

use crate::lanes::{Column, CopyLane, Flags, IntColumn, PointColumn};
use crate::world::{Message, Pose};

/// Blocks in a part of a tick. A part stays in the cache from sensing to moving.
pub(crate) const PART_BLOCKS: usize = 16;

/// Numbers that a brain can keep for each player from tick to tick.
pub const MEMORY_SLOTS: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory(pub [Column; MEMORY_SLOTS]);

impl CopyLane for Memory {
    #[inline(always)]
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
        self.0.iter_mut().zip(&from.0).for_each(|(to, from)| to.copy_lane(lane, from, from_lane));
    }
}

/// Written by sensing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sensed {
    /// The nearest enemy in sight. The rest of it means nothing where `enemy_squared` is infinite.
    pub enemy: IntColumn,
    pub enemy_offset: PointColumn,
    pub enemy_squared: Column,
    /// The squared distance to the nearest player in sight.
    pub anyone_squared: Column,
    /// No wall is nearer than this.
    pub clearance: Column,
}

/// Written by brains and by hands: a stored [`Intent`](crate::brain::Intent).
#[derive(Clone, Debug, Default)]
pub(crate) struct Decided {
    pub aim: PointColumn,
    pub pace: Column,
    pub target: IntColumn,
    pub run: Flags,
    pub sidestep: Flags,
    pub rest: Flags,
    pub turn_at_walls: Flags,
}

/// What the rules and the observers want to know, apart from the rest so that it is quick to scan.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Noted {
    /// Runners with a tagger within reach.
    pub caught: Flags,
    /// Players within their goal's radius.
    pub at_goal: Flags,
    /// Players whose step would have left the field.
    pub strayed: Flags,
    pub ran: Flags,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    pub sensed: Sensed,
    pub decided: Decided,
}

/// Consecutive blocks that one thread takes through sensing, deciding and moving.
pub(crate) struct Part<'a> {
    pub first: usize,
    pub work: &'a mut [Work],
    pub noted: &'a mut [Noted],
    pub memory: &'a mut [Memory],
    pub next: &'a mut [Pose],
    pub outbox: &'a mut Vec<Message>,
}
