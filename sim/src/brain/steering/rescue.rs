//! Going to free a frozen team-mate.

use super::{Carrier, Equipment, Mechanism};
use crate::brain::target::nearest_frozen_mate;
use crate::math::lanes::{InstructionSet, Vectors};
use crate::spec::stats::{Need, Stat};

/// Finds the nearest frozen team-mate in sight within `long_range`, on any side: it calls for help.
/// Its signal leads from the player to that team-mate, or is zero.
pub(super) struct FrozenMates;

impl Equipment for FrozenMates {
    type Signal<S: InstructionSet> = Vectors<S>;

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Vectors<S> {
        nearest_frozen_mate(carrier.squad)
    }
}

pub(super) struct Rescue;

impl Mechanism<FrozenMates> for Rescue {
    fn weight(&self) -> Stat {
        Stat::new("rescue", 0.0, 0.0, 3.0)
            .needs(Need::FrozenMates)
            .help("The pull to a frozen team-mate that is nearer than its target")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
        &self,
        to_mate: &Vectors<S>,
        carrier: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        let threat = carrier.target.offset;
        to_mate
            .unit()
            .only(!threat.has_length() | to_mate.length_squared().below(threat.length_squared()))
    }
}
