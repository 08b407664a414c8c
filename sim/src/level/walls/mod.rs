//! The obstacles' sides, arranged for questions about points and lines of sight.
//!
//! Walls never move, so tables answer most questions: how far each place is from any wall, and
//! which sides are near it. What they leave open goes to a tree of all the sides. A table never
//! changes an answer.

mod closest;
mod lines;
mod rays;
mod sides;
mod sightlines;
mod vicinity;

use super::cells::Cells;
use super::polygon;
use crate::math::box_tree::BoxTree;
use crate::math::geometry::{Bounds, Point, cell_key};
use crate::math::lanes::{Column, InstructionSet, IntColumn, Isa, LANES, Simd, Vectors, dispatch};
use closest::{Span, Surroundings};
pub(crate) use rays::Hits;
use sides::Sides;
use sightlines::Sightlines;
use std::sync::OnceLock;
use vicinity::Vicinity;

/// Cells along the longer side of the table of clearances, and at most of the vicinities.
const TABLE_CELLS: usize = 128;
/// Metres by which `f32` can misjudge a distance to a side on the largest field.
const ROUNDING: f32 = 0.005;
/// A corner within this many metres of the field's edge is on it.
const ON_EDGE: f32 = 0.001;

/// Where some points lie in the walls' tables.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footing {
    /// No wall is nearer than this.
    pub clearance: Column,
    fine_cells: IntColumn,
    sight_cells: IntColumn,
}

#[derive(Debug)]
pub(crate) struct Walls {
    packs: Vec<Sides>,
    /// The sides again, one by one.
    spans: Vec<Span>,
    tree: BoxTree,
    fine: Cells,
    /// For each fine cell, a distance that no point in it is nearer to a wall than.
    clearances: Vec<f32>,
    surroundings: Vec<Surroundings>,
    /// Only a level of a modest size has these.
    sightlines: Option<Sightlines>,
    rounding: f32,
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
        let coarse = Cells::across((2 * sides.len()).isqrt().clamp(16, TABLE_CELLS), field);
        let mut walls = Self {
            packs,
            tree,
            spans: sides.iter().copied().map(Span::new).collect(),
            fine: Cells::across(TABLE_CELLS, field),
            clearances: Vec::new(),
            surroundings: Vec::new(),
            sightlines: Sightlines::new(sides.len(), field),
            rounding: (8.0 * f32::EPSILON * side).max(ROUNDING / 20.0),
            coarse,
            vicinities: (0..coarse.count()).map(|_| OnceLock::new()).collect(),
        };
        dispatch!(Isa::new(Simd::Auto), simd => {
            walls.tree.fit(simd);
            walls.survey_cells(simd);
        });
        walls
    }

    /// Metres by which `f32` can misjudge a distance to a side on this field.
    #[inline(always)]
    pub fn rounding(&self) -> f32 {
        self.rounding
    }

    /// A distance that a point is at least as far from every wall as.
    #[inline(always)]
    pub fn clearance(&self, point: Point) -> f32 {
        self.clearances[self.fine.of(point)]
    }

    /// The `points` must be on the field.
    #[inline(always)]
    pub fn footing<S: InstructionSet>(&self, points: Vectors<S>) -> Footing {
        let mut footing = Footing { fine_cells: self.fine.of_each(points), ..Footing::default() };
        for lane in 0..LANES {
            footing.clearance[lane] = self.clearances[footing.fine_cells[lane] as usize];
        }
        if let Some(sightlines) = &self.sightlines {
            footing.sight_cells = sightlines.cells.of_each(points);
        }
        footing
    }

    #[inline(always)]
    fn vicinity<S: InstructionSet>(&self, simd: S, cell: usize) -> &Vicinity {
        self.vicinities[cell]
            .get_or_init(|| Vicinity::new(simd, self.coarse.centre(cell), &self.packs, &self.tree))
    }

    /// Takes now all the memory that later questions can need.
    pub fn make_room(&self) {
        if let Some(sightlines) = &self.sightlines {
            sightlines.entries();
        }
    }

    /// Works out all that is otherwise worked out when it is first needed.
    pub fn fill_tables(&self) {
        dispatch!(Isa::new(Simd::Auto), simd => {
            for cell in 0..self.coarse.count() {
                self.vicinity(simd, cell);
            }
            if let Some(sightlines) = &self.sightlines {
                sightlines.fill(simd, self);
            }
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
        let range = range + ROUNDING;
        let vicinity = self.vicinity(simd, self.coarse.of(point));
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
