//! Going for a target or away from it: where it is, or where it will be.

use super::target::Target;
use super::{Situation, Vector};
use dainte_sim::Role;

/// The most seconds ahead that a target is predicted.
const FORESIGHT: f64 = 2.0;

pub fn seek(now: &Situation, target: Option<Target>) -> Option<Vector> {
    Some(quarry(now, target)?.offset.unit())
}

pub fn flee(now: &Situation, target: Option<Target>) -> Option<Vector> {
    Some(-chaser(now, target)?.offset.unit())
}

pub fn pursue(now: &Situation, target: Option<Target>) -> Option<Vector> {
    Some(predicted(now, quarry(now, target)?).unit())
}

/// Where the chaser is predicted to have passed the runner, the runner flees where it is now.
pub fn evade(now: &Situation, target: Option<Target>) -> Option<Vector> {
    let chaser = chaser(now, target)?;
    let predicted = predicted(now, chaser);
    let overshoots = now.doubt.at_most(predicted.unit().dot(chaser.offset.unit()), 0.0);
    now.note_if(overshoots, "chaser predicted to overshoot");
    Some(-if overshoots { chaser.offset } else { predicted }.unit())
}

fn quarry(now: &Situation, target: Option<Target>) -> Option<Target> {
    let target = target.filter(|_| now.me.role == Role::Tagger)?;
    now.note_if(now.is_on_mission(), "tagger on a mission");
    (!now.is_on_mission()).then_some(target)
}

pub fn chaser(now: &Situation, target: Option<Target>) -> Option<Target> {
    target.filter(|_| now.me.role == Role::Runner)
}

fn predicted(now: &Situation, target: Target) -> Vector {
    let seconds = now.stat("lead") * target.offset.length() / now.stat("run_speed");
    now.note_if(seconds > FORESIGHT && target.velocity != Vector::ZERO, "foresight at its limit");
    let predicted = target.offset + target.velocity * seconds.min(FORESIGHT);
    // Where the two parts nearly cancel, rounding decides the direction.
    now.doubt.raise_if(predicted.length() < 0.005 * target.offset.length());
    predicted
}
