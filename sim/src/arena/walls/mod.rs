//! The obstacles' sides, arranged for questions about points and lines of sight.
//!
//! Walls never move, so tables answer most questions: how far each place is from any wall, which
//! sides are near it, and which places surely see each other. What they leave open goes to a tree
//! of all the sides. A table never changes an answer.

mod cells;
mod rays;
mod sides;
mod sightlines;
mod vicinity;

use super::polygon;
use crate::box_tree::BoxTree;
use crate::geometry::{Bounds, Point, cell_key};
use crate::lanes::{
    Column, Flags, InstructionSet, IntColumn, Isa, LANES, Mask, PointColumn, Simd, Vectors,
    dispatch,
};
use cells::Cells;
use sides::Sides;
use sightlines::{BLOCKED, CLEAR, Sightlines};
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
    /// The field's longer side.
    side: f32,
    fine: Cells,
    /// For each fine cell, a distance that no point in it is nearer to a wall than.
    clearances: Vec<f32>,
    coarse: Cells,
    /// One for each coarse cell, made when it is first needed.
    vicinities: Vec<OnceLock<Vicinity>>,
    sightlines: Sightlines,
}

/// Where each lane's line starts and ends, and in which cells of the sightlines.
struct Ends {
    points: [PointColumn; 2],
    cells: [IntColumn; 2],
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
        let (fine, sightlines) = (Cells::new(TABLE_CELLS, side), Sightlines::new(side));
        let vicinities = (0..coarse.count()).map(|_| OnceLock::new()).collect();
        let mut walls = Self {
            packs,
            tree,
            side,
            fine,
            clearances: Vec::new(),
            coarse,
            vicinities,
            sightlines,
        };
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

    /// Whether a wall stands between two points.
    #[inline(always)]
    pub fn between<S: InstructionSet>(&self, simd: S, from: Point, to: Point) -> bool {
        let vicinity = self.vicinity(simd, self.coarse.of(from));
        for shell in &vicinity.shells {
            if shell.sides.crossed(simd, from, to).any() {
                return true;
            } else if vicinity.covers(shell, to, 0.0) && vicinity.covers(shell, from, 0.0) {
                return false;
            }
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

    /// Those of the lanes `among` that have a wall between their two points, which are on the field.
    #[inline(always)]
    pub fn between_each<S: InstructionSet>(
        &self,
        from: Vectors<S>,
        to: Vectors<S>,
        among: Mask<S>,
    ) -> Mask<S> {
        let (simd, cells) = (from.x.simd(), self.sightlines.cells);
        let ends = Ends {
            points: [from.column(), to.column()],
            cells: [cells.of_each(from), cells.of_each(to)],
        };
        self.blocked(simd, &ends, among.flags()).load(simd)
    }

    /// Kept out of line, so that the loops over pairs keep their sums in registers.
    #[inline(never)]
    fn blocked<S: InstructionSet>(&self, simd: S, ends: &Ends, among: Flags) -> Flags {
        let cells = |lane: usize| (ends.cells[0].0[lane] as usize, ends.cells[1].0[lane] as usize);
        let (mut blocked, mut clear) = (Flags::default(), Flags::default());
        for lane in among {
            let (from, to) = cells(lane);
            let verdict = self.sightlines.verdict(from, to);
            blocked = blocked | Flags::of(lane, verdict == BLOCKED);
            clear = clear | Flags::of(lane, verdict == CLEAR);
        }
        dispatch!(@on simd, {
            for lane in among & !(blocked | clear) {
                let (from, to) = cells(lane);
                self.sightlines.learn(simd, from, to, &self.packs, &self.tree);
                blocked.set(lane, self.between(simd, ends.points[0].get(lane), ends.points[1].get(lane)));
            }
            blocked
        })
    }

    /// Whether a point is where the tables reach.
    #[inline(always)]
    pub fn has_cell(&self, point: Point) -> bool {
        (0.0..=self.side).contains(&point.x) && (0.0..=self.side).contains(&point.y)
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
        if vicinity.covers(nearest, point, range) {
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
