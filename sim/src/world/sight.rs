//! Whether walls hide a point from the players of a block.

use super::World;
use crate::arena::Walls;
use crate::geometry::Point;
use crate::lanes::{Flags, Floats, InstructionSet, Mask, PointColumn, Vectors, dispatch};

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
        // A line that wall-free discs round its ends cover needs no closer look.
        let simd = clearance.simd();
        let squared = (Vectors::splat(simd, other) - position).length_squared();
        if !(among & squared.at_least(clearance.squared())).any() {
            return among;
        }
        let doubtful = among & squared.at_least((clearance + walls.clearance(other)).squared());
        if !doubtful.any() {
            return among;
        }
        among & !hidden(simd, walls, &position.column(), other, doubtful.flags()).load(simd)
    }
}

/// Kept out of line, so that the loops over pairs keep their sums in registers.
#[cold]
#[inline(never)]
fn hidden<S: InstructionSet>(
    simd: S,
    walls: &Walls,
    from: &PointColumn,
    to: Point,
    mut lanes: Flags,
) -> Flags {
    dispatch!(@on simd, {
        for lane in lanes {
            lanes.set(lane, walls.between(simd, from.get(lane), to));
        }
        lanes
    })
}
