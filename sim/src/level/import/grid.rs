//! The Moving AI `.map` format: a header, then a character for each cell of one metre.

use super::cells;
use crate::level::polygon::Polygon;
use crate::spec::input::{self, InputError, Place};
use crate::spec::limits;

const OPEN: &[u8] = b".GSgs";
const BLOCKED: &[u8] = b"@OTWotw";

/// The blocked cells as rectangles, and the width and height.
pub(super) fn read(place: &Place, text: &str) -> Result<(Vec<Polygon>, [f64; 2]), InputError> {
    let lines = text.lines().zip(1..).map(|(line, number)| (line.trim(), number));
    let mut lines = lines.filter(|(line, _)| !line.is_empty());
    let (width, height) = read_header(place, &mut lines)?;
    let mut rows = Vec::new();
    for (row, number) in lines {
        let error = |cause: String| Err(place.at_line(number).error(cause));
        if let Some(at) =
            row.bytes().position(|cell| !OPEN.contains(&cell) && !BLOCKED.contains(&cell))
        {
            let cell = row[at..].chars().next().unwrap_or_default();
            return error(format!("unknown cell {cell:?}; . G S are open and @ O T W are blocked"));
        } else if row.len() != width {
            return error(format!("the row has {} cells, but the width is {width}", row.len()));
        } else if rows.len() == height {
            return error(format!("there are more rows than the height of {height}"));
        }
        rows.push(row.as_bytes());
    }
    if rows.len() < height {
        return Err(
            place.error(format!("there are {} rows, but the height is {height}", rows.len()))
        );
    }
    let rows = rows.into_iter().map(|row| row.iter().map(|cell| !OPEN.contains(cell)));
    let polygons =
        cells::rectangles(rows, [0.0, height as f64]).map_err(|cause| place.error(cause))?;
    Ok((polygons, [width as f64, height as f64]))
}

fn read_header<'a>(
    place: &Place,
    lines: &mut impl Iterator<Item = (&'a str, usize)>,
) -> Result<(usize, usize), InputError> {
    let mut width = None;
    let mut height = None;
    for (line, number) in lines {
        let place = place.at_line(number);
        let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let side =
            || match value.trim().parse::<f64>() {
                Ok(side) if side.fract() == 0.0 && (1.0..=limits::SIDE).contains(&side) => {
                    Ok(Some(side as usize))
                }
                _ => Err(place
                    .error(format!("{word} must be a whole number from 1 to {}", limits::SIDE))),
            };
        match word.to_ascii_lowercase().as_str() {
            "type" => {}
            "width" => width = side()?,
            "height" => height = side()?,
            "map" => {
                return width
                    .zip(height)
                    .ok_or_else(|| place.error("the header needs a width and a height"));
            }
            _ => {
                return Err(place.error(input::unknown_name(
                    "header",
                    word,
                    &["type", "height", "width", "map"],
                )));
            }
        }
    }
    Err(place.error("the line \"map\" and the rows after it are missing"))
}
