//! The tiles and the objects of a Tiled map as polygons.

use super::document::{Corner, Data, Layer, Object};
use crate::arena::map::cells;
use crate::arena::polygon::{MapPoint, Polygon, Ring};
use crate::limits;
use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use std::io::Read;

/// Corners of the outline that stands for an ellipse.
const ELLIPSE_CORNERS: u32 = 24;
/// The thickness in tiles of a wall that is drawn as a line.
const LINE_THICKNESS: f64 = 0.1;
/// The higher bits of a tile's number say how it is flipped.
const TILE_BITS: u32 = 0x0FFF_FFFF;

/// Rectangles over the tiles of a layer or a chunk, in tiles with y upwards from the map's top.
pub(super) fn of_tiles(part: &Layer, compression: &str) -> Result<Vec<Polygon>, String> {
    let count = part.width.saturating_mul(part.height);
    if count > limits::CELLS {
        return Err(format!("has more tiles than the limit of {}", limits::CELLS));
    }
    let mut decoded = None;
    let tiles = match &part.data {
        None => return Ok(Vec::new()),
        Some(Data::Tiles(tiles)) => tiles,
        Some(Data::Base64(text)) => decoded.insert(decode(text, compression, count)?),
    };
    if tiles.len() != count {
        return Err(format!("has {} tiles, but is {} by {}", tiles.len(), part.width, part.height));
    }
    let rows =
        tiles.chunks(part.width.max(1)).map(|row| row.iter().map(|tile| tile & TILE_BITS != 0));
    cells::rectangles(rows, [part.x, -part.y]).map_err(|cause| format!("is too intricate: {cause}"))
}

fn decode(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let packed = base64::prelude::BASE64_STANDARD
        .decode(text.trim())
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

/// An object's outlines in pixels, with y downwards: a ring for each side of a line, and else one.
/// A point is a ring with one corner.
pub(super) fn of_object(object: &Object, tile_width: f64) -> Result<Vec<Ring>, String> {
    let Object { width, height, .. } = *object;
    let corner = |corner: &Corner| [corner.x, corner.y];
    let rings = if !object.polygon.is_empty() {
        vec![object.polygon.iter().map(corner).collect()]
    } else if !object.polyline.is_empty() {
        let sides = object.polyline.windows(2);
        sides
            .filter_map(|ends| {
                thick_line(corner(&ends[0]), corner(&ends[1]), LINE_THICKNESS * tile_width)
            })
            .collect()
    } else if object.template.is_some() && width == 0.0 {
        return Err("has its shape in a template; detach it from that in Tiled".into());
    } else if width == 0.0 || height == 0.0 {
        vec![vec![[width / 2.0, height / 2.0]]]
    } else if object.ellipse {
        let on_rim = |index| {
            let (sin, cos) =
                libm::sincos(std::f64::consts::TAU * f64::from(index) / f64::from(ELLIPSE_CORNERS));
            [width * (1.0 + cos) / 2.0, height * (1.0 + sin) / 2.0]
        };
        vec![(0..ELLIPSE_CORNERS).map(on_rim).collect()]
    } else {
        // One that shows a tile is placed by its lower left corner, and any other by its upper left.
        let far = if object.gid.is_some() { -height } else { height };
        vec![vec![[0.0, 0.0], [width, 0.0], [width, far], [0.0, far]]]
    };
    let (sin, cos) = libm::sincos(object.rotation.to_radians());
    let placed = |[x, y]: MapPoint| [object.x + x * cos - y * sin, object.y + x * sin + y * cos];
    Ok(rings.into_iter().map(|ring: Ring| ring.into_iter().map(placed).collect()).collect())
}

/// It goes on a little beyond both ends, so that the sides of a line leave no chink between them.
fn thick_line(start: MapPoint, end: MapPoint, thickness: f64) -> Option<Ring> {
    let [x, y] = [end[0] - start[0], end[1] - start[1]];
    let length = Some((x * x + y * y).sqrt()).filter(|&length| length > 0.0)?;
    let [x, y] = [x, y].map(|part| part / length * thickness / 2.0);
    let off = |from: MapPoint, along: f64, aside: f64| {
        [from[0] + along * x - aside * y, from[1] + along * y + aside * x]
    };
    Some(vec![
        off(start, -1.0, -1.0),
        off(end, 1.0, -1.0),
        off(end, 1.0, 1.0),
        off(start, -1.0, 1.0),
    ])
}
