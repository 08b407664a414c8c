//! The mistakes of players whose `skill` is below 1.
//!
//! Each is drawn once for a spell of time, and not for a tick, so the length of a tick does not change how often it is made.

use super::World;
use super::plan::THOUGHT_SECONDS;
use crate::math::lanes::{Flags, Floats, InstructionSet};

/// The degrees by which a player with no skill at all may miss its aim either way.
pub(crate) const WORST_AIM: f32 = 30.0;

#[derive(Clone, Copy)]
pub(crate) enum Slip {
    /// It lets a turn to think go by, and uses no action meanwhile.
    Dawdling,
    /// It overlooks a want.
    Oversight,
    /// It uses an action although its `use` does not hold.
    Rashness,
}

impl World {
    /// A number from 0 up to 1 for each of a block's players, which stays the same for the length of a thought.
    #[inline(always)]
    pub(crate) fn whim<S: InstructionSet>(
        &self,
        simd: S,
        block: usize,
        purpose: &str,
        index: usize,
    ) -> Floats<S> {
        let spell = ((self.time() + 1e-6) / THOUGHT_SECONDS) as u64;
        self.key
            .purpose(purpose)
            .with(spell)
            .with(index as u64)
            .for_players(self.rosters[block].id.load(simd))
    }

    /// Those of a block who make a slip now, about the want or the action with some `index`.
    #[inline(always)]
    pub(crate) fn slips<S: InstructionSet>(
        &self,
        simd: S,
        block: usize,
        slip: Slip,
        index: usize,
    ) -> Flags {
        let (purpose, chance_with_no_skill) = match slip {
            Slip::Dawdling => ("dawdling", 0.7),
            Slip::Oversight => ("oversight", 0.3),
            Slip::Rashness => ("rashness", 0.15),
        };
        self.whim(simd, block, purpose, index)
            .below(self.bodies[block].clumsiness.load(simd) * chance_with_no_skill)
            .flags()
    }
}
