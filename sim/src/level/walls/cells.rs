//! A grid over the field, by which the walls' tables are looked up.

use crate::math::geometry::Point;
use crate::math::lanes::{InstructionSet, IntColumn, Vectors};

/// Square cells, numbered row by row. A point off the grid has the nearest cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    across: u32,
    per_metre: f32,
}

impl Cells {
    /// So many cells `across` a square with this `side`.
    pub fn new(across: usize, side: f32) -> Self {
        Self { across: across as u32, per_metre: 1.0 / (side / across as f32) }
    }

    pub fn count(self) -> usize {
        (self.across * self.across) as usize
    }

    /// Metres along a cell.
    pub fn size(self) -> f32 {
        1.0 / self.per_metre
    }

    pub fn centre(self, cell: usize) -> Point {
        let across = self.across as usize;
        Point::new((cell % across) as f32 + 0.5, (cell / across) as f32 + 0.5) / self.per_metre
    }

    #[inline(always)]
    pub fn of(self, point: Point) -> usize {
        let line = |metres: f32| {
            ((metres * self.per_metre) as i32).clamp(0, self.across as i32 - 1) as usize
        };
        line(point.y) * self.across as usize + line(point.x)
    }

    #[inline(always)]
    pub fn of_each<S: InstructionSet>(self, points: Vectors<S>) -> IntColumn {
        let (Vectors { x, y }, last) = (points * self.per_metre, (self.across - 1) as f32);
        (y.clamp(0.0, last).to_ints() * self.across + x.clamp(0.0, last).to_ints()).column()
    }
}
