//! A brain behind its name, called once for a whole part of a tick.

use super::squad::Parts;
use super::{Brain, Intent, Squad};
use crate::lanes::{Flags, Floats, Mask, PointColumn, Width, dispatch};
use crate::stats::{BodyStats, DaintePlayerStats, Stat, narrowed};
use crate::work::{Decided, Part};
use crate::world::World;
use std::sync::Arc;

/// The named forces that a brain reports for a block, when someone is looking.
pub(crate) type Forces = Vec<(&'static str, PointColumn)>;

/// An aim longer than this is no number, or would overflow when squared.
const LONGEST_AIM: f32 = 1e18;

type Decide = dyn Fn(&World, u32, &mut Part<'_>, Option<&mut Forces>) + Send + Sync;

pub(crate) struct BrainKind {
    pub name: String,
    /// The body's stats, then the brain's own.
    pub stats: Vec<Stat>,
    pub uses_nearest: bool,
    pub follows_goals: bool,
    /// Decides for the players of a part whose mind has the given index.
    pub decide: Box<Decide>,
}

impl std::fmt::Debug for BrainKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}

impl BrainKind {
    pub fn new<B: Brain>(name: &str, brain: B) -> Self {
        let stats = [BodyStats::declared(), brain.stats()].concat();
        for (index, stat) in stats.iter().enumerate() {
            let is_new = stats[..index].iter().all(|earlier| earlier.name != stat.name);
            assert!(is_new, "the brain {name:?} has two stats named {:?}", stat.name);
            let is_sound = !stat.default.is_empty() && stat.min <= stat.max;
            assert!(
                is_sound,
                "the stat {:?} needs a default, and a min no more than its max",
                stat.name
            );
        }
        let decide =
            move |world: &World, mind: u32, part: &mut Part<'_>, forces: Option<&mut Forces>| {
                dispatch!(world.isa, simd => decide_part(simd, &brain, world, mind, part, forces));
            };
        let (uses_nearest, follows_goals) = (B::USES_NEAREST, B::FOLLOWS_GOALS);
        Self { name: name.to_owned(), stats, uses_nearest, follows_goals, decide: Box::new(decide) }
    }
}

#[inline(always)]
fn decide_part<S: Width>(
    simd: S,
    brain: &impl Brain,
    world: &World,
    mind: u32,
    part: &mut Part<'_>,
    mut forces: Option<&mut Forces>,
) {
    for (block, (work, memory)) in (part.first..).zip(part.work.iter_mut().zip(&mut *part.memory)) {
        let roster = &world.rosters[block];
        let thinking = roster.present & !roster.frozen & !roster.by_hand;
        let members = roster.mind.load(simd).is(mind) & thinking.load(simd);
        if members.any() {
            let (sensed, forces) = (&work.sensed, forces.as_deref_mut());
            let parts = Parts { world, block, mind, sensed, memory, outbox: part.outbox, forces };
            let mut squad = Squad::new(members, simd, parts);
            store(brain.decide(&mut squad), members, &mut work.decided);
        }
    }
}

/// Keeps the members' intents. A brain's NaN stops here: it becomes no aim, and no pace.
#[inline(always)]
fn store<S: Width>(intent: Intent<S>, members: Mask<S>, decided: &mut Decided) {
    let (simd, lanes) = (intent.pace.simd(), members.flags());
    let aim = intent.aim.only((intent.aim.x.abs() + intent.aim.y.abs()).below(LONGEST_AIM));
    let pace: Floats<S> = intent.pace.only(intent.pace.above(0.0)).min(1.0);
    decided.aim = aim.when(members, decided.aim.load(simd)).column();
    decided.pace = pace.when(members, decided.pace.load(simd)).column();
    decided.target = intent.target.when(members, decided.target.load(simd)).column();
    let merged = |new: Flags, old: Flags| new & lanes | old & !lanes;
    decided.run = merged(intent.run.flags(), decided.run);
    decided.sidestep = merged(intent.sidestep.flags(), decided.sidestep);
    decided.rest = merged(intent.rest.flags(), decided.rest);
    decided.turn_at_walls = merged(intent.turn_at_walls.flags(), decided.turn_at_walls);
}

/// A brain with its array stats. Teams with the same mind are decided for together.
#[derive(Debug)]
pub(crate) struct Mind {
    pub brain: Arc<BrainKind>,
    /// For each stat that the brain declares, its numbers if it is an array.
    pub arrays: Vec<Vec<f32>>,
}

impl Mind {
    /// The index of the mind that plays these stats, which is added if it is new.
    pub fn share(minds: &mut Vec<Self>, stats: &DaintePlayerStats) -> u32 {
        let array = |(stat, span): (&Stat, std::ops::Range<usize>)| {
            stats.values()[span]
                .iter()
                .filter(|_| stat.is_array())
                .map(|&value| narrowed(value))
                .collect()
        };
        let arrays: Vec<Vec<f32>> = stats.layout().skip(BodyStats::COUNT).map(array).collect();
        let same = minds
            .iter()
            .position(|mind| Arc::ptr_eq(&mind.brain, &stats.brain) && mind.arrays == arrays);
        same.unwrap_or_else(|| {
            minds.push(Self { brain: stats.brain.clone(), arrays });
            minds.len() - 1
        }) as u32
    }
}
