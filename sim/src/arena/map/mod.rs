//! Map files: WKT, GeoJSON and the Moving AI grid format become polygons in metres.

mod foreign;
mod geojson;
mod grid;
mod units;
mod well_known_text;

use super::polygon::{self, MapPoint, Polygon};
use crate::definition::{Edition, MapFile, Polygons, Units};
use crate::input::{self, InputError, Place, decode_text};
use units::System;

pub(crate) struct Map {
    pub polygons: Vec<Polygon>,
    /// What the format's polygons usually mean.
    pub usual_meaning: Polygons,
    /// The field's lower left and upper right corners.
    pub extent: [MapPoint; 2],
    /// The units that it was read in, if one edition would take it to be in others.
    pub units_to_name: Option<Units>,
    pub warning: Option<String>,
}

impl MapFile {
    /// A map from the bytes of its file, which `name` stands for in errors.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        foreign::refuse_binary(&Place::new(name), bytes)?;
        decode_text(name, bytes).map(|text| Self::new(name, &text))
    }
}

/// Reads a map in whichever format its text is.
pub(crate) fn read(file: &MapFile, given: Option<Units>) -> Result<Map, InputError> {
    let (place, text) = (Place::new(&file.name), &*file.text);
    let start = text.trim_start();
    let starts_with =
        |word: &str| start.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    let map = if ["type", "height", "width"].into_iter().any(starts_with) {
        grid::read(&place, text).map(|(polygons, size)| Map {
            polygons,
            usual_meaning: Polygons::Blocked,
            extent: [[0.0; 2], size],
            units_to_name: None,
            warning: None,
        })
    } else if start.starts_with(['.', '@']) {
        Err(place.error(
            "a grid needs the lines `type octile`, `height N`, `width N` and `map` above its cells",
        ))
    } else {
        read_polygons(&place, text, given, file.edition)
    };
    map.or_else(|error| foreign::refuse_text(&place, text).and(Err(error)))
}

fn read_polygons(
    place: &Place,
    text: &str,
    given: Option<Units>,
    edition: Edition,
) -> Result<Map, InputError> {
    // WKT has no braces, so JSON with something in front of it is still called JSON in the error.
    let is_wkt = !text.trim_start().starts_with('[') && !text.contains('{');
    input::check_size(place, text, is_wkt)?;
    let (found, system) =
        if is_wkt { well_known_text::read(place, text)? } else { geojson::read(place, text)? };
    let mut polygons = tidied(place, found)?;

    let apparent = apparent_units(place, system.as_deref(), &polygons, is_wkt);
    let assumed = units::in_first_release(system.as_deref(), &polygons);
    let units = match (given, edition) {
        (Some(given), _) => given,
        (None, Edition::Stored) => assumed,
        (None, Edition::Written) => apparent.clone()?,
    };
    if units == Units::Degrees && !units::is_on_globe(&polygons) {
        return Err(place.error(
            "the coordinates are not longitude and latitude; set arena.units = \"metres\"",
        ));
    }
    let is_apparent = apparent == Ok(units);
    let warning = system.and_then(|system| {
        let name = units::short_name(&system);
        match System::named(&system) {
            System::Unknown if given.is_none() && units == Units::Metres && name != "EPSG:0" => Some(format!(
                "{place}: the coordinate system {name} is unknown, so it is taken to be in metres; set arena.units to confirm or change that"
            )),
            System::In(_) | System::Distorted if !is_apparent => Some(format!(
                "{place} is in {name}, but this experiment reads it in other units, so the field does not have its true size"
            )),
            _ => None,
        }
    });
    units::to_metres(&mut polygons, units);
    Ok(Map {
        extent: polygon::extent(&polygons),
        polygons,
        usual_meaning: if is_wkt { Polygons::Walkable } else { Polygons::Blocked },
        units_to_name: (!is_apparent || units != assumed).then_some(units),
        warning,
    })
}

/// Without the empty ones, which are what is left of a clipped feature.
fn tidied(place: &Place, mut polygons: Vec<Polygon>) -> Result<Vec<Polygon>, InputError> {
    polygons.iter_mut().for_each(|polygon| polygon.retain(|ring| !ring.is_empty()));
    polygons.retain(|polygon| !polygon.is_empty());
    if polygons.is_empty() {
        return Err(place.error("the map has no polygon"));
    }
    let tidy = |(index, polygon)| {
        polygon::tidied(polygon)
            .map_err(|cause| place.error(format!("polygon {} {cause}", index + 1)))
    };
    polygons.into_iter().enumerate().map(tidy).collect()
}

/// The units of the map's coordinate system, or else those that its numbers suggest.
fn apparent_units(
    place: &Place,
    system: Option<&str>,
    polygons: &[Polygon],
    is_wkt: bool,
) -> Result<Units, InputError> {
    match system.map(|name| (System::named(name), units::short_name(name))) {
        Some((System::In(units), _)) => Ok(units),
        Some((System::Distorted, name)) => Err(place.error(format!(
            "the coordinates of {name} are not metres on the ground; save the map in EPSG:4326 or a \
             UTM zone (as with `ogr2ogr -t_srs EPSG:4326`), or set arena.units to say what they are"
        ))),
        Some((System::Unknown, _)) => Ok(units::guess(polygons, is_wkt).unwrap_or(Units::Metres)),
        None => units::guess(polygons, is_wkt).ok_or_else(|| {
            place.error("the coordinates could be metres or degrees; set arena.units to \"metres\" or \"degrees\"")
        }),
    }
}
