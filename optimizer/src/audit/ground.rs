//! The ground that players could reach, and the part of it that nobody visits.

use dainte_sim::{Arena, Point, Scenario};
use std::collections::BTreeSet;

/// The field is cut into at most this many cells a side, of at least `LEAST_CELL` metres.
const MOST_CELLS: f32 = 48.0;
const LEAST_CELL: f32 = 0.5;

pub(super) struct Cells {
    side: f32,
    columns: usize,
    rows: usize,
}

impl Cells {
    pub fn of(arena: &Arena) -> Self {
        let size = arena.size();
        let side = (size.x.max(size.y) / MOST_CELLS).max(LEAST_CELL);
        Self {
            side,
            columns: (size.x / side).ceil() as usize,
            rows: (size.y / side).ceil() as usize,
        }
    }

    pub fn at(&self, point: Point) -> usize {
        let column = ((point.x / self.side) as usize).min(self.columns - 1);
        let row = ((point.y / self.side) as usize).min(self.rows - 1);
        row * self.columns + column
    }

    fn centre(&self, cell: usize) -> Point {
        let along = |index: usize| (index as f32 + 0.5) * self.side;
        Point { x: along(cell % self.columns), y: along(cell / self.columns) }
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let column = cell % self.columns;
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < self.columns).then_some(cell + 1);
        let above = (cell / self.columns + 1 < self.rows).then_some(cell + self.columns);
        [left, right, cell.checked_sub(self.columns), above].into_iter().flatten()
    }
}

/// Shares of the ground that players could reach.
pub(super) struct Unvisited {
    pub share: f64,
    /// That part which is also behind a wall, as seen from the nearest place that was visited.
    pub walled_off: f64,
    /// The middle of that part, in the map's own units.
    pub centre: [f64; 2],
}

pub(super) fn unvisited(scenario: &Scenario, visited: &BTreeSet<usize>) -> Unvisited {
    let arena = scenario.arena();
    let cells = Cells::of(arena);
    let has_room = |cell: &usize| arena.has_room(cells.centre(*cell), 0.0);
    let visited: Vec<_> = visited.iter().copied().filter(has_room).collect();
    let mut reachable: BTreeSet<_> = visited.iter().copied().collect();
    let mut open = visited.clone();
    let mut unvisited = Vec::new();
    while let Some(cell) = open.pop() {
        for next in cells.neighbours(cell).filter(has_room) {
            if !arena.is_blocked(cells.centre(cell), cells.centre(next)) && reachable.insert(next) {
                open.push(next);
                unvisited.push(cells.centre(next));
            }
        }
    }
    let is_walled_off = |point: &&Point| {
        let places = visited.iter().map(|&cell| cells.centre(cell));
        let nearest = places.min_by(|a, b| a.distance(**point).total_cmp(&b.distance(**point)));
        nearest.is_some_and(|nearest| arena.is_blocked(nearest, **point))
    };
    let walled_off: Vec<_> =
        unvisited.iter().filter(is_walled_off).map(|&point| arena.to_map(point)).collect();
    let mean = |axis: usize| {
        walled_off.iter().map(|point| point[axis]).sum::<f64>() / walled_off.len().max(1) as f64
    };
    let share_of = |count: usize| count as f64 / reachable.len().max(1) as f64;
    Unvisited {
        share: share_of(unvisited.len()),
        walled_off: share_of(walled_off.len()),
        centre: [mean(0), mean(1)],
    }
}
