//! The obstacles' sides, arranged for questions about points and lines of sight.
//!
//! Walls never move, so tables answer most questions: how far each place is from any wall, and
//! which sides are near it. What they leave open goes to a tree of all the sides. A table never
//! changes an answer.

mod cells;
mod lines;
mod rays;
mod sides;
mod vicinity;

use super::polygon;
use crate::math::box_tree::BoxTree;
use crate::math::geometry::{Bounds, Point, cell_key};
use crate::math::lanes::{Column, InstructionSet, Isa, LANES, Simd, Vectors, dispatch};
use cells::Cells;
use sides::Sides;
use std::sync::OnceLock;
use vicinity::Vicinity;

/// Cells along the longer side of the table of clearances, and at most of the vicinities.
const TABLE_CELLS: usize = 128;
/// Metres by which `f32` can misjudge a distance to a side on the largest field.
const ROUNDING: f32 = 0.005;
/// A corner within this many metres of the field's edge is on it.
const ON_EDGE: f32 = 0.001;

#[derive(Debug)]
pub(crate) struct Walls {
    packs: Vec<Sides>,
    tree: BoxTree,
    fine: Cells,
    /// For each fine cell, a distance that no point in it is nearer to a wall than.
    clearances: Vec<f32>,
    coarse: Cells,
    /// One for each coarse cell, made when it is first needed.
    vicinities: Vec<OnceLock<Vicinity>>,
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
        // A cell then seldom has more sides than its vicinity holds.
        let coarse = Cells::new((2 * sides.len()).isqrt().clamp(16, TABLE_CELLS), side);
        let fine = Cells::new(TABLE_CELLS, side);
        let vicinities = (0..coarse.count()).map(|_| OnceLock::new()).collect();
        let mut walls = Self { packs, tree, fine, clearances: Vec::new(), coarse, vicinities };
        dispatch!(Isa::new(Simd::Auto), simd => {
            walls.tree.fit(simd);
            for cell in 0..fine.count() {
                let clear = walls.distance(simd, fine.centre(cell)) - fine.size() * std::f32::consts::FRAC_1_SQRT_2;
                walls.clearances.push((clear - ROUNDING).max(0.0));
            }
        });
        walls
    }

    /// How far the nearest wall is.
    #[inline(always)]
    fn distance<S: InstructionSet>(&self, simd: S, point: Point) -> f32 {
        let (mut search, mut least) =
            (self.tree.nearest_first(simd, point, 0..self.packs.len()), f32::INFINITY);
        while let Some(pack) = search.next_within(least) {
            let pack = &self.packs[pack];
            least = pack
                .offsets(simd, point)
                .length_squared()
                .when(pack.used.load(simd), least)
                .least()
                .min(least);
        }
        least.sqrt()
    }

    /// For each lane, a distance that its point is at least as far from every wall as.
    #[inline(always)]
    pub fn clearances<S: InstructionSet>(&self, points: Vectors<S>) -> Column {
        let mut clearances = Column::default();
        for (clearance, cell) in clearances.0.iter_mut().zip(self.fine.of_each(points).0) {
            *clearance = self.clearances[cell as usize];
        }
        clearances
    }

    #[inline(always)]
    fn vicinity<S: InstructionSet>(&self, simd: S, cell: usize) -> &Vicinity {
        self.vicinities[cell]
            .get_or_init(|| Vicinity::new(simd, self.coarse.centre(cell), &self.packs, &self.tree))
    }

    pub fn make_vicinities(&self) {
        dispatch!(Isa::new(Simd::Auto), simd => for cell in 0..self.coarse.count() {
            self.vicinity(simd, cell);
        });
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
        let (range, vicinity) = (range + ROUNDING, self.vicinity(simd, self.coarse.of(point)));
        let nearest = &vicinity.shells[0];
        if vicinity.covers(nearest, [point], range) {
            return nearest.sides.each_within(simd, point, range, &mut visit);
        }
        for pack in self.tree.overlapping(simd, Bounds::around(point, range)) {
            self.packs[pack].each_within(simd, point, range, &mut visit);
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

#[cfg(test)]
mod tests;
