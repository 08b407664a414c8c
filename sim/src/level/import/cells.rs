//! Square cells that are blocked or open, as polygons.

use crate::level::polygon::{self, MapPoint, Polygon};
use crate::spec::{input, limits};

/// Rectangles that cover the blocked cells. The rows go downwards from their upper left `corner`.
pub(super) fn rectangles(
    rows: impl Iterator<Item = impl Iterator<Item = bool>>,
    corner: MapPoint,
) -> Result<Vec<Polygon>, String> {
    let at = |column: usize, row: usize| [corner[0] + column as f64, corner[1] - row as f64];
    let mut polygons = Vec::new();
    // Runs of blocked cells grow downwards while the next row repeats them: (left, right, first row).
    let mut growing: Vec<(usize, usize, usize)> = Vec::new();
    for (index, runs) in rows.map(blocked_runs).chain([Vec::new()]).enumerate() {
        let mut above = std::mem::take(&mut growing).into_iter().peekable();
        let mut close = |(left, right, first)| {
            polygons.push(polygon::rectangle(at(left, index), at(right, first)))
        };
        for (left, right) in runs {
            while let Some(ended) = above.next_if(|run| (run.0, run.1) < (left, right)) {
                close(ended);
            }
            let same = above.next_if(|run| (run.0, run.1) == (left, right));
            growing.push(same.unwrap_or((left, right, index)));
        }
        above.for_each(close);
        if 4 * polygons.len() > limits::VERTICES {
            return Err(input::too_many_vertices());
        }
    }
    Ok(polygons)
}

fn blocked_runs(row: impl Iterator<Item = bool>) -> Vec<(usize, usize)> {
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for (column, _) in row.enumerate().filter(|&(_, is_blocked)| is_blocked) {
        match runs.last_mut() {
            Some((_, right)) if *right == column => *right += 1,
            _ => runs.push((column, column + 1)),
        }
    }
    runs
}
