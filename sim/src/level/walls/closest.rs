//! The two sides that are closest to each small cell, for asking about many points at once.

use super::sides::nearest_sides;
use super::{Footing, ROUNDING, Walls};
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Flags, Floats, InstructionSet, PointColumn, Vectors};

/// What is known of the walls round one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surroundings {
    /// The indices of the two sides.
    sides: [u32; 2],
    /// No point of the cell is nearer than this to any other side.
    beyond: f32,
}

/// A side in the form that is quickest to measure a point against.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    start: Point,
    /// Of length 1.
    direction: Point,
    length: f32,
}

impl Span {
    pub fn new((start, end): (Point, Point)) -> Self {
        let length = start.distance(end);
        let direction = if length > 0.0 { (end - start) / length } else { Point::new(1.0, 0.0) };
        Self { start, direction, length }
    }

    /// From `point` to its nearest point. Beside the side this is exactly square to it, however near the point is.
    #[inline(always)]
    fn offset_from(&self, point: Point) -> Point {
        let to_start = self.start - point;
        let before = self.direction.dot(to_start);
        let beyond = before + self.length;
        let along = if before > 0.0 { before } else { 0.0 };
        let along = if along < beyond { along } else { beyond };
        self.direction * along + self.direction.left() * self.direction.cross(to_start)
    }
}

/// The two closest sides of each lane.
pub(crate) struct Closest<S: InstructionSet> {
    /// To the nearest point of each.
    pub offsets: [Vectors<S>; 2],
    /// No other side is nearer than this.
    pub beyond: Floats<S>,
}

impl Walls {
    /// Fills in the clearance and the surroundings of each fine cell.
    #[inline(always)]
    pub(super) fn survey_cells<S: InstructionSet>(&mut self, simd: S) {
        let slack = self.fine.size() * std::f32::consts::FRAC_1_SQRT_2 + ROUNDING;
        let at_least = |squared: f32| (squared.sqrt() - slack).max(0.0);
        for cell in 0..self.fine.count() {
            let [first, second, third] =
                nearest_sides(simd, self.fine.centre(cell), &self.packs, &self.tree);
            let sides = [first.1, second.1];
            self.clearances.push(at_least(first.0));
            self.surroundings.push(Surroundings { sides, beyond: at_least(third.0) });
        }
    }

    /// What it gives for other lanes than those `among` means nothing.
    #[inline(always)]
    pub fn closest<S: InstructionSet>(
        &self,
        simd: S,
        points: &PointColumn,
        footing: &Footing,
        among: Flags,
    ) -> Closest<S> {
        let mut first = PointColumn::default();
        let mut second = PointColumn::default();
        let mut beyond = Column::default();
        for lane in among {
            let surroundings = &self.surroundings[footing.fine_cells[lane] as usize];
            let point = points.get(lane);
            first.set(lane, self.spans[surroundings.sides[0] as usize].offset_from(point));
            second.set(lane, self.spans[surroundings.sides[1] as usize].offset_from(point));
            beyond[lane] = surroundings.beyond;
        }
        Closest { offsets: [first.load(simd), second.load(simd)], beyond: beyond.load(simd) }
    }
}
