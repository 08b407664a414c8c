//! What the tilesets of a map say of each of its tiles.

use super::document::{Object, TILE_BITS, Tile, Tiles, Tileset};
use super::marks::{self, Mark};
use super::shapes::{self, Look};
use crate::level::polygon::{MapPoint, Ring};
use std::collections::BTreeMap;

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;

#[derive(Default)]
pub(super) struct Tilesets<'a> {
    sets: &'a [Tileset],
    /// Those that have anything of their own, by their numbers in the map.
    tiles: BTreeMap<u32, &'a Tile>,
    marks: BTreeMap<u32, Mark>,
}

impl<'a> Tilesets<'a> {
    pub fn new(sets: &'a [Tileset]) -> Self {
        let mut all = Self { sets, ..Self::default() };
        for set in sets {
            let number_of = |id: &str| Some(set.firstgid.saturating_add(id.parse().ok()?));
            match &set.tiles {
                Some(Tiles::Listed(tiles)) => all
                    .tiles
                    .extend(tiles.iter().map(|tile| (set.firstgid.saturating_add(tile.id), tile))),
                Some(Tiles::ById(tiles)) => all
                    .tiles
                    .extend(tiles.iter().filter_map(|(id, tile)| Some((number_of(id)?, tile)))),
                None => {}
            }
            for (id, properties) in &set.tileproperties {
                all.marks.extend(number_of(id).zip(marks::of_properties(properties)));
            }
        }
        for (&number, tile) in &all.tiles {
            let by_shape = collision_shapes(tile).next().map(|_| Mark::Wall);
            if let Some(mark) = marks::of(&tile.properties, &[&tile.class, &tile.kind]).or(by_shape)
            {
                all.marks.entry(number).or_insert(mark);
            }
        }
        all
    }

    pub fn mark(&self, gid: u32) -> Option<Mark> {
        self.marks.get(&(gid & TILE_BITS)).copied()
    }

    /// The files of those that could not be read.
    pub fn missing(&self) -> impl Iterator<Item = &str> {
        self.sets.iter().filter_map(|set| set.missing.as_deref())
    }

    /// `cell` is the size of a tile of which nothing is known.
    pub fn look(&self, gid: u32, cell: MapPoint) -> Look {
        let number = gid & TILE_BITS;
        let unknown = Tileset::default();
        let candidates = self.sets.iter().filter(|set| set.firstgid <= number);
        let set = candidates.max_by_key(|set| set.firstgid).unwrap_or(&unknown);
        let tile = self.tiles.get(&number).copied();
        let width = tile.and_then(|tile| tile.imagewidth).unwrap_or(set.tilewidth);
        let height = tile.and_then(|tile| tile.imageheight).unwrap_or(set.tileheight);
        let [width, height] = if width > 0.0 && height > 0.0 { [width, height] } else { cell };

        let outlines = tile
            .into_iter()
            .flat_map(collision_shapes)
            .flat_map(|shape| shapes::of_object(shape, width));
        let as_shares = |ring: Ring| {
            ring.into_iter().map(|[x, y]| flipped(gid, [x / width, y / height])).collect()
        };
        Look {
            size: if gid & TRANSPOSED == 0 { [width, height] } else { [height, width] },
            offset: [set.tileoffset.x, set.tileoffset.y],
            anchor: anchor(&set.objectalignment),
            shapes: outlines.filter(|ring| ring.len() > 1).map(as_shares).collect(),
        }
    }
}

fn collision_shapes(tile: &Tile) -> impl Iterator<Item = &Object> {
    tile.objectgroup.objects.iter().filter(|shape| {
        let is_point = shapes::of_object(shape, 1.0).concat().len() <= 1;
        !is_point && marks::of_properties(&shape.properties) != Some(Mark::Open)
    })
}

fn flipped(gid: u32, [x, y]: MapPoint) -> MapPoint {
    let [x, y] = if gid & TRANSPOSED == 0 { [x, y] } else { [y, x] };
    let mirrored = |share: f64, flag: u32| if gid & flag == 0 { share } else { 1.0 - share };
    [mirrored(x, FLIPPED_ACROSS), mirrored(y, FLIPPED_DOWN)]
}

fn anchor(alignment: &str) -> MapPoint {
    match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}
