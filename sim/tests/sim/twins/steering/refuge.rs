//! Going behind an obstacle, and going to a frozen team-mate.

use super::chase::chaser;
use super::target::Target;
use super::{Situation, Vector};
use dainte_sim::Point;

/// Metres between an obstacle's circle and the place to hide.
const STANDOFF: f64 = 1.0;

/// To the nearest place that has an obstacle's centre straight between it and the chaser.
pub fn hide(now: &Situation, target: Option<Target>) -> Option<Vector> {
    let chaser = now.position + chaser(now, target)?.offset;
    let range = now.stat("long_range");
    let circles = now.world.scenario().arena().obstacles().iter().map(|rings| circle(&rings[0]));
    let near =
        circles.filter(|&(centre, _)| now.doubt.at_most((centre - now.position).length(), range));
    let places = near.map(|(centre, radius)| {
        // Rounding of the centre swings the place round it when the chaser stands that close.
        now.doubt.raise_if((centre - chaser).length() < 0.1 * radius);
        centre + (centre - chaser).unit() * (radius + STANDOFF) - now.position
    });
    Some(now.doubt.least(places, |place| place.length())?.at_most_unit())
}

/// The centre of an outline's bounding box, and the distance from there to its farthest corner.
fn circle(outline: &[Point]) -> (Vector, f64) {
    let corners = || outline.iter().map(|&corner| Vector::from(corner));
    let middle = |along: fn(Vector) -> f64| {
        let low = corners().map(along).fold(f64::INFINITY, f64::min);
        low.midpoint(corners().map(along).fold(low, f64::max))
    };
    let centre = Vector::new(middle(|corner| corner.x), middle(|corner| corner.y));
    (centre, corners().map(|corner| (corner - centre).length()).fold(0.0, f64::max))
}

/// To the nearest frozen team-mate in sight, on any side, unless the target is nearer.
pub fn rescue(now: &Situation, target: Option<Target>) -> Option<Vector> {
    let mates = now.others_within(now.stat("long_range")).filter(|other| {
        other.player.frozen && other.player.team == now.me.team && now.in_sight(other)
    });
    let mate = now.doubt.least(mates, |mate| mate.distance)?;
    // A target on the very same spot lies in no direction, and does not count.
    let threat = target.map(|target| target.offset.length()).filter(|&distance| distance > 0.0);
    let is_safe = threat.is_none_or(|threat| now.doubt.less(mate.distance, threat));
    now.note_if(!is_safe, "mate beyond the target");
    is_safe.then_some(mate.offset.unit())
}
