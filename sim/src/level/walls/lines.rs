//! Whether walls stand between two points.

use super::vicinity::SHELLS;
use super::{Footing, Walls};
use crate::math::geometry::{Bounds, Point};
use crate::math::lanes::{Flags, InstructionSet, Mask, PointColumn, Vectors, dispatch};

impl Walls {
    /// Whether a wall stands between two points.
    #[inline(always)]
    pub fn between<S: InstructionSet>(&self, simd: S, from: Point, to: Point) -> bool {
        let vicinity = self.vicinity(simd, self.coarse.of((from + to) * 0.5));
        for shell in &vicinity.shells {
            if shell.sides.crossed(simd, from, to).any() {
                return true;
            } else if vicinity.covers(shell, [from, to], 0.0) {
                return false;
            }
        }
        self.crosses_any_side(simd, from, to)
    }

    /// Those of the lanes `among` that have a wall between their `points` and one `other`.
    #[inline(never)]
    pub fn hide<S: InstructionSet>(
        &self,
        simd: S,
        points: &PointColumn,
        footing: &Footing,
        other: Point,
        among: Flags,
    ) -> Flags {
        let (hidden, doubtful) = match &self.sightlines {
            Some(table) => table.look_up(simd, self, &footing.sight_cells, other, among),
            None => (Flags::NONE, among),
        };
        if !doubtful.any() {
            return hidden;
        }
        hidden
            | dispatch!(@on simd, {
                doubtful.only(
                    #[inline(always)]
                    |lane| self.between(simd, points.get(lane), other),
                )
            })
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
        self.blocked(simd, &[from.column(), to.column()], among.flags()).load(simd)
    }

    /// Kept out of line, so that the loops over pairs keep their sums in registers.
    ///
    /// All lanes take a shell before any takes the next. Each lane's answer is hard to predict, and
    /// this way no branch waits for it.
    #[inline(never)]
    fn blocked<S: InstructionSet>(&self, simd: S, ends: &[PointColumn; 2], among: Flags) -> Flags {
        dispatch!(@on simd, {
            let mut blocked = Flags::NONE;
            let mut open = among;
            let cells = self.coarse.of_each((ends[0].load(simd) + ends[1].load(simd)) * 0.5);
            for shell in 0..SHELLS {
                for lane in open {
                    let from = ends[0].get(lane);
                    let to = ends[1].get(lane);
                    let vicinity = self.vicinity(simd, cells[lane] as usize);
                    let shell = &vicinity.shells[shell];
                    let is_crossed = shell.sides.crossed(simd, from, to).any();
                    blocked |= Flags::of(lane, is_crossed);
                    open &= !Flags::of(lane, is_crossed | vicinity.covers(shell, [from, to], 0.0));
                }
            }
            for lane in open {
                blocked.set(lane, self.crosses_any_side(simd, ends[0].get(lane), ends[1].get(lane)));
            }
            blocked
        })
    }

    #[inline(always)]
    fn crosses_any_side<S: InstructionSet>(&self, simd: S, from: Point, to: Point) -> bool {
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
}
