//! Where the rays of a squad first meet a wall.

use super::Walls;
use crate::geometry::{Bounds, Point};
use crate::lanes::{Floats, InstructionSet, LANES, Mask, PointColumn, Vectors};

/// Where the segments of each lane first enter an obstacle.
pub(crate) struct Hits<S: InstructionSet> {
    /// How far they get, which is infinite or beyond their length where they enter none.
    pub distance: Floats<S>,
    /// Of length 1, pointing out of the wall.
    pub normal: Vectors<S>,
}

/// The nearest hit so far, and the index of its side.
#[derive(Clone, Copy)]
struct Hit {
    distance: f32,
    side: usize,
}

impl Hit {
    /// Takes in the distances to a pack's sides, whose indices `index_of` gives.
    #[inline(always)]
    fn improve<S: InstructionSet>(
        &mut self,
        distances: Floats<S>,
        index_of: impl Fn(usize) -> usize,
    ) {
        let distance = distances.least();
        // A tie, as at a corner, goes to the lower lane of a pack, and then to the lower pack.
        let rank = |hit: Self| (hit.distance, hit.side % LANES, hit.side);
        if distance <= self.distance {
            for lane in distances.is(distance).flags() {
                let hit = Self { distance, side: index_of(lane) };
                if rank(hit) < rank(*self) {
                    *self = hit;
                }
            }
        }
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
        let (centres, headings, lengths) = (centre.column(), heading.column(), length.to_array());
        let (mut distances, mut sides) = ([f32::INFINITY; LANES], PointColumn::default());
        for lane in among.flags() {
            let (from, heading, cell) =
                (centres.get(lane), headings.get(lane), cells.0[lane] as usize);
            let hit = self.first_hit(simd, cell, from, heading, lengths[lane], half_width);
            if hit.side != usize::MAX {
                let (start, end) = self.packs[hit.side / LANES].get(hit.side % LANES);
                distances[lane] = hit.distance;
                sides.set(lane, (start - from) - (end - from));
            }
        }
        Hits {
            distance: Floats::from_array(simd, distances),
            normal: sides.load(simd).left().unit(),
        }
    }

    #[inline(always)]
    fn first_hit<S: InstructionSet>(
        &self,
        simd: S,
        cell: usize,
        from: Point,
        heading: Point,
        length: f32,
        half_width: f32,
    ) -> Hit {
        let (vicinity, mut hit) =
            (self.vicinity(simd, cell), Hit { distance: length.min(f32::MAX), side: usize::MAX });
        for shell in &vicinity.shells {
            hit.improve(shell.sides.entered(simd, from, heading, half_width), |lane| {
                shell.indices[lane] as usize
            });
            if vicinity.covers(shell, from + heading * hit.distance, half_width)
                && vicinity.covers(shell, from, half_width)
            {
                return hit;
            }
        }
        let area =
            Bounds::of([from, from + heading * hit.distance]).grown(half_width + super::ROUNDING);
        for pack in self.tree.overlapping(simd, area) {
            hit.improve(self.packs[pack].entered(simd, from, heading, half_width), |lane| {
                pack * LANES + lane
            });
        }
        hit
    }
}
