//! Map files: WKT, GeoJSON and the Moving AI grid format become polygons in metres.

use super::polygon::{self, MapPoint, Polygon, Ring};
use crate::limits;
use crate::settings::{self, InputError, Place};
use serde_json::Value;
use std::str::FromStr;
use wkt::Wkt;

/// The WGS 84 ellipsoid: the equator's radius in metres, and the squared eccentricity.
const EARTH: (f64, f64) = (6_378_137.0, 6.694_379_990_14e-3);
/// A map within longitude and latitude that spans less than this is in degrees: it is no metre wide.
const SPAN_OF_DEGREES: f64 = 1.0;
/// One that spans more than this is in metres: in degrees it would be hundreds of kilometres wide.
const SPAN_OF_METRES: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Units {
    Metres,
    Degrees,
}

pub(crate) struct Map {
    pub polygons: Vec<Polygon>,
    /// What the format's polygons usually mean.
    pub walkable: bool,
    /// The field's lower left and upper right corners.
    pub extent: [MapPoint; 2],
}

/// Reads a map in whichever format its text is.
pub(crate) fn read(name: &str, text: &str, units: Option<Units>) -> Result<Map, InputError> {
    let place = Place::new(name);
    let start = text.trim_start();
    let starts_with =
        |word: &str| start.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    if ["type", "height", "width"].into_iter().any(starts_with) {
        return super::grid_map::read(&place, text);
    }
    if start.starts_with(['.', '@']) {
        return Err(place.error(
            "a grid needs the lines `type octile`, `height N`, `width N` and `map` above its cells",
        ));
    }
    // WKT has no braces, so JSON with something in front of it is still called JSON in the error.
    let is_wkt = !start.starts_with('[') && !start.contains('{');
    settings::check_size(&place, text, is_wkt)?;
    let (found, declared) =
        if is_wkt { read_wkt(&place, text)? } else { read_geojson(&place, text)? };
    let tidy = |(index, polygon)| {
        polygon::tidied(polygon)
            .map_err(|cause| place.error(format!("polygon {} {cause}", index + 1)))
    };
    let found = found.into_iter().filter(|polygon: &Polygon| !polygon.is_empty());
    let mut polygons: Vec<_> = found.enumerate().map(tidy).collect::<Result<_, _>>()?;
    if polygons.is_empty() {
        return Err(place.error("the map has no polygon"));
    }
    let extent = polygon::extent(&polygons);
    let units = units.or(declared).map_or_else(|| guess_units(&place, extent, is_wkt), Ok)?;
    if units == Units::Degrees {
        if !is_on_globe(extent) {
            return Err(place.error(
                "the coordinates are not longitude and latitude; set arena.units = \"metres\"",
            ));
        }
        project(&mut polygons, extent);
    }
    Ok(Map { extent: polygon::extent(&polygons), polygons, walkable: is_wkt })
}

fn is_on_globe(extent: [MapPoint; 2]) -> bool {
    extent.iter().all(|[x, y]| x.abs() <= 180.0 && y.abs() <= 90.0)
}

fn guess_units(place: &Place, extent: [MapPoint; 2], is_wkt: bool) -> Result<Units, InputError> {
    let [low, high] = extent;
    let span = (high[0] - low[0]).max(high[1] - low[1]);
    match is_on_globe(extent) {
        true if span < SPAN_OF_DEGREES => Ok(Units::Degrees),
        true if span < SPAN_OF_METRES && !is_wkt => Err(place.error(
            "the coordinates could be metres or degrees; set arena.units to \"metres\" or \"degrees\"",
        )),
        _ => Ok(Units::Metres),
    }
}

/// Longitude and latitude become metres from the lower left corner, true at the middle latitude.
fn project(polygons: &mut [Polygon], [low, high]: [MapPoint; 2]) {
    let (sin, cos) = libm::sincos(f64::midpoint(low[1], high[1]).to_radians());
    let flattening = 1.0 - EARTH.1 * sin * sin;
    let east = EARTH.0 / flattening.sqrt() * cos;
    let north = EARTH.0 * (1.0 - EARTH.1) / (flattening * flattening.sqrt());
    for [x, y] in polygons.iter_mut().flatten().flatten() {
        (*x, *y) = ((*x - low[0]).to_radians() * east, (*y - low[1]).to_radians() * north);
    }
}

fn units_of_system(name: &str) -> Units {
    let geographic = ["4326", "4269", "4258", "CRS84"].iter().any(|code| name.ends_with(code));
    if geographic { Units::Degrees } else { Units::Metres }
}

/// Reads any number of geometries, one after another.
fn read_wkt(place: &Place, text: &str) -> Result<(Vec<Polygon>, Option<Units>), InputError> {
    let (mut polygons, mut units) = (Vec::new(), None);
    let (mut start, mut depth) = (0, 0);
    let error_at = |start: usize, cause: String| {
        let skipped = text[start..].len() - text[start..].trim_start().len();
        place.at_line(1 + text[..start + skipped].matches('\n').count()).error(cause)
    };
    for (offset, bracket) in text.match_indices(['(', ')']) {
        depth += if bracket == "(" { 1 } else { -1 };
        if depth > 0 {
            continue;
        }
        let mut geometry =
            text[start..=offset].trim_start_matches(|c: char| c.is_whitespace() || c == ';');
        if let Some((system, rest)) = geometry.split_once(';')
            && system.to_ascii_uppercase().starts_with("SRID=")
        {
            (units, geometry) = (Some(units_of_system(system.trim())), rest);
        }
        // The parser stops after one geometry, and an empty one has no brackets to end it by.
        let head = &geometry[..geometry.find('(').unwrap_or(0)];
        if let Some(at) = head.to_ascii_uppercase().rfind("EMPTY") {
            geometry = &geometry[at + "EMPTY".len()..];
        }
        let parsed = Wkt::<f64>::from_str(geometry).map_err(|cause| {
            if let Some((at, corners)) = missing_comma(geometry) {
                let cause = format!(
                    "a comma is missing between the corners in {:?}",
                    settings::excerpt(corners)
                );
                return error_at(offset + 1 - geometry.len() + at, cause);
            }
            let advice =
                if settings::has_decimal_comma(geometry) { settings::DECIMAL_COMMA } else { "" };
            error_at(start, format!("this is not WKT, GeoJSON or a Moving AI map: {cause}{advice}"))
        })?;
        collect_wkt(&parsed, &mut polygons).map_err(|cause| error_at(start, cause.into()))?;
        start = offset + 1;
    }
    match text[start..].trim().trim_matches(';') {
        "" => Ok((polygons, units)),
        _ if depth > 0 => {
            Err(error_at(start, "a bracket is never closed; is the file cut short?".into()))
        }
        rest => Err(error_at(start, format!("{:?} is not a WKT polygon", settings::excerpt(rest)))),
    }
}

/// Where two corners have run together, with their text. The parser itself names no place.
fn missing_comma(geometry: &str) -> Option<(usize, &str)> {
    let head = geometry[..geometry.find('(')?].trim_end().to_ascii_uppercase();
    let most = if head.ends_with("ZM") { 4 } else { 3 };
    let mut pieces = geometry.split(['(', ')', ',']).scan(0, |at, piece| {
        *at += piece.len() + 1;
        Some((*at - piece.len() - 1, piece.trim()))
    });
    pieces.find(|(_, piece)| {
        piece.split_whitespace().filter(|word| word.parse::<f64>().is_ok()).count() > most
    })
}

const NOT_AN_AREA: &str = "a line has no area to walk on or be blocked by; make it a polygon";

fn collect_wkt(geometry: &Wkt<f64>, polygons: &mut Vec<Polygon>) -> Result<(), &'static str> {
    let convert = |polygon: &wkt::types::Polygon<f64>| {
        let rings = polygon.rings().iter();
        rings.map(|ring| ring.coords().iter().map(|c| [c.x, c.y]).collect()).collect()
    };
    match geometry {
        Wkt::Polygon(polygon) => polygons.push(convert(polygon)),
        Wkt::MultiPolygon(many) => polygons.extend(many.polygons().iter().map(convert)),
        Wkt::GeometryCollection(many) => {
            many.geometries().iter().try_for_each(|geometry| collect_wkt(geometry, polygons))?;
        }
        Wkt::Point(_) | Wkt::MultiPoint(_) => {}
        Wkt::LineString(_) | Wkt::MultiLineString(_) => return Err(NOT_AN_AREA),
    }
    Ok(())
}

fn read_geojson(place: &Place, text: &str) -> Result<(Vec<Polygon>, Option<Units>), InputError> {
    let (mut polygons, mut units) = (Vec::new(), None);
    // Some tools write a feature on each line.
    for document in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let document = document.map_err(|error| {
            place.at_line(error.line()).error(format!("this is not JSON: {error}"))
        })?;
        units = units.or(document["crs"]["properties"]["name"].as_str().map(units_of_system));
        collect_geojson(&document, &mut polygons, 0)
            .map_err(|cause| place.error(format!("after {} polygons: {cause}", polygons.len())))?;
    }
    Ok((polygons, units))
}

fn collect_geojson(
    object: &Value,
    polygons: &mut Vec<Polygon>,
    depth: usize,
) -> Result<(), String> {
    let mut descend = |inner: &Value| match depth < limits::NESTING {
        true => collect_geojson(inner, polygons, depth + 1),
        false => Err("the geometries are nested too deeply".to_owned()),
    };
    match object["type"].as_str().map(|kind| kind.trim().to_ascii_lowercase()).as_deref() {
        Some("featurecollection") => items(&object["features"])?.iter().try_for_each(descend)?,
        Some("geometrycollection") => items(&object["geometries"])?.iter().try_for_each(descend)?,
        Some("feature") if object.get("geometry") == Some(&Value::Null) => {}
        Some("feature") => descend(&object["geometry"])?,
        Some("polygon") => polygons.push(geojson_polygon(&object["coordinates"])?),
        Some("multipolygon") => {
            for polygon in items(&object["coordinates"])? {
                polygons.push(geojson_polygon(polygon)?);
            }
        }
        // Maps of a town mark its roads and places too, and neither stands in anyone's way.
        Some("point" | "multipoint" | "linestring" | "multilinestring") => {}
        _ => {
            return Err(format!(
                "{} has no GeoJSON \"type\" such as Feature or Polygon",
                settings::excerpt(&object.to_string())
            ));
        }
    }
    Ok(())
}

fn items(list: &Value) -> Result<&Vec<Value>, String> {
    list.as_array()
        .ok_or_else(|| format!("expected a list, not {}", settings::excerpt(&list.to_string())))
}

fn geojson_polygon(rings: &Value) -> Result<Polygon, String> {
    let point = |point: &Value| match (point[0].as_f64(), point[1].as_f64(), items(point)?.len()) {
        (Some(x), Some(y), 2..=3) => Ok([x, y]),
        _ => Err(format!(
            "a corner is written [x, y], not {}",
            settings::excerpt(&point.to_string())
        )),
    };
    let ring = |ring: &Value| items(ring)?.iter().map(point).collect::<Result<Ring, String>>();
    items(rings)?.iter().map(ring).collect()
}
