//! Sixteen sides of obstacles, one in each lane, against one point or one segment.

use crate::math::box_tree::BoxTree;
use crate::math::geometry::{Bounds, Point};
use crate::math::lanes::{Flags, Floats, InstructionSet, LANES, Mask, PointColumn, Vectors};

#[derive(Clone, Debug)]
pub(super) struct Sides {
    pub start: PointColumn,
    pub end: PointColumn,
    pub used: Flags,
    pub bounds: Bounds,
}

impl Sides {
    pub fn new(sides: &[(Point, Point)]) -> Self {
        let (start, end, used) = Default::default();
        let bounds = Bounds::of(sides.iter().flat_map(|&(start, end)| [start, end]));
        let mut pack = Self { start, end, used, bounds };
        for (lane, &(start, end)) in sides.iter().enumerate() {
            pack.start.set(lane, start);
            pack.end.set(lane, end);
            pack.used.set(lane, true);
        }
        pack
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> (Point, Point) {
        (self.start.get(lane), self.end.get(lane))
    }

    /// The sides that a segment crosses.
    #[inline(always)]
    pub fn crossed<S: InstructionSet>(&self, simd: S, from: Point, to: Point) -> Mask<S> {
        let (from, path) = (Vectors::splat(simd, from), Vectors::splat(simd, to - from));
        let start = self.start.load(simd) - from;
        let end = self.end.load(simd) - from;
        // Two sides get the same number for the corner they share, so nothing slips between them.
        let straddles = path.cross(start).below(0.0) ^ path.cross(end).below(0.0);
        let before = start.cross(end - start);
        let after = (start - path).cross(end - start);
        straddles & (before.below(0.0) ^ after.below(0.0))
    }

    /// The sides that cross some segment between two squares, and those that cross every such segment.
    /// The squares reach `half` metres to each side of `from` and `to`.
    #[inline(always)]
    pub fn screening<S: InstructionSet>(
        &self,
        simd: S,
        from: Point,
        to: Point,
        half: f32,
    ) -> [Flags; 2] {
        let path = Vectors::splat(simd, to - from);
        let start = self.start.load(simd) - Vectors::splat(simd, from);
        let end = self.end.load(simd) - Vectors::splat(simd, from);
        let along = end - start;

        // All the segments lie in a strip, from which the ends of a side are so far to the left.
        let strip = (path.x.abs() + path.y.abs()) * half;
        let leftmost = path.cross(start).max(path.cross(end));
        let rightmost = path.cross(start).min(path.cross(end));
        // The squares are so far to the left of each side's line.
        let square = (along.x.abs() + along.y.abs()) * half;
        let farthest = start.cross(along).max((start - path).cross(along));
        let nearest = start.cross(along).min((start - path).cross(along));

        let Bounds { low, high } = Bounds::of([Point::ZERO, to - from]).grown(half);
        let across = start.x.max(end.x).at_least(low.x) & start.x.min(end.x).at_most(high.x);
        let up = start.y.max(end.y).at_least(low.y) & start.y.min(end.y).at_most(high.y);
        let meets_strip = leftmost.at_least(-strip) & rightmost.at_most(strip);
        let meets_line = farthest.at_least(-square) & nearest.at_most(square);
        let spans_strip = leftmost.above(strip) & rightmost.below(-strip);
        let parts_squares = farthest.above(square) & nearest.below(-square);
        [
            (across & up & meets_strip & meets_line).flags() & self.used,
            (spans_strip & parts_squares).flags() & self.used,
        ]
    }

    /// The sides through which a segment comes out of an obstacle.
    #[inline(always)]
    pub fn left_through<S: InstructionSet>(&self, simd: S, from: Point, to: Point) -> Mask<S> {
        let along = self.end.load(simd) - self.start.load(simd);
        self.crossed(simd, from, to) & along.cross(Vectors::splat(simd, to - from)).below(0.0)
    }

    /// How far the three rays of [`Walls::first_hits`](super::Walls::first_hits) go before one enters each side.
    #[inline(always)]
    pub fn entered<S: InstructionSet>(
        &self,
        simd: S,
        centre: Point,
        heading: Point,
        half_width: f32,
    ) -> Floats<S> {
        let centre = Vectors::splat(simd, centre);
        let heading = Vectors::splat(simd, heading);
        let start = self.start.load(simd) - centre;
        let end = self.end.load(simd) - centre;
        // Seen from the player, a side that faces it runs from left to right.
        let start_left = heading.cross(start);
        let end_left = heading.cross(end);
        let slope = heading.dot(end - start) / (start_left - end_left);
        let mut distance = Floats::splat(simd, f32::INFINITY);
        for left in [0.0, half_width, -half_width] {
            let ahead = heading.dot(start) + slope * (start_left - left);
            let enters = (start_left - left).min(ahead).at_least(0.0) & end_left.below(left);
            distance = distance.min(ahead.when(enters, f32::INFINITY));
        }
        distance
    }

    /// Calls `visit` with the direction and distance to each side within `range`, in their order.
    #[inline(always)]
    pub fn each_within<S: InstructionSet>(
        &self,
        simd: S,
        point: Point,
        range: f32,
        visit: &mut impl FnMut(Point, f32),
    ) {
        for lane in
            self.offsets(simd, point).length_squared().at_most(range * range).flags() & self.used
        {
            let (direction, distance) =
                exact_offset(point, self.start.get(lane), self.end.get(lane));
            visit(direction, distance);
        }
    }

    /// From `point` to the nearest point of each side.
    #[inline(always)]
    pub fn offsets<S: InstructionSet>(&self, simd: S, point: Point) -> Vectors<S> {
        let start = self.start.load(simd) - Vectors::splat(simd, point);
        let along = self.end.load(simd) - self.start.load(simd);
        let share =
            (-start.dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        start + along * share
    }
}

/// The squared distances and the indices of the `N` sides that are nearest to a point, nearest first.
/// Where there are too few, the index is `u32::MAX`.
#[inline(always)]
pub(super) fn nearest_sides<S: InstructionSet, const N: usize>(
    simd: S,
    point: Point,
    packs: &[Sides],
    tree: &BoxTree,
) -> [(f32, u32); N] {
    let mut nearest = [(f32::INFINITY, u32::MAX); N];
    let mut search = tree.nearest_first(simd, point, 0..packs.len());
    while let Some(pack) = search.next_within(nearest[N - 1].0) {
        let squared = packs[pack].offsets(simd, point).length_squared();
        let nearer = packs[pack].used & squared.below(nearest[N - 1].0).flags();
        let squared = squared.column();
        for lane in nearer {
            let mut place = N;
            while place > 0 && squared[lane] < nearest[place - 1].0 {
                place -= 1;
                if place + 1 < N {
                    nearest[place + 1] = nearest[place];
                }
            }
            if place < N {
                nearest[place] = (squared[lane], (pack * LANES + lane) as u32);
            }
        }
    }
    nearest
}

/// In `f64`, as the direction to a long wall a millimetre away is lost in `f32`.
fn exact_offset(point: Point, start: Point, end: Point) -> (Point, f32) {
    let offset = |to: Point, from: Point| {
        [f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y)]
    };
    let [x, y] = offset(start, point);
    let [along_x, along_y] = offset(end, start);
    let length_squared = (along_x * along_x + along_y * along_y).max(f64::MIN_POSITIVE);
    let share = (-(x * along_x + y * along_y) / length_squared).clamp(0.0, 1.0);
    let x = x + along_x * share;
    let y = y + along_y * share;
    let distance = (x * x + y * y).sqrt().max(f64::MIN_POSITIVE);
    (Point::new((x / distance) as f32, (y / distance) as f32), distance as f32)
}
