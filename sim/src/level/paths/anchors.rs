//! For each cell of a grid, a spot that can stand for all the ground in it.

use super::mesh::{Mesh, Spot, turn};
use crate::level::cells::Cells;
use crate::math::geometry::{Bounds, Point};

/// Spots are tried at so many places along each side of a cell that the rim runs through.
const TRIES: usize = 5;

/// What a cell holds.
pub(super) enum Ground {
    None,
    /// Mostly ground on both sides of a wall.
    Awkward,
    Anchored(Spot),
}

/// A player may be `slack` metres off the ground.
pub(super) fn anchors(mesh: &Mesh, cells: Cells, slack: f32) -> Vec<Ground> {
    let square = |cell: usize| Bounds::around(cells.centre(cell), cells.size() / 2.0 + slack);
    let mut at_rim = vec![Vec::new(); cells.count()];
    for (index, triangle) in
        mesh.triangles.iter().enumerate().filter(|(_, triangle)| triangle.is_ground())
    {
        for side in
            (0..3).filter(|&side| !mesh.triangles[triangle.across[side].triangle()].is_ground())
        {
            let (start, end) = triangle.side(side);
            let Bounds { low, high } = Bounds::of([start, end]).grown(slack);
            let first = cells.of(low);
            let last = cells.of(high);
            let width = last % cells.columns() - first % cells.columns();
            let near =
                (first..=last).step_by(cells.columns()).flat_map(|first| first..=first + width);
            near.filter(|&cell| meets(square(cell), start, end))
                .for_each(|cell| at_rim[cell].push(index));
        }
    }
    let anchor = |(cell, at_rim): (usize, Vec<usize>)| {
        if at_rim.is_empty() {
            return mesh.spot_at(cells.centre(cell)).map_or(Ground::None, Ground::Anchored);
        }
        let Some(spot) = most_central_spot(mesh, cells.centre(cell), cells.size() + 2.0 * slack)
        else {
            return Ground::Awkward;
        };
        let joined = triangles_joined_within(mesh, spot, square(cell));
        let is_whole = at_rim.iter().all(|triangle| joined.contains(triangle));
        if is_whole { Ground::Anchored(spot) } else { Ground::Awkward }
    };
    at_rim.into_iter().enumerate().map(anchor).collect()
}

fn meets(Bounds { low, high }: Bounds, start: Point, end: Point) -> bool {
    let segment = Bounds::of([start, end]);
    let overlaps_across = segment.low.x <= high.x && segment.high.x >= low.x;
    let overlaps_up = segment.low.y <= high.y && segment.high.y >= low.y;
    let corners = [low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)];
    let on_left = corners.iter().filter(|&&corner| turn(start, end, corner) > 0.0).count();
    overlaps_across && overlaps_up && on_left % 4 != 0
}

fn most_central_spot(mesh: &Mesh, centre: Point, size: f32) -> Option<Spot> {
    let along = |step: usize| ((step as f32 + 0.5) / TRIES as f32 - 0.5) * size;
    let mut offsets: [Point; TRIES * TRIES] =
        std::array::from_fn(|index| Point::new(along(index % TRIES), along(index / TRIES)));
    offsets.sort_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b)));
    let is_within = |spot: &Spot| {
        (spot.point.x - centre.x).abs().max((spot.point.y - centre.y).abs()) <= size / 2.0
    };
    let tried = offsets.into_iter().find_map(|offset| mesh.spot_at(centre + offset));
    tried.or_else(|| mesh.spot_near(centre).filter(is_within))
}

/// The triangles that can be reached from a spot across sides that run through a square.
fn triangles_joined_within(mesh: &Mesh, from: Spot, square: Bounds) -> Vec<usize> {
    let mut joined = vec![from.triangle];
    let mut opened = 0;
    while let Some(&index) = joined.get(opened) {
        let triangle = &mesh.triangles[index];
        for side in 0..3 {
            let (start, end) = triangle.side(side);
            let next = triangle.across[side].triangle();
            if mesh.triangles[next].is_ground()
                && !joined.contains(&next)
                && meets(square, start, end)
            {
                joined.push(next);
            }
        }
        opened += 1;
    }
    joined
}
