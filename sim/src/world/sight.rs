//! Whether walls hide a point from the players of a block.

use super::World;
use crate::geometry::Point;
use crate::lanes::{Flags, Floats, InstructionSet, Mask, PointColumn, Vectors};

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
        let (simd, to) = (clearance.simd(), Vectors::splat(clearance.simd(), other));
        let doubtful = among & (to - position).length_squared().at_least(clearance.squared());
        if !doubtful.any() {
            among
        } else if walls.has_cell(other) {
            among & !walls.between_each(position, to, doubtful)
        } else {
            among & !self.hidden_off_field(&position.column(), other, doubtful.flags()).load(simd)
        }
    }

    /// A brain of the user's may look at any point.
    #[cold]
    fn hidden_off_field(&self, from: &PointColumn, to: Point, lanes: Flags) -> Flags {
        lanes.only(|lane| self.scenario.arena().is_blocked(from.get(lane), to))
    }
}
