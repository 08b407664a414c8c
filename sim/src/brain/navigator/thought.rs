//! A turn to think: each navigator takes in what is round it, and then picks its errand.
//!
//! The code of a whole thought is more than the processor keeps at hand. So all the squads of a
//! batch go through one stage before any begins the next.

use super::mind::{Detours, Mind};
use super::stats::Stats;
use crate::brain::target::Target;
use crate::brain::wants::{Desires, Wanting, within_reach};
use crate::brain::{NOBODY, Squad, Squads};
use crate::level::paths::{Paths, Sites};
use crate::math::lanes::{Flags, InstructionSet, dispatch};
use crate::perception::{Eyes, Hostile, View};
use crate::spec::definition::Role;
use crate::world::plan::Plan;
use crate::world::work::{BATCH_BLOCKS, Block};
use crate::world::{Slip, World};
use arrayvec::ArrayVec;

/// A squad in which somebody thinks in this tick.
struct Thought<'a, S: InstructionSet> {
    squad: Squad<'a, S>,
    plan: Box<Plan>,
    /// Since its last regular turn. It is 0 in a turn for a few whose plans are out of date.
    seconds: f32,
    /// Those who have yet to think.
    waiting: Flags,
}

/// Those of a squad to whom the same paths are open, and what one stage hands on to the next.
struct Group<'a> {
    /// The index of the squad's thought.
    thought: usize,
    thinkers: Flags,
    paths: &'a Paths,
    here: Sites,
    desires: Desires,
    detours: Detours,
}

/// Has those think whose turn it is.
#[inline(always)]
pub(super) fn think<S: InstructionSet>(mut squads: Squads<'_, '_, S>) {
    let mut thoughts = ArrayVec::<_, BATCH_BLOCKS>::new();
    while let Some(squad) = squads.next_where(may_think) {
        let (waiting, seconds) = turn_of(&squad);
        if waiting.any() {
            let mut plan = squad.memory.take_plan();
            plan.has_just_thought |= waiting;
            thoughts.push(Thought { squad, plan, seconds, waiting });
        }
    }
    while thoughts.iter().any(|thought| thought.waiting.any()) {
        think_in_stages(&mut thoughts);
    }
    while let Some(Thought { squad, plan, .. }) = thoughts.pop() {
        squad.memory.plan = Some(plan);
    }
}

/// In a large match the blocks take turns, which evens out the work. In a small one that could favour a team.
#[inline(always)]
fn is_regular_turn(world: &World, block: usize) -> bool {
    let delay = if world.grid.is_some() { block as u32 } else { 0 };
    (world.tick + delay).is_multiple_of(world.physics.ticks_per_thought)
}

#[inline(always)]
fn may_think(block: &Block<'_>) -> bool {
    block.roster.disturbed.any() || is_regular_turn(block.world, block.index)
}

/// Who thinks in this tick, and [`Thought::seconds`].
#[inline(always)]
fn turn_of<S: InstructionSet>(squad: &Squad<'_, S>) -> (Flags, f32) {
    let world = squad.world();
    let members = squad.members().flags();
    let disturbed = members & squad.roster.disturbed;
    if !is_regular_turn(world, squad.block) {
        return (if squad.is_watched() { members } else { disturbed }, 0.0);
    }
    let mut thinkers = members;
    if world.physics.has_clumsy {
        thinkers &= !world.slips(squad.simd(), squad.block, Slip::Dawdling, 0);
    }
    (thinkers | disturbed, world.physics.ticks_per_thought as f32 * world.physics.tick)
}

/// Has one group of each squad think. Only a level with locked doors can make more than one.
#[inline(never)]
fn think_in_stages<S: InstructionSet>(thoughts: &mut [Thought<'_, S>]) {
    let simd = thoughts[0].squad.simd();
    let mut groups = ArrayVec::<_, BATCH_BLOCKS>::new();
    dispatch!(@on simd, {
        for (index, Thought { squad, waiting, .. }) in thoughts.iter_mut().enumerate() {
            if let Some((thinkers, paths)) = squad.world().take_alike_in_keys(squad.block, waiting) {
                let here = paths.sites(squad.position(), thinkers);
                let desires = Desires::default();
                groups.push(Group { thought: index, thinkers, paths, here, desires, detours: Detours::default() });
            }
        }
        for group in &mut groups {
            let Thought { squad, plan, .. } = &mut thoughts[group.thought];
            take_in(squad, plan, group);
        }
    });
    dispatch!(@on simd, {
        for Group { thought, thinkers, paths, here, desires, detours } in &mut groups {
            let Thought { squad, plan, seconds, .. } = &mut thoughts[*thought];
            Mind::new(squad, plan, paths, here, detours, *thinkers, *seconds).pick_errands(desires);
        }
    });
    for group in &groups {
        group.detours.find_first_corners(group.paths, &mut thoughts[group.thought].plan);
    }
    for group in &groups {
        group.detours.take(group.paths, &mut thoughts[group.thought].plan);
    }
}

/// Finds each one's strongest want and its target.
#[inline(always)]
fn take_in<S: InstructionSet>(squad: &mut Squad<'_, S>, plan: &mut Plan, group: &mut Group<'_>) {
    let simd = squad.simd();
    let Group { thinkers, paths, ref here, ref mut desires, .. } = *group;
    let stats = Stats::of(squad.stats());
    let eyes = Eyes {
        view: View::new(squad.heading(), stats.view_angle().load(simd)),
        hearing: stats.hearing_range().load(simd),
        ..squad.plain_eyes()
    };
    let eyes = eyes.loyal_to(squad.last_target(), stats.loyalty().load(simd));

    if !squad.world().scenario.script().wants.is_empty() {
        let wanting = Wanting { squad, paths, eyes, here, last_places: Some(&plan.place) };
        let chosen = wanting.choose(thinkers, desires);
        if squad.is_watched() {
            let weighings = wanting.weigh_all(thinkers);
            squad.report_wants(weighings);
        }
        if let Err(want) = chosen {
            *squad.faulty_want = Some(want);
        }
    }
    pick_targets(squad, plan, &eyes, paths, here, desires, thinkers);
}

/// Those who go by wants have the player that the strongest is about, and the others the nearest of the opposite role.
#[inline(always)]
fn pick_targets<S: InstructionSet>(
    squad: &Squad<'_, S>,
    plan: &mut Plan,
    eyes: &Eyes<'_, S>,
    paths: &Paths,
    here: &Sites,
    desires: &Desires,
    thinkers: Flags,
) {
    let simd = squad.simd();
    let strongest = &desires.strongest;
    let mut ids = strongest.targets.load(simd).when(strongest.lanes.load(simd), NOBODY);
    let mut places = strongest.places.load(simd);
    let mut sightings = strongest.sightings & strongest.lanes;

    let by_role = thinkers & !desires.governed & (squad.roster.taggers | squad.roster.runners);
    if by_role.any() {
        let askers = by_role.load(simd);

        let mut opponents = Hostile::by_role(squad.world(), squad.block, askers, simd);
        let runners = squad.has_role(Role::Runner);
        let found = eyes.search(askers).nearest(
            &mut opponents,
            #[inline(always)]
            |pair, lanes| within_reach(paths, eyes, here, pair, eyes.notice(pair, lanes), runners),
        );
        let target = Target::of(squad, found.id).or_called(squad, askers, &mut opponents);
        sightings |= found.id.is_not(NOBODY).flags();
        let called = (found.id.is(NOBODY) & target.id.is_not(NOBODY) & !runners).flags();
        let cut_off =
            called & !paths.are_joined_each(here, squad.position() + target.offset, called);
        ids = target.id.when(askers & !cut_off.load(simd), ids.when(!askers, NOBODY));
        places = (squad.position() + target.offset).when(askers, places);
    }

    let has_target = ids.is_not(NOBODY) & thinkers.load(simd);
    plan.target.set_each(has_target.flags(), ids);
    plan.trace.set_each(has_target.flags(), places);
    plan.has_target = has_target.flags().when(thinkers, plan.has_target);
    plan.has_sighting = (sightings & has_target.flags()).when(thinkers, plan.has_sighting);
    plan.goes_by_wants = desires.governed.when(thinkers, plan.goes_by_wants);
}
