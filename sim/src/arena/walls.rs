//! The obstacles' sides, arranged for questions about one point or one line of sight.
//!
//! Here the lanes of a vector are sides. Most questions never reach them: a coarse table of how
//! far each place is from any wall answers first.

use super::polygon;
use crate::box_tree::BoxTree;
use crate::geometry::{Bounds, Point, cell_key};
use crate::lanes::{Flags, Floats, Isa, LANES, Mask, PointColumn, Simd, Vectors, Width, dispatch};

/// With no more packs of sides than this, testing a line against all beats choosing among them.
const FEW_PACKS: usize = 6;
/// Cells along the longer side of the table of clearances.
const TABLE_CELLS: usize = 128;
/// Metres by which `f32` can misjudge a distance to a side on the largest field.
const ROUNDING: f32 = 0.005;
/// A corner within this many metres of the field's edge is on it.
const ON_EDGE: f32 = 0.001;

#[derive(Clone, Debug, Default)]
struct Sides {
    start: PointColumn,
    end: PointColumn,
    used: Flags,
}

impl Sides {
    /// The sides that a segment crosses.
    #[inline(always)]
    fn crossed<S: Width>(&self, simd: S, from: Point, to: Point) -> Mask<S> {
        let (from, path) = (Vectors::splat(simd, from), Vectors::splat(simd, to - from));
        let (start, end) = (self.start.load(simd) - from, self.end.load(simd) - from);
        // Two sides get the same number for the corner they share, so nothing slips between them.
        let straddles = path.cross(start).below(0.0) ^ path.cross(end).below(0.0);
        let before = start.cross(end - start);
        let after = (start - path).cross(end - start);
        straddles & (before.below(0.0) ^ after.below(0.0))
    }

    /// For each lane, the nearer of `best` and where the three rays of [`Walls::first_hit`] enter
    /// its side: the distance, and the side from its end to its start.
    #[inline(always)]
    fn nearer_hits<S: Width>(
        &self,
        simd: S,
        centre: Point,
        heading: Point,
        half_width: f32,
        best: (Floats<S>, Vectors<S>),
    ) -> (Floats<S>, Vectors<S>) {
        let (centre, heading) = (Vectors::splat(simd, centre), Vectors::splat(simd, heading));
        let (start, end) = (self.start.load(simd) - centre, self.end.load(simd) - centre);
        // Seen from the player, a side that faces it runs from left to right.
        let (start_left, end_left) = (heading.cross(start), heading.cross(end));
        let slope = heading.dot(end - start) / (start_left - end_left);
        let mut distance = best.0;
        for left in [0.0, half_width, -half_width] {
            let ahead = heading.dot(start) + slope * (start_left - left);
            let enters = start_left.at_least(left) & end_left.below(left) & ahead.at_least(0.0);
            distance = distance.min(ahead.when(enters, f32::INFINITY));
        }
        (distance, (start - end).when(distance.below(best.0), best.1))
    }

    /// From `point` to the nearest point of each side.
    #[inline(always)]
    fn offsets<S: Width>(&self, simd: S, point: Point) -> Vectors<S> {
        let start = self.start.load(simd) - Vectors::splat(simd, point);
        let along = self.end.load(simd) - self.start.load(simd);
        let share =
            (-start.dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        start + along * share
    }
}

/// Where a segment first enters an obstacle.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// The share of the segment that lies before the wall.
    pub share: f32,
    /// Of length 1, pointing out of the wall.
    pub normal: Point,
}

#[derive(Clone, Debug)]
pub(crate) struct Walls {
    packs: Vec<Sides>,
    tree: BoxTree,
    cells_per_metre: f32,
    /// For each cell, a distance that no point in it is nearer to a wall than.
    clearances: Box<[[f32; TABLE_CELLS]; TABLE_CELLS]>,
}

impl Walls {
    /// `rings` have blocked ground on their left. There must be at least one.
    pub fn new<'a>(rings: impl Iterator<Item = &'a Vec<Point>>, field: Point) -> Self {
        let mut sides: Vec<_> = rings.flat_map(|ring| polygon::sides(ring)).collect();
        let stubs: Vec<_> = sides.iter().flat_map(|&(corner, _)| stubs(corner, field)).collect();
        sides.extend(stubs);
        let side = field.x.max(field.y);
        sides.sort_by_cached_key(|&(start, end)| cell_key((start + end) * 0.5, side));
        let mut tree = BoxTree::new(sides.len().div_ceil(LANES));
        let mut packs = Vec::new();
        for chunk in sides.chunks(LANES) {
            let mut pack = Sides::default();
            for (lane, &(start, end)) in chunk.iter().enumerate() {
                pack.start.set(lane, start);
                pack.end.set(lane, end);
                pack.used.set(lane, true);
            }
            tree.set(packs.len(), Bounds::of(chunk.iter().flat_map(|&(start, end)| [start, end])));
            packs.push(pack);
        }
        let cell = side / TABLE_CELLS as f32;
        let clearances = Box::new([[0.0; TABLE_CELLS]; TABLE_CELLS]);
        let mut walls = Self { packs, tree, cells_per_metre: 1.0 / cell, clearances };
        dispatch!(Isa::new(Simd::Auto), simd => {
            walls.tree.fit(simd);
            for (row, column) in (0..TABLE_CELLS * TABLE_CELLS).map(|i| (i / TABLE_CELLS, i % TABLE_CELLS)) {
                let centre = Point::new(column as f32 + 0.5, row as f32 + 0.5) * cell;
                let mut ranges = (0..=TABLE_CELLS.ilog2() + 1).map(|doubling| cell * (1 << doubling) as f32);
                let nearest = ranges.find_map(|range| walls.nearest(simd, centre, range));
                let clear = nearest.map_or(0.0, Point::length) - cell * std::f32::consts::FRAC_1_SQRT_2;
                walls.clearances[row][column] = (clear - ROUNDING).max(0.0);
            }
        });
        walls
    }

    /// A distance that `point` is at least as far from every wall as.
    #[inline(always)]
    pub fn clearance(&self, point: Point) -> f32 {
        let cell =
            |metres: f32| ((metres * self.cells_per_metre) as i32 as usize).min(TABLE_CELLS - 1);
        self.clearances[cell(point.y)][cell(point.x)]
    }

    /// Whether a wall stands between two points.
    #[inline(always)]
    pub fn between<S: Width>(&self, simd: S, from: Point, to: Point) -> bool {
        if self.packs.len() <= FEW_PACKS {
            let mut crossed = Mask::splat(simd, false);
            for pack in &self.packs {
                crossed = crossed | pack.crossed(simd, from, to);
            }
            return crossed.any();
        }
        for pack in self.tree.overlapping(simd, Bounds::of([from, to])) {
            if self.packs[pack].crossed(simd, from, to).any() {
                return true;
            }
        }
        false
    }

    /// The first wall that any of three segments of a `length` runs into. They point along
    /// `heading`, from `centre` and from `half_width` to each side of it.
    #[inline(always)]
    pub fn first_hit<S: Width>(
        &self,
        simd: S,
        centre: Point,
        heading: Point,
        length: f32,
        half_width: f32,
    ) -> Option<Hit> {
        let mut first = (Floats::splat(simd, f32::INFINITY), Vectors::zero(simd));
        let area = Bounds::of([centre, centre + heading * length]).grown(half_width);
        for pack in self.tree.overlapping(simd, area) {
            first = self.packs[pack].nearer_hits(simd, centre, heading, half_width, first);
        }
        let distance = first.0.least();
        let lane = first.0.is(distance).flags().pop().filter(|_| distance < length)?;
        Some(Hit { share: distance / length, normal: first.1.column().get(lane).left().unit() })
    }

    /// From `point` to the nearest point of a wall, if there is one within `range`.
    #[inline(always)]
    pub fn nearest<S: Width>(&self, simd: S, point: Point, range: f32) -> Option<Point> {
        let mut nearest = (range * range, None);
        for pack in self.tree.overlapping(simd, Bounds::around(point, range)) {
            let pack = &self.packs[pack];
            let offsets = pack.offsets(simd, point);
            let squared = offsets.length_squared().when(pack.used.load(simd), f32::INFINITY);
            let least = squared.least();
            if least < nearest.0
                && let Some(lane) = squared.is(least).flags().pop()
            {
                nearest = (least, Some(offsets.column().get(lane)));
            }
        }
        nearest.1
    }

    /// Calls `visit` with the direction and distance to each side within `range`, and maybe more.
    #[inline(always)]
    pub fn each_near<S: Width>(
        &self,
        simd: S,
        point: Point,
        range: f32,
        mut visit: impl FnMut(Point, f32),
    ) {
        let range = range + ROUNDING;
        for pack in self.tree.overlapping(simd, Bounds::around(point, range)) {
            let pack = &self.packs[pack];
            let near = pack.offsets(simd, point).length_squared().at_most(range * range);
            for lane in near.flags() & pack.used {
                let (direction, distance) =
                    exact_offset(point, pack.start.get(lane), pack.end.get(lane));
                visit(direction, distance);
            }
        }
    }

    /// Whether `point` is inside an obstacle.
    #[inline(always)]
    pub fn contain<S: Width>(&self, simd: S, point: Point) -> bool {
        let mut inside = false;
        for pack in self.tree.overlapping(simd, Bounds::of([Point::new(-1.0, point.y), point])) {
            let pack = &self.packs[pack];
            let spans =
                pack.start.y.load(simd).above(point.y) ^ pack.end.y.load(simd).above(point.y);
            for lane in spans.flags() {
                inside ^= polygon::is_left_of(point, pack.start.get(lane), pack.end.get(lane));
            }
        }
        inside
    }
}

/// Sides that lead off the field from a corner on its edge, there and back. Without them, two
/// players on that edge would see each other along it, past the obstacle.
fn stubs(corner: Point, field: Point) -> impl Iterator<Item = (Point, Point)> {
    let outwards = |at: f32, side: f32| f32::from(at > side - ON_EDGE) - f32::from(at < ON_EDGE);
    let beyond = corner + Point::new(outwards(corner.x, field.x), outwards(corner.y, field.y));
    [(corner, beyond), (beyond, corner)].into_iter().filter(move |_| beyond != corner)
}

/// In `f64`, as the direction to a long wall a millimetre away is lost in `f32`.
fn exact_offset(point: Point, start: Point, end: Point) -> (Point, f32) {
    let offset = |to: Point, from: Point| {
        [f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y)]
    };
    let ([x, y], [along_x, along_y]) = (offset(start, point), offset(end, start));
    let length_squared = (along_x * along_x + along_y * along_y).max(f64::MIN_POSITIVE);
    let share = (-(x * along_x + y * along_y) / length_squared).clamp(0.0, 1.0);
    let (x, y) = (x + along_x * share, y + along_y * share);
    let distance = (x * x + y * y).sqrt().max(f64::MIN_POSITIVE);
    (Point::new((x / distance) as f32, (y / distance) as f32), distance as f32)
}
