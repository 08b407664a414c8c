//! Polygons as users give them: checked, oriented and merged into obstacles that do not overlap.

use crate::math::box_tree::BoxTree;
use crate::math::geometry::{Bounds, Point};
use crate::math::lanes::{Isa, Simd, dispatch};
use crate::spec::definition::{DefinitionError, PolygonDefinition};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::single::SingleFloatOverlay;

/// A point in a map's own coordinates.
pub(crate) type MapPoint = [f64; 2];
pub(crate) type Ring = Vec<MapPoint>;
/// An outline followed by its holes.
pub(crate) type Polygon = Vec<Ring>;

/// A polygon of the key `key` in a definition, checked and [`tidied`].
pub(crate) fn compile(
    key: &str,
    polygon: &PolygonDefinition,
) -> Result<PolygonDefinition, DefinitionError> {
    // One with no ring at all is refused as one with an empty ring is.
    let rings = if polygon.rings.is_empty() { vec![Vec::new()] } else { polygon.rings.clone() };
    let refusal = |cause| DefinitionError::new(format!("a polygon in {key} {cause}"));
    tidied(rings).map(|rings| PolygonDefinition { rings }).map_err(refusal)
}

/// Drops repeated corners and winds the outline anticlockwise and the holes clockwise.
/// An error completes a sentence about the polygon.
pub(crate) fn tidied(mut polygon: Polygon) -> Result<Polygon, String> {
    for ring in &mut polygon {
        if ring.iter().flatten().any(|value| !value.is_finite() || value.abs() > 1e12) {
            return Err("has a coordinate that is not a finite number below 1e12".into());
        }
        ring.dedup();
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        if ring.len() < 3 {
            return Err("needs at least 3 different corners".into());
        }
    }
    if let Some([x, y]) = crossing(&polygon) {
        return Err(format!(
            "crosses itself at the side from ({x}, {y}); list its corners in order"
        ));
    }
    for (index, ring) in polygon.iter_mut().enumerate() {
        let area = signed_area(ring);
        if area == 0.0 {
            return Err("has no area; give a wall some thickness".into());
        }
        if (area > 0.0) != (index == 0) {
            ring.reverse();
        }
    }
    Ok(polygon)
}

pub(crate) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Twice the area of a triangle, positive if its corners run anticlockwise.
fn turn(a: MapPoint, b: MapPoint, c: MapPoint) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

pub(crate) fn signed_area(ring: &[MapPoint]) -> f64 {
    sides(ring).map(|(a, b)| turn(ring[0], a, b)).sum::<f64>() / 2.0
}

/// Of polygons that do not overlap, without their holes.
pub(crate) fn area(polygons: &[Polygon]) -> f64 {
    polygons.iter().flatten().map(|ring| signed_area(ring)).sum()
}

/// The start of a side that crosses another. Sides may touch.
fn crossing(polygon: &Polygon) -> Option<MapPoint> {
    let all: Vec<_> = polygon.iter().flat_map(|ring| sides(ring)).collect();
    let origin = all.first()?.0;
    let near = |[x, y]: MapPoint| Point::new((x - origin[0]) as f32, (y - origin[1]) as f32);
    let bounds = |&(a, b): &(MapPoint, MapPoint)| Bounds::of([near(a), near(b)]);
    let mut tree = BoxTree::new(all.len());
    all.iter().enumerate().for_each(|(index, side)| tree.set(index, bounds(side)));
    dispatch!(Isa::new(Simd::Auto), simd => {
        tree.fit(simd);
        for side @ &(a, b) in &all {
            for other in tree.overlapping(simd, bounds(side)) {
                let (c, d) = all[other];
                if turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0 {
                    return Some(a);
                }
            }
        }
        None
    })
}

/// The lower left and upper right corners of the box round some polygons.
pub(crate) fn extent(polygons: &[Polygon]) -> [MapPoint; 2] {
    let start = [[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]];
    polygons.iter().flatten().flatten().fold(start, |[low, high], &[x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

pub(crate) fn rectangle(low: MapPoint, high: MapPoint) -> Polygon {
    PolygonDefinition::rectangle(low, high).rings
}

/// The part of `field` that is outside all of `polygons`.
pub(crate) fn outside(field: Polygon, polygons: &Vec<Polygon>) -> Vec<Polygon> {
    field.overlay(polygons, OverlayRule::Difference, FillRule::NonZero)
}

/// The part of `field` that is inside some of `polygons`. Blocked ground is on each side's left.
pub(crate) fn inside(field: Polygon, polygons: &Vec<Polygon>) -> Vec<Polygon> {
    field.overlay(polygons, OverlayRule::Intersect, FillRule::NonZero)
}

/// Whether a ray from `point` towards -x crosses the side from `a` to `b`.
#[inline(always)]
pub(crate) fn is_left_of(point: Point, a: Point, b: Point) -> bool {
    let wide = |p: Point| [f64::from(p.x), f64::from(p.y)];
    (a.y > point.y) != (b.y > point.y) && (turn(wide(a), wide(b), wide(point)) < 0.0) == (b.y > a.y)
}
