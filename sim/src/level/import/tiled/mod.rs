//! Maps from the Tiled editor. A tile's width is one unit, and y is turned to point upwards.

mod document;
mod layers;
mod links;
mod marks;
mod shapes;
mod tiles;
mod tilesets;
mod xml;

pub(super) use links::inlined;

use super::level::{Map, distinct};
use crate::level::Landmark;
use crate::level::polygon::{self, MapPoint, Polygon, Ring};
use crate::spec::definition::ArenaDefinition;
use crate::spec::input::{self, InputError, Place};
use crate::spec::limits;
use document::{Document, Layer, Object};
use layers::Placed;
use marks::Mark;
use tiles::Chunk;
use tilesets::Tilesets;

pub(crate) fn is_tiled(text: &str) -> bool {
    let is_geojson = || {
        serde_json::from_str::<serde_json::Value>(text)
            .is_ok_and(|json| json.get("layers").is_none())
    };
    match text.trim_start().chars().next() {
        Some('<') => text.contains("<map") && text.contains("tilewidth"),
        Some('{') if text.contains("\"tilewidth\"") && text.contains("\"layers\"") => {
            !text.contains("\"coordinates\"") || !is_geojson()
        }
        _ => false,
    }
}

/// Gathers a map, in tiles with y upwards from its top.
struct Reader<'a> {
    document: &'a Document,
    tilesets: Tilesets<'a>,
    /// `arena.tilesets` is false.
    is_plain: bool,
    wanted: &'a [&'a str],
    map: Map,
    /// The box round all that is drawn, for an infinite map.
    drawn: Option<[MapPoint; 2]>,
}

/// The objects with the `wanted` names become landmarks.
pub(super) fn read(
    place: &Place,
    text: &str,
    arena: &ArenaDefinition,
    wanted: &[&str],
) -> Result<Map, InputError> {
    let document: Document = document::parse(place, text)?;
    if document.orientation != "orthogonal" {
        return Err(place.error(format!(
            "this Tiled map is {:?}, but only an orthogonal one can be read",
            document.orientation
        )));
    } else if document.tilewidth <= 0.0 || document.tileheight <= 0.0 {
        return Err(place.error("the map's tiles have no size"));
    }
    let is_plain = arena.tilesets == Some(false);
    let reader = Reader {
        document: &document,
        tilesets: if is_plain { Tilesets::default() } else { Tilesets::new(&document.tilesets) },
        is_plain,
        wanted,
        map: Map::of_walls(Vec::new(), [[0.0; 2]; 2]),
        drawn: None,
    };
    reader.read(arena.layers.as_deref()).map_err(|cause| place.error(cause))
}

impl Reader<'_> {
    fn read(mut self, chosen: Option<&[String]>) -> Result<Map, String> {
        let layers = layers::flattened(&self.document.layers, chosen)?;
        for placed in &layers {
            self.add_tiles(placed)
                .map_err(|cause| format!("the layer {:?} {cause}", placed.layer.name))?;
            self.add_objects(placed)?;
            if 4 * self.map.polygons.len() > limits::VERTICES {
                return Err(input::too_many_vertices());
            }
        }
        let unread = self
            .tilesets
            .missing()
            .map(|file| format!("the tileset {file} is not there, so its marks are not read"));
        let unread: Vec<_> = unread.collect();
        let has_wall_layer = layers.iter().any(|placed| placed.mark == Some(Mark::Wall));
        if self.map.polygons.is_empty() && !has_wall_layer && chosen.is_none() {
            let question = format!(
                "nothing is marked as a wall, so say which are walls in arena.layers; the map has {:?}",
                layers::names(&layers)
            );
            return Err([vec![question], unread].concat().join("; "));
        }
        self.map.walls_from.extend(unread);
        self.finish()
    }

    fn cell(&self) -> MapPoint {
        [self.document.tilewidth, self.document.tileheight]
    }

    fn note_drawn(&mut self, [x, y]: MapPoint) {
        let [low, high] = self.drawn.get_or_insert([[x, y]; 2]);
        *low = [low[0].min(x), low[1].min(y)];
        *high = [high[0].max(x), high[1].max(y)];
    }

    fn add_tiles(&mut self, &Placed { layer, offset, mark }: &Placed<'_>) -> Result<(), String> {
        let is_wall_layer = mark == Some(Mark::Wall);
        if is_wall_layer && layer.kind == "imagelayer" && !self.is_plain {
            return Err("is a picture, which has no shapes; make that picture the map, or list other layers in arena.layers".into());
        }
        if self.is_plain {
            for &Layer { x, y, width, height, .. } in &layer.chunks {
                self.note_drawn([x, -y]);
                self.note_drawn([x + width as f64, -y - height as f64]);
            }
        }
        let may_block = is_wall_layer || mark.is_none() && !self.is_plain;
        let sets_extent = self.document.infinite && !self.is_plain;
        if !may_block && !sets_extent {
            return Ok(());
        }
        let chunks = Chunk::all_of(layer)?;
        let [width, height] = self.cell();
        let shifted = |[x, y]: MapPoint| [x + offset[0] / width, y - offset[1] / height];
        if sets_extent {
            for (_, [x, y]) in chunks.iter().flat_map(Chunk::drawn) {
                self.note_drawn(shifted([x, y]));
                self.note_drawn(shifted([x + 1.0, y + 1.0]));
            }
        }
        if may_block {
            let (walls, count) = tiles::walls(&chunks, is_wall_layer, &self.tilesets, self.cell())?;
            self.map.polygons.extend(walls.into_iter().map(|wall| moved(wall, shifted)));
            if count > 0 {
                let drawn = chunks.iter().flat_map(Chunk::drawn).count();
                self.map.walls_from.push(format!("{count} of {drawn} tiles in {:?}", layer.name));
            }
        }
        Ok(())
    }

    /// What an object says of itself, or else what its tile does.
    fn mark_of(&self, object: &Object) -> Option<Mark> {
        if self.is_plain {
            return None;
        }
        let names = [&object.class, &object.kind, &object.name];
        let is_marker = names.iter().any(|name| marks::is_of_marker(name));
        marks::of_properties(&object.properties)
            .or(is_marker.then_some(Mark::Open))
            .or_else(|| names.iter().find_map(|name| marks::of_name(name)))
            .or_else(|| self.tilesets.mark(object.gid?))
    }

    fn outlines_of(&self, object: &Object) -> Vec<Ring> {
        match object.gid {
            _ if self.is_plain => shapes::plain(object, self.document.tilewidth),
            Some(gid) => shapes::of_tile_object(object, self.tilesets.look(gid, self.cell())),
            None => shapes::of_object(object, self.document.tilewidth),
        }
    }

    fn add_objects(&mut self, &Placed { layer, offset, mark }: &Placed<'_>) -> Result<(), String> {
        let [width, height] = self.cell();
        let in_tiles = |[x, y]: MapPoint| [(x + offset[0]) / width, -(y + offset[1]) / height];
        // Where a layer calls its walls walls, whatever it calls otherwise is a marker.
        let names_its_walls =
            layer.objects.iter().any(|object| self.mark_of(object) == Some(Mark::Wall));
        let mut taken = 0;
        let mut left_out = Vec::new();
        for object in &layer.objects {
            let fault = |cause: String| {
                format!("object {} of the layer {:?} {cause}", object.id, layer.name)
            };
            let label = [&object.name, &object.class, &object.kind]
                .into_iter()
                .find(|name| !name.is_empty());
            let is_wall = match (mark, self.mark_of(object)) {
                (Some(Mark::Open), _) | (_, Some(Mark::Open)) | (None, None) => false,
                (_, Some(Mark::Wall)) => true,
                (Some(Mark::Wall), None) => !(names_its_walls && label.is_some()),
            };
            if let Some(file) = &object.missing
                && is_wall
                && !self.is_plain
            {
                return Err(fault(format!(
                    "has its shape in the template {file}, which is not there"
                )));
            }
            if !object.name.is_empty() {
                self.map.place_names.push(object.name.clone());
            }
            let outlines = self.outlines_of(object);
            if !self.is_plain {
                outlines.iter().flatten().for_each(|&corner| self.note_drawn(in_tiles(corner)));
            }
            // It is checked where Tiled shows it, so that a message has Tiled's own coordinates.
            let tidied = |ring: Ring| match ring.len() {
                1 => Ok(moved(vec![ring], in_tiles)),
                _ => polygon::tidied(vec![ring])
                    .and_then(|shape| polygon::tidied(moved(shape, in_tiles)))
                    .map_err(fault),
            };
            if self.wanted.contains(&object.name.as_str()) {
                let is_line = !object.polyline.is_empty() && !self.is_plain;
                for ring in outlines {
                    self.map.landmarks.push(Landmark {
                        name: object.name.clone(),
                        shape: tidied(ring)?,
                        is_line,
                    });
                }
            } else if is_wall && outlines.iter().any(|ring| ring.len() > 1) {
                taken += 1;
                for ring in outlines {
                    self.map.polygons.push(tidied(ring)?);
                }
            } else if mark == Some(Mark::Wall) {
                left_out.extend(label.cloned());
            }
        }
        if taken > 0 || !left_out.is_empty() {
            let mut line =
                format!("{taken} of {} objects in {:?}", layer.objects.len(), layer.name);
            if !left_out.is_empty() {
                line += &format!(" (not {})", input::excerpt(&distinct(left_out).join(", ")));
            }
            self.map.walls_from.push(line);
        }
        Ok(())
    }

    /// An infinite map reaches as far as what is drawn, and to its stated size too if that is all wall.
    fn extent(&self) -> [MapPoint; 2] {
        let stated = [[0.0, -(self.document.height as f64)], [self.document.width as f64, 0.0]];
        let (true, Some([low, high])) = (self.document.infinite, self.drawn) else { return stated };
        let [low, high] = [low.map(f64::floor), high.map(f64::ceil)];
        let field = polygon::rectangle(low, high);
        let has_ground = low[0] < high[0]
            && low[1] < high[1]
            && !polygon::outside(field.clone(), &self.map.polygons).is_empty();
        if has_ground || self.is_plain {
            [low, high]
        } else {
            polygon::extent(&[field, polygon::rectangle(stated[0], stated[1])])
        }
    }

    /// Makes the field's lower left corner the origin, and a tile's width the unit both ways.
    fn finish(self) -> Result<Map, String> {
        let [low, high] = self.extent();
        let aspect = self.document.tileheight / self.document.tilewidth;
        let on_field = |[x, y]: MapPoint| [x - low[0], (y - low[1]) * aspect];
        let mut map = self.map;
        map.extent = [low, high];
        map.move_corners(on_field);
        map.place_names = distinct(map.place_names);

        let reach = 4.0 * (map.extent[1][0] + map.extent[1][1]);
        let farthest = polygon::extent(&map.polygons);
        if farthest.as_flattened().iter().any(|at| at.is_finite() && at.abs() > reach) {
            return Err("a wall lies far outside the map; delete it, or enlarge the map".into());
        }
        Ok(map)
    }
}

fn moved(mut shape: Polygon, change: impl Fn(MapPoint) -> MapPoint) -> Polygon {
    shape.iter_mut().flatten().for_each(|corner| *corner = change(*corner));
    shape
}
