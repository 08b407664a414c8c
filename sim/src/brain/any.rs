//! A brain behind its name, called once for a whole batch of blocks.

use super::squad::{Report, Squad, Squads};
use super::{Brain, Intent};
use crate::math::lanes::{InstructionSet, dispatch};
use crate::spec::stats::{BodyStats, BrainInfo, Stat};
use crate::world::World;
use crate::world::work::{Block, StoredIntent};
use std::sync::Arc;

/// An aim longer than this is no number, or would overflow when squared.
const LONGEST_AIM: f32 = 1e18;

/// Decides for the players of a batch whose brain has the given index in their scenario.
type Decide = Box<dyn Fn(u32, &mut [Block<'_>], Option<&mut Report>) + Send + Sync>;

/// The second stage of a tick: each brain decides for its players. `world` is that of any block of the batch.
#[inline(always)]
pub(crate) fn decide(world: &World, batch: &mut [Block<'_>]) {
    for brain in 0..world.scenario.brains().len() as u32 {
        decide_with(world, brain, batch, None);
    }
}

/// Has one brain decide, which fills in a `report` if it is given one.
#[inline(always)]
pub(crate) fn decide_with(
    world: &World,
    brain: u32,
    batch: &mut [Block<'_>],
    report: Option<&mut Report>,
) {
    let code = &world.scenario.brains()[brain as usize].info.code;
    code.downcast_ref::<Decide>().expect("only `describe` makes brains")(brain, batch, report);
}

/// What stats and scenarios are to know of a brain.
pub(crate) fn describe<B: Brain>(name: &str, brain: B) -> BrainInfo {
    let mut stats = [BodyStats::declared(), brain.stats()].concat();
    for stat in &mut stats[..BodyStats::COUNT] {
        stat.needs = B::BODY_NEEDS.iter().find(|need| need.0 == stat.name).map(|need| need.1);
    }
    assert_sound(name, &stats, B::IGNORES);
    let decide: Decide = Box::new(move |index, batch, report| {
        dispatch!(batch[0].world.isa, simd => decide_batch(simd, &brain, index, batch, report));
    });
    BrainInfo {
        name: name.to_owned(),
        own_stats: stats.len(),
        stats,
        game: Arc::default(),
        shape: None,
        uses_nearest: B::USES_NEAREST,
        follows_goals: B::FOLLOWS_GOALS,
        sends_messages: B::SENDS_MESSAGES,
        finds_paths: B::FINDS_PATHS,
        follows_wants: B::FOLLOWS_WANTS,
        ignores: B::IGNORES,
        code: Arc::new(decide),
    }
}

fn assert_sound(brain: &str, stats: &[Stat], ignores: &[&str]) {
    for (index, stat) in stats.iter().enumerate() {
        let is_new = stats[..index].iter().all(|earlier| earlier.name != stat.name);
        assert!(is_new, "the brain {brain:?} has two stats named {:?}", stat.name);
        let numbers = [stat.min, stat.max, stat.cost];
        let is_finite = stat.default.iter().chain(&numbers).all(|number| number.is_finite());
        assert!(
            is_finite && !stat.default.is_empty() && stat.min <= stat.max,
            "the stat {:?} needs finite numbers, a default, and a min no more than its max",
            stat.name
        );
    }
    for ignored in ignores {
        let is_known = BodyStats::NAMES.contains(ignored);
        assert!(is_known, "the brain {brain:?} ignores {ignored:?}, which is no stat of the body");
    }
}

#[inline(always)]
fn decide_batch<S: InstructionSet>(
    simd: S,
    brain: &impl Brain,
    brain_index: u32,
    batch: &mut [Block<'_>],
    mut report: Option<&mut Report>,
) {
    brain.prepare(Squads::new(simd, brain_index, batch, report.as_deref_mut()));
    for block in batch {
        let Some(mut squad) = Squad::of_block(simd, brain_index, block, report.as_deref_mut())
        else {
            continue;
        };
        let members = squad.members().flags();
        let intent = stored(brain.decide(&mut squad));
        match members == block.roster.present & !block.roster.frozen {
            true => block.work.intent = intent,
            false => block.work.intent.take(simd, members, &intent),
        }
    }
}

/// A brain's NaN stops here: it becomes no aim, and no pace.
#[inline(always)]
pub(super) fn stored<S: InstructionSet>(intent: Intent<S>) -> StoredIntent {
    let Intent { aim, pace, .. } = intent;
    StoredIntent {
        aim: aim.only((aim.x.abs() + aim.y.abs()).below(LONGEST_AIM)).column(),
        pace: pace.only(pace.above(0.0)).min(1.0).column(),
        target: intent.target.column(),
        run: intent.run.flags(),
        sidestep: intent.sidestep.flags(),
        rest: intent.rest.flags(),
        turn_at_walls: intent.turn_at_walls.flags(),
    }
}
