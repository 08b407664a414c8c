//! Files that people take for maps but that are of no format read here, known by how they start.

use crate::spec::input::{InputError, Place};

const EXPORT: &str = "export its polygons as GeoJSON or WKT";
const CONVERT: &str = "save it as a PNG picture";

const SIGNATURES: [(&[u8], &str, &str); 7] = [
    (b"\0\0\x27\x0A", "a shapefile", EXPORT),
    (b"SQLite format 3", "a GeoPackage or another database", EXPORT),
    (b"PK\x03\x04", "a zip archive", EXPORT),
    (b"%PDF", "a PDF document", CONVERT),
    (b"8BPS", "a Photoshop picture", CONVERT),
    (b"AC10", "a DWG drawing", EXPORT),
    (b"AutoCAD Binary DXF", "a DXF drawing", EXPORT),
];

fn refusal(place: &Place, kind: &str, remedy: &str) -> Result<(), InputError> {
    Err(place.error(format!("this is {kind}, which cannot be read as a map; {remedy}")))
}

pub(super) fn refuse_binary(place: &Place, bytes: &[u8]) -> Result<(), InputError> {
    if let Ok(format) = image::guess_format(bytes) {
        let name = format!("{format:?}").to_uppercase().replace("WEBP", "WebP");
        return refusal(place, &format!("a picture in the {name} format"), CONVERT);
    }
    let known = SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start));
    known.map_or(Ok(()), |(_, kind, remedy)| refusal(place, kind, remedy))
}

/// For text that has failed to read as a map.
pub(super) fn refuse_text(place: &Place, text: &str) -> Result<(), InputError> {
    let text = text.trim_start();
    let heading = text.lines().next().unwrap_or_default();
    let has_columns = heading.contains([',', ';', '\t']) && !heading.contains(['(', '{', '[', '=']);
    let is_in_head = |word: &str| text.lines().take(8).any(|line| line.trim().starts_with(word));
    if text.starts_with('{') && text.contains("LDtk") {
        refusal(place, "an LDtk project", "have LDtk export the level as a Tiled map")
    } else if text.starts_with('{') && text.contains("\"Topology\"") {
        refusal(place, "TopoJSON", EXPORT)
    } else if is_in_head("SECTION") {
        refusal(place, "a DXF drawing", EXPORT)
    } else if is_in_head("image:") {
        refusal(
            place,
            "the YAML of a robot's map",
            "give its image as arena.map, and its resolution as arena.scale",
        )
    } else if is_in_head("<tileset") || is_in_head("<template") {
        refusal(place, "a tileset or a template of Tiled", "give the map that uses it")
    } else if text.starts_with('<') {
        refusal(place, "XML, such as KML, GML or SVG", EXPORT)
    } else if has_columns || text.starts_with('"') {
        let remedy = "keep only its polygons, one on each line and without quotes, or export them as GeoJSON";
        refusal(place, "a CSV table", remedy)
    } else {
        Ok(())
    }
}
