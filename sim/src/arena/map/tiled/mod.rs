//! Maps from the Tiled editor. A tile's width is one unit, and y is turned to point upwards.

mod document;
mod shapes;

use super::level::{Map, distinct, tidied_landmark};
use crate::arena::Landmark;
use crate::arena::polygon::{self, MapPoint, Polygon};
use crate::input::{self, InputError, Place, unknown_name};
use crate::limits;
use document::{Document, Layer};

/// A layer is walls if a word of its name or class, or of a property of it that is true, starts with one of these.
const WALL_WORDS: [&str; 5] = ["wall", "colli", "obstacle", "block", "solid"];

pub(crate) fn is_tiled(text: &str) -> bool {
    let has_tiles = text.contains("\"tilewidth\"") && text.contains("\"layers\"");
    match text.trim_start().chars().next() {
        Some('<') => text.contains("<map") && text.contains("tilewidth"),
        Some('{') => has_tiles && !text.contains("\"coordinates\""),
        _ => false,
    }
}

/// A layer, with what it has from the groups that it is in.
struct Placed<'a> {
    layer: &'a Layer,
    /// In pixels.
    offset: MapPoint,
    is_walls: bool,
}

pub(super) fn read(
    place: &Place,
    text: &str,
    chosen: Option<&[String]>,
    wanted: &[&str],
) -> Result<Map, InputError> {
    let document = Document::parse(place, text)?;
    if document.orientation != "orthogonal" {
        return Err(place.error(format!(
            "this Tiled map is {:?}, but only an orthogonal one can be read",
            document.orientation
        )));
    } else if document.tilewidth <= 0.0 || document.tileheight <= 0.0 {
        return Err(place.error("the map's tiles have no size"));
    }
    let wall_layers = choose_layers(&document, chosen).map_err(|cause| place.error(cause))?;
    let (aspect, [low, high]) =
        (document.tileheight / document.tilewidth, extent_in_tiles(&document));
    // The field's lower left corner is the origin, also where an infinite map has grown downwards or to the left.
    let from_tiles = |[x, y]: MapPoint| [x - low[0], (y - low[1]) * aspect];
    let from_pixels =
        |[x, y]: MapPoint| from_tiles([x / document.tilewidth, -y / document.tileheight]);

    let (mut map, mut names) =
        (Map::of_walls(Vec::new(), [[0.0; 2], from_tiles(high)]), Vec::new());
    for Placed { layer, offset, is_walls } in flattened(&document.layers, &wall_layers) {
        for part in layer.chunks.iter().chain([layer]).filter(|_| is_walls) {
            let tiles = shapes::of_tiles(part, &layer.compression);
            let tiles = tiles
                .map_err(|cause| place.error(format!("the layer {:?} {cause}", layer.name)))?;
            let shift = [offset[0] / document.tilewidth, -offset[1] / document.tileheight];
            map.polygons.extend(
                tiles
                    .into_iter()
                    .map(|tiles| moved(tiles, |[x, y]| from_tiles([x + shift[0], y + shift[1]]))),
            );
        }
        for object in &layer.objects {
            names.extend((!object.name.is_empty()).then(|| object.name.clone()));
            let is_wanted = wanted.contains(&object.name.as_str());
            if !is_walls && !is_wanted {
                continue;
            }
            let fault = |cause| {
                place.error(format!("object {} of the layer {:?} {cause}", object.id, layer.name))
            };
            for ring in shapes::of_object(object, document.tilewidth).map_err(fault)? {
                let shape = moved(vec![ring], |[x, y]| from_pixels([x + offset[0], y + offset[1]]));
                if is_wanted {
                    map.landmarks.push(tidied_landmark(
                        place,
                        Landmark { name: object.name.clone(), shape },
                    )?);
                } else if shape[0].len() > 1 {
                    map.polygons.push(polygon::tidied(shape).map_err(fault)?);
                }
            }
        }
        if 4 * map.polygons.len() > limits::VERTICES {
            return Err(place.error(input::too_many_vertices()));
        }
    }
    let reach = 4.0 * (map.extent[1][0] + map.extent[1][1]);
    if polygon::extent(&map.polygons)
        .as_flattened()
        .iter()
        .any(|at| at.is_finite() && at.abs() > reach)
    {
        return Err(place.error("a wall lies far outside the map; delete it, or enlarge the map"));
    }
    Ok(Map { place_names: distinct(names), layers: Some(wall_layers), ..map })
}

fn moved(mut shape: Polygon, change: impl Fn(MapPoint) -> MapPoint) -> Polygon {
    shape.iter_mut().flatten().for_each(|corner| *corner = change(*corner));
    shape
}

/// All layers, each group before those in it.
fn flattened<'a>(layers: &'a [Layer], walls: &[String]) -> Vec<Placed<'a>> {
    let mut all = Vec::new();
    for layer in layers {
        let (offset, is_walls) = ([layer.offsetx, layer.offsety], walls.contains(&layer.name));
        all.push(Placed { layer, offset, is_walls });
        all.extend(flattened(&layer.layers, walls).into_iter().map(|inner| Placed {
            offset: [inner.offset[0] + offset[0], inner.offset[1] + offset[1]],
            is_walls: inner.is_walls || is_walls,
            ..inner
        }));
    }
    all
}

/// With y upwards from the map's top. An infinite map reaches as far as its chunks.
fn extent_in_tiles(document: &Document) -> [MapPoint; 2] {
    let chunks =
        flattened(&document.layers, &[]).into_iter().flat_map(|placed| &placed.layer.chunks);
    let area = |chunk: &Layer| {
        polygon::rectangle(
            [chunk.x, -chunk.y - chunk.height as f64],
            [chunk.x + chunk.width as f64, -chunk.y],
        )
    };
    match chunks.map(area).collect::<Vec<_>>() {
        areas if document.infinite && !areas.is_empty() => polygon::extent(&areas),
        _ => [[0.0, -(document.height as f64)], [document.width as f64, 0.0]],
    }
}

/// The names of the layers that are walls.
fn choose_layers(document: &Document, chosen: Option<&[String]>) -> Result<Vec<String>, String> {
    let layers: Vec<_> =
        flattened(&document.layers, &[]).into_iter().map(|placed| placed.layer).collect();
    let names: Vec<_> = layers.iter().map(|layer| layer.name.clone()).collect();
    if let Some(chosen) = chosen {
        return match chosen.iter().find(|name| !names.contains(name)) {
            Some(unknown) => {
                Err(format!("in arena.layers: {}", unknown_name("layer", unknown, &names)))
            }
            None => Ok(chosen.to_vec()),
        };
    }
    let says_wall = |text: &String| {
        let text = text.to_lowercase();
        text.split(|letter: char| !letter.is_alphabetic())
            .any(|word| WALL_WORDS.iter().any(|start| word.starts_with(start)))
    };
    let is_walls = |layer: &&&Layer| {
        let flags = layer
            .properties
            .iter()
            .filter(|property| property.value == true)
            .map(|property| &property.name);
        [&layer.name, &layer.class].into_iter().chain(flags).any(says_wall)
    };
    match distinct(layers.iter().filter(is_walls).map(|layer| layer.name.clone()).collect()) {
        walls if walls.is_empty() => Err(format!(
            "no layer is called walls or collision, so say which are walls in arena.layers; the map has {names:?}"
        )),
        walls => Ok(walls),
    }
}
