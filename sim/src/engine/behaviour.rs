//! Measuring how each team plays, frame by frame.

use crate::math::lanes::{Floats, InstructionSet, Vectors, dispatch};
use crate::spec::metric;
use crate::spec::outcome::Metrics;
use crate::world::work::Noted;
use crate::world::{NOBODY, Pose, World};

/// A player within this many metres of an edge is near it.
pub(crate) const NEAR_EDGE: f32 = 2.5;
/// A player with a team-mate within this many metres is one of a pair.
const PAIRED: f32 = 3.0;
/// A player below this many metres a second is stuck, if it has somewhere to go.
const STUCK: f32 = 0.1;

/// How the players who started on a team play while they are still on it: sums over their ticks.
#[derive(Clone, Default)]
pub(crate) struct Behaviour {
    ticks: u64,
    speed: f64,
    running: u64,
    near_edge: u64,
    paired: u64,
    switches: u64,
    stuck: u64,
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
    fn observe_block<S: InstructionSet>(
        simd: S,
        teams: &mut [Self],
        world: &World,
        block: usize,
        before: &Pose,
        noted: &Noted,
    ) {
        let pose = &world.poses[block];
        let roster = &world.rosters[block];
        let position = pose.position.load(simd);
        let team = roster.team.load(simd);
        let beyond = Vectors::splat(simd, world.scenario().arena().size()) - position;
        let near_edge = position.x.min(position.y).min(beyond.x).min(beyond.y).at_most(NEAR_EDGE);
        let old = before.target.load(simd);
        let new = pose.target.load(simd);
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
        let mut bound = new.is_not(NOBODY) & roster.taggers.load(simd);
        if let Some(goals) = world.goals.get(block) {
            let outside =
                (goals.point.load(simd) - position).length().above(goals.radius.load(simd));
            bound |= outside & (goals.set & !roster.frozen).load(simd);
        }
        let stuck = bound & speed.below(STUCK);
        let mut left = present & team.is(roster.origin.load(simd));
        while let Some(lane) = left.flags().pop() {
            let members = left & team.is(roster.team[lane]);
            left &= !members;
            let sums = &mut teams[roster.team[lane] as usize];
            sums.ticks += u64::from(members.flags().size());
            sums.speed += speed.only(members).total();
            sums.running += u64::from((members.flags() & noted.ran).size());
            sums.near_edge += u64::from((members & near_edge).flags().size());
            sums.paired += u64::from((members & paired).flags().size());
            sums.switches += u64::from((members & switched).flags().size());
            sums.stuck += u64::from((members & stuck).flags().size());
        }
    }

    pub fn measure(&self, team: &str, players: u32, tick: f64, metrics: &mut Metrics) {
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
        for (metric, sum) in [(&metric::DISTANCE, self.speed), (&metric::STUCK, self.stuck as f64)]
        {
            metrics.record_of(team, metric, sum * tick / f64::from(players.max(1)));
        }
    }
}
