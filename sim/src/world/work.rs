//! What the stages of a tick hand on to each other, for each block of players.

use super::plan::Plan;
use crate::level::Footing;
use crate::math::lanes::{Column, CopyLane, Flags, InstructionSet, IntColumn, PointColumn};
use crate::spec::limits;
use crate::spec::stats::Body;
use crate::world::{Message, Pose, Roster, World};

/// Numbers that a brain can keep for each player from tick to tick. Later releases may have more.
pub const MEMORY_SLOTS: usize = 8;

/// The most blocks that go through a stage together. So many stay in the cache from sensing to moving.
pub(crate) const BATCH_BLOCKS: usize = 16;

/// What the brains of a block keep from tick to tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub slots: [Column; MEMORY_SLOTS],
    /// Only in a match that has navigators.
    pub plan: Option<Box<Plan>>,
}

impl Memory {
    pub fn new(with_plan: bool) -> Self {
        Self { plan: with_plan.then(Box::default), ..Self::default() }
    }

    /// Whoever takes the plan must put it back.
    #[inline(always)]
    pub fn take_plan(&mut self) -> Box<Plan> {
        self.plan.take().expect("a match with navigators has room for their plans")
    }

    pub fn forget(&mut self, lane: usize) {
        self.slots.iter_mut().for_each(|slot| slot[lane] = 0.0);
        self.forget_plan(lane);
    }

    pub fn forget_plan(&mut self, lane: usize) {
        if let Some(plan) = &mut self.plan {
            plan.copy_lane(lane, &Plan::default(), 0);
        }
    }
}

impl CopyLane for Memory {
    #[inline(always)]
    fn copy_lane(&mut self, lane: usize, from: &Self, from_lane: usize) {
        for (to, from) in self.slots.iter_mut().zip(&from.slots) {
            to.copy_lane(lane, from, from_lane);
        }
        if let (Some(to), Some(from)) = (&mut self.plan, &from.plan) {
            to.copy_lane(lane, from, from_lane);
        }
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
    /// It means nothing on a field with no walls.
    pub footing: Footing,
    /// Only if the world [has it](World::has_company).
    pub company: Company,
}

/// How many neighbours make a body's company.
pub(crate) const COMPANY: usize = 3;

/// Each player's nearest neighbours, nearest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Company {
    /// Where there are too few, the id is [`NOBODY`](super::NOBODY) and the offset is huge.
    pub ids: [IntColumn; COMPANY],
    pub offsets: [PointColumn; COMPANY],
    /// No player's squared distance is less than this.
    pub least_squared: Column,
    /// No other player's squared distance is less than this.
    pub beyond_squared: Column,
}

/// Written by brains and by hands: a stored [`Intent`](crate::brain::Intent).
#[derive(Clone, Debug, Default)]
pub(crate) struct StoredIntent {
    pub aim: PointColumn,
    pub pace: Column,
    pub target: IntColumn,
    pub run: Flags,
    pub sidestep: Flags,
    pub rest: Flags,
    pub turn_at_walls: Flags,
}

impl StoredIntent {
    /// Takes over the intents of some lanes.
    #[inline(always)]
    pub fn take<S: InstructionSet>(&mut self, simd: S, lanes: Flags, other: &Self) {
        self.aim.set_each(lanes, other.aim.load(simd));
        self.pace.set_each(lanes, other.pace.load(simd));
        self.target.set_each(lanes, other.target.load(simd));
        self.run = other.run.when(lanes, self.run);
        self.sidestep = other.sidestep.when(lanes, self.sidestep);
        self.rest = other.rest.when(lanes, self.rest);
        self.turn_at_walls = other.turn_at_walls.when(lanes, self.turn_at_walls);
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
    /// Players whose step a wall cut short.
    pub walled: Flags,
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
    pub intent: StoredIntent,
    /// Only in a game with actions.
    pub presses: Option<Box<Presses>>,
}

/// The actions that networks, policies and people ask for in this tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presses {
    /// Those who have an output for each action, and so use none by its `use`.
    pub choosers: Flags,
    /// Those who have pressed any.
    pub pressers: Flags,
    /// For each action, how much each wants it. It is pressed where that is above 0.
    pub urges: [Column; limits::ACTIONS],
    /// Those who have said where to launch an item, and that point.
    pub aimers: Flags,
    pub aims: PointColumn,
}

impl Presses {
    pub fn clear(&mut self) {
        if self.pressers.any() {
            *self = Self::default();
        }
        self.choosers = Flags::NONE;
    }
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
