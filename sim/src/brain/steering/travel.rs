//! Going somewhere, or nowhere in particular.

use super::{Carrier, Equipment, Mechanism};
use crate::brain::{Goal, NOBODY, Squad};
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors};
use crate::spec::stats::{Need, Stat};

/// The memory slot of the wandering player's rudder, from -1 (right) to 1 (left).
const RUDDER: usize = 0;
/// Radians a second that a full rudder turns by.
const SWERVE: f32 = 1.0;
/// Seconds in which the rudder drifts back to straight.
const SETTLING: f32 = 2.0;
/// A player below this share of its walking speed has hardly moved.
const STUCK: f32 = 0.05;
/// The sideways force of a full rudder on one who is stuck. Without it, arches at a door last for ever.
const SQUIRM: f32 = 4.0;

/// Those who hardly moved in the last tick. At the spawn there has been none.
#[inline(always)]
pub(super) fn is_stuck<S: InstructionSet>(squad: &Squad<'_, S>) -> Mask<S> {
    let share = if squad.world().tick() == 0 { 0.0 } else { STUCK };
    let crawl = squad.body().walk_speed.load(squad.simd()) * share;
    squad.velocity().length_squared().below(crawl.squared())
}

/// Tells a player where its goal is, and its whim where it has none.
pub(super) struct Compass;

pub(super) struct Bearing<S: InstructionSet> {
    goal: Goal<S>,
    rudder: Floats<S>,
    /// The radians that a full rudder turns by in this tick.
    swerve: f32,
}

impl Equipment for Compass {
    type Signal<S: InstructionSet> = Bearing<S>;

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Bearing<S> {
        let squad = &mut *carrier.squad;
        let tick = (squad.world().scenario().game().tick as f32).min(SETTLING);
        let jolt = (squad.random("wander") * 2.0 - 1.0) * tick.sqrt();
        let rudder = (squad.recall(RUDDER) * (1.0 - tick / SETTLING) + jolt).clamp(-1.0, 1.0);
        squad.remember(RUDDER, rudder);
        Bearing { goal: squad.goal(), rudder, swerve: SWERVE * tick }
    }
}

pub(super) struct Arrive;

impl Mechanism<Compass> for Arrive {
    fn weight(&self) -> Stat {
        Stat::new("arrive", 1.0, 0.0, 3.0)
            .needs(Need::Route)
            .help("The pull to its goal, which eases off inside the last one")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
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
            .help("The urge to roam when idle, and to squirm when stuck")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
        &self,
        bearing: &Bearing<S>,
        carrier: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        let squad = &carrier.squad;
        let Bearing { goal, rudder, swerve } = bearing;
        let heading = squad.heading();
        let idle = !goal.exists & carrier.target.id.is(NOBODY);
        let on_its_way = goal.offset.length_squared().above(goal.radius.squared());
        let stuck = on_its_way & is_stuck(squad);
        (heading + heading.left() * (*rudder * *swerve)).only(idle)
            + (heading.left() * (*rudder * SQUIRM)).only(stuck)
    }
}
