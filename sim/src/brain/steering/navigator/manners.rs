//! Making room for others: the mechanisms of the crowd sense, and getting out of a jam.

use super::crowd::{Crowd, CrowdSense};
use super::plan::STALL;
use crate::brain::Squad;
use crate::brain::steering::{Carrier, Mechanism};
use crate::math::lanes::{Floats, InstructionSet, Vectors};
use crate::spec::stats::{Need, Stat};

/// A player below this share of its walking speed is getting nowhere.
const STALLED: f32 = 0.03;
/// Seconds for which it bears that when it has room to go, and when it is only waiting its turn.
const PATIENCE: (f32, f32) = (0.8, 6.0);
/// Seconds for which it then steps aside or back, and at what share of its speed.
const YIELDING: (f32, f32) = (0.8, 0.4);

pub(super) struct Separation;

impl Mechanism<CrowdSense> for Separation {
    fn weight(&self) -> Stat {
        Stat::new("separation", 0.95, 0.0, 3.0)
            .needs(Need::Company)
            .help("The push aside from those who are too close")
    }

    /// Only sideways, as the time gap sees to the rest, and a push from ahead would turn it round.
    #[inline(always)]
    fn force<S: InstructionSet>(&self, crowd: &Crowd<S>, _: &Carrier<'_, '_, S>) -> Vectors<S> {
        crowd.way.left() * crowd.way.cross(crowd.push).clamp(-1.0, 1.0)
    }
}

pub(super) struct KeepRight;

impl Mechanism<CrowdSense> for KeepRight {
    fn weight(&self) -> Stat {
        Stat::new("keep_right", 1.8, -2.0, 2.0)
            .needs(Need::Bodies)
            .help("The pull to the right of those who come towards it, which makes lanes")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(&self, crowd: &Crowd<S>, _: &Carrier<'_, '_, S>) -> Vectors<S> {
        crowd.way.left() * (-crowd.oncoming / (crowd.oncoming + 2.0) * crowd.handedness)
    }
}

/// The aim and the pace, except that one who has been stalled for too long steps aside or back.
/// Nobody pushes, so an arch of bodies at a door would otherwise stand for ever.
#[inline(always)]
pub(super) fn unstuck<S: InstructionSet>(
    squad: &mut Squad<'_, S>,
    aim: Vectors<S>,
    pace: Floats<S>,
) -> (Vectors<S>, Floats<S>) {
    let (simd, world) = (squad.simd(), squad.world());
    let (tick, goes) = (world.physics.tick, aim.has_length());
    let crawl = squad.body().walk_speed.load(simd) * STALLED;
    let is_stalled = goes
        & squad.velocity().length_squared().below(crawl.squared())
        & squad.heading().dot(aim).above(0.7);
    // It counts up to 1 while stalled, and from minus the time of yielding up to 0 while it yields.
    let before = squad.recall(STALL);
    let wear =
        Floats::splat(simd, tick / PATIENCE.0).when(pace.above(2.0 * STALLED), tick / PATIENCE.1);
    let counted =
        (before + tick).min(0.0).when(before.below(0.0), (before + wear).only(is_stalled));
    let stall = counted.when(counted.below(1.0), -YIELDING.0);
    squad.remember(STALL, stall);
    let yields = goes & stall.below(0.0);
    if !yields.any() {
        return (aim, pace);
    }
    // The side stays the same for a second or two, and is then drawn anew.
    let dice =
        world.key.purpose("yielding").with((world.time() / 1.7) as u64).for_players(squad.ids());
    let side = aim.left().when(dice.below(0.5), -aim.left());
    ((side - aim * 0.5).unit().when(yields, aim), pace.when(!yields, YIELDING.1))
}
