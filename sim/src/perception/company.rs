//! In a match of one block, each body's few nearest neighbours are found once in a tick. Keeping a
//! distance, passing and contact then each ask about those few, and not about everyone.

use crate::math::lanes::{InstructionSet, IntColumn, Ints, LANES, Vectors};
use crate::world::NOBODY;
use crate::world::work::{Block, COMPANY};

/// The lowest bits of a squared distance make way for a lane, so that one number sorts both.
const LANE_BITS: u32 = LANES as u32 - 1;
/// For each lane, the bits that go into each player's key for it. It is infinitely far from itself.
static MARKS: [IntColumn; LANES] = {
    let mut marks = [IntColumn([0; LANES]); LANES];
    let mut lane = 0;
    while lane < LANES {
        marks[lane] = IntColumn([lane as u32; LANES]);
        marks[lane].0[lane] |= f32::INFINITY.to_bits();
        lane += 1;
    }
    marks
};
/// Metres to a neighbour who does not exist.
const FAR_AWAY: f32 = 1e9;

#[inline(always)]
pub(super) fn find_company<S: InstructionSet>(simd: S, block: &mut Block<'_>) {
    let position = block.pose.position.load(simd);
    let none = f32::INFINITY.to_bits();
    let mut nearest = [Ints::splat(simd, none); COMPANY];
    for other in block.roster.present {
        let offset = Vectors::splat(simd, block.pose.position.get(other)) - position;
        let mut key = offset.length_squared().to_bits() & !LANE_BITS | MARKS[other].load(simd);
        for place in &mut nearest {
            [*place, key] = place.sorted_with(key);
        }
    }
    let company = &mut block.work.sensed.company;
    for (place, key) in nearest.into_iter().enumerate() {
        let exists = key.as_floats().below(f32::INFINITY);
        let offset =
            Vectors { x: position.x.of_lanes(key), y: position.y.of_lanes(key) } - position;
        company.offsets[place] = Vectors { x: offset.x.when(exists, FAR_AWAY), ..offset }.column();
        company.ids[place] = (key & LANE_BITS).when(exists, NOBODY).column();
    }
    company.least_squared = (nearest[0] & !LANE_BITS).as_floats().column();
    company.beyond_squared = (nearest[COMPANY - 1] & !LANE_BITS).as_floats().column();
}
