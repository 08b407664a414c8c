//! Cutting the ground into triangles, and finding its regions and dead ends.

use super::mesh::{BLOCKED, Side, Triangle};
use crate::math::geometry::Point;
use spade::handles::{FixedFaceHandle, FixedVertexHandle, InnerTag};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};
use std::collections::BTreeMap;

/// The vertices, and triangles that cover the field. The ground is on the left of the `rings`.
pub(super) fn triangulate(rings: &[Vec<Point>], size: Point) -> (Vec<Point>, Vec<Triangle>) {
    let far_x = libm::ceilf(size.x) + 1.0;
    let far_y = libm::ceilf(size.y) + 1.0;
    let mut points =
        Vec::from([[-1.0, -1.0], [far_x, -1.0], [far_x, far_y], [-1.0, far_y]].map(Point::from));
    let mut known = BTreeMap::new();
    let mut rim = Vec::new();
    for ring in rings {
        let mut index_of = |point: &Point| {
            *known.entry([point.x.to_bits(), point.y.to_bits()]).or_insert_with(|| {
                points.push(*point);
                points.len() - 1
            })
        };
        let indices: Vec<_> = ring.iter().map(&mut index_of).collect();
        rim.extend((0..ring.len()).map(|at| [indices[at], indices[(at + 1) % ring.len()]]));
    }
    let wide =
        points.iter().map(|point| Point2::new(f64::from(point.x), f64::from(point.y))).collect();
    let cut = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
        wide,
        rim.clone(),
        |_| {},
    )
    .expect("points of a field are finite and of a moderate size");

    // Face 0 is what lies outside the frame.
    let index_of = |face: FixedFaceHandle<InnerTag>| face.index() - 1;
    let mut triangles = Vec::new();
    let mut is_rim = Vec::new();
    for face in cut.inner_faces() {
        let sides = face.adjacent_edges();
        let across = sides.map(|side| {
            let Some(other) = side.rev().face().as_inner() else { return Side::NONE };
            let index = other.adjacent_edges().iter().position(|edge| *edge == side.rev());
            Side::new(index_of(other.fix()), index.expect("a side belongs to its face"))
        });
        let vertices = sides.map(|side| side.from().index() as u32);
        let corners = vertices.map(|vertex| points[vertex as usize]);
        triangles.push(Triangle { corners, vertices, across, region: BLOCKED, dead_end: 0.0 });
        is_rim.push(sides.map(|side| side.is_constraint_edge()));
    }
    let inside = rim.iter().filter_map(|ends| {
        let [from, to] = ends.map(FixedVertexHandle::from_index);
        Some(index_of(cut.get_edge_from_neighbors(from, to)?.face().as_inner()?.fix()))
    });
    mark_regions(&mut triangles, &is_rim, inside);
    mark_dead_ends(&mut triangles);
    (points, triangles)
}

/// Spreads a region from each triangle that is known to be `inside` the ground, up to the rim.
fn mark_regions(
    triangles: &mut [Triangle],
    is_rim: &[[bool; 3]],
    inside: impl Iterator<Item = usize>,
) {
    for first in inside {
        let mut open = vec![first];
        while let Some(at) = open.pop() {
            if !triangles[at].is_ground() {
                triangles[at].region = first as u32;
                let beyond =
                    (0..3).filter(|&side| !is_rim[at][side]).map(|side| triangles[at].across[side]);
                open.extend(beyond.map(Side::triangle));
            }
        }
    }
}

/// Takes away triangles with one way out until only loops are left, and then measures how far
/// each of those taken lies from a loop. In a region with no loop, no place is worse than another.
fn mark_dead_ends(triangles: &mut [Triangle]) {
    let mut is_left: Vec<_> = triangles.iter().map(Triangle::is_ground).collect();
    let mut open = Vec::from_iter(0..triangles.len());
    let mut taken = Vec::new();
    while let Some(at) = open.pop() {
        if is_left[at] {
            let mut exits = triangles[at]
                .across
                .into_iter()
                .map(Side::triangle)
                .filter(|&other| is_left[other]);
            if let (exit, None) = (exits.next(), exits.next()) {
                is_left[at] = false;
                taken.extend(exit.map(|exit| (at, exit)));
                open.extend(exit);
            }
        }
    }
    let mut leads_to_loop = is_left;
    for (at, exit) in taken.into_iter().rev() {
        if leads_to_loop[exit] {
            leads_to_loop[at] = true;
            triangles[at].dead_end = triangles[exit].dead_end
                + triangles[at].centre().distance(triangles[exit].centre());
        }
    }
}
