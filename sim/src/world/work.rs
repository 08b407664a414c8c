//! What the stages of a tick hand on to each other, for each block of players.

use crate::math::lanes::{Column, CopyLane, Flags, InstructionSet, IntColumn, Mask, PointColumn};
use crate::spec::stats::Body;
use crate::world::{Message, Pose, Roster, World};

/// Numbers that a brain can keep for each player from tick to tick. Later releases may have more.
pub const MEMORY_SLOTS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory(pub [Column; MEMORY_SLOTS]);

impl CopyLane for Memory {
    #[inline(always)]
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
        self.0.iter_mut().zip(&from.0).for_each(|(to, from)| to.copy_lane(lane, from, from_lane));
    }
}

/// Written by sensing. Unless some brain uses the nearest players, only runners' enemies are sound.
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

impl Decided {
    /// Takes over the intents of some lanes.
    #[inline(always)]
    pub fn take<S: InstructionSet>(&mut self, simd: S, lanes: Mask<S>, other: &Self) {
        let taken = lanes.flags();
        let merged = |new: Flags, old: Flags| new & taken | old & !taken;
        *self = Self {
            aim: other.aim.load(simd).when(lanes, self.aim.load(simd)).column(),
            pace: other.pace.load(simd).when(lanes, self.pace.load(simd)).column(),
            target: other.target.load(simd).when(lanes, self.target.load(simd)).column(),
            run: merged(other.run, self.run),
            sidestep: merged(other.sidestep, self.sidestep),
            rest: merged(other.rest, self.rest),
            turn_at_walls: merged(other.turn_at_walls, self.turn_at_walls),
        };
    }
}

/// What the rules and the observers want to know, apart from the rest so that it is quick to scan.
#[derive(Clone, Debug, Default)]
pub(crate) struct Noted {
    /// Runners with a tagger within reach.
    pub caught: Flags,
    /// Other runners, whom a tagger may have passed within reach during the last step.
    pub nearly_caught: Flags,
    /// Players within their goal's radius.
    pub at_goal: Flags,
    /// Players whose step would have left the field.
    pub strayed: Flags,
    pub ran: Flags,
    pub outbox: Vec<Message>,
    /// A want of a custom game whose formula gave no number.
    pub faulty_want: Option<u32>,
}

impl Noted {
    /// Whether the end of the tick has anything to do for this block.
    #[inline(always)]
    pub fn has_news(&self) -> bool {
        (self.at_goal | self.strayed).any() || !self.outbox.is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    pub sensed: Sensed,
    pub decided: Decided,
}

/// Sixteen players in the frame before a tick, and where the stages write what becomes of them.
pub(crate) struct Block<'a> {
    pub world: &'a World,
    pub index: usize,
    pub pose: &'a Pose,
    pub roster: &'a Roster,
    pub body: &'a Body,
    pub work: &'a mut Work,
    pub noted: &'a mut Noted,
    pub memory: &'a mut Memory,
    pub next: &'a mut Pose,
}
