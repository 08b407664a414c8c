//! Whether walls and doors hide a point from the players of a block.

use super::World;
use crate::level::Footing;
use crate::math::geometry::Point;
use crate::math::lanes::{InstructionSet, Mask, PointColumn, Vectors};

impl World {
    /// The lanes of a block that have a point at an `offset` within their angle of view.
    #[inline(always)]
    pub(crate) fn faces<S: InstructionSet>(&self, block: usize, offset: Vectors<S>) -> Mask<S> {
        let simd = offset.x.simd();
        self.poses[block]
            .heading
            .load(simd)
            .dot(offset)
            .at_least(self.bodies[block].view_cos.load(simd) * offset.length())
    }

    /// Whether anything can hide one point from another.
    #[inline(always)]
    pub(crate) fn has_cover(&self) -> bool {
        self.physics.has_cover
    }

    /// Those of a block's lanes `among` that have no wall, and no door that is shut to them, between
    /// their `positions` and `other`.
    #[inline(always)]
    pub(crate) fn in_sight<S: InstructionSet>(
        &self,
        simd: S,
        block: usize,
        positions: &PointColumn,
        footing: &Footing,
        other: Point,
        among: Mask<S>,
    ) -> Mask<S> {
        if !self.has_cover() {
            return among;
        }
        let seen = self.past_walls(simd, positions, footing, other, among);
        if self.physics.has_doors && seen.any() {
            return seen & !self.behind_doors(block, Vectors::splat(simd, other), seen).load(simd);
        }
        seen
    }

    #[inline(always)]
    fn past_walls<S: InstructionSet>(
        &self,
        simd: S,
        positions: &PointColumn,
        footing: &Footing,
        other: Point,
        among: Mask<S>,
    ) -> Mask<S> {
        let Some(walls) = self.walls() else { return among };
        let offset = Vectors::splat(simd, other) - positions.load(simd);
        let doubtful = (among
            & offset.length_squared().at_least(footing.clearance.load(simd).squared()))
        .flags();
        if !doubtful.any() {
            return among;
        }
        among & !walls.hide(simd, positions, footing, other, doubtful).load(simd)
    }
}
