//! The walls in a layer of tiles.

use super::document::{Data, Layer, TILE_BITS};
use super::marks::Mark;
use super::shapes::Look;
use super::tilesets::Tilesets;
use crate::level::import::cells;
use crate::level::polygon::{self, MapPoint, Polygon};
use crate::spec::{input, limits};
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

/// A finite layer, or a chunk of an infinite one, with its tiles row by row.
pub(super) struct Chunk<'a> {
    part: &'a Layer,
    tiles: Vec<u32>,
}

impl<'a> Chunk<'a> {
    pub fn all_of(layer: &'a Layer) -> Result<Vec<Self>, String> {
        let mut chunks = Vec::new();
        for part in layer.chunks.iter().chain([layer]) {
            let count = part.width.saturating_mul(part.height);
            let tiles = match &part.data {
                None => continue,
                Some(_) if count > limits::CELLS => {
                    return Err(format!("has more tiles than the limit of {}", limits::CELLS));
                }
                Some(Data::Tiles(tiles)) => tiles.clone(),
                Some(Data::Base64(text)) => decode(text, &layer.compression, count)?,
            };
            if tiles.len() != count {
                return Err(format!(
                    "has {} tiles, but is {} by {}",
                    tiles.len(),
                    part.width,
                    part.height
                ));
            }
            chunks.push(Self { part, tiles });
        }
        Ok(chunks)
    }

    /// Each tile that is drawn, with its cell's lower left corner, in tiles with y upwards from the map's top.
    pub fn drawn(&self) -> impl Iterator<Item = (u32, MapPoint)> {
        let Layer { x, y, width, .. } = *self.part;
        let drawn = self.tiles.iter().enumerate().filter(|(_, gid)| *gid & TILE_BITS != 0);
        drawn.map(move |(index, &gid)| {
            (gid, [x + (index % width) as f64, -y - (index / width + 1) as f64])
        })
    }
}

/// The walls of a layer, in tiles with y upwards from the map's top, and how many tiles they are made of.
///
/// Where any tile of the layer is marked as a wall, only such tiles block. `cell` is in pixels.
pub(super) fn walls(
    chunks: &[Chunk<'_>],
    is_wall_layer: bool,
    tilesets: &Tilesets<'_>,
    cell: MapPoint,
) -> Result<(Vec<Polygon>, usize), String> {
    let used: BTreeSet<u32> = chunks.iter().flat_map(Chunk::drawn).map(|(gid, _)| gid).collect();
    let is_used = |mark: &Option<Mark>| used.iter().any(|&gid| tilesets.mark(gid) == *mark);
    let ranked = [Some(Mark::Wall), None, Some(Mark::Open)];
    let candidates = if is_wall_layer { &ranked[..] } else { &ranked[..1] };
    let Some(&blocking) = candidates.iter().find(|mark| is_used(mark)) else {
        return Ok((Vec::new(), 0));
    };

    // Nothing stands for the whole cell, which lets neighbours merge into one rectangle.
    let mut outlines = BTreeMap::new();
    for &gid in used.iter().filter(|&&gid| tilesets.mark(gid) == blocking) {
        outlines.insert(gid, within_cell(tilesets.look(gid, cell), cell)?);
    }
    let mut polygons = Vec::new();
    let mut count = 0;
    for chunk in chunks {
        let fills_cell = |gid: &u32| matches!(outlines.get(gid), Some(None));
        let rows =
            chunk.tiles.chunks(chunk.part.width.max(1)).map(|row| row.iter().map(fills_cell));
        let rectangles = cells::rectangles(rows, [chunk.part.x, -chunk.part.y]);
        polygons.extend(rectangles.map_err(|cause| format!("is too intricate: {cause}"))?);
        for (gid, [left, bottom]) in chunk.drawn() {
            let Some(shapes) = outlines.get(&gid) else { continue };
            count += 1;
            for shape in shapes.iter().flatten() {
                polygons.push(super::moved(shape.clone(), |[x, y]| [left + x, bottom + y]));
            }
            if 4 * polygons.len() > limits::VERTICES {
                return Err(format!("is too intricate: {}", input::too_many_vertices()));
            }
        }
    }
    Ok((polygons, count))
}

/// A tile's collision shapes, in tiles from the lower left corner of its cell, on which it stands.
/// Nothing if it blocks just that cell.
fn within_cell(
    Look { size, offset, shapes, .. }: Look,
    cell: MapPoint,
) -> Result<Option<Vec<Polygon>>, String> {
    let placed = |[x, y]: MapPoint| {
        [(offset[0] + x * size[0]) / cell[0], ((1.0 - y) * size[1] - offset[1]) / cell[1]]
    };
    let tidied = shapes.into_iter().map(|ring| polygon::tidied(super::moved(vec![ring], placed)));
    let shapes: Vec<_> = tidied
        .collect::<Result<_, _>>()
        .map_err(|cause| format!("has a tile whose collision shape {cause}"))?;
    let is_square = shapes.len() == 1
        && polygon::extent(&shapes) == [[0.0; 2], [1.0; 2]]
        && polygon::area(&shapes) == 1.0;
    Ok((!shapes.is_empty() && !is_square).then_some(shapes))
}

fn decode(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let packed = base64::prelude::BASE64_STANDARD
        .decode(String::from_iter(text.split_whitespace()))
        .map_err(|error| format!("is not sound Base64: {error}"))?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        other => {
            return Err(format!(
                "is compressed with {other}; in Tiled's map properties, choose CSV or zlib as the tile layer format"
            ));
        }
    };
    let mut bytes = Vec::new();
    reader
        .take(4 * count as u64 + 4)
        .read_to_end(&mut bytes)
        .map_err(|error| format!("is damaged: {error}"))?;
    Ok(bytes.as_chunks().0.iter().map(|&tile| u32::from_le_bytes(tile)).collect())
}
