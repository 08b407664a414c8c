//! Square cells that are blocked or open, and the plain grid that draws them as `#` and `.`.

use crate::arena::polygon::{self, MapPoint, Polygon};
use crate::{input, limits};

/// The blocked cells as rectangles, and the width and height. An error comes with the index of its row.
pub(super) fn read_plain(rows: &[&str]) -> Result<(Vec<Polygon>, [f64; 2]), (usize, String)> {
    let rows: Vec<_> = rows.iter().map(|row| row.trim()).collect();
    let width = rows.first().map_or(0, |row| row.len());
    for (index, row) in rows.iter().enumerate() {
        if let Some(cell) = row.chars().find(|cell| !matches!(cell, '#' | '.')) {
            let advice = match cell {
                '@' | 'T' => {
                    "; in the Moving AI format, a grid needs the lines `type octile`, `height N`, `width N` and `map` above its cells"
                }
                _ => "",
            };
            return Err((
                index,
                format!("unknown cell {cell:?}; write # for a wall and . for open ground{advice}"),
            ));
        } else if row.len() != width {
            return Err((
                index,
                format!("the row has {} cells, but the first has {width}", row.len()),
            ));
        }
    }
    let size = [width as f64, rows.len() as f64];
    let cells = rows.into_iter().map(|row| row.bytes().map(|cell| cell == b'#'));
    Ok((rectangles(cells, [0.0, size[1]]).map_err(|cause| (0, cause))?, size))
}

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
