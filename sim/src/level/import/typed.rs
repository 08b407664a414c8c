//! Grids that are typed as text, with a character for each cell.

use super::cells;
use super::level::Map;
use std::collections::BTreeSet;

/// Each is a way in which people draw walls.
const WALL_SIGNS: [&str; 6] = ["#", "█", "X", "x", "W", "+-|"];
const HOW_TO_MARK: &str = "in a grid, write # for a wall and . for open ground";
/// Prose has more kinds of character than this.
const MOST_SIGNS: usize = 8;

/// A cause, with the index of its row.
type Fault = (usize, String);

pub(super) fn is_grid(text: &str) -> bool {
    if text.trim_start().starts_with(['.', '#', '@']) {
        return true;
    }
    let rows: Vec<_> = text.trim().lines().collect();
    let has_few_signs = || BTreeSet::from_iter(text.chars()).len() <= MOST_SIGNS;
    rows.len() > 1
        && !text.contains(['(', '{', '[', '<'])
        && (tile_numbers(&rows).is_some() || has_few_signs())
}

pub(super) fn read(rows: &[&str]) -> Result<Map, Fault> {
    let is_heading = |row: &&&str| row.trim().is_empty() || is_comment(row);
    let skipped = rows.iter().take_while(is_heading).count();
    let rows = &rows[skipped..];
    let of_whole = |(row, cause): Fault| (row + skipped, cause);
    if let Some(row) = rows.iter().position(|row| row.trim().is_empty()) {
        return Err(of_whole((
            row,
            format!("this row is empty; take it out, or fill it in: {HOW_TO_MARK}"),
        )));
    }
    let blocked = tile_numbers(rows).map_or_else(|| blocked_cells(rows), Ok).map_err(of_whole)?;
    let width = blocked.first().map_or(0, Vec::len);
    if let Some(row) = blocked.iter().position(|row| row.len() != width) {
        let cause = format!(
            "the row has {} cells, but the first has {width}; {HOW_TO_MARK}",
            blocked[row].len()
        );
        return Err(of_whole((row, cause)));
    }
    let size = [width as f64, blocked.len() as f64];
    let walls = cells::rectangles(blocked.into_iter().map(Vec::into_iter), [0.0, size[1]]);
    let mut map = Map::of_walls(walls.map_err(|cause| (0, cause))?, [[0.0; 2], size]);
    if has_dots(rows)
        && let Some(row) = rows.iter().position(|row| indent(row) != indent(rows[0]))
    {
        map.doubt = Some(format!(
            "row {} does not start below the first; line them up, and {HOW_TO_MARK}",
            row + 1
        ));
    }
    Ok(map)
}

/// As "# my level" is.
fn is_comment(row: &str) -> bool {
    let row = row.trim();
    row.starts_with("# ")
        && !row.ends_with('#')
        && row.chars().filter(|sign| sign.is_alphabetic()).count() > 2
}

fn indent(row: &str) -> usize {
    row.chars().take_while(|sign| sign.is_whitespace()).count()
}

fn has_dots(rows: &[&str]) -> bool {
    rows.iter().any(|row| row.contains('.'))
}

/// The blocked cells of a layer that Tiled has exported as CSV, in which -1 stands for no tile.
fn tile_numbers(rows: &[&str]) -> Option<Vec<Vec<bool>>> {
    let is_tile = |number: &str| number.trim().parse::<i64>().ok().map(|number| number != -1);
    let row_of = |row: &&str| row.trim().trim_end_matches(',').split(',').map(is_tile).collect();
    let blocked: Vec<Vec<bool>> = rows.iter().map(row_of).collect::<Option<_>>()?;
    blocked.iter().flatten().any(|is_blocked| !is_blocked).then_some(blocked)
}

fn blocked_cells(rows: &[&str]) -> Result<Vec<Vec<bool>>, Fault> {
    let (signs, open) =
        if has_dots(rows) { (with_dots(rows), '.') } else { (with_spaces(rows), ' ') };
    let is_used = |walls: &&str| rows.iter().any(|row| row.contains(|sign| walls.contains(sign)));
    let walls = WALL_SIGNS.into_iter().find(is_used).unwrap_or(WALL_SIGNS[0]);
    for (index, row) in signs.iter().enumerate() {
        if let Some(&sign) = row.iter().find(|&&sign| sign != open && !walls.contains(sign)) {
            let advice = match sign {
                '@' | 'T' => {
                    "; in the Moving AI format, a grid needs the lines `type octile`, `height N`, `width N` and `map` above its cells"
                }
                _ => "",
            };
            return Err((index, format!("unknown cell {sign:?}; {HOW_TO_MARK}{advice}")));
        }
    }
    Ok(signs.iter().map(|row| row.iter().map(|&sign| sign != open).collect()).collect())
}

/// The cells where dots are the ground. A space between every two cells only sets them apart.
fn with_dots(rows: &[&str]) -> Vec<Vec<char>> {
    let is_spaced =
        rows.iter().all(|row| row.trim().chars().skip(1).step_by(2).all(|sign| sign == ' '));
    rows.iter()
        .map(|row| row.trim().chars().step_by(if is_spaced { 2 } else { 1 }).collect())
        .collect()
}

/// The cells where spaces are the ground. Editors drop those at the end of a row.
fn with_spaces(rows: &[&str]) -> Vec<Vec<char>> {
    let margin = rows.iter().map(|row| indent(row)).min().unwrap_or(0);
    let mut signs: Vec<Vec<char>> =
        rows.iter().map(|row| row.trim_end().chars().skip(margin).collect()).collect();
    let width = signs.iter().map(Vec::len).max().unwrap_or(0);
    if width.saturating_mul(rows.len()) <= crate::spec::limits::CELLS {
        signs.iter_mut().for_each(|row| row.resize(width, ' '));
    }
    signs
}
