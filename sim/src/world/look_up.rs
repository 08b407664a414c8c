//! Finding another player for each lane, by its id.

use super::Slot;
use super::{NOBODY, Pose, World};
use crate::math::lanes::{InstructionSet, Ints, LANES, PointColumn, Vectors};

impl World {
    /// A point of the pose of each of these players, or zero for one who is not on the field.
    #[inline(always)]
    pub(crate) fn look_up<S: InstructionSet>(
        &self,
        ids: Ints<S>,
        point: impl Fn(&Pose) -> &PointColumn,
    ) -> Vectors<S> {
        let simd = ids.simd();
        if self.grid.is_some() {
            let (id_of, mut found) = (ids.to_array(), PointColumn::default());
            for lane in ids.is_not(NOBODY).flags() {
                if let Some(Slot { block, lane: other }) = self.slot(id_of[lane]) {
                    found.set(lane, point(&self.poses[block]).get(other));
                }
            }
            return found.load(simd);
        }
        self.look_up_by_id(ids, point)
    }

    /// The same for a match with no grid, in which a player's slot is its id.
    #[inline(always)]
    pub(crate) fn look_up_by_id<S: InstructionSet>(
        &self,
        ids: Ints<S>,
        point: impl Fn(&Pose) -> &PointColumn,
    ) -> Vectors<S> {
        debug_assert!(self.grid.is_none());
        let simd = ids.simd();
        let mut found = Vectors::zero(simd);
        for (block, (pose, roster)) in (0..).zip(self.poses.iter().zip(self.rosters.iter())) {
            let Vectors { x, y } = point(pose).load(simd).only(roster.present.load(simd));
            let in_block = Vectors { x: x.of_lanes(ids), y: y.of_lanes(ids) };
            found = in_block.when((ids >> LANES.ilog2()).is(block), found);
        }
        found
    }
}
