//! The third stage of a tick: intents become movement, within each body's limits and the field's.

mod contact;
mod limits;

use crate::math::lanes::{InstructionSet, Ints, Vectors, dispatch};
use crate::scenario::script::program::PACE;
use crate::world::work::Block;
use crate::world::{NOBODY, Physics, Pose, World};

/// `world` is that of any block of the batch.
pub(crate) fn advance(world: &World, batch: &mut [Block<'_>]) {
    dispatch!(world.isa, simd => {
        if world.scenario.script().changes_pace {
            scale_paces(simd, batch);
        }
        let physics = world.physics;
        for block in &mut *batch {
            *block.next = step(simd, &physics, block);
        }
    });
    if world.physics.solid {
        contact::resolve(world, batch);
    }
}

/// Slows down or speeds up those whom the rules have.
#[inline(always)]
fn scale_paces<S: InstructionSet>(simd: S, batch: &mut [Block<'_>]) {
    for block in batch {
        let shares = block.world.board.columns.of_block(block.index)[PACE].load(simd);
        // Nobody writes a new pace for the frozen, whose old one would grow without end.
        let active = (block.roster.present & !block.roster.frozen).load(simd);
        let pace = &mut block.work.intent.pace;
        *pace = (pace.load(simd) * shares).only(active).column();
    }
}

/// The pose after a tick on an empty field.
#[inline(always)]
fn step<S: InstructionSet>(simd: S, physics: &Physics, block: &mut Block<'_>) -> Pose {
    let Block { pose, roster, body, .. } = *block;
    let intent = &block.work.intent;
    let noted = &mut *block.noted;
    let position = pose.position.load(simd);
    let heading = pose.heading.load(simd);
    let active = (roster.present & !roster.frozen).load(simd);

    let turned = body.turn_towards(heading, intent.aim.load(simd), active);

    let stamina = pose.stamina.load(simd);
    let sidesteps = intent.sidestep.load(simd);
    let runs = (intent.run & !intent.sidestep).load(simd) & active & stamina.at_least(1.0);
    let rests = intent.rest.load(simd) | !active;
    let rested = (stamina + body.stats.recovery.load(simd)).min(body.full_stamina.load(simd));
    let stamina = (stamina - 1.0).when(runs, rested.when(rests, stamina));

    let speed = body.stats.run_speed.load(simd).when(runs, body.stats.walk_speed.load(simd));
    let stride = (speed * intent.pace.load(simd) * physics.tick).only(active);
    let wanted = position + turned.left().when(sidesteps, turned) * stride;

    let [low, high] = physics.field;
    let clamped = Vectors { x: wanted.x.clamp(low.x, high.x), y: wanted.y.clamp(low.y, high.y) };
    let strays = active & !(clamped.x.is(wanted.x) & clamped.y.is(wanted.y));

    noted.ran = runs.flags();
    if physics.respawns {
        noted.strayed = strays.flags();
    }
    // Players meet the edge too irregularly for a branch round this turn to pay.
    let heading = body.turn_left(heading).when(strays, turned);
    Pose {
        position: clamped.column(),
        heading: heading.column(),
        velocity: ((clamped - position) * physics.ticks_per_second).column(),
        stamina: stamina.column(),
        target: intent.target.load(simd).when(active, Ints::splat(simd, NOBODY)).column(),
    }
}
