//! Copies the tilesets and templates that a map names into its text, so that a run keeps one file.

use super::document::{TILE_BITS, parse};
use crate::spec::input::{InputError, Place, decode_text};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::io;
use std::path::Path;

/// The tilesets of templates get numbers this far apart, above those of the map's own.
const TILES_IN_SET: u64 = 1 << 16;

type Load<'a> = &'a dyn Fn(&str) -> io::Result<Vec<u8>>;

struct Linker<'a> {
    map_name: &'a str,
    load: Load<'a>,
    tilesets: Vec<Value>,
    /// The object of each template that has been asked for, if it could be read.
    templates: BTreeMap<String, Option<Map<String, Value>>>,
}

/// The map as JSON that names no other file. Nothing if it names none as it is.
pub(crate) fn inlined(
    name: &str,
    text: &str,
    load: Load<'_>,
) -> Result<Option<String>, InputError> {
    if !text.contains("source") && !text.contains("template") {
        return Ok(None);
    }
    let mut map: Value = parse(&Place::new(name), text)?;
    let own_tilesets = map["tilesets"].as_array().cloned().unwrap_or_default();
    let mut linker =
        Linker { map_name: name, load, tilesets: Vec::new(), templates: BTreeMap::new() };
    for tileset in &own_tilesets {
        linker.add_tileset(tileset.clone(), name)?;
    }
    linker.fill_in_objects(&mut map)?;
    if linker.tilesets == own_tilesets && linker.templates.is_empty() {
        return Ok(None);
    }
    map["tilesets"] = linker.tilesets.into();
    Ok(Some(map.to_string()))
}

fn beside(file: &str, link: &str) -> String {
    Path::new(file).with_file_name("").join(link).to_string_lossy().into_owned()
}

impl Linker<'_> {
    /// Nothing if there is no such file.
    fn read(&self, path: &str) -> Result<Option<Map<String, Value>>, InputError> {
        let Ok(bytes) = (self.load)(path) else { return Ok(None) };
        let fields: Map<_, _> = parse(&Place::new(path), &decode_text(path, &bytes)?)?;
        // A host that has only the map may give that for any name.
        Ok((!fields.contains_key("layers")).then_some(fields))
    }

    /// `owner` is the file that names it.
    fn add_tileset(&mut self, tileset: Value, owner: &str) -> Result<(), InputError> {
        let Value::Object(mut tileset) = tileset else { return Ok(()) };
        if let Some(Value::String(source)) = tileset.shift_remove("source") {
            let mut found = self.read(&beside(owner, &source))?.unwrap_or_else(|| missing(&source));
            found.shift_remove("firstgid");
            tileset.extend(found);
        }
        self.tilesets.push(tileset.into());
        Ok(())
    }

    fn fill_in_objects(&mut self, layer: &mut Value) -> Result<(), InputError> {
        for inner in list_in(layer, "layers") {
            self.fill_in_objects(inner)?;
        }
        for object in list_in(layer, "objects").iter_mut().filter_map(Value::as_object_mut) {
            let Some(Value::String(link)) = object.shift_remove("template") else { continue };
            if !self.templates.contains_key(&link) {
                let template = self.template(&link)?;
                self.templates.insert(link.clone(), template);
            }
            for (key, inherited) in self.templates[&link].clone().unwrap_or_else(|| missing(&link))
            {
                match (object.get_mut(&key), inherited) {
                    (Some(Value::Array(own)), Value::Array(more)) if key == "properties" => {
                        own.extend(more)
                    }
                    (Some(_), _) => {}
                    (None, inherited) => drop(object.insert(key, inherited)),
                }
            }
        }
        Ok(())
    }

    fn template(&mut self, link: &str) -> Result<Option<Map<String, Value>>, InputError> {
        let path = beside(self.map_name, link);
        let Some(mut template) = self.read(&path)? else { return Ok(None) };
        let Some(Value::Object(mut object)) = template.remove("object") else { return Ok(None) };
        if let Some(gid) = object.get("gid").and_then(Value::as_u64)
            && let Some(mut tileset @ Value::Object(_)) = template.remove("tileset")
        {
            let first_of =
                |tileset: &Value| tileset["firstgid"].as_u64().unwrap_or(1).min(TILE_BITS.into());
            let first = self.tilesets.iter().map(first_of).max().unwrap_or(0) + TILES_IN_SET;
            object.insert(
                "gid".into(),
                gid.saturating_add(first).saturating_sub(first_of(&tileset)).into(),
            );
            tileset["firstgid"] = first.into();
            self.add_tileset(tileset, &path)?;
        }
        Ok(Some(object))
    }
}

fn missing(link: &str) -> Map<String, Value> {
    Map::from_iter([("missing".to_owned(), link.into())])
}

fn list_in<'a>(layer: &'a mut Value, key: &str) -> &'a mut [Value] {
    layer.get_mut(key).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}
