//! GeoJSON: one document, or one on each line.

use crate::arena::polygon::{Polygon, Ring};
use crate::input::{self, InputError, Place};
use crate::limits;
use serde_json::Value;

/// The polygons, and the name of their coordinate system if the file gives one.
pub(super) fn read(
    place: &Place,
    text: &str,
) -> Result<(Vec<Polygon>, Option<String>), InputError> {
    let (mut polygons, mut system) = (Vec::new(), None);
    // Some tools write a feature on each line.
    for document in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let document = document.map_err(|error| {
            place.at_line(error.line()).error(format!("this is not JSON: {error}"))
        })?;
        system = system.or_else(|| named_system(&document["crs"]["properties"]));
        collect(&document, &mut polygons, 0)
            .map_err(|cause| place.error(format!("after {} polygons: {cause}", polygons.len())))?;
    }
    Ok((polygons, system))
}

/// The oldest tools give a bare code in place of a name.
fn named_system(properties: &Value) -> Option<String> {
    let code = || properties["code"].as_u64().map(|code| format!("EPSG:{code}"));
    properties["name"].as_str().map(str::to_owned).or_else(code)
}

fn collect(object: &Value, polygons: &mut Vec<Polygon>, depth: usize) -> Result<(), String> {
    let mut descend = |inner: &Value| match depth < limits::NESTING {
        true => collect(inner, polygons, depth + 1),
        false => Err("the geometries are nested too deeply".to_owned()),
    };
    match object["type"].as_str().map(|kind| kind.trim().to_ascii_lowercase()).as_deref() {
        Some("featurecollection") => items(&object["features"])?.iter().try_for_each(descend)?,
        Some("geometrycollection") => items(&object["geometries"])?.iter().try_for_each(descend)?,
        Some("feature") if object.get("geometry") == Some(&Value::Null) => {}
        Some("feature") => descend(&object["geometry"])?,
        Some("polygon") => polygons.push(polygon_of(&object["coordinates"])?),
        Some("multipolygon") => {
            for polygon in items(&object["coordinates"])? {
                polygons.push(polygon_of(polygon)?);
            }
        }
        // Maps of a town mark its roads and places too, and neither stands in anyone's way.
        Some("point" | "multipoint" | "linestring" | "multilinestring") => {}
        _ => {
            return Err(format!(
                "{} has no GeoJSON \"type\" such as Feature or Polygon",
                input::excerpt(&object.to_string())
            ));
        }
    }
    Ok(())
}

fn items(list: &Value) -> Result<&Vec<Value>, String> {
    list.as_array()
        .ok_or_else(|| format!("expected a list, not {}", input::excerpt(&list.to_string())))
}

fn polygon_of(rings: &Value) -> Result<Polygon, String> {
    let point = |point: &Value| match (point[0].as_f64(), point[1].as_f64(), items(point)?.len()) {
        (Some(x), Some(y), 2..=4) => Ok([x, y]),
        _ => Err(format!("a corner is written [x, y], not {}", input::excerpt(&point.to_string()))),
    };
    let ring = |ring: &Value| items(ring)?.iter().map(point).collect::<Result<Ring, String>>();
    items(rings)?.iter().map(ring).collect()
}
