//! Going somewhere, or nowhere in particular.

use super::{Carrier, Equipment, Mechanism};
use crate::brain::{Goal, NOBODY};
use crate::lanes::{Floats, Vectors, Width};
use crate::stats::Stat;

/// The memory slot of the wandering player's rudder, from -1 (right) to 1 (left).
const RUDDER: usize = 0;
/// Radians a second that a full rudder turns by.
const SWERVE: f32 = 1.0;
/// Seconds in which the rudder drifts back to straight.
const SETTLING: f32 = 2.0;

/// Tells a player where its goal is, and its whim where it has none.
pub(super) struct Compass;

pub(super) struct Bearing<S: Width> {
    goal: Goal<S>,
    /// Radians to the left in this tick.
    whim: Floats<S>,
}

impl Equipment for Compass {
    type Signal<S: Width> = Bearing<S>;

    #[inline(always)]
    fn query<S: Width>(&self, carrier: &mut Carrier<'_, '_, S>) -> Bearing<S> {
        let squad = &mut *carrier.squad;
        let tick = (squad.world().scenario().game().tick as f32).min(SETTLING);
        let jolt = (squad.random("wander") * 2.0 - 1.0) * tick.sqrt();
        let rudder = (squad.recall(RUDDER) * (1.0 - tick / SETTLING) + jolt).clamp(-1.0, 1.0);
        squad.remember(RUDDER, rudder);
        Bearing { goal: squad.goal(), whim: rudder * (SWERVE * tick) }
    }
}

pub(super) struct Arrive;

impl Mechanism<Compass> for Arrive {
    fn weight(&self) -> Stat {
        Stat::new("arrive", 1.0, 0.0, 3.0)
            .help("The pull to its goal, which eases off inside the last one")
    }

    #[inline(always)]
    fn force<S: Width>(
        &self,
        Bearing { goal, .. }: &Bearing<S>,
        _: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        // It comes to rest half way in, so that it is surely inside.
        let easing =
            (goal.offset.length() * 2.0 / goal.radius.max(f32::EPSILON) - 1.0).clamp(0.0, 1.0);
        goal.offset.unit() * easing.when(goal.last, 1.0)
    }
}

pub(super) struct Wander;

impl Mechanism<Compass> for Wander {
    fn weight(&self) -> Stat {
        Stat::new("wander", 1.0, 0.0, 3.0)
            .help("The urge to roam when it has no target and no goal")
    }

    #[inline(always)]
    fn force<S: Width>(&self, bearing: &Bearing<S>, carrier: &Carrier<'_, '_, S>) -> Vectors<S> {
        let heading = carrier.squad.heading();
        (heading + heading.left() * bearing.whim)
            .only(!bearing.goal.exists & carrier.target.id.is(NOBODY))
    }
}
