//! Finds the boxes that overlap a box, sixteen at a time. It serves both players and walls.
//!
//! Items keep the order they are given in, so the tree is only quick if neighbours in that order
//! are neighbours in the plane.

use crate::math::geometry::{Bounds, Point};
use crate::math::lanes::{Column, Flags, InstructionSet, LANES, PointColumn, Vectors};
use arrayvec::ArrayVec;
use std::cmp::Reverse;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
struct Node {
    low: PointColumn,
    high: PointColumn,
}

impl Node {
    const EMPTY: Self = {
        let most = Column([f32::INFINITY; LANES]);
        let least = Column([f32::NEG_INFINITY; LANES]);
        Self { low: PointColumn { x: most, y: most }, high: PointColumn { x: least, y: least } }
    };

    #[inline(always)]
    fn overlaps<S: InstructionSet>(&self, simd: S, area: Bounds) -> Flags {
        let low = self.low.load(simd);
        let high = self.high.load(simd);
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

    /// How many items it has room for.
    pub fn capacity(&self) -> usize {
        self.levels.first().map_or(0, |nodes| nodes.len() * LANES)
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
    pub fn fit<S: InstructionSet>(&mut self, simd: S) {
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
    pub fn overlapping<S: InstructionSet>(&self, simd: S, area: Bounds) -> Overlapping<'_, S> {
        let top = self.levels.len() - 1;
        let pending = self.levels[top][0].overlaps(simd, area).0.into();
        Overlapping { simd, levels: &self.levels, area, pending, level: top, node: 0 }
    }

    /// Starts a search among some `items` for the one that is nearest to `point`.
    #[inline(always)]
    pub fn nearest_first<S: InstructionSet>(
        &self,
        simd: S,
        point: Point,
        items: Range<usize>,
    ) -> NearestFirst<'_, S> {
        let mut pending = ArrayVec::new();
        pending.push((0.0, self.levels.len() as u32, 0));
        NearestFirst { point: Vectors::splat(simd, point), levels: &self.levels, items, pending }
    }
}

/// A search for the item nearest to a point. It opens the nearest box of each node first.
pub(crate) struct NearestFirst<'a, S: InstructionSet> {
    point: Vectors<S>,
    levels: &'a [Vec<Node>],
    items: Range<usize>,
    /// Boxes still to be opened, the next last: a squared distance, a height above the items, and an index.
    pending: ArrayVec<(f32, u32, u32), { 8 * LANES }>,
}

impl<S: InstructionSet> NearestFirst<'_, S> {
    /// Another item whose box is no farther than this squared distance, which must never grow.
    #[inline(always)]
    pub fn next_within(&mut self, most: f32) -> Option<usize> {
        let simd = self.point.x.simd();
        loop {
            let (squared, height, index) = self.pending.pop()?;
            if squared > most {
                continue;
            }
            let Some(level) = height.checked_sub(1) else { return Some(index as usize) };
            let node = &self.levels[level as usize][index as usize];
            let below = node.low.load(simd) - self.point;
            let above = self.point - node.high.load(simd);
            let squared =
                Vectors { x: below.x.max(above.x).max(0.0), y: below.y.max(above.y).max(0.0) }
                    .length_squared();
            let first = self.pending.len();
            let distances = squared.to_array();
            let span = LANES.pow(level);
            for lane in squared.at_most(most).flags() {
                let child = index as usize * LANES + lane;
                if child * span < self.items.end && self.items.start < (child + 1) * span {
                    self.pending.push((distances[lane], level, child as u32));
                }
            }
            self.pending[first..].sort_unstable_by_key(|child| Reverse(child.0.to_bits()));
        }
    }
}

/// The box round a box in each lane.
#[inline(always)]
pub(crate) fn enclosing<S: InstructionSet>(low: Vectors<S>, high: Vectors<S>) -> Bounds {
    Bounds {
        low: Point::new(low.x.least(), low.y.least()),
        high: Point::new(high.x.greatest(), high.y.greatest()),
    }
}

pub(crate) struct Overlapping<'a, S: InstructionSet> {
    simd: S,
    levels: &'a [Vec<Node>],
    area: Bounds,
    /// The children still to be visited, as 16 bits for each open node, with the deepest lowest.
    /// That is enough for 16^8 items.
    pending: u128,
    level: usize,
    node: usize,
}

impl<S: InstructionSet> Iterator for Overlapping<'_, S> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        loop {
            let Some(lane) = Flags(self.pending as u16).pop() else {
                if self.pending == 0 {
                    return None;
                }
                self.level += 1;
                self.node /= LANES;
                self.pending >>= LANES;
                continue;
            };
            self.pending &= self.pending - 1;
            if self.level == 0 {
                return Some(self.node * LANES + lane);
            }
            self.level -= 1;
            self.node = self.node * LANES + lane;
            let children = self.levels[self.level][self.node].overlaps(self.simd, self.area);
            self.pending = self.pending << LANES | u128::from(children.0);
        }
    }
}
