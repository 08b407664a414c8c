//! Where the rays of a squad first meet a wall.

use super::vicinity::SHELLS;
use super::{ROUNDING, Walls};
use crate::math::geometry::Bounds;
use crate::math::lanes::{Flags, Floats, InstructionSet, Ints, LANES, Mask, PointColumn, Vectors};

/// A side's rank is its lane times this, plus its pack. Multiplying an index by it leaves just the lane.
const PACKS_IN_A_RANK: u32 = 1 << (u32::BITS - LANES.ilog2());

/// Where the segments of each lane first enter an obstacle.
pub(crate) struct Hits<S: InstructionSet> {
    /// How far they get, which is infinite where they enter none.
    pub distance: Floats<S>,
    /// Of length 1, pointing out of the wall.
    pub normal: Vectors<S>,
}

/// The nearest hit so far of one player's rays, in each lane of the sides that they have been tried on.
#[derive(Clone, Copy)]
struct Nearest<S: InstructionSet> {
    distances: Floats<S>,
    ranks: Ints<S>,
}

impl<S: InstructionSet> Nearest<S> {
    /// Takes in the distances to sixteen sides, which have these indices among all.
    #[inline(always)]
    fn improve(&mut self, distances: Floats<S>, indices: Ints<S>) {
        // A tie, as at a corner, goes to the lower lane of a pack, and then to the lower pack.
        let ranks = indices * PACKS_IN_A_RANK + (indices >> LANES.ilog2());
        let wins = distances.below(self.distances)
            | (distances.is(self.distances) & ranks.below(self.ranks));
        (self.distances, self.ranks) =
            (self.distances.min(distances), ranks.when(wins, self.ranks));
    }

    /// The pack and the lane of the side that is hit at a `distance`.
    #[inline(always)]
    fn side_at(&self, distance: f32) -> (usize, usize) {
        let (ranks, mut first) = (self.ranks.to_array(), u32::MAX);
        for lane in self.distances.is(distance).flags() {
            first = first.min(ranks[lane]);
        }
        ((first % PACKS_IN_A_RANK) as usize, (first / PACKS_IN_A_RANK) as usize)
    }
}

impl Walls {
    /// For the lanes `among`, the first wall that any of three segments of a `length` runs into.
    /// They point along `heading`, from `centre` and from `half_width` to each side of it.
    #[inline(always)]
    pub fn first_hits<S: InstructionSet>(
        &self,
        centre: Vectors<S>,
        heading: Vectors<S>,
        length: Floats<S>,
        half_width: f32,
        among: Mask<S>,
    ) -> Hits<S> {
        let (simd, cells) = (length.simd(), self.coarse.of_each(centre));
        let (centres, headings) = (centre.column(), heading.column());
        let endless = Floats::splat(simd, f32::INFINITY);
        let mut nearest = [Nearest { distances: endless, ranks: Ints::splat(simd, 0) }; LANES];
        // How far each lane's rays get, as far as is known.
        let mut reaches = length.min(f32::MAX).to_array();

        // All lanes take a shell before any takes the next, so that no branch waits for a distance.
        let mut open = among.flags();
        for shell in 0..SHELLS {
            for lane in open {
                let (from, heading) = (centres.get(lane), headings.get(lane));
                let vicinity = self.vicinity(simd, cells[lane] as usize);
                let shell = &vicinity.shells[shell];
                let distances = shell.sides.entered(simd, from, heading, half_width);
                nearest[lane].improve(distances, shell.indices.load(simd));
                reaches[lane] = distances.min(reaches[lane]).least();
                let ray = [from, from + heading * reaches[lane]];
                open = open & !Flags::of(lane, vicinity.covers(shell, ray, half_width));
            }
        }
        let lanes = Ints::from_array(simd, std::array::from_fn(|lane| lane as u32));
        for lane in open {
            let (from, heading) = (centres.get(lane), headings.get(lane));
            let area =
                Bounds::of([from, from + heading * reaches[lane]]).grown(half_width + ROUNDING);
            for pack in self.tree.overlapping(simd, area) {
                let distances = self.packs[pack].entered(simd, from, heading, half_width);
                nearest[lane].improve(distances, lanes + (pack * LANES) as u32);
            }
            reaches[lane] = nearest[lane].distances.min(reaches[lane]).least();
        }

        let (mut hit, mut sides) = (Flags::default(), PointColumn::default());
        for lane in among.flags() {
            hit = hit | Flags::of(lane, nearest[lane].distances.is(reaches[lane]).any());
        }
        for lane in hit {
            let (pack, side) = nearest[lane].side_at(reaches[lane]);
            let ((start, end), from) = (self.packs[pack].get(side), centres.get(lane));
            sides.set(lane, (start - from) - (end - from));
        }
        Hits {
            distance: Floats::from_array(simd, reaches).when(hit.load(simd), endless),
            normal: sides.load(simd).left().unit(),
        }
    }
}
