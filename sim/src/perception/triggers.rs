//! Whom a rule or a want is for, and whom it is about.

use super::nearest::{Filter, Pair};
use crate::math::lanes::{Flags, InstructionSet, IntColumn, LANES, Mask};
use crate::scenario::script::parts::Trigger;
use crate::scenario::script::program::{Kin, Whom};
use crate::world::{Nearby, Neighbour, NoNumber, Roster, Viewpoint, World};

/// Those of a block whom a trigger is for.
#[inline(always)]
pub(crate) fn subjects_of<S: InstructionSet>(simd: S, roster: &Roster, trigger: &Trigger) -> Flags {
    let excluded = if trigger.admits_frozen_self { Flags::NONE } else { roster.frozen };
    roster.present & !excluded & roster.on_teams(simd, &trigger.teams)
}

/// Those of a block's `lanes` whom a trigger is for, and for whom what it asks of them alone holds.
#[inline(always)]
pub(crate) fn concerned<S: InstructionSet>(
    simd: S,
    view: &Viewpoint<'_>,
    roster: &Roster,
    trigger: &Trigger,
    lanes: Flags,
) -> Result<Flags, NoNumber> {
    view.all_hold(simd, &trigger.clauses.own, lanes & subjects_of(simd, roster, trigger))
}

/// Looks for the players that a trigger is about.
pub(crate) struct Sought<'a, S: InstructionSet> {
    world: &'a World,
    block: usize,
    trigger: &'a Trigger,
    whom: &'a Whom,
    simd: S,
    sides: &'a IntColumn,
    /// Whether every formula so far has given a number.
    pub soundness: Result<(), NoNumber>,
}

impl<'a, S: InstructionSet> Sought<'a, S> {
    #[inline(always)]
    pub fn new(
        simd: S,
        world: &'a World,
        block: usize,
        trigger: &'a Trigger,
        whom: &'a Whom,
    ) -> Self {
        let sides = &world.rosters[block].side;
        Self { simd, world, block, trigger, whom, sides, soundness: Ok(()) }
    }

    #[inline(always)]
    fn unless_faulty(&mut self, tested: Result<Flags, NoNumber>) -> Flags {
        self.soundness = self.soundness.and(tested.map(drop));
        tested.unwrap_or_default()
    }
}

impl<S: InstructionSet> Filter<S> for Sought<'_, S> {
    #[inline(always)]
    fn candidates(&mut self, block: usize) -> Flags {
        let simd = self.simd;
        let roster = &self.world.rosters[block];
        let mut lanes = roster.present;
        if !self.trigger.admits_frozen_other {
            lanes &= !roster.frozen;
        }
        lanes &= roster.on_teams(simd, &self.whom.teams);
        if self.trigger.clauses.other.is_empty() {
            return lanes;
        }
        let view = Viewpoint::of_block(self.world, block);
        self.unless_faulty(view.all_hold(simd, &self.trigger.clauses.other, lanes))
    }

    #[inline(always)]
    fn is_meant(&self, other: &Neighbour<'_>) -> Mask<S> {
        match self.whom.kin {
            Kin::Friends => self.sides.load(self.simd).is(other.side()),
            Kin::Enemies => self.sides.load(self.simd).is_not(other.side()),
            Kin::Anyone => Mask::splat(self.simd, true),
        }
    }

    #[inline(always)]
    fn may_mean(&self, simd: S, lane: usize, others: &Roster) -> Mask<S> {
        match self.whom.kin {
            Kin::Enemies => others.side.load(simd).is_not(self.sides[lane]),
            Kin::Friends | Kin::Anyone => Mask::splat(simd, true),
        }
    }

    #[inline(always)]
    fn admits(&mut self, pair: &Pair<'_, S>, lanes: Mask<S>) -> Mask<S> {
        let clauses = &self.trigger.clauses.pair;
        if clauses.is_empty() || !lanes.any() {
            return lanes;
        }
        let simd = self.simd;
        let others = IntColumn([pair.other.id(); LANES]);
        let nearby = Nearby { others, distances: pair.squared.sqrt().column(), are_items: false };
        let view = Viewpoint::of_block(self.world, self.block).near(&nearby);
        self.unless_faulty(view.all_hold(simd, clauses, lanes.flags())).load(simd)
    }
}
