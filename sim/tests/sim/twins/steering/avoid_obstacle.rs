//! The box sensor: three feelers ahead, from the centre and from each shoulder.

use super::target::Target;
use super::travel::is_stuck;
use super::{Situation, Vector};
use dainte_sim::Role;

/// Metres by which the box is wider than the body on each side.
const MARGIN: f64 = 0.1;
/// A stuck player is cornered by a wall within this many half widths of the box.
const CORNER: f64 = 4.0;
/// A feeler that meets a wall at a smaller sine than this meets it anywhere, by rounding.
const GLANCING: f64 = 0.02;
/// In feelers of fewer metres than this, rounding is a noticeable share of the length.
const SHORTEST: f64 = 0.02;

#[derive(Clone, Copy)]
struct Hit {
    distance: f64,
    /// Out of the wall.
    normal: Vector,
}

pub fn force(now: &Situation, target: Option<Target>) -> Option<Vector> {
    let length = now.stat("sensor_length").min(errand(now, target));
    let half_width = now.world.scenario().game().body_radius + MARGIN;
    let feelers =
        [0.0, half_width, -half_width].map(|left| now.position + now.heading.left() * left);
    let (edge, wall) = (first_edge(now, feelers, length), first_wall(now, feelers, length));
    let hit = now.doubt.least(edge.into_iter().chain(wall), |hit| hit.distance)?;
    now.doubt.raise_if(hit.normal.dot(now.heading).abs() < GLANCING || length < SHORTEST);
    let is_wall = wall.is_some_and(|wall| wall.distance == hit.distance);
    now.note(if is_wall { "wall ahead" } else { "edge ahead" });

    let is_against_wall =
        wall.is_some_and(|wall| now.doubt.less(wall.distance, CORNER * half_width));
    let way_out = if is_against_wall && is_stuck(now) {
        now.note("cornered");
        now.heading.left()
    } else {
        // It turns off the normal to the side that it is already heading for.
        let leftwards = now.doubt.at_most(0.0, hit.normal.cross(now.heading));
        hit.normal.turned(now.stat("avoid_angle") * if leftwards { 1.0 } else { -1.0 })
    };
    Some(way_out * (1.0 - hit.distance / length))
}

/// How far the player means to go. A wall beyond that is not in its way.
fn errand(now: &Situation, target: Option<Target>) -> f64 {
    let quarry =
        target.filter(|target| now.me.role == Role::Tagger && target.offset != Vector::ZERO);
    let place = quarry.map(|target| target.offset).or(now.goal().map(|goal| goal.offset));
    place.map_or(f64::INFINITY, Vector::length)
}

fn first_edge(now: &Situation, feelers: [Vector; 3], length: f64) -> Option<Hit> {
    let far_corner = Vector::from(now.world.scenario().arena().size());
    let (right, up) = (Vector::new(1.0, 0.0), Vector::new(0.0, 1.0));
    let mut edges =
        [(right, Vector::ZERO), (up, Vector::ZERO), (-right, far_corner), (-up, far_corner)];
    // With shoulders over two edges at once, the one that it heads at more squarely counts.
    edges.sort_by(|a, b| a.0.dot(now.heading).total_cmp(&b.0.dot(now.heading)));
    now.doubt.raise_if((now.heading.x.abs() - now.heading.y.abs()).abs() < 1e-6);
    let hits = edges.into_iter().filter_map(|(normal, corner)| {
        let approach = -normal.dot(now.heading);
        let gaps = feelers.map(|feeler| (feeler - corner).dot(normal));
        let distance = gaps.into_iter().fold(f64::INFINITY, f64::min).max(0.0) / approach;
        (approach > 0.0 && distance < length).then_some(Hit { distance, normal })
    });
    now.doubt.least(hits, |hit| hit.distance)
}

/// Only entering an obstacle counts, so a shoulder that is inside one does not feel its way out.
fn first_wall(now: &Situation, feelers: [Vector; 3], length: f64) -> Option<Hit> {
    let facing = now.trial.sides.iter().filter(|side| side.normal().dot(now.heading) < 0.0);
    let hits = facing.filter_map(|side| {
        let crossing = |&feeler| side.crossing(feeler, now.heading * length, &now.doubt);
        let share = feelers.iter().filter_map(crossing).reduce(f64::min)?;
        Some(Hit { distance: share * length, normal: side.normal() })
    });
    now.doubt.least(hits, |hit| hit.distance)
}
