//! The steering brain: equipment finds things, mechanisms give forces, and their sum steers.

mod avoid_individual;
mod avoid_obstacle;
mod chase;
mod flocking;
mod refuge;
mod target;
mod travel;

use super::compare::{Decision, Tally};
use super::locomotion::Intent;
use super::situation::{Other, Situation};
use super::trial::trials;
use super::vector::Vector;
use crate::Dice;

const MECHANISMS: [&str; 13] = [
    "seek",
    "flee",
    "pursue",
    "evade",
    "arrive",
    "wander",
    "separation",
    "alignment",
    "cohesion",
    "avoid_individual",
    "avoid_obstacle",
    "hide",
    "rescue",
];
/// The branches of the rules that a force alone does not show to have been taken.
const CASES: [&str; 16] = [
    "enemy in the blind angle",
    "enemy behind a wall",
    "target only heard",
    "target kept though another is nearer",
    "target followed into the blind angle",
    "target called by a team-mate",
    "tagger on a mission",
    "foresight at its limit",
    "chaser predicted to overshoot",
    "easing off",
    "roaming",
    "squirming",
    "edge ahead",
    "wall ahead",
    "cornered",
    "mate beyond the target",
];
/// How far rounding may move a weighted force.
const TOLERANCE: f64 = 3e-4;

#[test]
fn the_steering_brain_agrees_with_the_rules_in_every_force_and_step() {
    let mut tally = Tally::default();
    for trial in trials("steering", random_stats) {
        // A brain's memory is not public, so the twin keeps its own from the spawn on.
        let mut rudders = vec![0.0; trial.scenario.players() as usize];
        tally.compare(&trial, |now| decide(now, &mut rudders[now.me.id as usize]));
    }
    tally.assert_covers(&[&MECHANISMS[..], &CASES].concat());
}

/// Stats are often at an end of their range, as the kernel takes short cuts there.
fn random_stats(dice: &mut Dice) -> String {
    let settings = [
        ("view_angle", 360.0, 60.0, 340.0),
        ("hearing_range", 0.0, 0.5, 6.0),
        ("loyalty", 0.0, 0.05, 0.9),
        ("lead", 0.0, 0.1, 2.0),
        ("calling", 0.0, 0.0, 0.5),
        ("sensor_length", 15.0, 0.2, 10.0),
        ("avoid_angle", 90.0, 0.0, 90.0),
    ];
    let weights = MECHANISMS.map(|name| (name, 0.0, 0.1, 3.0));
    let line = |(name, end, low, high): (&str, f64, f64, f64)| {
        format!("{name} = {}\n", if dice.below(4) == 0 { end } else { dice.within(low, high) })
    };
    settings.into_iter().chain(weights).map(line).collect()
}

fn decide(now: &Situation, rudder: &mut f64) -> Decision {
    let perceived = target::perceive(now);
    let target = perceived.or_else(|| target::listen(now));
    let calls = now.random("calling") < now.stat("calling");
    let call = perceived.filter(|_| calls).map(|enemy| (enemy.id, now.position + enemy.offset));
    travel::drift_rudder(now, rudder);

    let force_of = |mechanism| match mechanism {
        "seek" => chase::seek(now, target),
        "flee" => chase::flee(now, target),
        "pursue" => chase::pursue(now, target),
        "evade" => chase::evade(now, target),
        "arrive" => travel::arrive(now),
        "wander" => travel::wander(now, target, *rudder),
        "separation" => flocking::separation(now),
        "alignment" => flocking::alignment(now),
        "cohesion" => flocking::cohesion(now),
        "avoid_individual" => avoid_individual::force(now),
        "avoid_obstacle" => avoid_obstacle::force(now, target),
        "hide" => refuge::hide(now, target),
        "rescue" => refuge::rescue(now, target),
        other => unreachable!("{other} is no mechanism"),
    };
    // What weighs nothing is not worked out, so that it adds no doubt and counts as no case.
    let forces = MECHANISMS.map(|name| {
        let weight = now.stat(name);
        let force = if weight == 0.0 { None } else { force_of(name) };
        (name, force.unwrap_or(Vector::ZERO) * weight)
    });

    let aim: Vector = forces.iter().map(|&(_, force)| force).sum();
    let is_pushed = forces.iter().any(|&(_, force)| force != Vector::ZERO);
    now.doubt.raise_if(is_pushed && aim.length() < TOLERANCE);
    let medium = now.stat("medium_range");
    let run = target.is_some_and(|target| now.doubt.less(target.offset.length(), medium));
    Decision {
        intent: Intent { aim, pace: aim.length().min(1.0), run, sidestep: false, rest: !run },
        target: target.map(|target| target.id),
        forces: forces.into(),
        tolerance: TOLERANCE,
        call,
    }
}

/// Whether `other` is outside the blind angle.
fn faces(now: &Situation, other: &Other) -> bool {
    let view = now.stat("view_angle");
    if view >= 360.0 || other.distance == 0.0 {
        return true;
    }
    let off_centre = now.heading.angle_to(other.offset).abs();
    now.doubt.at_most(off_centre.to_radians(), (view / 2.0).to_radians())
}

fn in_view(now: &Situation, other: &Other) -> bool {
    faces(now, other) && now.in_sight(other)
}
