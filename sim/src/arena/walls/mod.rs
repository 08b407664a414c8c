//! The obstacles' sides, arranged for questions about points and lines of sight.
//!
//! Many questions never reach the sides: a coarse table of how far each place is from any wall
//! answers first. Those about a whole squad take each pack of sides once, for all who are near it.

mod sides;

use super::polygon;
use crate::box_tree::{Areas, BoxTree};
use crate::geometry::{Bounds, Point, cell_key};
use crate::lanes::{
    Column, Flags, Floats, InstructionSet, Ints, Isa, LANES, Mask, PointColumn, Simd, Vectors,
    dispatch,
};
use sides::Sides;

/// With no more packs of sides than this, testing a line against all beats choosing among them.
const FEW_PACKS: usize = 6;
/// Cells along the longer side of the table of clearances.
const TABLE_CELLS: usize = 128;
/// Metres by which `f32` can misjudge a distance to a side on the largest field.
const ROUNDING: f32 = 0.005;
/// A corner within this many metres of the field's edge is on it.
const ON_EDGE: f32 = 0.001;

/// Where the segments of each lane first enter an obstacle.
pub(crate) struct Hits<S: InstructionSet> {
    /// How far they get, which is infinite or beyond their length where they enter none.
    pub distance: Floats<S>,
    /// Of length 1, pointing out of the wall.
    pub normal: Vectors<S>,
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
        let packs: Vec<_> = sides.chunks(LANES).map(Sides::new).collect();
        let mut tree = BoxTree::new(packs.len());
        packs.iter().enumerate().for_each(|(index, pack)| tree.set(index, pack.bounds));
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

    /// The same for each lane.
    #[inline(always)]
    pub fn clearances<S: InstructionSet>(&self, points: Vectors<S>) -> Column {
        let Vectors { x, y } = points * self.cells_per_metre;
        let last = (TABLE_CELLS - 1) as f32;
        let (columns, rows) = (x.clamp(0.0, last).to_ints(), y.clamp(0.0, last).to_ints());
        let cells = self.clearances.as_flattened();
        Column(
            (rows * TABLE_CELLS as u32 + columns)
                .to_array()
                .map(|cell| cells[cell as usize % cells.len()]),
        )
    }

    /// Whether a wall stands between two points.
    #[inline(always)]
    pub fn between<S: InstructionSet>(&self, simd: S, from: Point, to: Point) -> bool {
        if self.packs.len() <= FEW_PACKS {
            let mut crossed = Mask::splat(simd, false);
            for pack in &self.packs {
                crossed |= pack.crossed(simd, from, to);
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

    /// Whether `to` lies beyond an obstacle, seen from `from`. A point within one does not.
    #[inline(always)]
    pub fn is_beyond<S: InstructionSet>(&self, simd: S, from: Point, to: Point) -> bool {
        for pack in self.tree.overlapping(simd, Bounds::of([from, to])) {
            if self.packs[pack].left_through(simd, from, to).any() {
                return true;
            }
        }
        false
    }

    /// Those of the lanes `among` that have a wall between their two points.
    #[inline(always)]
    pub fn between_each<S: InstructionSet>(
        &self,
        from: Vectors<S>,
        to: Vectors<S>,
        among: Mask<S>,
    ) -> Mask<S> {
        let simd = from.x.simd();
        let areas = Areas::round(from, to, Floats::splat(simd, ROUNDING), among);
        let (from, to, mut blocked) = (from.column(), to.column(), Flags::default());
        for pack in self.tree.overlapping_each(areas) {
            for lane in areas.overlaps(self.packs[pack].bounds).flags() {
                let crossed = self.packs[pack].crossed(simd, from.get(lane), to.get(lane));
                blocked = blocked | Flags::of(lane, crossed.any());
            }
        }
        blocked.load(simd)
    }

    /// For the lanes `among`, the first wall that any of three segments of a `length` runs into.
    /// They point along `heading`, from `centre` and from `half_width` to each side of it.
    #[inline(always)]
    pub fn first_hits<S: InstructionSet>(
        &self,
        centre: Vectors<S>,
        heading: Vectors<S>,
        length: Floats<S>,
        half_width: f32,
        among: Mask<S>,
    ) -> Hits<S> {
        let simd = length.simd();
        let areas =
            Areas::round(centre, centre + heading * length, Floats::splat(simd, half_width), among);
        let (centres, headings) = (centre.column(), heading.column());
        // For each asker and each lane of sides, the nearest hit so far and the pack that it is in.
        let mut nearest = [(Floats::splat(simd, f32::INFINITY), Ints::splat(simd, 0)); LANES];
        for pack in self.tree.overlapping_each(areas) {
            for lane in areas.overlaps(self.packs[pack].bounds).flags() {
                let (least, in_pack) = nearest[lane];
                let distance = self.packs[pack].entered(
                    simd,
                    centres.get(lane),
                    headings.get(lane),
                    half_width,
                );
                let nearer = distance.below(least);
                nearest[lane] =
                    (least.min(distance), Ints::splat(simd, pack as u32).when(nearer, in_pack));
            }
        }
        let (mut distances, mut sides) = ([f32::INFINITY; LANES], PointColumn::default());
        let mut hit = Flags::default();
        for (lane, (least, _)) in nearest.iter().enumerate() {
            hit = hit | Flags::of(lane, least.below(f32::INFINITY).any());
        }
        for lane in hit {
            let (least, in_pack) = &nearest[lane];
            distances[lane] = least.least();
            let side = least.is(distances[lane]).flags().pop().unwrap_or_default();
            let pack = &self.packs[in_pack.to_array()[side] as usize];
            sides.set(
                lane,
                (pack.start.get(side) - centres.get(lane))
                    - (pack.end.get(side) - centres.get(lane)),
            );
        }
        Hits {
            distance: Floats::from_array(simd, distances),
            normal: sides.load(simd).left().unit(),
        }
    }

    /// From `point` to the nearest point of a wall, if there is one within `range`.
    #[inline(always)]
    pub fn nearest<S: InstructionSet>(&self, simd: S, point: Point, range: f32) -> Option<Point> {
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
    pub fn each_near<S: InstructionSet>(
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
    pub fn contain<S: InstructionSet>(&self, simd: S, point: Point) -> bool {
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

#[cfg(test)]
mod tests;
