//! A grid over the field, by which tables are looked up.

use crate::math::geometry::Point;
use crate::math::lanes::{InstructionSet, IntColumn, Vectors};

/// Square cells, numbered row by row. A point off the grid has the nearest cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells {
    columns: u32,
    rows: u32,
    per_metre: f32,
}

impl Cells {
    /// So many cells along the longer side of a field.
    pub fn across(count: usize, field: Point) -> Self {
        let per_metre = count as f32 / field.x.max(field.y);
        let lines = |metres: f32| ((metres * per_metre).ceil() as u32).clamp(1, count as u32);
        Self { columns: lines(field.x), rows: lines(field.y), per_metre }
    }

    /// About so many cells in all.
    pub fn about(count: usize, field: Point) -> Self {
        let elongation = (field.x / field.y).max(field.y / field.x);
        Self::across(((count as f32 * elongation).sqrt() as usize).clamp(1, count), field)
    }

    pub fn count(self) -> usize {
        (self.columns * self.rows) as usize
    }

    pub fn columns(self) -> usize {
        self.columns as usize
    }

    /// Metres along a cell.
    pub fn size(self) -> f32 {
        1.0 / self.per_metre
    }

    pub fn centre(self, cell: usize) -> Point {
        let column = cell % self.columns();
        let row = cell / self.columns();
        Point::new(column as f32 + 0.5, row as f32 + 0.5) / self.per_metre
    }

    #[inline(always)]
    pub fn of(self, point: Point) -> usize {
        let [column, row] = self.lines_before(point);
        (row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)) as usize
    }

    /// How many whole columns and rows lie before a point. Of the casts, that to 16 bits is the quickest.
    #[inline(always)]
    fn lines_before(self, point: Point) -> [u32; 2] {
        let Point { x, y } = point * self.per_metre;
        [u32::from(x as u16), u32::from(y as u16)]
    }

    #[inline(always)]
    pub fn of_each<S: InstructionSet>(self, points: Vectors<S>) -> IntColumn {
        let last = Point::new((self.columns - 1) as f32, (self.rows - 1) as f32);
        let Vectors { x, y } = (points * self.per_metre).clamp([Point::ZERO, last]);
        (y.to_ints() * self.columns + x.to_ints()).column()
    }

    /// The cell of a point, unless that is off the grid.
    #[inline(always)]
    pub fn holding(self, point: Point) -> Option<usize> {
        let [column, row] = self.lines_before(point);
        let is_held = point.x >= 0.0 && point.y >= 0.0 && column < self.columns && row < self.rows;
        is_held.then(|| (row * self.columns + column) as usize)
    }
}
