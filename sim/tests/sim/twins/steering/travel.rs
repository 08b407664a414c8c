//! The compass: going to a goal, or roaming without one.

use super::target::Target;
use super::{Situation, Vector};

/// Seconds in which the rudder drifts back to straight.
const SETTLING: f64 = 2.0;
/// Radians a second that a full rudder turns by.
const SWERVE: f64 = 1.0;
/// The sideways force of a full rudder on one who is stuck.
const SQUIRM: f64 = 4.0;
/// The share of its walking speed below which a player is stuck.
const STUCK: f64 = 0.05;

/// Full pull to the goal. Inside the last one it fades, to nothing half way in.
pub fn arrive(now: &Situation) -> Option<Vector> {
    let goal = now.goal()?;
    let half_way = goal.radius / 2.0;
    let fading = ((goal.offset.length() - half_way) / half_way).clamp(0.0, 1.0);
    now.note_if(goal.is_last && 0.0 < fading && fading < 1.0, "easing off");
    Some(goal.offset.unit() * if goal.is_last { fading } else { 1.0 })
}

/// A random walk between -1 and 1 that is drawn back to 0. It rests while the compass is unused.
pub fn drift_rudder(now: &Situation, rudder: &mut f64) {
    if now.stat("arrive") != 0.0 || now.stat("wander") != 0.0 {
        let tick = now.world.scenario().game().tick;
        let jolt = (2.0 * now.random("wander") - 1.0) * tick.sqrt();
        *rudder = (*rudder - *rudder * tick / SETTLING + jolt).clamp(-1.0, 1.0);
    }
}

pub fn wander(now: &Situation, target: Option<Target>, rudder: f64) -> Option<Vector> {
    let to_side = now.heading.left() * rudder;
    let Some(goal) = now.goal() else {
        now.note_if(target.is_none(), "roaming");
        let swerve = SWERVE * now.world.scenario().game().tick;
        return target.is_none().then_some(now.heading + to_side * swerve);
    };
    let squirms = now.doubt.less(goal.radius, goal.offset.length()) && is_stuck(now);
    now.note_if(squirms, "squirming");
    squirms.then_some(to_side * SQUIRM)
}

/// Nobody is stuck at the spawn, though nobody has moved.
pub fn is_stuck(now: &Situation) -> bool {
    let speed = Vector::from(now.me.velocity).length();
    now.world.tick() > 0 && now.doubt.less(speed, STUCK * now.stat("walk_speed"))
}
