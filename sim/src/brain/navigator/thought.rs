//! A squad's turn to think: each member takes in what is round it, and then picks its errand.

use super::mind::Mind;
use super::stats::Stats;
use crate::brain::target::Target;
use crate::brain::wants::{Desires, Wanting, within_reach};
use crate::brain::{NOBODY, Squad};
use crate::level::paths::{Paths, Sites};
use crate::math::lanes::{Flags, InstructionSet, dispatch};
use crate::perception::{Eyes, Hostile, View};
use crate::spec::definition::Role;
use crate::world::Slip;
use crate::world::plan::Plan;

/// Who thinks in this tick.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub thinkers: Flags,
    /// It is the block's regular turn, and not one for a few whose plans are out of date.
    is_regular: bool,
}

impl Turn {
    /// In a large match the blocks take turns, which evens out the work. In a small one that could favour a team.
    #[inline(always)]
    pub fn of<S: InstructionSet>(squad: &Squad<'_, S>, members: Flags) -> Self {
        let world = squad.world();
        let delay = if world.grid.is_some() { squad.block as u32 } else { 0 };
        let is_regular = (world.tick + delay).is_multiple_of(world.physics.ticks_per_thought);
        let mut thinkers = if is_regular || squad.is_watched() { members } else { Flags::NONE };
        if is_regular && world.physics.has_clumsy {
            thinkers &= !world.slips(squad.simd(), squad.block, Slip::Dawdling, 0);
        }
        thinkers |= members & squad.roster.disturbed;
        Self { thinkers, is_regular }
    }
}

#[inline(never)]
pub(super) fn think<S: InstructionSet>(squad: &mut Squad<'_, S>, plan: &mut Plan, turn: Turn) {
    let mut left = turn.thinkers;
    while let Some((thinkers, paths)) = squad.world().take_alike_in_keys(squad.block, &mut left) {
        think_on(paths, squad, plan, Turn { thinkers, ..turn });
    }
}

/// For some to whom the same `paths` are open.
#[inline(always)]
fn think_on<S: InstructionSet>(
    paths: &Paths,
    squad: &mut Squad<'_, S>,
    plan: &mut Plan,
    turn: Turn,
) {
    let simd = squad.simd();
    dispatch!(@on simd, {
        let world = squad.world();
        let stats = Stats::of(squad.stats());
        let Turn { thinkers, is_regular } = turn;
        let here = paths.sites(squad.position(), thinkers);
        let eyes = Eyes {
            view: View::new(squad.heading(), stats.view_angle().load(simd)),
            hearing: stats.hearing_range().load(simd),
            ..squad.plain_eyes()
        };
        let eyes = eyes.loyal_to(squad.last_target(), stats.loyalty().load(simd));

        let mut desires = Desires::default();
        if !world.scenario.script().wants.is_empty() {
            let wanting = Wanting { squad, paths, eyes, here: &here, last_places: Some(&plan.place) };
            let chosen = wanting.choose(thinkers, &mut desires);
            if squad.is_watched() {
                let weighings = wanting.weigh_all(thinkers);
                squad.report_wants(weighings);
            }
            if let Err(want) = chosen {
                *squad.faulty_want = Some(want);
            }
        }
        pick_targets(squad, plan, &eyes, paths, &here, &desires, thinkers);
        let seconds = if is_regular { world.physics.ticks_per_thought as f32 * world.physics.tick } else { 0.0 };
        Mind::new(squad, plan, paths, &here, thinkers, seconds).pick_errands(&desires);
    })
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
