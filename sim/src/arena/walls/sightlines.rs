//! For each pair of cells, whether every line between them is clear, or every one is blocked.
//!
//! A pair is judged when it is first asked about, and all matches of the arena share the verdict.
//! It only spares a test whose answer is certain, so no result depends on who asked first.

use super::ROUNDING;
use super::cells::Cells;
use super::sides::Sides;
use crate::box_tree::BoxTree;
use crate::geometry::{Bounds, Point};
use crate::lanes::{InstructionSet, Mask, Vectors, dispatch};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Cells along the field. More would decide more pairs, but the table would outgrow the cache.
const ACROSS: usize = 40;

const UNKNOWN: u8 = 0;
pub(super) const CLEAR: u8 = 1;
pub(super) const BLOCKED: u8 = 2;
const DOUBTFUL: u8 = 3;
/// A verdict takes two bits.
const IN_A_BYTE: usize = 4;

#[derive(Debug)]
pub(super) struct Sightlines {
    pub cells: Cells,
    verdicts: Box<[AtomicU8]>,
}

impl Sightlines {
    pub fn new(side: f32) -> Self {
        let cells = Cells::new(ACROSS, side);
        let bytes = cells.count().pow(2).div_ceil(IN_A_BYTE);
        Self { cells, verdicts: (0..bytes).map(|_| AtomicU8::new(UNKNOWN)).collect() }
    }

    /// The byte that holds a pair's verdict, and the shift to its bits. Pairs are in order of the step
    /// from one cell to the other, so the short lines that are asked about most stay in the cache.
    #[inline(always)]
    fn place(&self, from: usize, to: usize) -> (&AtomicU8, usize) {
        let index = from.abs_diff(to) * self.cells.count() + from.min(to);
        (&self.verdicts[index / IN_A_BYTE], 2 * (index % IN_A_BYTE))
    }

    /// [`CLEAR`] or [`BLOCKED`] if that is known for sure, and otherwise something else.
    #[inline(always)]
    pub fn verdict(&self, from: usize, to: usize) -> u8 {
        let (byte, shift) = self.place(from, to);
        byte.load(Relaxed) >> shift & 0b11
    }

    /// Judges a pair of cells, unless that has been done.
    #[inline(always)]
    pub fn learn<S: InstructionSet>(
        &self,
        simd: S,
        from: usize,
        to: usize,
        packs: &[Sides],
        tree: &BoxTree,
    ) {
        if self.verdict(from, to) == UNKNOWN {
            // In one order, so that two threads who judge a pair at once write the same bits.
            let centres = [from.min(to), from.max(to)].map(|cell| self.cells.centre(cell));
            let (byte, shift) = self.place(from, to);
            byte.fetch_or(self.judge(simd, centres, packs, tree) << shift, Relaxed);
        }
    }

    /// All lines between two cells lie in the shape that one cell sweeps on its way to the other.
    /// They are clear if no side touches that shape, and blocked if one cuts it right through.
    #[inline(never)]
    fn judge<S: InstructionSet>(
        &self,
        simd: S,
        [from, to]: [Point; 2],
        packs: &[Sides],
        tree: &BoxTree,
    ) -> u8 {
        let half = self.cells.size() / 2.0 + ROUNDING;
        let area = Bounds::of([from, to]).grown(half);
        dispatch!(@on simd, {
            let (centre, path) = (Vectors::splat(simd, from), Vectors::splat(simd, to - from));
            let width = (path.x.abs() + path.y.abs()) * half;
            let mut touched = Mask::splat(simd, false);
            for pack in tree.overlapping(simd, area) {
                let pack = &packs[pack];
                let (start, end) = (pack.start.load(simd) - centre, pack.end.load(simd) - centre);
                let along = end - start;
                let depth = (along.x.abs() + along.y.abs()) * half;
                // Where the side's ends are across the path, and where the cells are across the side.
                let (ends, cells) = ([path.cross(start), path.cross(end)], [start.cross(along), (start - path).cross(along)]);
                let (left, right) = (ends[0].max(ends[1]), ends[0].min(ends[1]));
                let (before, behind) = (cells[0].max(cells[1]), cells[0].min(cells[1]));
                if (left.above(width) & right.below(-width) & before.above(depth) & behind.below(-depth)).any() {
                    return BLOCKED;
                }
                let is_aside = right.above(width) | left.below(-width) | behind.above(depth) | before.below(-depth);
                touched |= pack.overlaps(simd, area) & !is_aside;
            }
            if touched.any() { DOUBTFUL } else { CLEAR }
        })
    }
}
