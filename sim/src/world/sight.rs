//! Whether walls hide a point from the players of a block.

use super::World;
use crate::math::geometry::Point;
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors};

impl World {
    /// Those of the lanes `among` that have no wall between their `position` and `other`.
    /// `clearance` is a distance that each lane has no wall within.
    #[inline(always)]
    pub(crate) fn in_sight<S: InstructionSet>(
        &self,
        position: Vectors<S>,
        clearance: Floats<S>,
        other: Point,
        among: Mask<S>,
    ) -> Mask<S> {
        let Some(walls) = self.walls() else { return among };
        let to = Vectors::splat(clearance.simd(), other);
        let doubtful = among & (to - position).length_squared().at_least(clearance.squared());
        if doubtful.any() { among & !walls.between_each(position, to, doubtful) } else { among }
    }
}
