//! GeoJSON: one document, or one on each line.

use crate::level::Landmark;
use crate::level::polygon::{MapPoint, Polygon};
use crate::spec::input::{self, InputError, Place};
use crate::spec::limits;
use serde_json::Value;

#[derive(Default)]
pub(super) struct Features {
    pub polygons: Vec<Polygon>,
    /// The features that were asked for by name, which are not among the polygons.
    pub landmarks: Vec<Landmark>,
    /// Of all features that could be asked for.
    pub names: Vec<String>,
    /// The name of the coordinate system, if the file gives one.
    pub system: Option<String>,
}

pub(super) fn read(place: &Place, text: &str, wanted: &[&str]) -> Result<Features, InputError> {
    let mut found = Features::default();
    // Some tools write a feature on each line.
    for document in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let document = document.map_err(|error| {
            place.at_line(error.line()).error(format!("this is not JSON: {error}"))
        })?;
        found.system = found.system.or_else(|| named_system(&document["crs"]["properties"]));
        found.collect(&document, None, wanted, 0).map_err(|cause| {
            place.error(format!("after {} polygons: {cause}", found.polygons.len()))
        })?;
    }
    Ok(found)
}

/// The oldest tools give a bare code in place of a name.
fn named_system(properties: &Value) -> Option<String> {
    let code = || properties["code"].as_u64().map(|code| format!("EPSG:{code}"));
    properties["name"].as_str().map(str::to_owned).or_else(code)
}

impl Features {
    /// `name` is that of the feature that the object is part of.
    fn collect(
        &mut self,
        object: &Value,
        name: Option<&str>,
        wanted: &[&str],
        depth: usize,
    ) -> Result<(), String> {
        if depth > limits::NESTING {
            return Err("the geometries are nested too deeply".to_owned());
        }
        let coordinates = &object["coordinates"];
        let is_wanted = name.is_some_and(|name| wanted.contains(&name));
        let mut descend =
            |inner: &Value| self.collect(inner, name_of(object).or(name), wanted, depth + 1);
        let shapes =
            match object["type"].as_str().map(|kind| kind.trim().to_ascii_lowercase()).as_deref() {
                Some("featurecollection") => {
                    return items(&object["features"])?.iter().try_for_each(descend);
                }
                Some("geometrycollection") => {
                    return items(&object["geometries"])?.iter().try_for_each(descend);
                }
                Some("feature") if object.get("geometry") == Some(&Value::Null) => return Ok(()),
                Some("feature") => return descend(&object["geometry"]),
                Some("polygon") => vec![polygon_of(coordinates)?],
                Some("multipolygon") => {
                    items(coordinates)?.iter().map(polygon_of).collect::<Result<_, _>>()?
                }
                Some("point") if is_wanted => vec![vec![vec![point_of(coordinates)?]]],
                Some("multipoint") if is_wanted => items(coordinates)?
                    .iter()
                    .map(|point| point_of(point).map(|point| vec![vec![point]]))
                    .collect::<Result<_, _>>()?,
                // Maps of a town mark its roads and places too, and neither stands in anyone's way.
                Some("point" | "multipoint") => Vec::new(),
                Some("linestring" | "multilinestring") => return Ok(()),
                _ => {
                    let found = input::excerpt(&object.to_string());
                    return Err(format!(
                        "{found} has no GeoJSON \"type\" such as Feature or Polygon"
                    ));
                }
            };
        self.names.extend(name.map(str::to_owned));
        match name.filter(|_| is_wanted) {
            Some(name) => self.landmarks.extend(shapes.into_iter().map(|shape| Landmark {
                name: name.to_owned(),
                shape,
                is_line: false,
            })),
            None => self.polygons.extend(shapes),
        }
        Ok(())
    }
}

fn name_of(feature: &Value) -> Option<&str> {
    let mut properties = feature["properties"].as_object()?.iter();
    properties
        .find(|(key, _)| key.eq_ignore_ascii_case("name"))?
        .1
        .as_str()
        .filter(|name| !name.is_empty())
}

fn items(list: &Value) -> Result<&Vec<Value>, String> {
    list.as_array()
        .ok_or_else(|| format!("expected a list, not {}", input::excerpt(&list.to_string())))
}

fn point_of(point: &Value) -> Result<MapPoint, String> {
    match (point[0].as_f64(), point[1].as_f64(), items(point)?.len()) {
        (Some(x), Some(y), 2..=4) => Ok([x, y]),
        _ => Err(format!("a corner is written [x, y], not {}", input::excerpt(&point.to_string()))),
    }
}

fn polygon_of(rings: &Value) -> Result<Polygon, String> {
    items(rings)?.iter().map(|ring| items(ring)?.iter().map(point_of).collect()).collect()
}
