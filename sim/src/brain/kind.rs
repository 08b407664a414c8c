//! A brain behind its name, called once for a whole batch of blocks.

use super::squad::Parts;
use super::{Brain, Intent, Squad};
use crate::lanes::{PointColumn, Width, dispatch};
use crate::stats::{BodyStats, Stat};
use crate::work::{Block, Decided};

/// The named forces that a brain reports for a block, when someone is looking.
pub(crate) type Forces = Vec<(&'static str, PointColumn)>;

/// An aim longer than this is no number, or would overflow when squared.
const LONGEST_AIM: f32 = 1e18;

type Decide = dyn Fn(u32, &mut [Block<'_>], Option<&mut Forces>) + Send + Sync;

pub(crate) struct BrainKind {
    pub name: String,
    /// The body's stats, then the brain's own.
    pub stats: Vec<Stat>,
    pub uses_nearest: bool,
    pub follows_goals: bool,
    pub ignores: &'static [&'static str],
    /// Decides for the players of a batch whose mind has the given index.
    pub decide: Box<Decide>,
}

impl std::fmt::Debug for BrainKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl BrainKind {
    pub fn new<B: Brain>(name: &str, brain: B) -> Self {
        let mut stats = [BodyStats::declared(), brain.stats()].concat();
        for stat in &mut stats[..BodyStats::COUNT] {
            stat.needs = B::BODY_NEEDS.iter().find(|need| need.0 == stat.name).map(|need| need.1);
        }
        for (index, stat) in stats.iter().enumerate() {
            let is_new = stats[..index].iter().all(|earlier| earlier.name != stat.name);
            assert!(is_new, "the brain {name:?} has two stats named {:?}", stat.name);
            let numbers = [stat.min, stat.max, stat.cost];
            let is_finite = stat.default.iter().chain(&numbers).all(|number| number.is_finite());
            let is_sound = is_finite && !stat.default.is_empty() && stat.min <= stat.max;
            assert!(
                is_sound,
                "the stat {:?} needs finite numbers, a default, and a min no more than its max",
                stat.name
            );
        }
        for ignored in B::IGNORES {
            let is_known = stats[..BodyStats::COUNT].iter().any(|stat| stat.name == *ignored);
            assert!(
                is_known,
                "the brain {name:?} ignores {ignored:?}, which is no stat of the body"
            );
        }
        let decide = move |mind: u32, batch: &mut [Block<'_>], forces: Option<&mut Forces>| {
            dispatch!(batch[0].world.isa, simd => decide_batch(simd, &brain, mind, batch, forces));
        };
        Self {
            name: name.to_owned(),
            stats,
            uses_nearest: B::USES_NEAREST,
            follows_goals: B::FOLLOWS_GOALS,
            ignores: B::IGNORES,
            decide: Box::new(decide),
        }
    }
}

#[inline(always)]
fn decide_batch<S: Width>(
    simd: S,
    brain: &impl Brain,
    mind: u32,
    batch: &mut [Block<'_>],
    mut forces: Option<&mut Forces>,
) {
    for block in batch {
        let Block { world, index, pose, roster, body, .. } = *block;
        let active = roster.present & !roster.frozen;
        let members = roster.mind.load(simd).is(mind) & (active & !roster.by_hand).load(simd);
        if members.any() {
            let parts = Parts {
                world,
                block: index,
                mind,
                pose,
                roster,
                body,
                sensed: &block.work.sensed,
                memory: block.memory,
                outbox: &mut block.noted.outbox,
                forces: forces.as_deref_mut(),
            };
            let decided = stored(brain.decide(&mut Squad::new(members, simd, parts)));
            match members.flags() == active {
                true => block.work.decided = decided,
                false => block.work.decided.take(simd, members, &decided),
            }
        }
    }
}

/// A brain's NaN stops here: it becomes no aim, and no pace.
#[inline(always)]
fn stored<S: Width>(intent: Intent<S>) -> Decided {
    let Intent { aim, pace, .. } = intent;
    Decided {
        aim: aim.only((aim.x.abs() + aim.y.abs()).below(LONGEST_AIM)).column(),
        pace: pace.only(pace.above(0.0)).min(1.0).column(),
        target: intent.target.column(),
        run: intent.run.flags(),
        sidestep: intent.sidestep.flags(),
        rest: intent.rest.flags(),
        turn_at_walls: intent.turn_at_walls.flags(),
    }
}
