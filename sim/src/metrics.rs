//! What a match measures.

use crate::lanes::{Floats, Vectors, Width, dispatch};
use crate::metric::{self, Metric};
use crate::work::Noted;
use crate::world::{NOBODY, Pose, World};
use std::borrow::Cow;

/// A player within this many metres of an edge is near it.
pub(crate) const NEAR_EDGE: f32 = 2.5;
/// A player with a team-mate within this many metres is one of a pair.
const PAIRED: f32 = 3.0;

/// Named figures of one match, in a fixed order.
#[derive(Clone, Debug, Default)]
pub struct Metrics(Vec<Figure>);

#[derive(Clone, Debug)]
struct Figure {
    name: Cow<'static, str>,
    value: f64,
    declaration: Option<&'static Metric>,
}

impl PartialEq for Metrics {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Metrics {
    /// Adds a figure of which only the name is known.
    pub fn add(&mut self, name: impl Into<Cow<'static, str>>, value: f64) {
        self.0.push(Figure { name: name.into(), value, declaration: None });
    }

    /// Adds the figure of a declared metric.
    pub fn record(&mut self, metric: &'static Metric, value: f64) {
        self.0.push(Figure { name: metric.name.into(), value, declaration: Some(metric) });
    }

    /// The same for one team, under the name `TEAM.NAME`.
    pub fn record_of(&mut self, team: &str, metric: &'static Metric, value: f64) {
        let name = format!("{team}.{}", metric.name).into();
        self.0.push(Figure { name, value, declaration: Some(metric) });
    }

    /// The figure with this name.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.iter().find(|metric| metric.0 == name).map(|metric| metric.1)
    }

    /// The names and figures.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|figure| (figure.name.as_ref(), figure.value))
    }

    /// The names, each with its declaration if it has one.
    pub fn declarations(&self) -> impl Iterator<Item = (&str, Option<&'static Metric>)> {
        self.0.iter().map(|figure| (figure.name.as_ref(), figure.declaration))
    }
}

/// How a match went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// What the game measures, then `duration` in seconds, `tags`, and any behaviour.
    pub metrics: Metrics,
    /// Each team's default fitness, if the game gives it one.
    pub fitness: Vec<Option<f64>>,
    /// The players on the field, summed over the ticks that were played.
    pub agent_steps: u64,
}

/// The length of the mean heading, averaged over the frames that have a player.
#[derive(Clone, Default)]
pub(crate) struct Order {
    sum: f64,
    frames: u32,
}

impl Order {
    pub fn observe(&mut self, world: &World) {
        if world.census().players() == 0 {
            return;
        }
        let (x, y) = dispatch!(world.isa, simd => {
            let mut sum = Vectors::zero(simd);
            for (pose, roster) in world.poses.iter().zip(world.rosters.iter()) {
                sum += pose.heading.load(simd).only(roster.present.load(simd));
            }
            (sum.x.total(), sum.y.total())
        });
        self.sum += (x * x + y * y).sqrt() / f64::from(world.census().players());
        self.frames += 1;
    }

    pub fn mean(&self) -> f64 {
        self.sum / f64::from(self.frames.max(1))
    }
}

/// How the players who started on a team play while they are still on it: sums over their ticks.
#[derive(Clone, Default)]
pub(crate) struct Behaviour {
    ticks: u64,
    speed: f64,
    running: u64,
    near_edge: u64,
    paired: u64,
    switches: u64,
}

impl Behaviour {
    /// `before` holds the poses of the frame before, in the same slots.
    pub fn observe(teams: &mut [Self], world: &World, before: &[Pose], noted: &[Noted]) {
        dispatch!(world.isa, simd => {
            for (block, (before, noted)) in before.iter().zip(noted).enumerate() {
                Self::observe_block(simd, teams, world, block, before, noted);
            }
        });
    }

    #[inline(always)]
    fn observe_block<S: Width>(
        simd: S,
        teams: &mut [Self],
        world: &World,
        block: usize,
        before: &Pose,
        noted: &Noted,
    ) {
        let (pose, roster) = (&world.poses[block], &world.rosters[block]);
        let (position, team) = (pose.position.load(simd), roster.team.load(simd));
        let beyond = Vectors::splat(simd, world.scenario().arena().size()) - position;
        let near_edge = position.x.min(position.y).min(beyond.x).min(beyond.y).at_most(NEAR_EDGE);
        let (old, new) = (before.target.load(simd), pose.target.load(simd));
        let switched = old.is_not(new) & old.is_not(NOBODY) & new.is_not(NOBODY);
        let present = roster.present.load(simd);
        let mut paired = !present;
        for patch in world.near(block, Floats::splat(simd, PAIRED), present) {
            for other in patch {
                let near = (Vectors::splat(simd, other.position()) - position)
                    .length_squared()
                    .below(PAIRED * PAIRED);
                paired |= near & team.is(other.team()) & roster.id.load(simd).is_not(other.id());
            }
        }
        let speed = pose.velocity.load(simd).length();
        let mut left = present & team.is(roster.origin.load(simd));
        while let Some(lane) = left.flags().pop() {
            let members = left & team.is(roster.team.0[lane]);
            left &= !members;
            let sums = &mut teams[roster.team.0[lane] as usize];
            sums.ticks += u64::from(members.flags().size());
            sums.speed += speed.only(members).total();
            sums.running += u64::from((members.flags() & noted.ran).size());
            sums.near_edge += u64::from((members & near_edge).flags().size());
            sums.paired += u64::from((members & paired).flags().size());
            sums.switches += u64::from((members & switched).flags().size());
        }
    }

    pub fn measure(&self, team: &str, tick: f64, metrics: &mut Metrics) {
        let sums = [
            (&metric::SPEED, self.speed),
            (&metric::RUNNING, self.running as f64),
            (&metric::NEAR_EDGE, self.near_edge as f64),
            (&metric::PAIRED, self.paired as f64),
            (&metric::SWITCHES, self.switches as f64 * 60.0 / tick),
        ];
        for (metric, sum) in sums {
            metrics.record_of(team, metric, sum / self.ticks.max(1) as f64);
        }
    }
}
