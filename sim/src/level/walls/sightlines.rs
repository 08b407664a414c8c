//! For each pair of cells, whether the walls hide them from each other always, never or only in part.
//!
//! An entry is worked out when it is first asked for. Threads may race to do so, as all find the same.

use super::{ROUNDING, Walls};
use crate::level::cells::Cells;
use crate::math::geometry::{Bounds, Point};
use crate::math::lanes::{Flags, InstructionSet, IntColumn, dispatch};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering};

/// The least and the most cells, and between those the cells for each side of an obstacle.
const CELLS: (usize, usize) = (400, 1_600);
const CELLS_PER_SIDE: usize = 7;
/// With more sides than this, cells are too large for most pairs to be settled.
const MOST_SIDES: usize = 4_000;

/// An entry has two bits, so that much of the table stays in the cache. One with neither is not known yet.
const CLEAR: u8 = 1;
const HIDDEN: u8 = 2;
const PARTLY: u8 = CLEAR | HIDDEN;
const ENTRIES_PER_BYTE: usize = 4;

#[derive(Debug)]
pub(super) struct Sightlines {
    pub cells: Cells,
    entries: OnceLock<Box<[AtomicU8]>>,
}

impl Sightlines {
    pub fn new(sides: usize, field: Point) -> Option<Self> {
        let count = (sides * CELLS_PER_SIDE).clamp(CELLS.0, CELLS.1);
        (sides <= MOST_SIDES)
            .then(|| Self { cells: Cells::about(count, field), entries: OnceLock::new() })
    }

    #[inline(always)]
    pub fn entries(&self) -> &[AtomicU8] {
        self.entries.get_or_init(|| {
            (0..self.cells.count() * self.row_bytes()).map(|_| AtomicU8::new(0)).collect()
        })
    }

    #[inline(always)]
    fn row_bytes(&self) -> usize {
        self.cells.count().div_ceil(ENTRIES_PER_BYTE)
    }

    #[inline(always)]
    fn row(&self, cell: usize) -> &[AtomicU8] {
        &self.entries()[cell * self.row_bytes()..][..self.row_bytes()]
    }

    /// Those of the lanes `among` whose `cells` are surely hidden from a point, and those in doubt.
    #[inline(always)]
    pub fn look_up<S: InstructionSet>(
        &self,
        simd: S,
        walls: &Walls,
        cells: &IntColumn,
        point: Point,
        among: Flags,
    ) -> (Flags, Flags) {
        let Some(own) = self.cells.holding(point) else { return (Flags::NONE, among) };
        let row = self.row(own);
        // The two bits of each lane go into two sets of lanes, with no branch on either.
        let mut sets = 0_u32;
        for lane in among {
            let cell = cells[lane] as usize;
            let mut entry =
                row[cell / ENTRIES_PER_BYTE].load(Ordering::Relaxed) >> shift(cell) & PARTLY;
            if entry == 0 {
                entry = self.work_out(simd, walls, own, cell);
            }
            sets |= ((u32::from(entry) * 0x8001) & 0x1_0001) << lane;
        }
        let may_be_clear = Flags(sets as u16);
        let may_be_hidden = Flags((sets >> 16) as u16);
        (may_be_hidden & !may_be_clear, may_be_hidden & may_be_clear)
    }

    /// Works out every entry.
    pub fn fill<S: InstructionSet>(&self, simd: S, walls: &Walls) {
        for first in 0..self.cells.count() {
            for second in first..self.cells.count() {
                self.work_out(simd, walls, first, second);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn work_out<S: InstructionSet>(
        &self,
        simd: S,
        walls: &Walls,
        first: usize,
        second: usize,
    ) -> u8 {
        let [from, to] = [first.min(second), first.max(second)].map(|cell| self.cells.centre(cell));
        let half = self.cells.size() / 2.0 + ROUNDING;
        let entry = dispatch!(@on simd, {
            let mut entry = CLEAR;
            for pack in walls.tree.overlapping(simd, Bounds::of([from, to]).grown(half)) {
                let [some, every] = walls.packs[pack].screening(simd, from, to, half);
                if every.any() {
                    return HIDDEN;
                } else if some.any() {
                    entry = PARTLY;
                }
            }
            entry
        });
        for (own, other) in [(first, second), (second, first)] {
            self.row(own)[other / ENTRIES_PER_BYTE]
                .fetch_or(entry << shift(other), Ordering::Relaxed);
        }
        entry
    }
}

/// Where in its byte the entry for a cell lies.
#[inline(always)]
fn shift(cell: usize) -> usize {
    cell % ENTRIES_PER_BYTE * 2
}
