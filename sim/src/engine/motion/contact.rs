//! Walls and solid bodies cut a step short, and it slides along them.
//!
//! Each wall leaves a player the gap up to it, and each other body half the gap. Nobody can then
//! overlap or cross, whatever the others do in the same tick and however fast they go.

use super::limits::Limits;
use crate::level::SKIN;
use crate::math::lanes::{Flags, Floats, InstructionSet, Mask, Vectors, dispatch};
use crate::world::World;
use crate::world::work::Block;

/// Points keep this far from walls, in metres, so that which side they are on is never in doubt.
const LEAST_RADIUS: f32 = SKIN / 2.0;

pub(super) fn resolve(world: &World, batch: &mut [Block<'_>]) {
    let mut limits = Limits::new();
    dispatch!(world.isa, simd => {
        for block in batch {
            // Whom a wall stopped on the way to the edge did not leave the field.
            block.noted.strayed = block.noted.strayed & !resolve_block(simd, block, &mut limits);
        }
    });
}

/// Gives the lanes that ran into a wall.
#[inline(always)]
fn resolve_block<S: InstructionSet>(simd: S, block: &mut Block<'_>, limits: &mut Limits) -> Flags {
    let Block { world, index, pose, roster, body, .. } = *block;
    let (work, next, physics) = (&*block.work, &mut *block.next, &world.physics);
    let (position, radius) = (pose.position.load(simd), physics.body_radius);
    let steps = next.position.load(simd) - position;
    let moving = steps.has_length() & roster.present.load(simd);
    // Being eased out of the skin can lengthen a step by that much.
    let strides = steps.length() + SKIN;
    let (step_of, stride_of, mut walled) = (steps.column(), strides.to_array(), Flags::default());

    if let Some(walls) = world.walls() {
        let radius = radius.max(LEAST_RADIUS);
        for lane in
            (moving & work.sensed.clearance.load(simd).below(strides + (radius + SKIN))).flags()
        {
            let range = stride_of[lane] + radius + SKIN;
            walls.each_near(
                simd,
                pose.position.get(lane),
                range,
                #[inline(always)]
                |towards, distance| {
                    let gap = distance - radius;
                    limits.add(lane, towards, gap - SKIN, gap);
                    let runs_into = step_of.get(lane).dot(towards) > gap.max(SKIN) - SKIN / 2.0;
                    walled = walled | Flags::of(lane, runs_into);
                },
            );
        }
    }
    if radius > 0.0 {
        add_bodies(world, index, position, strides * 2.0 + (2.0 * radius + SKIN), moving, limits);
    }

    let Some(hemmed) = limits.hemmed(simd) else { return walled };
    let to = limits.slide(position, steps, hemmed, physics.field);
    limits.clear();
    let velocity = (to - position) * physics.ticks_per_second;
    next.position = to.when(hemmed, next.position.load(simd)).column();
    next.velocity = velocity.when(hemmed, next.velocity.load(simd)).column();
    let turned = body.turn_left(pose.heading.load(simd));
    let turns = (walled & work.decided.turn_at_walls).load(simd);
    next.heading = turned.when(turns, next.heading.load(simd)).column();
    walled
}

/// Adds a limit for each body within `range`.
#[inline(always)]
fn add_bodies<S: InstructionSet>(
    world: &World,
    block: usize,
    position: Vectors<S>,
    range: Floats<S>,
    moving: Mask<S>,
    limits: &mut Limits,
) {
    let simd = range.simd();
    let contact = 2.0 * world.physics.body_radius;
    for patch in world.near(block, range, moving) {
        for other in patch {
            let offset = Vectors::splat(simd, other.position()) - position;
            let near = moving & other.unless_itself(offset.length_squared()).below(range.squared());
            if near.any() {
                let (towards, gaps) =
                    (offset.unit().column(), (offset.length() - contact).to_array());
                for lane in near.flags() {
                    limits.add(
                        lane,
                        towards.get(lane),
                        (gaps[lane] - SKIN) / 2.0,
                        gaps[lane] / 2.0,
                    );
                }
            }
        }
    }
}
