//! The grid, which lets a large match find neighbours exactly and in close to linear time.
//!
//! Players are sorted by their grid cell along a Hilbert curve, so each block of sixteen stands
//! close together, and a tree holds the box round each block. The boxes are fitted to the true
//! positions in every tick, so queries are exact however old the order is. The order only decides
//! how tight the boxes are, and is renewed when they have grown loose.

use super::{Blocks, World};
use crate::math::box_tree::{BoxTree, enclosing};
use crate::math::geometry::{Bounds, Point, cell_key};
use crate::math::lanes::{CopyLane, InstructionSet, Ints, LANES, Vectors, dispatch};
use prefetch_index::prefetch_index;
use rayon::prelude::*;

/// Up to this many blocks, scanning all pairs is quicker.
const ALL_PAIRS_BLOCKS: usize = 16;
/// Players are sorted again when their blocks' boxes have grown by this factor. Lower, and sorting
/// takes over; higher, and scanning does.
const LOOSE: f64 = 1.4;
/// Metres that a box may always grow by, so that players on one spot are not sorted every tick.
const SLACK: f64 = 0.25;

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub tree: BoxTree,
    /// The boxes hold every player. When they may not, queries look at every block.
    pub fitted: bool,
    /// The boxes' summed widths and heights above which to sort again.
    loose: f64,
    /// Each slot's cell in the upper half, and the slot in the lower.
    order: Vec<u64>,
}

impl Grid {
    pub fn for_blocks(blocks: usize) -> Option<Self> {
        (blocks > ALL_PAIRS_BLOCKS).then(|| Self {
            tree: BoxTree::new(blocks),
            fitted: false,
            loose: -1.0,
            order: vec![0; blocks * LANES],
        })
    }
}

impl World {
    pub(crate) fn outdate_grid(&mut self) {
        if let Some(grid) = &mut self.grid {
            grid.fitted = false;
        }
    }

    /// Starts to fetch the ids and the brain's stats of the block after this one.
    ///
    /// A large match outgrows the caches, and the processor does not foresee reads so far apart.
    #[inline(always)]
    pub(crate) fn prefetch_after(&self, block: usize) {
        let next = block + 1;
        if self.grid.is_none() || next == self.rosters.len() {
            return;
        }
        prefetch_index(self.rosters[next].id.0.as_slice(), 0);
        let stats = self.brain_stats.of_block(next);
        for stat in 0..stats.len() {
            prefetch_index(stats, stat);
        }
    }

    /// Brings the boxes up to date with the positions, and leaves everyone in their slots.
    pub(crate) fn fit_grid(&mut self) {
        if let Some(mut grid) = self.grid.take() {
            self.fit(&mut grid.tree);
            self.grid = Some(Grid { fitted: true, ..grid });
        }
    }

    /// Brings the grid up to date with the positions. `also` is reordered along with the players.
    pub(crate) fn update_grid<T: CopyLane>(&mut self, also: &mut Blocks<T>, in_parallel: bool) {
        let Some(mut grid) = self.grid.take() else { return };
        if self.fit(&mut grid.tree) > grid.loose {
            self.sort(&mut grid.order, in_parallel);
            also.reorder(&grid.order, in_parallel);
            grid.loose = self.fit(&mut grid.tree) * LOOSE + SLACK * self.poses.len() as f64;
        }
        grid.fitted = true;
        self.grid = Some(grid);
    }

    /// Fits the boxes, and gives the sum of their widths and heights.
    fn fit(&self, tree: &mut BoxTree) -> f64 {
        dispatch!(self.isa, simd => {
            let far = Vectors::splat(simd, Bounds::EMPTY.low);
            let mut extent = 0.0;
            for (block, (pose, roster)) in self.poses.iter().zip(self.rosters.iter()).enumerate() {
                let position = pose.position.load(simd);
                let present = roster.present.load(simd);
                let bounds = enclosing(position.when(present, far), position.when(present, -far));
                let Point { x, y } = bounds.size();
                extent += f64::from((x + y).max(0.0));
                tree.set(block, bounds);
            }
            tree.fit(simd);
            extent
        })
    }

    fn sort(&mut self, order: &mut [u64], in_parallel: bool) {
        let side = self.scenario.arena().longer_side();
        let label = |(block, order): (usize, &mut [u64; LANES])| {
            let position = &self.poses[block].position;
            let present = self.rosters[block].present;
            dispatch!(self.isa, simd => {
                let cells = cell_keys(position.load(simd), side).when(present.load(simd), u32::MAX);
                for (lane, cell) in cells.to_array().into_iter().enumerate() {
                    order[lane] = u64::from(cell) << 32 | (block * LANES + lane) as u64;
                }
            });
        };
        if in_parallel {
            order.as_chunks_mut().0.par_iter_mut().enumerate().for_each(label);
            order.par_sort_unstable();
        } else {
            order.as_chunks_mut().0.iter_mut().enumerate().for_each(label);
            order.sort_unstable();
        }
        self.poses.reorder(order, in_parallel);
        self.rosters.reorder(order, in_parallel);
        self.bodies.reorder(order, in_parallel);
        self.goals.reorder(order, in_parallel);
        self.brain_stats.reorder(order, in_parallel);
        self.headings.reorder(order, in_parallel);
        self.board.columns.reorder(order, in_parallel);
        let ids = self.rosters.iter().flat_map(|roster| roster.id.0);
        for (slot, id) in ids.take(self.slots.len()).enumerate() {
            self.slots[id as usize] = slot as u32;
        }
    }
}

/// The compiler turns this loop over the lanes into vector instructions.
#[inline(always)]
fn cell_keys<S: InstructionSet>(positions: Vectors<S>, side: f32) -> Ints<S> {
    let column = positions.column();
    let mut keys = [0; LANES];
    for (lane, key) in keys.iter_mut().enumerate() {
        *key = cell_key(column.get(lane), side);
    }
    Ints::from_array(positions.x.simd(), keys)
}
