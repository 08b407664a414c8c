//! The squads that one brain has in a batch of blocks.

use super::{Parts, Report, Squad};
use crate::math::lanes::InstructionSet;
use crate::world::work::Block;

impl<'a, S: InstructionSet> Squad<'a, S> {
    /// Those of a block for whom the brain with this index decides, if there are any.
    #[inline(always)]
    pub(in crate::brain) fn of_block(
        simd: S,
        brain_index: u32,
        block: &'a mut Block<'_>,
        report: Option<&'a mut Report>,
    ) -> Option<Self> {
        let Block { world, index, pose, roster, body, .. } = *block;
        let left_to_brains = roster.present & !roster.frozen & !roster.by_hand;
        let members = roster.brain.load(simd).is(brain_index) & left_to_brains.load(simd);
        if !members.any() {
            return None;
        }
        let parts = Parts {
            world,
            block: index,
            brain_index,
            pose,
            roster,
            body,
            sensed: &block.work.sensed,
            memory: block.memory,
            outbox: &mut block.noted.outbox,
            faulty_want: &mut block.noted.faulty_want,
            presses: block.work.presses.as_deref_mut(),
            report,
        };
        Some(Self::new(members, simd, parts))
    }
}

/// Each of a brain's squads in turn.
pub struct Squads<'s, 'a, S: InstructionSet> {
    simd: S,
    brain_index: u32,
    blocks: std::slice::IterMut<'s, Block<'a>>,
    /// Only a batch of one block has this.
    report: Option<&'s mut Report>,
}

impl<'s, 'a, S: InstructionSet> Squads<'s, 'a, S> {
    #[inline(always)]
    pub(in crate::brain) fn new(
        simd: S,
        brain_index: u32,
        batch: &'s mut [Block<'a>],
        report: Option<&'s mut Report>,
    ) -> Self {
        Self { simd, brain_index, blocks: batch.iter_mut(), report }
    }
}

impl<'s, S: InstructionSet> Squads<'s, '_, S> {
    /// The next squad that is watched, or whose block `is_wanted`.
    #[inline(always)]
    pub(in crate::brain) fn next_where(
        &mut self,
        is_wanted: impl Fn(&Block<'_>) -> bool,
    ) -> Option<Squad<'s, S>> {
        loop {
            let block = self.blocks.next()?;
            if self.report.is_none() && !is_wanted(block) {
                continue;
            }
            let squad = Squad::of_block(self.simd, self.brain_index, block, self.report.take());
            if squad.is_some() {
                return squad;
            }
        }
    }
}
