//! Finding another player for each lane, by its id.

use super::{NOBODY, Pose, World};
use crate::math::lanes::{Flags, Floats, InstructionSet, Ints, LANES, PointColumn, Vectors};

impl World {
    /// Some numbers of the player that each of the lanes `among` names. `read` gives them for a
    /// whole block. What the other lanes get means nothing.
    #[inline(always)]
    pub(crate) fn gather<S: InstructionSet, const N: usize>(
        &self,
        ids: Ints<S>,
        mut among: Flags,
        read: impl Fn(usize) -> [Floats<S>; N],
    ) -> [Floats<S>; N] {
        if self.poses.len() == 1 {
            let mut found = read(0);
            for values in &mut found {
                *values = values.of_lanes(ids);
            }
            return found;
        }
        let simd = ids.simd();
        let mut slot_of = ids.column();
        if self.grid.is_some() {
            for lane in among {
                slot_of[lane] = self.slots[slot_of[lane] as usize];
            }
        }
        let slots = slot_of.load(simd);
        let mut found = [Floats::splat(simd, 0.0); N];
        while let Some(lane) = among.pop() {
            let block = slot_of[lane] >> LANES.ilog2();
            let in_block = (slots >> LANES.ilog2()).is(block);
            let of_block = read(block as usize);
            for index in 0..N {
                found[index] = of_block[index].of_lanes(slots).when(in_block, found[index]);
            }
            among &= !in_block.flags();
        }
        found
    }

    /// A point of the pose of each of these players, or zero for one who is not on the field.
    #[inline(always)]
    pub(crate) fn look_up<S: InstructionSet>(
        &self,
        ids: Ints<S>,
        point: impl Fn(&Pose) -> &PointColumn,
    ) -> Vectors<S> {
        let simd = ids.simd();
        let exists = ids.below(self.next_id());
        let [x, y] = self.gather(
            ids,
            exists.flags(),
            #[inline(always)]
            |block| {
                let present = self.rosters[block].present.load(simd);
                let Vectors { x, y } = point(&self.poses[block]).load(simd).only(present);
                [x, y]
            },
        );
        Vectors { x, y }.only(exists)
    }

    /// The position of each of these players in a match with no grid, where a player's slot is its
    /// id. It is zero for [`NOBODY`].
    #[inline(always)]
    pub(crate) fn positions_by_id<S: InstructionSet>(&self, ids: Ints<S>) -> Vectors<S> {
        debug_assert!(self.grid.is_none() && NOBODY as usize >= LANES * self.poses.len());
        let simd = ids.simd();
        let mut found = Vectors::zero(simd);
        for (block, pose) in (0..).zip(self.poses.iter()) {
            let Vectors { x, y } = pose.position.load(simd);
            let in_block = Vectors { x: x.of_lanes(ids), y: y.of_lanes(ids) };
            found = in_block.when((ids >> LANES.ilog2()).is(block), found);
        }
        found
    }
}
