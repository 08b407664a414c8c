//! A network's inputs, in the order in which its shape names them.
//!
//! Directions are forward and left of the player's heading. Nearness is 1 when touching, and 0 at
//! the end of its `long_range`. All that is not there, or not in sight, is 0.

use super::{Values, others, shape_of, ways};
use crate::brain::squad::Parts;
use crate::brain::{NOBODY, Squad};
use crate::math::geometry::Point;
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, Ints, Vectors, dispatch,
};
use crate::scenario::script::program::{CARRIED, FIRST_STATE, Reading};
use crate::spec::definition::Role;
use crate::world::{Viewpoint, World};

/// The speed in metres a second that is an input of 1.
const BRISK: f32 = 6.0;

/// Fills in the inputs of some lanes, and gives the nearest enemy of each.
pub(super) fn gather(parts: Parts<'_>, members: Flags, inputs: &mut Values) -> IntColumn {
    let world = parts.world;
    let block = parts.block;
    let shape = shape_of(parts.world, parts.brain_index);
    let given = &shape.given;
    dispatch!(world.isa, simd => {
        let squad = &mut Squad::new(members.load(simd), simd, parts);
        add_own(squad, inputs);
        let first_enemy = inputs.len();
        let rankings = others::nearest(squad, given.enemies, given.mates);
        for ranking in &rankings {
            for place in 0..ranking.count() {
                add_player(squad, ranking.ids(place), inputs);
            }
        }
        for &ray in &shape.rays {
            inputs.push(feel(squad, ray).column());
        }
        let mut pull = Vectors::splat(simd, Point::new(1.0, 0.0));
        if given.way {
            let goal = inputs.len();
            ways::add(squad.parts(), members, inputs);
            let way = Vectors { x: inputs[goal].load(simd), y: inputs[goal + 1].load(simd) };
            pull = way.when(way.has_length(), pull);
        }
        let enemy = rankings[0].ids(0);
        if given.enemies > 0 {
            let towards = Vectors { x: inputs[first_enemy].load(simd), y: inputs[first_enemy + 1].load(simd) };
            pull = (-towards).when(squad.has_role(Role::Runner), towards).when(enemy.is_not(NOBODY), pull);
        }
        inputs[0] = pull.x.column();
        inputs[1] = pull.y.column();
        if given.state && !world.board.is_empty() {
            add_states(simd, world, block, members, inputs);
        }
        for signal in 0..given.signals as usize {
            inputs.push(world.heard(block, members, &squad.memory.slots, signal));
        }
        for slot in 0..given.memory as usize {
            inputs.push(squad.recall(slot).column());
        }
        debug_assert_eq!(inputs.len(), shape.inputs().len());
        enemy.column()
    })
}

/// The pull is left at zero, as it follows from later inputs.
#[inline(always)]
fn add_own<S: InstructionSet>(squad: &Squad<'_, S>, inputs: &mut Values) {
    let one = Floats::splat(squad.simd(), 1.0);
    let world = squad.world();
    let role = one.only(squad.has_role(Role::Tagger)) - one.only(squad.has_role(Role::Runner));
    let time = one * (world.tick as f32 / world.scenario.game().ticks as f32);
    let speed = squad.velocity().length() * (1.0 / BRISK);
    let zero = one * 0.0;
    for value in [zero, zero, speed, squad.stamina_share(), role, time] {
        inputs.push(value.column());
    }
}

#[inline(always)]
fn add_player<S: InstructionSet>(squad: &Squad<'_, S>, ids: Ints<S>, inputs: &mut Values) {
    let heading = squad.heading();
    let is_seen = ids.is_not(NOBODY);
    let offset =
        (squad.world().look_up(ids, |pose| &pose.position) - squad.position()).only(is_seen);
    let direction = offset.unit();
    let near = nearness(squad, offset.length()).only(is_seen);
    let velocity = squad.velocity_of(ids) * (1.0 / BRISK);
    for value in [
        heading.dot(direction),
        heading.cross(direction),
        near,
        heading.dot(velocity),
        heading.cross(velocity),
    ] {
        inputs.push(value.column());
    }
}

#[inline(always)]
fn nearness<S: InstructionSet>(squad: &Squad<'_, S>, distance: Floats<S>) -> Floats<S> {
    let range = squad.body().long_range.load(squad.simd()).max(f32::MIN_POSITIVE);
    (distance * (Floats::splat(squad.simd(), -1.0) / range) + 1.0).max(0.0)
}

/// The nearness of the first wall or edge along a ray.
#[inline(always)]
fn feel<S: InstructionSet>(squad: &Squad<'_, S>, ray: Point) -> Floats<S> {
    let simd = squad.simd();
    let position = squad.position();
    let along = squad.heading().turned(Floats::splat(simd, ray.x), Floats::splat(simd, ray.y));
    let beyond = Vectors::splat(simd, squad.world().scenario().arena().size()) - position;
    let across = beyond.x.when(along.x.above(0.0), position.x) / along.x.abs().max(f32::EPSILON);
    let up = beyond.y.when(along.y.above(0.0), position.y) / along.y.abs().max(f32::EPSILON);
    let mut distance = across.min(up);
    if let Some(hits) =
        squad.first_walls(along, distance.min(squad.body().long_range.load(simd)), 0.0)
    {
        distance = distance.min(hits.distance);
    }
    nearness(squad, distance)
}

/// Each state is squeezed into -1 to 1, so that it is a half at the value that it starts with.
#[inline(always)]
fn add_states<S: InstructionSet>(
    simd: S,
    world: &World,
    block: usize,
    members: Flags,
    inputs: &mut Values,
) {
    let game = world.scenario.script();
    let columns = world.board.columns.of_block(block);
    let zero = Floats::splat(simd, 0.0);
    for (start, values) in game.starts.iter().zip(&columns[FIRST_STATE..]) {
        let is_random = start.readings().any(|reading| matches!(reading, Reading::Random(_)));
        let scale = match is_random {
            true => zero,
            false => Viewpoint::of_block(world, block).value(simd, start, members).unwrap_or(zero),
        };
        let values = values.load(simd);
        inputs.push((values / (values.abs() + scale.abs().max(1.0))).column());
    }
    if !game.items.is_empty() {
        inputs.push(Column(columns[CARRIED].0.map(|piece| f32::from(piece > 0.0))));
    }
    for cooldown in &columns[game.names.first_cooldown()..game.names.first_overshoot()] {
        inputs.push(Floats::splat(simd, 1.0).only(cooldown.load(simd).at_most(0.0)).column());
    }
}
