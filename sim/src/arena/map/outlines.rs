//! Maps that are drawn as polygons, in WKT or GeoJSON, and the units that they are in.

use super::level::{Map, distinct, tidied_landmark};
use super::units::{self, System};
use super::{geojson, well_known_text};
use crate::arena::polygon::{self, Polygon};
use crate::definition::{ArenaDefinition, Edition, MapFile, Polygons, Units};
use crate::input::{self, InputError, Place};

pub(super) fn read(
    place: &Place,
    file: &MapFile,
    arena: &ArenaDefinition,
    wanted: &[&str],
) -> Result<Map, InputError> {
    let (text, given) = (&*file.text, arena.units);
    // WKT has no braces, so JSON with something in front of it is still called JSON in the error.
    let is_wkt = !text.trim_start().starts_with('[') && !text.contains('{');
    input::check_size(place, text, is_wkt)?;
    let geojson::Features { polygons, landmarks, names, system } =
        match is_wkt {
            true => well_known_text::read(place, text).map(|(polygons, system)| {
                geojson::Features { polygons, system, ..Default::default() }
            })?,
            false => geojson::read(place, text, wanted)?,
        };
    let mut polygons = tidied(place, polygons)?;
    let mut landmarks = landmarks
        .into_iter()
        .map(|landmark| tidied_landmark(place, landmark))
        .collect::<Result<Vec<_>, _>>()?;
    // They change units with the rest, and the field takes them in.
    let walls = polygons.len();
    polygons.extend(landmarks.iter().map(|landmark| landmark.shape.clone()));
    if polygons.is_empty() {
        return Err(place.error("the map has no polygon"));
    }

    // Whoever gives a scale for a map that names no system has said what its numbers mean.
    let is_scaled = arena.scale.is_some() && system.is_none();
    let apparent = if is_scaled {
        Ok(Units::Metres)
    } else {
        apparent_units(place, system.as_deref(), &polygons, is_wkt)
    };
    let assumed = units::in_first_release(system.as_deref(), &polygons);
    let units = match (given, file.edition) {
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
    let extent = polygon::extent(&polygons);
    landmarks
        .iter_mut()
        .zip(polygons.split_off(walls))
        .for_each(|(landmark, shape)| landmark.shape = shape);
    Ok(Map {
        usual_meaning: if is_wkt { Polygons::Walkable } else { Polygons::Blocked },
        landmarks,
        place_names: distinct(names),
        units_to_name: (!is_apparent || units != assumed).then_some(units),
        warning,
        ..Map::of_walls(polygons, extent)
    })
}

/// Without the empty ones, which are what is left of a clipped feature.
fn tidied(place: &Place, mut polygons: Vec<Polygon>) -> Result<Vec<Polygon>, InputError> {
    polygons.iter_mut().for_each(|polygon| polygon.retain(|ring| !ring.is_empty()));
    polygons.retain(|polygon| !polygon.is_empty());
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
