//! Going for a target or away from it: where it is, or where it will be.

use super::sighting::{EyesAndEars, Sighting};
use super::{Carrier, Mechanism};
use crate::math::lanes::{InstructionSet, Vectors};
use crate::spec::stats::{Need, Stat};

pub(super) struct Seek;

impl Mechanism<EyesAndEars> for Seek {
    fn weight(&self) -> Stat {
        Stat::new("seek", 0.0, 0.0, 3.0)
            .needs(Need::Prey)
            .help("A tagger's pull to where its target is")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(&self, target: &Sighting<S>, _: &Carrier<'_, '_, S>) -> Vectors<S> {
        target.now.unit().only(target.hunters)
    }
}

pub(super) struct Flee;

impl Mechanism<EyesAndEars> for Flee {
    fn weight(&self) -> Stat {
        Stat::new("flee", 0.0, 0.0, 3.0)
            .needs(Need::Pursuers)
            .help("A runner's push from where its target is")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(&self, target: &Sighting<S>, _: &Carrier<'_, '_, S>) -> Vectors<S> {
        -target.now.unit().only(target.prey)
    }
}

pub(super) struct Pursue;

impl Mechanism<EyesAndEars> for Pursue {
    fn weight(&self) -> Stat {
        Stat::new("pursue", 1.5, 0.0, 3.0)
            .needs(Need::Prey)
            .help("A tagger's pull to where its target will be")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(&self, target: &Sighting<S>, _: &Carrier<'_, '_, S>) -> Vectors<S> {
        target.predicted.unit().only(target.hunters)
    }
}

pub(super) struct Evade;

impl Mechanism<EyesAndEars> for Evade {
    fn weight(&self) -> Stat {
        Stat::new("evade", 1.5, 0.0, 3.0)
            .needs(Need::Pursuers)
            .help("A runner's push from where its target will be")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(&self, target: &Sighting<S>, _: &Carrier<'_, '_, S>) -> Vectors<S> {
        // Fleeing a point that the chaser is predicted to reach behind one is running into it.
        let overshoots = target.predicted.dot(target.now).at_most(0.0);
        -target.now.when(overshoots, target.predicted).unit().only(target.prey)
    }
}
