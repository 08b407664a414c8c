//! Walls and solid bodies cut a step short, and it slides along them.
//!
//! Each wall leaves a player the gap up to it, and each other body half the gap. Nobody can then
//! overlap or cross, whatever the others do in the same tick and however fast they go.
//!
//! Most steps break none of those limits, and most of the rest are settled by the two closest
//! sides and the few nearest bodies. Only what is left has all its limits listed one by one.

use super::limits::Limits;
use crate::level::{SKIN, Walls};
use crate::math::lanes::{Flags, Floats, InstructionSet, Mask, Vectors, dispatch};
use crate::world::World;
use crate::world::work::{Block, COMPANY};

/// Points keep this far from walls, in metres, so that which side they are on is never in doubt.
const LEAST_RADIUS: f32 = SKIN / 2.0;
/// On a field that rounds more metres than this, the closest sides are not measured well enough to slide along.
const MOST_ROUNDING: f32 = SKIN / 4.0;

pub(super) fn resolve(world: &World, batch: &mut [Block<'_>]) {
    let mut limits = Limits::new();
    dispatch!(world.isa, simd => {
        let walls = world.walls();
        for block in batch {
            block.noted.walled = resolve_block(simd, walls, block, &mut limits);
            // Whom a wall stopped on the way to the edge did not leave the field.
            block.noted.strayed &= !block.noted.walled;
        }
    });
}

/// The steps that a block's players want to take.
struct Steps<S: InstructionSet> {
    from: Vectors<S>,
    wanted: Vectors<S>,
    moving: Mask<S>,
    /// Their lengths, and the skin, by which being eased out of that can lengthen them.
    strides: Floats<S>,
}

/// Gives the lanes that ran into a wall.
#[inline(always)]
fn resolve_block<S: InstructionSet>(
    simd: S,
    walls: Option<&Walls>,
    block: &mut Block<'_>,
    limits: &mut Limits,
) -> Flags {
    let Block { world, pose, roster, body, .. } = *block;
    let physics = &world.physics;
    let from = pose.position.load(simd);
    let wanted = block.next.position.load(simd) - from;
    let moving = wanted.has_length() & roster.present.load(simd);
    let steps = Steps { from, wanted, moving, strides: wanted.length() + SKIN };

    let mut hemmed = Mask::splat(simd, false);
    let mut among_many = Flags::NONE;
    if physics.body_radius > 0.0 {
        (hemmed, among_many) = may_meet_bodies(block, &steps);
    }
    let mut walled = Flags::NONE;
    if physics.has_doors {
        walled = add_doors(block, &steps, &mut hemmed, limits);
    }
    if let Some(walls) = walls {
        walled |= add_walls(walls, block, &steps, &mut hemmed, limits);
    }
    if !hemmed.any() {
        return Flags::NONE;
    }
    if physics.body_radius > 0.0 {
        add_bodies(block, &steps, hemmed, among_many, limits);
    }
    if limits.is_empty() {
        return walled;
    }

    let to = limits.slide(from, wanted, hemmed, physics.field);
    limits.clear();
    let next = &mut *block.next;
    next.position.set_each(hemmed.flags(), to);
    next.velocity.set_each(hemmed.flags(), (to - from) * physics.ticks_per_second);
    let turns = walled & block.work.intent.turn_at_walls;
    if turns.any() {
        let turned = body.turn_left(pose.heading.load(simd));
        next.heading.set_each(turns, turned);
    }
    walled
}

/// The lanes whose step may break the limit of a body, and those that may have more bodies near than their company.
#[inline(always)]
fn may_meet_bodies<S: InstructionSet>(block: &Block<'_>, steps: &Steps<S>) -> (Mask<S>, Flags) {
    let simd = steps.strides.simd();
    let world = block.world;
    let apart = 2.0 * world.physics.body_radius + SKIN;
    let range = steps.strides * 2.0 + apart;
    // A body at the distance d leaves (d - D) / 2, which is at least (d² - D²) / 4d. So no root is needed.
    let fourfold = steps.wanted * 4.0;
    let mut hemmed = Mask::splat(simd, false);
    let mut among_many = steps.moving;
    if world.has_company() {
        let company = &block.work.sensed.company;
        for offset in &company.offsets[..COMPANY - 1] {
            let offset = offset.load(simd);
            hemmed |= (fourfold.dot(offset) + apart * apart).above(offset.length_squared());
        }
        among_many &= company.beyond_squared.load(simd).below(range.squared());
    }
    if among_many.any() {
        for patch in world.near(block.index, range, among_many) {
            for other in patch {
                let offset = Vectors::splat(simd, other.position()) - steps.from;
                hemmed |= (fourfold.dot(offset) + apart * apart)
                    .above(other.unless_itself(offset.length_squared()));
            }
        }
    }
    (hemmed & steps.moving, among_many.flags())
}

/// Adds to the `hemmed` those whose step may break the limit of a wall, and lists the walls of all
/// the hemmed. It gives the lanes that run into one.
#[inline(always)]
fn add_walls<S: InstructionSet>(
    walls: &Walls,
    block: &Block<'_>,
    steps: &Steps<S>,
    hemmed: &mut Mask<S>,
    limits: &mut Limits,
) -> Flags {
    let simd = steps.strides.simd();
    let footing = &block.work.sensed.footing;
    let radius = block.world.physics.body_radius.max(LEAST_RADIUS);
    let range = steps.strides + (radius + SKIN);
    let is_close = steps.moving & footing.clearance.load(simd).below(range);
    if !is_close.any() {
        return Flags::NONE;
    }
    let closest = walls.closest(simd, &block.pose.position, footing, is_close.flags());
    let distances = [closest.offsets[0].length(), closest.offsets[1].length()];
    let is_coarse = Mask::splat(simd, walls.rounding() > MOST_ROUNDING);
    let among_many = is_close & (closest.beyond.below(range) | is_coarse);
    let mut breaks = among_many;
    for (offset, distance) in closest.offsets.into_iter().zip(distances) {
        breaks |= steps.wanted.dot(offset).above(distance * (distance - (radius + SKIN)));
    }
    *hemmed |= breaks & is_close;

    let mut walled = Flags::NONE;
    let among_few = *hemmed & is_close & !among_many;
    if among_few.any() {
        for (offset, distance) in closest.offsets.into_iter().zip(distances) {
            let is_near = among_few & distance.below(range);
            let towards = offset * distance.max(f32::MIN_POSITIVE).reciprocal();
            let gap = distance - radius;
            limits.add_each(is_near, towards, gap - SKIN, gap);
            walled |=
                (is_near & steps.wanted.dot(towards).above(gap.max(SKIN) - SKIN / 2.0)).flags();
        }
    }
    walled | add_sides_one_by_one(walls, block, steps, among_many.flags(), limits)
}

/// Adds to the `hemmed` those who are near a door that is shut to them, and lists its sides. It
/// gives the lanes that run into one.
#[inline(always)]
fn add_doors<S: InstructionSet>(
    block: &Block<'_>,
    steps: &Steps<S>,
    hemmed: &mut Mask<S>,
    limits: &mut Limits,
) -> Flags {
    let simd = steps.strides.simd();
    let range =
        (steps.strides + (block.world.physics.body_radius.max(LEAST_RADIUS) + SKIN)).column();
    let mut walled = Flags::NONE;
    for (walls, shut) in block.world.shut_doors(simd, block.index) {
        let close = (steps.moving & shut)
            .flags()
            .only(|lane| walls.clearance(block.pose.position.get(lane)) < range[lane]);
        *hemmed |= close.load(simd);
        walled |= add_sides_one_by_one(walls, block, steps, close, limits);
    }
    walled
}

/// Lists every side that is near one of some `lanes`, and gives those that run into one.
#[inline(always)]
fn add_sides_one_by_one<S: InstructionSet>(
    walls: &Walls,
    block: &Block<'_>,
    steps: &Steps<S>,
    lanes: Flags,
    limits: &mut Limits,
) -> Flags {
    let simd = steps.strides.simd();
    let radius = block.world.physics.body_radius.max(LEAST_RADIUS);
    let wanted = steps.wanted.column();
    let range = (steps.strides + (radius + SKIN)).column();
    let mut walled = Flags::NONE;
    for lane in lanes {
        walls.each_near(
            simd,
            block.pose.position.get(lane),
            range[lane],
            #[inline(always)]
            |towards, distance| {
                let gap = distance - radius;
                limits.add(lane, towards, gap - SKIN, gap);
                walled |=
                    Flags::of(lane, wanted.get(lane).dot(towards) > gap.max(SKIN) - SKIN / 2.0);
            },
        );
    }
    walled
}

/// Lists a limit for each body that is near one of the `hemmed`.
#[inline(always)]
fn add_bodies<S: InstructionSet>(
    block: &Block<'_>,
    steps: &Steps<S>,
    hemmed: Mask<S>,
    among_many: Flags,
    limits: &mut Limits,
) {
    let simd = steps.strides.simd();
    let contact = 2.0 * block.world.physics.body_radius;
    let range = steps.strides * 2.0 + (contact + SKIN);
    let among_many = hemmed & among_many.load(simd);
    if block.world.has_company() {
        // The last of a company is out of range for those who are not among many.
        for offset in &block.work.sensed.company.offsets[..COMPANY - 1] {
            let offset = offset.load(simd);
            let is_near = hemmed & !among_many & offset.length_squared().below(range.squared());
            if !is_near.any() {
                break;
            }
            let gap = offset.length() - contact;
            limits.add_each(is_near, offset.unit(), (gap - SKIN) * 0.5, gap * 0.5);
        }
    }
    if !among_many.any() {
        return;
    }
    for patch in block.world.near(block.index, range, among_many) {
        for other in patch {
            let offset = Vectors::splat(simd, other.position()) - steps.from;
            let is_near =
                among_many & other.unless_itself(offset.length_squared()).below(range.squared());
            if is_near.any() {
                let towards = offset.unit().column();
                let gaps = (offset.length() - contact).column();
                for lane in is_near.flags() {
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
