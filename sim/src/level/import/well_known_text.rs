//! Well-known text (WKT): any number of geometries, one after another.

use crate::level::polygon::Polygon;
use crate::spec::input::{self, InputError, Place};
use std::str::FromStr;
use wkt::Wkt;

const NOT_AN_AREA: &str = "a line has no area to walk on or be blocked by; make it a polygon";
const KINDS: [&str; 7] = [
    "POINT",
    "LINESTRING",
    "POLYGON",
    "MULTIPOINT",
    "MULTILINESTRING",
    "MULTIPOLYGON",
    "GEOMETRYCOLLECTION",
];

/// The polygons, and the name of their coordinate system if the file gives one.
pub(super) fn read(
    place: &Place,
    text: &str,
) -> Result<(Vec<Polygon>, Option<String>), InputError> {
    let mut polygons = Vec::new();
    let mut system = None;
    let mut start = 0;
    let mut depth = 0;
    let error_at = |start: usize, cause: String| {
        let skipped = text[start..].len() - text[start..].trim_start().len();
        place.at_line(1 + text[..start + skipped].matches('\n').count()).error(cause)
    };
    for (offset, bracket) in text.match_indices(['(', ')']) {
        depth += if bracket == "(" { 1 } else { -1 };
        if depth > 0 {
            continue;
        }
        let mut geometry = after_empty_ones(&text[start..=offset]);
        if let Some((tag, rest)) = geometry.split_once(';')
            && let Some(code) = tag.to_ascii_uppercase().strip_prefix("SRID=")
        {
            system = Some(format!("EPSG:{}", code.trim()));
            geometry = rest;
        }
        let parsed = parse(geometry).map_err(|cause| match missing_comma(geometry) {
            Some((at, corners)) => error_at(
                offset + 1 - geometry.len() + at,
                format!("a comma is missing between the corners in {:?}", input::excerpt(corners)),
            ),
            None => error_at(start, unreadable(geometry, cause)),
        })?;
        collect(&parsed, &mut polygons).map_err(|cause| error_at(start, cause.into()))?;
        start = offset + 1;
    }
    match after_empty_ones(&text[start..]).trim_end() {
        "" => Ok((polygons, system)),
        _ if depth > 0 => {
            Err(error_at(start, "a bracket is never closed; is the file cut short?".into()))
        }
        rest => Err(error_at(start, not_a_map(rest))),
    }
}

/// The parser stops after one geometry, and an empty one has no brackets to end it by.
fn after_empty_ones(text: &str) -> &str {
    let head = &text[..text.find('(').unwrap_or(text.len())];
    let end = head.to_ascii_uppercase().rfind("EMPTY").map_or(0, |at| at + "EMPTY".len());
    text[end..].trim_start_matches(|c: char| c.is_whitespace() || c == ';')
}

/// PostGIS writes heights and measures with no `Z` or `ZM` to announce them.
fn parse(geometry: &str) -> Result<Wkt<f64>, &'static str> {
    let mut sizes = pieces(geometry).map(|(_, piece)| numbers_in(piece)).filter(|&size| size > 0);
    match sizes.next() {
        Some(size @ 3..=4) if sizes.all(|other| other == size) => {
            Wkt::from_str(&flattened(geometry))
        }
        _ => Wkt::from_str(geometry),
    }
}

/// The same geometry with only the first two numbers of each corner, and no word of any more.
fn flattened(geometry: &str) -> String {
    let flat = |piece: &str| {
        let text = piece.trim_end_matches(['(', ')', ',']);
        let kept: Vec<String> = match numbers_in(text) {
            0 => text.to_ascii_uppercase().split_whitespace().map(without_dimensions).collect(),
            _ => text.split_whitespace().take(2).map(str::to_owned).collect(),
        };
        kept.join(" ") + &piece[text.len()..]
    };
    geometry.split_inclusive(['(', ')', ',']).map(flat).collect()
}

fn without_dimensions(word: &str) -> String {
    word.trim_end_matches(['Z', 'M']).to_owned()
}

/// What stands between brackets and commas, each with its offset.
fn pieces(geometry: &str) -> impl Iterator<Item = (usize, &str)> {
    geometry.split(['(', ')', ',']).scan(0, |at, piece| {
        *at += piece.len() + 1;
        Some((*at - piece.len() - 1, piece.trim()))
    })
}

fn numbers_in(piece: &str) -> usize {
    piece.split_whitespace().filter(|word| word.parse::<f64>().is_ok()).count()
}

/// Where two corners have run together, with their text. The parser itself names no place.
fn missing_comma(geometry: &str) -> Option<(usize, &str)> {
    let head = geometry[..geometry.find('(')?].trim_end().to_ascii_uppercase();
    let most = if head.ends_with("ZM") { 4 } else { 3 };
    pieces(geometry).find(|(_, piece)| numbers_in(piece) > most)
}

fn unreadable(geometry: &str, cause: &str) -> String {
    let start = geometry.to_ascii_uppercase();
    if !KINDS.iter().any(|kind| start.starts_with(kind)) {
        return not_a_map(geometry);
    }
    // A comma between two corners also stands between digits, but leaves no number on its own.
    let splits_a_number = input::has_decimal_comma(geometry)
        && pieces(geometry).any(|(_, piece)| numbers_in(piece) == 1);
    let advice = if splits_a_number { input::DECIMAL_COMMA } else { "" };
    format!("this WKT cannot be read: {cause}{advice}")
}

fn not_a_map(text: &str) -> String {
    let start = input::excerpt(text.lines().next().unwrap_or_default());
    format!("{start:?} is not a WKT polygon, GeoJSON or a Moving AI map")
}

fn collect(geometry: &Wkt<f64>, polygons: &mut Vec<Polygon>) -> Result<(), &'static str> {
    let convert = |polygon: &wkt::types::Polygon<f64>| {
        let rings = polygon.rings().iter();
        rings.map(|ring| ring.coords().iter().map(|c| [c.x, c.y]).collect()).collect()
    };
    match geometry {
        Wkt::Polygon(polygon) => polygons.push(convert(polygon)),
        Wkt::MultiPolygon(many) => polygons.extend(many.polygons().iter().map(convert)),
        Wkt::GeometryCollection(many) => {
            many.geometries().iter().try_for_each(|geometry| collect(geometry, polygons))?;
        }
        Wkt::Point(_) | Wkt::MultiPoint(_) => {}
        Wkt::LineString(_) | Wkt::MultiLineString(_) => return Err(NOT_AN_AREA),
    }
    Ok(())
}
