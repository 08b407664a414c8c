//! The outlines of a Tiled map's objects, in pixels with y downwards.

use super::document::{Corner, Object};
use crate::level::polygon::{MapPoint, Ring};

/// Corners of the outline that stands for an ellipse.
const ELLIPSE_CORNERS: u32 = 24;
/// The thickness in tiles of a wall that is drawn as a line.
const LINE_THICKNESS: f64 = 0.1;
const UNIT_SQUARE: [MapPoint; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

/// How a tile is drawn.
pub(super) struct Look {
    pub size: MapPoint,
    pub offset: MapPoint,
    /// The point by which an object that shows it is placed, as shares of its size from the upper left.
    pub anchor: MapPoint,
    /// Its collision shapes, flipped as it is, as shares of its size from the upper left.
    pub shapes: Vec<Ring>,
}

/// A ring for each side of a line, and else one. A point is a ring with one corner.
pub(super) fn of_object(object: &Object, tile_width: f64) -> Vec<Ring> {
    let Object { width, height, .. } = *object;
    if object.polygon.is_empty() && object.polyline.is_empty() {
        if object.text.is_some() {
            return placed(object, vec![vec![[width / 2.0, height / 2.0]]]);
        } else if width == 0.0 || height == 0.0 {
            let line = thick_line([0.0; 2], [width, height], LINE_THICKNESS * tile_width);
            return placed(object, vec![line.unwrap_or_else(|| vec![[0.0; 2]])]);
        } else if object.capsule {
            let radius = width.min(height) / 2.0;
            return placed(object, vec![rounded(width, height, [radius; 2])]);
        }
    }
    plain(object, tile_width)
}

/// The outlines where `arena.tilesets` is false: all but polygons, lines and ellipses are boxes.
pub(super) fn plain(object: &Object, tile_width: f64) -> Vec<Ring> {
    let Object { width, height, .. } = *object;
    let corner = |corner: &Corner| [corner.x, corner.y];
    let rings = if !object.polygon.is_empty() {
        vec![object.polygon.iter().map(corner).collect()]
    } else if !object.polyline.is_empty() {
        let side = |[start, end]: &[Corner; 2]| {
            thick_line(corner(start), corner(end), LINE_THICKNESS * tile_width)
        };
        object.polyline.array_windows().filter_map(side).collect()
    } else if width == 0.0 || height == 0.0 {
        vec![vec![[width / 2.0, height / 2.0]]]
    } else if object.ellipse {
        vec![rounded(width, height, [width / 2.0, height / 2.0])]
    } else {
        // One that shows a tile is placed by its lower left corner, and any other by its upper left.
        let far = if object.gid.is_some() { -height } else { height };
        vec![UNIT_SQUARE.map(|[x, y]| [x * width, y * far]).into()]
    };
    placed(object, rings)
}

/// The outlines of an object that shows a tile: the tile's collision shapes, or else its box.
pub(super) fn of_tile_object(
    object: &Object,
    Look { size, offset, anchor, mut shapes }: Look,
) -> Vec<Ring> {
    let is_sized = object.width != 0.0 && object.height != 0.0;
    let drawn = if is_sized { [object.width, object.height] } else { size };
    if shapes.is_empty() {
        shapes.push(UNIT_SQUARE.into());
    }
    for corner in shapes.iter_mut().flatten() {
        *corner = [0, 1]
            .map(|axis| (corner[axis] - anchor[axis] + offset[axis] / size[axis]) * drawn[axis]);
    }
    placed(object, shapes)
}

/// Turns outlines about the object's own point, and moves them there.
fn placed(object: &Object, mut rings: Vec<Ring>) -> Vec<Ring> {
    let (sin, cos) = libm::sincos(object.rotation.to_radians());
    for corner in rings.iter_mut().flatten() {
        let [x, y] = *corner;
        *corner = [object.x + x * cos - y * sin, object.y + x * sin + y * cos];
    }
    rings
}

/// A box whose corners are quarters of an ellipse with these radii.
fn rounded(width: f64, height: f64, [across, down]: MapPoint) -> Ring {
    let per_quarter = ELLIPSE_CORNERS / 4;
    let centres = [
        [width - across, height - down],
        [across, height - down],
        [across, down],
        [width - across, down],
    ];
    let mut ring = Ring::new();
    for (quarter, [x, y]) in (0..).zip(centres) {
        for index in quarter * per_quarter..=(quarter + 1) * per_quarter {
            let turn = f64::from(index % ELLIPSE_CORNERS) / f64::from(ELLIPSE_CORNERS);
            let (sin, cos) = libm::sincos(std::f64::consts::TAU * turn);
            ring.push([x + across * cos, y + down * sin]);
        }
    }
    ring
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
