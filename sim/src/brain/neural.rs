//! A small network on the player's own senses. Directions are relative to its heading.
//!
//! There is one hidden layer, and the outputs also see the inputs directly. The weights are one
//! array: a row of `INPUTS` for each hidden unit, then a row of `INPUTS + HIDDEN` for each output.

use super::{Brain, Intent, Squad};
use crate::math::lanes::{Floats, InstructionSet, PointColumn, Vectors};
use crate::spec::definition::Role;
use crate::spec::stats::{Need, Stat};

const INPUTS: usize = 13;
const HIDDEN: usize = 4;
/// Aim forward, aim left, and run if above zero.
const OUTPUTS: usize = 3;
const ROW: usize = INPUTS + HIDDEN;
/// Metres within which an edge or obstacle is felt.
const WALL_RANGE: f32 = 8.0;
/// The speed in metres a second that is an input of 1.
const BRISK: f32 = 6.0;

pub(super) const WEIGHTS: usize = HIDDEN * INPUTS + OUTPUTS * ROW;
/// What each input senses, but for the last, which is always 1.
const SENSES: [&str; INPUTS - 1] = [
    "pull",
    "pull",
    "enemy.velocity",
    "enemy.velocity",
    "walls",
    "walls",
    "goal",
    "goal",
    "enemy.near",
    "enemy.near",
    "anyone.near",
    "stamina",
];

/// The index of each weight that reads a sense, with that sense.
pub(super) fn readers() -> impl Iterator<Item = (&'static str, usize)> {
    let hidden_rows = (0..HIDDEN).map(|unit| unit * INPUTS);
    let output_rows = (0..OUTPUTS).map(|output| HIDDEN * INPUTS + output * ROW);
    hidden_rows.chain(output_rows).flat_map(|row| SENSES.into_iter().zip(row..))
}

pub(crate) struct Neural;

impl Brain for Neural {
    const BODY_NEEDS: &[(&str, Need)] =
        &[("close_range", Need::AnotherBrain), ("sidestep", Need::AnotherBrain)];

    fn stats(&self) -> Vec<Stat> {
        // The default is a reflex: face the goal, chase or flee, and run within medium range.
        let mut weights = vec![0.0; WEIGHTS];
        for (output, input) in [(0, 0), (1, 1), (0, 6), (1, 7), (2, 8)] {
            weights[HIDDEN * INPUTS + output * ROW + input] = 1.0;
        }
        vec![Stat::array("weights", weights, -2.0, 2.0).help("The network's weights, row by row")]
    }

    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let (hidden_rows, output_rows) = squad.array(0).split_at(HIDDEN * INPUTS);
        let inputs = inputs(squad);
        let mut units = [inputs[0]; ROW];
        units[..INPUTS].copy_from_slice(&inputs);
        for (unit, row) in units[INPUTS..].iter_mut().zip(hidden_rows.as_chunks().0) {
            *unit = weighted_sum(&inputs, row).clamp(-1.0, 1.0);
        }
        let rows = output_rows.as_chunks().0;
        let forward = weighted_sum(&units, &rows[0]);
        let left = weighted_sum(&units, &rows[1]);
        let aim = squad.heading().turned(forward, left);
        squad.report("network", aim);
        Intent {
            target: squad.nearest_by_role().enemy,
            ..Intent::towards(aim, weighted_sum(&units, &rows[2]).above(0.0))
        }
    }
}

#[inline(always)]
fn weighted_sum<S: InstructionSet, const N: usize>(
    values: &[Floats<S>; N],
    weights: &[f32; N],
) -> Floats<S> {
    let mut sum = values[0] * weights[0];
    for index in 1..N {
        sum += values[index] * weights[index];
    }
    sum
}

#[inline(always)]
fn inputs<S: InstructionSet>(squad: &Squad<'_, S>) -> [Floats<S>; INPUTS] {
    let simd = squad.simd();
    let nearest = squad.nearest_by_role();
    let heading = squad.heading();
    let one = Floats::splat(simd, 1.0);
    let towards_enemy = nearest.offset.unit();
    let pull = towards_enemy.when(squad.has_role(Role::Tagger), -towards_enemy);
    let enemy_velocity = squad.velocity_of(nearest.enemy) * (1.0 / BRISK);
    let walls = wall_push(squad);
    let goal = squad.goal().offset.unit();
    let medium = squad.body().medium_range.load(simd).max(f32::MIN_POSITIVE);
    let long = squad.body().long_range.load(simd).max(f32::MIN_POSITIVE);
    let distance = nearest.enemy_squared.sqrt();
    [
        heading.dot(pull),
        heading.cross(pull),
        heading.dot(enemy_velocity),
        heading.cross(enemy_velocity),
        heading.dot(walls),
        heading.cross(walls),
        heading.dot(goal),
        heading.cross(goal),
        (one - distance / medium).max(0.0),
        (one - distance / long).max(0.0),
        (one - nearest.anyone_squared.sqrt() / medium).max(0.0),
        squad.stamina_share(),
        one,
    ]
}

/// Away from each edge and from the nearest obstacle, by 1 when touching and 0 at `WALL_RANGE`.
#[inline(always)]
fn wall_push<S: InstructionSet>(squad: &Squad<'_, S>) -> Vectors<S> {
    let simd = squad.simd();
    let position = squad.position();
    let beyond = Vectors::splat(simd, squad.world().scenario().arena().size()) - position;
    let mut push =
        Vectors { x: felt(position.x) - felt(beyond.x), y: felt(position.y) - felt(beyond.y) };
    if let Some(walls) = squad.world().walls() {
        let from = position.column();
        let mut offsets = PointColumn::default();
        for lane in (squad.members() & squad.clearance().below(WALL_RANGE)).flags() {
            offsets.set(lane, walls.nearest(simd, from.get(lane), WALL_RANGE).unwrap_or_default());
        }
        let offsets = offsets.load(simd);
        push = push - offsets.unit() * felt(offsets.length());
    }
    push
}

#[inline(always)]
fn felt<S: InstructionSet>(distance: Floats<S>) -> Floats<S> {
    (distance * (-1.0 / WALL_RANGE) + 1.0).max(0.0)
}
