//! Stepping aside before two paths meet.

use super::flocking::company;
use super::{Other, Situation, Vector};

/// Seconds ahead within which a meeting matters.
const HORIZON: f64 = 3.0;
/// Metres between two bodies at their closest that count as a meeting.
const MEETING_GAP: f64 = 0.3;
/// Only someone who would pass more than this many metres to the right is avoided to the left.
const KEEP_RIGHT: f64 = 0.1;

/// Two players at their closest, if both keep their velocities.
struct Meeting {
    seconds: f64,
    offset: Vector,
}

pub fn force(now: &Situation) -> Option<Vector> {
    let meetings = company(now, now.stat("medium_range")).filter_map(|other| meeting(now, other));
    let soonest = now.doubt.least(meetings, |meeting| meeting.seconds)?;
    let passes_on_the_right = now.doubt.less(KEEP_RIGHT, -now.heading.cross(soonest.offset));
    let aside = now.heading.turned(if passes_on_the_right { 90.0 } else { -90.0 });
    Some(aside * (1.0 - soonest.seconds / HORIZON))
}

fn meeting(now: &Situation, other: Other) -> Option<Meeting> {
    let velocity = Vector::from(other.player.velocity) - now.me.velocity.into();
    if velocity == Vector::ZERO {
        return None;
    }
    let seconds = -other.offset.dot(velocity.unit()) / velocity.length();
    let offset = other.offset + velocity * seconds;
    let touching = 2.0 * now.world.scenario().game().body_radius;
    if !now.doubt.less(offset.length(), touching + MEETING_GAP) {
        return None;
    }
    // The kernel guards its division, which changes the time of those who all but keep pace.
    now.doubt.raise_if(velocity.length() < 1e-3);
    let is_soon = now.doubt.less(0.0, seconds) && now.doubt.less(seconds, HORIZON);
    is_soon.then_some(Meeting { seconds, offset })
}
