//! Tiled's XML, turned into what Tiled would have written as JSON.

use crate::spec::{input, limits};
use roxmltree::Node;
use serde_json::{Map, Value, json};

type Fields = Map<String, Value>;
type Fault<'a> = (Node<'a, 'a>, String);

/// An error comes with its line.
pub(super) fn as_json(text: &str) -> Result<Value, (usize, String)> {
    // The oldest maps name a DTD.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let xml = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| (error.pos().row as usize, error.to_string()))?;
    let fields = fields_of(xml.root_element(), 0)
        .map_err(|(node, cause)| (xml.text_pos_at(node.range().start).row as usize, cause))?;
    Ok(fields.into())
}

fn fields_of<'a>(element: Node<'a, 'a>, depth: usize) -> Result<Fields, Fault<'a>> {
    if depth > limits::NESTING {
        return Err((element, "its layers are nested too deeply".into()));
    }
    let own_tag = element.tag_name().name();
    let mut fields = Fields::new();
    for attribute in element.attributes() {
        let text = attribute.value();
        let value = match attribute.name() {
            "name" | "class" | "type" | "template" | "source" => text.into(),
            "infinite" => (text == "1").into(),
            _ => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
        };
        fields.insert(attribute.name().to_owned(), value);
    }
    if own_tag == "imagelayer" {
        fields.insert("type".into(), own_tag.into());
    }
    for child in element.children().filter(Node::is_element) {
        let inner = || fields_of(child, depth + 1);
        match (own_tag, child.tag_name().name()) {
            ("template", tag) | ("tile", tag @ "objectgroup") | (_, tag @ "tileoffset") => {
                fields.insert(tag.into(), inner()?.into());
            }
            ("tile", "image") => {
                let size =
                    inner()?.into_iter().filter(|(key, _)| key == "width" || key == "height");
                fields.extend(size.map(|(key, value)| (format!("image{key}"), value)));
            }
            ("tileset", "tile") => append(&mut fields, "tiles", inner()?),
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                append(&mut fields, "layers", inner()?)
            }
            (_, "tileset") => append(&mut fields, "tilesets", inner()?),
            (_, "object") => append(&mut fields, "objects", inner()?),
            (_, "property") => append(&mut fields, "properties", inner()?),
            (_, "chunk") => append(&mut fields, "chunks", inner()?),
            (_, "properties" | "data") => fields.extend(inner()?),
            (_, tag @ ("ellipse" | "capsule" | "text")) => {
                fields.insert(tag.into(), true.into());
            }
            (_, tag @ ("polygon" | "polyline")) => {
                fields.insert(tag.into(), corners(child)?);
            }
            _ => {}
        }
    }
    let is_infinite = || element.ancestors().any(|outer| outer.attribute("infinite") == Some("1"));
    if own_tag == "chunk" || own_tag == "data" && !is_infinite() && !fields.contains_key("chunks") {
        fields.insert("data".into(), tiles(element)?);
    }
    Ok(fields)
}

fn append(fields: &mut Fields, key: &str, entry: Fields) {
    if let Value::Array(list) = fields.entry(key).or_insert(json!([])) {
        list.push(entry.into());
    }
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
    let tile = |number: &str| {
        number
            .parse::<u32>()
            .map_err(|_| (element, format!("{:?} is no number of a tile", input::excerpt(number))))
    };
    numbers.into_iter().map(tile).collect()
}
