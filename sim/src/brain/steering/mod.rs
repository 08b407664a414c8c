//! The steering brain, after the crowd paper.
//!
//! A player carries [`Equipment`] that queries the world and sends a signal. Each signal sets off
//! [`Mechanism`]s, which give forces. Their weighted sum is the direction to go in, and its length,
//! up to 1, the share of full speed. Every weight is a stat, so it evolves; equipment whose
//! mechanisms all weigh 0 is not used and costs nothing.

mod avoid_individual;
mod avoid_obstacle;
mod chase;
mod flocking;
mod hide;
mod kit;
mod rescue;
mod sighting;
mod travel;

pub use super::target::Target;
pub use kit::Kit;

use super::{Brain, Intent, NOBODY, Squad};
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors};
use crate::spec::stats::{Need, Stat};
use kit::{Carried, Mechanisms};

/// Queries the world for a squad, and sends what it finds as a signal.
pub trait Equipment: Send + Sync + 'static {
    /// What it finds.
    type Signal<S: InstructionSet>;

    /// The stats that tune it. [`Carrier::setting`] finds them by their index here.
    fn stats(&self) -> Vec<Stat> {
        Vec::new()
    }

    /// Looks at the world.
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Self::Signal<S>;
}

/// Turns the signal of the equipment `E` into a force.
pub trait Mechanism<E: Equipment>: Send + Sync + 'static {
    /// The stat that weighs its force, and gives it its name.
    fn weight(&self) -> Stat;

    /// The force, whose length should be about 1 when it matters most.
    fn force<S: InstructionSet>(
        &self,
        signal: &E::Signal<S>,
        carrier: &Carrier<'_, '_, S>,
    ) -> Vectors<S>;
}

/// A squad, as one piece of its equipment and that equipment's mechanisms see it.
pub struct Carrier<'s, 'a, S: InstructionSet> {
    /// The players.
    pub squad: &'s mut Squad<'a, S>,
    /// Whom the eyes and ears have picked. They are queried first.
    pub target: Target<S>,
    /// The index of the equipment's first stat, and of its first mechanism's weight.
    first_setting: usize,
    first_weight: usize,
}

impl<S: InstructionSet> Carrier<'_, '_, S> {
    /// A stat of the equipment, by its index in [`Equipment::stats`].
    #[inline(always)]
    pub fn setting(&self, index: usize) -> Floats<S> {
        self.squad.stat(self.first_setting + index)
    }

    /// The members for whom one of the equipment's mechanisms, by its index, weighs anything.
    #[inline(always)]
    fn heeds(&self, mechanism: usize) -> Mask<S> {
        !self.squad.stat(self.first_weight + mechanism).is(0.0) & self.squad.members()
    }
}

/// The `steering` brain. The default carries all the built-in equipment.
pub struct Steering {
    stats: Vec<Stat>,
    kits: Vec<Carried>,
}

impl Default for Steering {
    fn default() -> Self {
        use {
            avoid_individual::*, avoid_obstacle::*, chase::*, flocking::*, hide::*, rescue::*,
            travel::*,
        };
        Self { stats: vec![super::target::view_angle()], kits: Vec::new() }
            .with(
                Kit::new(sighting::EyesAndEars)
                    .sets_off(Seek)
                    .sets_off(Flee)
                    .sets_off(Pursue)
                    .sets_off(Evade),
            )
            .with(Kit::new(Compass).sets_off(Arrive).sets_off(Wander))
            .with(Kit::new(ViewRange).sets_off(Separation).sets_off(Alignment).sets_off(Cohesion))
            .with(Kit::new(Traffic).sets_off(AvoidIndividual))
            .with(Kit::new(BoxSensor).sets_off(AvoidObstacle))
            .with(Kit::new(CoverFinder).sets_off(Hide))
            .with(Kit::new(FrozenMates).sets_off(Rescue))
    }
}

impl Steering {
    /// The same brain with one more piece of equipment and its mechanisms.
    pub fn with<E: Equipment, M: Mechanisms<E>>(mut self, kit: Kit<E, M>) -> Self {
        // Whom a player has as its target also decides when it runs, whatever the weights.
        let always = self.kits.is_empty();
        self.kits.push(Carried::new(kit, always, &mut self.stats));
        self
    }
}

impl Brain for Steering {
    const USES_NEAREST: bool = false;
    const SENDS_MESSAGES: bool = true;
    const BODY_NEEDS: &[(&str, Need)] = &[
        ("run_speed", Need::Enemies),
        ("stamina", Need::Enemies),
        ("recovery", Need::Enemies),
        ("sidestep", Need::AnotherBrain),
    ];

    fn stats(&self) -> Vec<Stat> {
        self.stats.clone()
    }

    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let simd = squad.simd();
        squad.world().prefetch_after(squad.block);
        let mut tally = kit::Tally::default();
        for kit in &self.kits {
            kit.apply(squad, &mut tally);
        }
        let force = tally.force.load(simd);
        let target = tally.target(simd);
        let medium = squad.body().medium_range.load(simd);
        let pressed =
            target.id.is_not(NOBODY) & target.offset.length_squared().below(medium.squared());
        Intent { pace: force.length(), target: target.id, ..Intent::towards(force, pressed) }
    }
}
