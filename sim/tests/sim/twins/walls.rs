//! The obstacles as a list of sides, each of which is asked every question.

use super::doubt::Doubt;
use super::vector::Vector;
use dainte_sim::Arena;

/// A line that passes a corner within this many metres may pass it on either side in `f32`.
const GRAZE: f64 = 2e-5;

/// It has blocked ground on its left.
pub struct Side {
    start: Vector,
    end: Vector,
}

pub fn sides_of(arena: &Arena) -> Vec<Side> {
    let mut sides = Vec::new();
    for ring in arena.obstacles().iter().flatten() {
        for (&start, &end) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            sides.push(Side { start: start.into(), end: end.into() });
        }
    }
    sides
}

impl Side {
    /// Of length 1, out of the obstacle.
    pub fn normal(&self) -> Vector {
        -(self.end - self.start).left().unit()
    }

    /// From `point` to the nearest point of the side.
    pub fn offset_from(&self, point: Vector) -> Vector {
        let along = self.end - self.start;
        let share = (point - self.start).dot(along) / along.dot(along);
        self.start + along * share.clamp(0.0, 1.0) - point
    }

    /// The share of `path`, begun at `from`, that lies before this side, if it crosses it.
    pub fn crossing(&self, from: Vector, path: Vector, doubt: &Doubt) -> Option<f64> {
        let along = self.end - self.start;
        let share = (self.start - from).cross(along) / path.cross(along);
        if !(0.0..1.0).contains(&share) {
            return None;
        }
        let [start_left, end_left] = [self.start, self.end].map(|at| path.unit().cross(at - from));
        doubt.raise_if(start_left.abs().min(end_left.abs()) < GRAZE);
        (start_left * end_left < 0.0).then_some(share)
    }
}
