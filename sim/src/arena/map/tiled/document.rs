//! What is read of a Tiled map, from its JSON (`.tmj`) or its XML (`.tmx`).

use crate::input::{InputError, Place};
use roxmltree::Node;
use serde::Deserialize;
use serde_json::{Map, Value, json};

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
}

/// A layer of tiles, of objects or of other layers. A chunk of an infinite layer has the same fields.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub properties: Vec<Property>,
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

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    pub value: Value,
}

/// In pixels, with y downwards.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u64,
    pub name: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Clockwise, in degrees.
    pub rotation: f64,
    pub ellipse: bool,
    pub polygon: Vec<Corner>,
    pub polyline: Vec<Corner>,
    /// The tile that it shows.
    pub gid: Option<u64>,
    pub template: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Corner {
    pub x: f64,
    pub y: f64,
}

impl Document {
    pub fn parse(place: &Place, text: &str) -> Result<Self, InputError> {
        let unreadable = |line: usize, cause: &dyn std::fmt::Display| {
            let place = if line > 0 { place.at_line(line) } else { place.clone() };
            place.error(format!("this Tiled map cannot be read: {cause}"))
        };
        if !text.trim_start().starts_with('<') {
            return serde_json::from_str(text).map_err(|error| unreadable(error.line(), &error));
        }
        // The oldest maps name a DTD.
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let xml = roxmltree::Document::parse_with_options(text.trim_start(), options)
            .map_err(|error| unreadable(error.pos().row as usize, &error))?;
        let tree = as_json(xml.root_element(), 0).map_err(|(node, cause)| {
            unreadable(xml.text_pos_at(node.range().start).row as usize, &cause)
        })?;
        serde_json::from_value(Value::Object(tree)).map_err(|error| unreadable(0, &error))
    }
}

type Fault<'a> = (Node<'a, 'a>, String);

/// An element as Tiled would have written it in JSON.
fn as_json<'a>(element: Node<'a, 'a>, depth: usize) -> Result<Map<String, Value>, Fault<'a>> {
    if depth > crate::limits::NESTING {
        return Err((element, "its layers are nested too deeply".into()));
    }
    let mut fields = Map::new();
    for attribute in element.attributes() {
        let (key, text) = (attribute.name(), attribute.value());
        let value = match key {
            "name" | "class" | "template" => text.into(),
            "infinite" => (text == "1").into(),
            _ => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
        };
        fields.insert(key.to_owned(), value);
    }
    for child in element.children().filter(Node::is_element) {
        let mut append = |key: &str, value: Map<String, Value>| {
            fields
                .entry(key)
                .or_insert(json!([]))
                .as_array_mut()
                .into_iter()
                .for_each(|list| list.push(value.clone().into()));
        };
        match child.tag_name().name() {
            "layer" | "objectgroup" | "group" => append("layers", as_json(child, depth + 1)?),
            "object" => append("objects", as_json(child, depth + 1)?),
            "property" => append("properties", as_json(child, depth + 1)?),
            "chunk" => append("chunks", as_json(child, depth + 1)?),
            "properties" | "data" => fields.extend(as_json(child, depth + 1)?),
            "ellipse" => drop(fields.insert("ellipse".into(), true.into())),
            kind @ ("polygon" | "polyline") => drop(fields.insert(kind.into(), corners(child)?)),
            _ => {}
        }
    }
    if matches!(element.tag_name().name(), "data" | "chunk") && !fields.contains_key("chunks") {
        fields.insert("data".into(), tiles(element)?);
    }
    Ok(fields)
}

fn corners<'a>(element: Node<'a, 'a>) -> Result<Value, Fault<'a>> {
    let corner = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(json!({ "x": x.parse::<f64>().ok()?, "y": y.parse::<f64>().ok()? }))
    };
    let corners: Option<_> =
        element.attribute("points").unwrap_or_default().split_whitespace().map(corner).collect();
    corners.ok_or_else(|| (element, "points are written x,y".into()))
}

fn tiles<'a>(element: Node<'a, 'a>) -> Result<Value, Fault<'a>> {
    let text = element.text().unwrap_or_default().trim();
    let numbers: Vec<&str> = match element.ancestors().find_map(|outer| outer.attribute("encoding"))
    {
        Some("base64") => return Ok(text.into()),
        Some(_) => text.split(',').map(str::trim).filter(|number| !number.is_empty()).collect(),
        None => element
            .children()
            .filter(Node::is_element)
            .map(|tile| tile.attribute("gid").unwrap_or("0"))
            .collect(),
    };
    numbers
        .into_iter()
        .map(|number| {
            number.parse::<u32>().map_err(|_| {
                (element, format!("{:?} is no number of a tile", crate::input::excerpt(number)))
            })
        })
        .collect()
}
