//! The navigator brain, which finds its own way through levels and crowds.
//!
//! A few times a second it thinks: it picks a target and an errand, plans a course, and looks for a
//! way past its neighbours. All that goes into its [`Plan`]. In every tick it follows the course
//! and its target, and keeps its distance from whoever is ahead.

mod crowd;
mod errands;
mod fan;
mod following;
mod footwork;
mod giving_way;
mod mind;
mod passing;
mod refuge;
mod stats;
mod thought;
mod travel;

use super::{Brain, Intent, NOBODY, Squad, Squads};
use crate::math::lanes::{Flags, Floats, InstructionSet};
use crate::scenario::script::program::PACE;
use crate::spec::stats::{Need, Stat};
use crate::world::plan::Plan;
use stats::Stats;

pub(crate) struct Navigator;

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
        Stats::declared()
    }

    #[inline(always)]
    fn prepare<S: InstructionSet>(&self, squads: Squads<'_, '_, S>) {
        thought::think(squads);
    }

    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let mut plan = squad.memory.take_plan();
        let intent = carry_on(squad, &mut plan);
        squad.memory.plan = Some(plan);
        intent
    }
}

#[inline(always)]
fn carry_on<S: InstructionSet>(squad: &mut Squad<'_, S>, plan: &mut Plan) -> Intent<S> {
    let simd = squad.simd();
    let members = squad.members().flags();
    let thinkers = plan.has_just_thought & members;
    let bearing = following::bearing(squad, plan);
    if thinkers.any() {
        passing::look_round(squad, plan, &bearing, thinkers);
    }
    if squad.is_watched() {
        following::report(squad, plan, &bearing);
    }

    let hurries = plan.hurries.load(simd);
    let body = squad.body();
    let top_speed =
        body.run_speed.load(simd).when(hurries, body.walk_speed.load(simd)).max(f32::EPSILON);
    let pace = crowd::pace(squad, plan, bearing.goes, top_speed);
    let settlers = plan.may_settle & plan.is_blocked & thinkers;
    let settled = if settlers.any() { crowd::settle(plan, settlers, pace) } else { Flags::NONE };
    let goes = bearing.goes & !settled.load(simd);
    plan.strives = goes.flags();

    let stride = full_stride(squad, top_speed);
    // One that would step past where it is going, or far past a corner, shortens that step.
    let pace = pace.min(bearing.longest_step / stride).only(goes);
    let aim = bearing.way.turned(plan.swerve.x.load(simd), plan.swerve.y.load(simd)).only(goes);
    let (aim, pace) = footwork::unstuck(squad, plan, aim, pace);
    let (aim, pace) = footwork::step(squad, aim, pace, stride, hurries);

    let runs = hurries & goes;
    let target = plan.target.load(simd).when((plan.has_target & members).load(simd), NOBODY);
    // Something that it wants may be near all the time, so it rests whenever it is out of breath.
    Intent {
        pace,
        target,
        rest: !runs | plan.goes_by_wants.load(simd),
        ..Intent::towards(aim, runs)
    }
}

/// The metres of a step at full pace, with whatever the rules make of that.
#[inline(always)]
fn full_stride<S: InstructionSet>(squad: &Squad<'_, S>, top_speed: Floats<S>) -> Floats<S> {
    let world = squad.world();
    let mut stride = top_speed * world.physics.tick;
    if world.scenario.script().changes_pace {
        stride = stride * world.board.columns.of_block(squad.block)[PACE].load(squad.simd());
    }
    stride.max(f32::EPSILON)
}
