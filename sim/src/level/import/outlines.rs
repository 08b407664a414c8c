//! Maps that are drawn as polygons, in WKT or GeoJSON, and the units that they are in.

use super::level::{Map, distinct, tidied_landmark};
use super::units::{self, System};
use super::{geojson, well_known_text};
use crate::level::polygon::{self, Polygon};
use crate::spec::definition::{ArenaDefinition, MapFile, Polygons, Units};
use crate::spec::input::{self, InputError, Place};

pub(super) fn read(
    place: &Place,
    file: &MapFile,
    arena: &ArenaDefinition,
    wanted: &[&str],
) -> Result<Map, InputError> {
    let is_wkt = is_wkt(&file.text);
    let geojson::Features { polygons, landmarks, names, system } =
        features(place, &file.text, wanted)?;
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

    let units = match arena.units {
        Some(given) => given,
        // Whoever gives a scale for a map that names no system has said what its numbers mean.
        None if arena.scale.is_some() && system.is_none() => Units::Metres,
        None => apparent_units(place, system.as_deref(), &polygons, is_wkt)?,
    };
    if units == Units::Degrees && !units::is_on_globe(&polygons) {
        return Err(place.error(
            "the coordinates are not longitude and latitude; set arena.units = \"metres\"",
        ));
    }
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
        units: Some(units),
        may_be_ground: true,
        ..Map::of_walls(polygons, extent)
    })
}

/// WKT has no braces, so JSON with something in front of it is still called JSON in the error.
fn is_wkt(text: &str) -> bool {
    !text.trim_start().starts_with('[') && !text.contains('{')
}

fn features(place: &Place, text: &str, wanted: &[&str]) -> Result<geojson::Features, InputError> {
    input::check_size(place, text, is_wkt(text))?;
    if !is_wkt(text) {
        return geojson::read(place, text, wanted);
    }
    let (polygons, system) = well_known_text::read(place, text)?;
    Ok(geojson::Features { polygons, system, ..Default::default() })
}

/// The units that a stored experiment of version 1 means by naming none, if the map is of polygons.
pub(crate) fn units_in_version_1(text: &str) -> Option<Units> {
    let found = features(&Place::new("map"), text, &[]).ok()?;
    Some(units::in_version_1(found.system.as_deref(), &found.polygons))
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
        Some((System::Unknown, name)) if name == "EPSG:0" => apparent_units(place, None, polygons, is_wkt),
        Some((System::Unknown, name)) => Err(place.error(format!(
            "the coordinate system {name} is unknown; set arena.units to \"metres\", \"feet\", \"us-survey-feet\" or \"degrees\""
        ))),
        None => units::guess(polygons, is_wkt).ok_or_else(|| {
            place.error("the coordinates could be metres or degrees; set arena.units to \"metres\" or \"degrees\"")
        }),
    }
}
