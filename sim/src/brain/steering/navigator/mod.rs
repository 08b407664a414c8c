//! The navigator brain: the steering brain's eyes and ears, with equipment for levels and crowds.
//!
//! The pathfinder picks an errand for each player and gives the way to it. The crowd sense bends
//! that way round other bodies, and says how fast it can be gone.

mod crowd;
mod errands;
mod footwork;
mod manners;
mod pathfinder;
mod plan;
mod refuge;
mod resolve;
mod tactics;
mod wants;

pub(in crate::brain) use wants::Wanting;

use super::kit::Mechanisms;
use super::target::EyesAndEars;
use super::{Carrier, Equipment, Mechanism, Target, view};
use crate::brain::{Brain, Intent, NOBODY, Squad};
use crate::math::lanes::{InstructionSet, Ints, Vectors};
use crate::spec::stats::{Need, Stat};
use crowd::CrowdSense;
use manners::{KeepRight, Separation};
use pathfinder::Pathfinder;

/// The mechanisms that the crowd sense sets off.
const MANNERS: (((), Separation, &str), KeepRight, &str) =
    (((), Separation, "separation"), KeepRight, "keep_right");

pub(crate) struct Navigator {
    stats: Vec<Stat>,
    /// Where the stats of each piece of equipment start, and then the weights of the mechanisms.
    eyes: usize,
    pathfinder: usize,
    crowd: usize,
    weights: usize,
}

impl Default for Navigator {
    fn default() -> Self {
        let mut stats = vec![view::angle().needs(Need::Enemies)];
        let mut add = |more: Vec<Stat>| {
            let first = stats.len();
            stats.extend(more);
            first
        };
        let (eyes, pathfinder) = (add(EyesAndEars.stats()), add(Pathfinder::default().stats()));
        let (crowd, weights) = (
            add(CrowdSense::default().stats()),
            add(vec![Separation.weight(), KeepRight.weight()]),
        );
        Self { stats, eyes, pathfinder, crowd, weights }
    }
}

impl Brain for Navigator {
    const USES_NEAREST: bool = false;
    const SENDS_MESSAGES: bool = true;
    const FINDS_PATHS: bool = true;
    const FOLLOWS_WANTS: bool = true;
    const IGNORES: &[&str] = &["close_range", "sidestep"];
    const BODY_NEEDS: &[(&str, Need)] = &[
        ("long_range", Need::Enemies),
        ("medium_range", Need::Enemies),
        ("run_speed", Need::Enemies),
        ("stamina", Need::Enemies),
        ("recovery", Need::Enemies),
    ];

    fn stats(&self) -> Vec<Stat> {
        self.stats.clone()
    }

    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let simd = squad.simd();
        let target = Target { id: Ints::splat(simd, NOBODY), offset: Vectors::zero(simd) };
        let carrier =
            &mut Carrier { squad, target, first_setting: self.eyes, first_weight: self.weights };
        let mut predicted = EyesAndEars.query(carrier).predicted;
        let desires = match carrier.squad.world().scenario.custom() {
            Some(game) if !game.wants.is_empty() => Some(resolve::resolve(carrier, &mut predicted)),
            _ => None,
        };
        let governed = desires.as_ref().map(|desires| desires.governed).unwrap_or_default();

        carrier.first_setting = self.pathfinder;
        let bearing = Pathfinder { predicted: predicted.column(), desires }.query(carrier);
        carrier.squad.report("path", bearing.way);

        carrier.first_setting = self.crowd;
        let sense = CrowdSense {
            way: bearing.way.column(),
            hurried: bearing.hurried.flags(),
            left: bearing.left.column(),
            governed,
        };
        let crowd = sense.query(carrier);
        carrier.squad.report("passing", crowd.way - bearing.way);
        let aim = (crowd.way + MANNERS.total_force(&crowd, carrier)).unit();

        let (squad, target) = (&mut *carrier.squad, carrier.target.id);
        // While there is a way on past those who stand, it takes that, which keeps a crowd round.
        let is_barred = crowd.way.dot(bearing.way).below(0.5) | crowd.pace.below(0.1);
        let goes = bearing.way.has_length() & !(bearing.may_settle & crowd.is_full & is_barred);
        let body = squad.body();
        let top_speed = body.run_speed.load(simd).when(bearing.hurried, body.walk_speed.load(simd));
        let stride = (top_speed * squad.world().physics.tick).max(f32::EPSILON);
        // One that would step past where it is going shortens that step.
        let pace = crowd.pace.min(bearing.left / stride).only(goes);
        let (aim, pace) = manners::unstuck(squad, aim.only(goes), pace);
        let (aim, pace) = footwork::step(squad, aim, pace, stride, bearing.hurried);
        let runs = bearing.hurried & goes;
        // Something that it wants may be near all the time, so it rests whenever it is out of breath.
        Intent { pace, target, rest: !runs | governed.load(simd), ..Intent::towards(aim, runs) }
    }
}
