//! Finds the boxes that overlap a box, sixteen at a time. It serves both players and walls.
//!
//! Items keep the order they are given in, so the tree is only quick if neighbours in that order
//! are neighbours in the plane.

use crate::geometry::{Bounds, Point};
use crate::lanes::{Column, Flags, LANES, PointColumn, Vectors, Width};

/// Enough levels for 16^6 items.
const MAX_LEVELS: usize = 6;

#[derive(Clone, Copy, Debug)]
struct Node {
    low: PointColumn,
    high: PointColumn,
}

impl Node {
    const EMPTY: Self = {
        let (most, least) = (Column([f32::INFINITY; LANES]), Column([f32::NEG_INFINITY; LANES]));
        Self { low: PointColumn { x: most, y: most }, high: PointColumn { x: least, y: least } }
    };

    #[inline(always)]
    fn overlaps<S: Width>(&self, simd: S, area: Bounds) -> Flags {
        let (low, high) = (self.low.load(simd), self.high.load(simd));
        let across = low.x.at_most(area.high.x) & high.x.at_least(area.low.x);
        (across & low.y.at_most(area.high.y) & high.y.at_least(area.low.y)).flags()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BoxTree {
    /// Level 0 holds the items' boxes, and the last level is one node.
    levels: Vec<Vec<Node>>,
}

impl BoxTree {
    pub fn new(items: usize) -> Self {
        let mut levels = vec![vec![Node::EMPTY; items.div_ceil(LANES).max(1)]];
        while let Some(nodes @ 2..) = levels.last().map(Vec::len) {
            levels.push(vec![Node::EMPTY; nodes.div_ceil(LANES)]);
        }
        Self { levels }
    }

    /// Sets an item's box. Queries see it after [`Self::fit`].
    #[inline(always)]
    pub fn set(&mut self, item: usize, bounds: Bounds) {
        self.set_in(0, item, bounds);
    }

    #[inline(always)]
    fn set_in(&mut self, level: usize, item: usize, bounds: Bounds) {
        let node = &mut self.levels[level][item / LANES];
        node.low.set(item % LANES, bounds.low);
        node.high.set(item % LANES, bounds.high);
    }

    #[inline(always)]
    pub fn fit<S: Width>(&mut self, simd: S) {
        for level in 1..self.levels.len() {
            for item in 0..self.levels[level - 1].len() {
                let node = &self.levels[level - 1][item];
                let bounds = enclosing(node.low.load(simd), node.high.load(simd));
                self.set_in(level, item, bounds);
            }
        }
    }

    /// The items whose boxes overlap `area`, in their order.
    #[inline(always)]
    pub fn overlapping<S: Width>(&self, simd: S, area: Bounds) -> Overlapping<'_, S> {
        let top = self.levels.len() - 1;
        let mut pending = [Flags::default(); MAX_LEVELS];
        pending[top] = self.levels[top][0].overlaps(simd, area);
        Overlapping { simd, levels: &self.levels, area, pending, level: top, node: 0 }
    }
}

/// The box round a box in each lane.
#[inline(always)]
pub(crate) fn enclosing<S: Width>(low: Vectors<S>, high: Vectors<S>) -> Bounds {
    Bounds {
        low: Point::new(low.x.least(), low.y.least()),
        high: Point::new(high.x.greatest(), high.y.greatest()),
    }
}

pub(crate) struct Overlapping<'a, S: Width> {
    simd: S,
    levels: &'a [Vec<Node>],
    area: Bounds,
    /// On each level, the children of the open node that are still to be visited.
    pending: [Flags; MAX_LEVELS],
    level: usize,
    node: usize,
}

impl<S: Width> Iterator for Overlapping<'_, S> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        loop {
            match self.pending[self.level].pop() {
                Some(lane) if self.level == 0 => return Some(self.node * LANES + lane),
                Some(lane) => {
                    (self.level, self.node) = (self.level - 1, self.node * LANES + lane);
                    let node = &self.levels[self.level][self.node];
                    self.pending[self.level] = node.overlaps(self.simd, self.area);
                }
                None if self.level + 1 == self.levels.len() => return None,
                None => (self.level, self.node) = (self.level + 1, self.node / LANES),
            }
        }
    }
}
