//! Whether walls hide a point from the players of a block.

use super::World;
use crate::level::Footing;
use crate::math::geometry::Point;
use crate::math::lanes::{InstructionSet, Mask, PointColumn, Vectors};

impl World {
    /// Those of the lanes `among` that have no wall between their `positions` and `other`.
    #[inline(always)]
    pub(crate) fn in_sight<S: InstructionSet>(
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
