//! The sides nearest to one cell, which answer most questions about a point in it.

use super::ROUNDING;
use super::sides::{Sides, nearest_sides};
use crate::math::box_tree::BoxTree;
use crate::math::geometry::Point;
use crate::math::lanes::{InstructionSet, LANES, dispatch};
use arrayvec::ArrayVec;

pub(super) const SHELLS: usize = 2;

/// The nearest sixteen sides, or the next sixteen.
#[derive(Clone, Debug)]
pub(super) struct Shell {
    pub sides: Sides,
    /// No side of a later shell, or of none, is nearer to the centre than this.
    reach: f32,
}

#[derive(Debug)]
pub(super) struct Vicinity {
    centre: Point,
    pub shells: [Shell; SHELLS],
}

impl Vicinity {
    #[inline(never)]
    pub fn new<S: InstructionSet>(simd: S, centre: Point, packs: &[Sides], tree: &BoxTree) -> Self {
        // Squared distances and indices, nearest first. The last only says how far the shells reach.
        let nearest: [_; SHELLS * LANES + 1] =
            dispatch!(@on simd, nearest_sides(simd, centre, packs, tree));
        let shell = |shell: usize| {
            let indices = nearest[shell * LANES..][..LANES].iter().map(|side| side.1);
            let sides: ArrayVec<_, LANES> = indices
                .filter(|&index| index != u32::MAX)
                .map(|index| packs[index as usize / LANES].get(index as usize % LANES))
                .collect();
            Shell {
                sides: Sides::new(&sides),
                reach: nearest[(shell + 1) * LANES].0.sqrt() - 2.0 * ROUNDING,
            }
        };
        Self { centre, shells: std::array::from_fn(shell) }
    }

    /// Whether a shell and those before it hold every side within `margin` of some points. If they
    /// do for both ends of a segment, they do all along it.
    #[inline(always)]
    pub fn covers<const N: usize>(&self, shell: &Shell, points: [Point; N], margin: f32) -> bool {
        let room = (shell.reach - margin).max(0.0);
        let mut covers = true;
        for point in points {
            let offset = point - self.centre;
            covers &= offset.dot(offset) < room * room;
        }
        covers
    }
}
