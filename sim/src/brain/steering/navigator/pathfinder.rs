//! The pathfinder: the equipment that gives each player the way to where it wants to be.

use super::errands::{Sense, Traveller};
use super::plan::Plan;
use super::tactics::Tactics;
use super::wants::Desires;
use crate::brain::NOBODY;
use crate::brain::steering::rescue::FrozenMates;
use crate::brain::steering::{Carrier, Equipment};
use crate::math::lanes::{Column, Flags, Floats, InstructionSet, Mask, PointColumn, Vectors};
use crate::spec::stats::Stat;
use crate::world::Slot;

#[derive(Default)]
pub(super) struct Pathfinder {
    /// From each player to where its target will be.
    pub predicted: PointColumn,
    /// Only in a custom game that has wants.
    pub desires: Option<Desires>,
}

pub(super) struct Bearing<S: InstructionSet> {
    /// Of length 1, or zero for one who stays where it is.
    pub way: Vectors<S>,
    /// Metres to the end of the path, once that is in a straight line, and infinite before.
    pub left: Floats<S>,
    /// Those who want to run.
    pub hurried: Mask<S>,
    /// Those who are near enough to their last goal to stay, if others stand in the way.
    pub may_settle: Mask<S>,
}

impl Equipment for Pathfinder {
    type Signal<S: InstructionSet> = Bearing<S>;

    fn stats(&self) -> Vec<Stat> {
        Tactics::stats()
    }

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Bearing<S> {
        let to_frozen_mate = FrozenMates.query(carrier).column();
        let (squad, target) = (&mut *carrier.squad, carrier.target);
        let (simd, world, block) = (squad.simd(), squad.world(), squad.block);
        let (has_target, to_target) = (target.id.is_not(NOBODY).flags(), target.offset.column());
        let settings = &squad.stats()[carrier.first_setting..];
        let (mut ways, mut left) = (PointColumn::default(), Column::default());
        let (mut hurried, mut may_settle) = (Flags::default(), Flags::default());
        for lane in squad.members().flags() {
            let sense = Sense {
                to_target: has_target.has(lane).then(|| to_target.get(lane)),
                to_predicted: self.predicted.get(lane),
                to_frozen_mate: to_frozen_mate.get(lane),
            };
            let tactics =
                Tactics::from_settings(std::array::from_fn(|index| settings[index].0[lane]));
            let Some(mut traveller) = Traveller::new(
                world,
                Slot { block, lane },
                tactics,
                Plan::recall(squad.memory, lane),
            ) else {
                continue;
            };
            let step = match self.desires.as_ref().filter(|desires| desires.governed.has(lane)) {
                Some(desires) => traveller.act_on(desires.strongest[lane], &sense),
                None => traveller.decide(&sense),
            };
            traveller.plan.remember(squad.memory, lane);
            ways.set(lane, step.way);
            left.0[lane] = step.left;
            hurried.set(lane, step.is_hurried);
            may_settle.set(lane, step.may_settle);
            squad.report_path(lane, || traveller.path());
        }
        Bearing {
            way: ways.load(simd),
            left: left.load(simd),
            hurried: hurried.load(simd),
            may_settle: may_settle.load(simd),
        }
    }
}
