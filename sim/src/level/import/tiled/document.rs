//! What is read of a Tiled map, in the terms of its JSON (`.tmj`).

use super::xml;
use crate::spec::input::{InputError, Place};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeMap;

/// The higher bits of a tile's number say how it is flipped.
pub(super) const TILE_BITS: u32 = 0x0FFF_FFFF;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    pub orientation: String,
    pub infinite: bool,
    /// In tiles.
    pub width: usize,
    pub height: usize,
    /// In pixels.
    pub tilewidth: f64,
    pub tileheight: f64,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

/// A layer of tiles, of objects or of other layers. A chunk of an infinite layer has the same fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub properties: Properties,
    /// In pixels.
    pub offsetx: f64,
    pub offsety: f64,
    /// In tiles.
    pub x: f64,
    pub y: f64,
    pub width: usize,
    pub height: usize,
    pub data: Option<Data>,
    pub compression: String,
    pub chunks: Vec<Layer>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Data {
    Tiles(Vec<u32>),
    Base64(String),
}

/// A list of names and values. Before Tiled 1.2 it was a table.
#[derive(Default, Deserialize)]
pub(super) struct Properties(Value);

impl Properties {
    pub fn entries(&self) -> Vec<(&str, &Value)> {
        match &self.0 {
            Value::Object(table) => {
                table.iter().map(|(name, value)| (name.as_str(), value)).collect()
            }
            Value::Array(list) => list
                .iter()
                .filter_map(|entry| Some((entry["name"].as_str()?, &entry["value"])))
                .collect(),
            _ => Vec::new(),
        }
    }
}

/// In pixels, with y downwards.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u64,
    pub name: String,
    /// Tiled 1.9 calls it `class`, and all other versions `type`.
    pub class: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub properties: Properties,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Clockwise, in degrees.
    pub rotation: f64,
    pub ellipse: bool,
    pub capsule: bool,
    pub text: Option<Value>,
    pub polygon: Vec<Corner>,
    pub polyline: Vec<Corner>,
    /// The tile that it shows.
    pub gid: Option<u32>,
    /// The file of its template, if that could not be read.
    #[serde(alias = "template")]
    pub missing: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Corner {
    pub x: f64,
    pub y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    /// The number that the map gives to its first tile.
    pub firstgid: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub tileoffset: Corner,
    pub objectalignment: String,
    pub tiles: Option<Tiles>,
    /// Before Tiled 1.2, each tile's properties by its id.
    pub tileproperties: BTreeMap<String, Properties>,
    /// Its file, if that could not be read.
    #[serde(alias = "source")]
    pub missing: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum Tiles {
    Listed(Vec<Tile>),
    /// Before Tiled 1.2.
    ById(BTreeMap<String, Tile>),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    pub class: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Layer,
    /// Its size, in a tileset of single pictures.
    pub imagewidth: Option<f64>,
    pub imageheight: Option<f64>,
}

/// Reads any of Tiled's files, in JSON or XML.
pub(super) fn parse<T: DeserializeOwned>(place: &Place, text: &str) -> Result<T, InputError> {
    let unreadable = |line: usize, cause: &dyn std::fmt::Display| {
        let place = if line > 0 { place.at_line(line) } else { place.clone() };
        place.error(format!("this Tiled map cannot be read: {cause}"))
    };
    if !text.trim_start().starts_with('<') {
        return serde_json::from_str(text).map_err(|error| unreadable(error.line(), &error));
    }
    let tree = xml::as_json(text.trim_start()).map_err(|(line, cause)| unreadable(line, &cause))?;
    serde_json::from_value(tree).map_err(|error| unreadable(0, &error))
}
