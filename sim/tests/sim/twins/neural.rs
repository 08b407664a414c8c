//! The neural brain: thirteen inputs, four hidden units and three outputs.

use super::compare::{Decision, Tally};
use super::locomotion::Intent;
use super::situation::Situation;
use super::trial::trials;
use super::vector::Vector;
use crate::Dice;
use dainte_sim::{Convert, Role};

const INPUTS: [&str; 13] = [
    "chase forward",
    "chase left",
    "enemy's velocity forward",
    "enemy's velocity left",
    "walls forward",
    "walls left",
    "goal forward",
    "goal left",
    "enemy by medium range",
    "enemy by long range",
    "anyone by medium range",
    "stamina",
    "one",
];
const HIDDEN: usize = 4;
const OUTPUTS: usize = 3;
/// Metres within which walls push.
const WALL_RANGE: f64 = 8.0;
/// The speed in metres a second that is an input of 1.
const BRISK: f64 = 6.0;
/// With weights within ±1, the outputs move by at most this many times as much as a direction.
const GAIN: f64 = 10.0;

#[test]
fn the_neural_brain_agrees_with_the_rules_on_random_weights() {
    let mut tally = Tally::default();
    trials("neural", random_weights).for_each(|trial| tally.compare(&trial, decide));
    let cases = ["network", "obstacle felt", "clamped unit", "free unit", "runs", "rests"];
    tally.assert_covers(&[&INPUTS[..], &cases].concat());
}

fn random_weights(dice: &mut Dice) -> String {
    let count = HIDDEN * INPUTS.len() + OUTPUTS * (INPUTS.len() + HIDDEN);
    let weights: Vec<_> = (0..count).map(|_| dice.within(-1.0, 1.0)).collect();
    format!("weights = {weights:?}\n")
}

fn decide(now: &Situation) -> Decision {
    let (inputs, target) = sense(now);
    for (name, input) in INPUTS.into_iter().zip(inputs) {
        now.note_if(input.abs() > 0.1, name);
    }
    let [forward, left, run] = network(now, &inputs);
    let aim = Vector::new(forward, left).turned(now.heading.heading());
    let tolerance = 2e-5 + GAIN * obstacle_blur(now);
    now.doubt.raise_if(run.abs() < tolerance);
    now.doubt.raise_if(now.heading.dot(aim) < 0.0 && left.abs() < tolerance);
    let run = run > 0.0;
    now.note(if run { "runs" } else { "rests" });
    let intent = Intent { aim, pace: 1.0, run, sidestep: false, rest: !run };
    Decision { intent, target, forces: vec![("network", aim)], tolerance, call: None }
}

fn network(now: &Situation, inputs: &[f64]) -> [f64; OUTPUTS] {
    let scenario = now.world.scenario();
    let team = if scenario.game().convert == Convert::Adopt { now.me.team } else { now.me.origin };
    let stats = &scenario.teams()[team].stats;
    let mut weights = stats.values()[stats.find("weights").unwrap().1].iter();
    let mut next_row = |values: &[f64]| -> f64 {
        values.iter().map(|value| value * weights.next().unwrap()).sum()
    };
    let mut units = inputs.to_vec();
    for _ in 0..HIDDEN {
        let sum = next_row(inputs);
        now.note(if sum.abs() > 1.0 { "clamped unit" } else { "free unit" });
        units.push(sum.clamp(-1.0, 1.0));
    }
    std::array::from_fn(|_| next_row(&units))
}

/// The inputs, and the id of the enemy that they are about.
fn sense(now: &Situation) -> ([f64; 13], Option<u32>) {
    let (medium, long) = (now.stat("medium_range"), now.stat("long_range"));
    let seen: Vec<_> = now.others_within(long).filter(|other| now.in_sight(other)).collect();
    let enemies = seen.iter().filter(|other| now.is_enemy(other.player));
    let enemy = now.doubt.least(enemies, |enemy| enemy.distance);
    let to_enemy = enemy.map_or(f64::INFINITY, |enemy| enemy.distance);
    let to_anyone = seen.iter().map(|other| other.distance).fold(f64::INFINITY, f64::min);

    let towards = enemy.map_or(Vector::ZERO, |enemy| enemy.offset.unit());
    let chase = if now.me.role == Role::Tagger { towards } else { -towards };
    let velocity = enemy.map_or(Vector::ZERO, |enemy| enemy.player.velocity.into()) / BRISK;
    let goal = now.goal().map_or(Vector::ZERO, |goal| goal.offset.unit());
    let [chase, velocity, walls, goal] =
        [chase, velocity, wall_push(now), goal].map(|way| way.turned(-now.heading.heading()));
    let inputs = [
        chase.x,
        chase.y,
        velocity.x,
        velocity.y,
        walls.x,
        walls.y,
        goal.x,
        goal.y,
        nearness(to_enemy, medium),
        nearness(to_enemy, long),
        nearness(to_anyone, medium),
        f64::from(now.me.stamina) / now.stat("stamina"),
        1.0,
    ];
    (inputs, enemy.map(|enemy| enemy.player.id))
}

/// 1 when touching, and 0 from `range` on.
fn nearness(distance: f64, range: f64) -> f64 {
    (1.0 - distance / range).max(0.0)
}

/// Away from each edge, and from the nearest obstacle.
fn wall_push(now: &Situation) -> Vector {
    let (here, size) = (now.position, Vector::from(now.world.scenario().arena().size()));
    let edges = [(0.0, here.x), (90.0, here.y), (180.0, size.x - here.x), (270.0, size.y - here.y)];
    let from_edges = edges.map(|(way, gap)| Vector::at_heading(way) * nearness(gap, WALL_RANGE));
    let from_obstacle = nearest_obstacle(now)
        .map_or(Vector::ZERO, |offset| -offset.unit() * nearness(offset.length(), WALL_RANGE));
    now.note_if(from_obstacle != Vector::ZERO, "obstacle felt");
    from_edges.into_iter().sum::<Vector>() + from_obstacle
}

fn nearest_obstacle(now: &Situation) -> Option<Vector> {
    let offsets = now.trial.sides.iter().map(|side| side.offset_from(now.position));
    offsets.min_by(|a, b| a.length().total_cmp(&b.length()))
}

/// How far `f32` may misjudge the direction to the nearest obstacle. Players slide along walls at
/// 2 mm, where the direction is too blurred for the usual tolerance and too common to skip.
fn obstacle_blur(now: &Situation) -> f64 {
    /// Metres by which the nearest point of a side may be off.
    const ROUNDING: f64 = 4e-6;
    let Some(nearest) = nearest_obstacle(now) else { return 0.0 };
    let offsets = now.trial.sides.iter().map(|side| side.offset_from(now.position));
    let as_near = offsets.filter(|offset| offset.length() < nearest.length() + ROUNDING);
    let spread =
        as_near.map(|offset| (offset.unit() - nearest.unit()).length()).fold(0.0, f64::max);
    spread + ROUNDING / nearest.length()
}
