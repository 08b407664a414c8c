//! Where the rays of a squad first meet a wall.

use super::sides::Sides;
use super::vicinity::SHELLS;
use super::{ROUNDING, Walls};
use crate::math::geometry::{Bounds, Point};
use crate::math::lanes::{Column, Flags, Floats, InstructionSet, Mask, PointColumn, Vectors};

/// Where the segments of each lane first enter an obstacle.
pub(crate) struct Hits<S: InstructionSet> {
    /// How far they get, which is infinite where they enter none.
    pub distance: Floats<S>,
    /// Of length 1, pointing out of the wall.
    pub normal: Vectors<S>,
}

/// The nearest hit so far of each player's rays.
struct Nearest {
    /// How far they get, as far as is known.
    reaches: Column,
    /// Those whose rays have hit a side, and that side from its end to its start.
    hit: Flags,
    sides: PointColumn,
}

impl Nearest {
    /// Takes in the `distances` from one player to sixteen sides.
    #[inline(always)]
    fn improve<S: InstructionSet>(&mut self, lane: usize, sides: &Sides, distances: Floats<S>) {
        let least = distances.least();
        if least < self.reaches[lane]
            && let Some(side) = distances.is(least).flags().pop()
        {
            let (start, end) = sides.get(side);
            self.reaches[lane] = least;
            self.hit |= Flags::of(lane, true);
            self.sides.set(lane, start - end);
        }
    }
}

impl Walls {
    /// What [`Self::first_hits`] gives for one lane: the distance and the wall's normal.
    #[inline(always)]
    pub fn first_hit<S: InstructionSet>(
        &self,
        simd: S,
        from: Point,
        heading: Point,
        length: f32,
        half_width: f32,
    ) -> Option<(f32, Point)> {
        if self.clearance(from) > length + half_width + ROUNDING {
            return None;
        }
        let mut nearest = Nearest {
            reaches: Column([length; _]),
            hit: Flags::NONE,
            sides: PointColumn::default(),
        };
        let area = Bounds::of([from, from + heading * length]).grown(half_width + ROUNDING);
        for pack in self.tree.overlapping(simd, area) {
            let sides = &self.packs[pack];
            nearest.improve(0, sides, sides.entered(simd, from, heading, half_width));
        }
        nearest.hit.any().then(|| (nearest.reaches[0], nearest.sides.get(0).left().unit()))
    }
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
        let simd = length.simd();
        let cells = self.coarse.of_each(centre);
        let centres = centre.column();
        let headings = heading.column();
        let mut nearest = Nearest {
            reaches: length.min(f32::MAX).column(),
            hit: Flags::NONE,
            sides: PointColumn::default(),
        };

        // All lanes take a shell before any takes the next, so that no branch waits for a distance.
        let mut open = among.flags();
        for shell in 0..SHELLS {
            for lane in open {
                let from = centres.get(lane);
                let heading = headings.get(lane);
                let vicinity = self.vicinity(simd, cells[lane] as usize);
                let shell = &vicinity.shells[shell];
                nearest.improve(
                    lane,
                    &shell.sides,
                    shell.sides.entered(simd, from, heading, half_width),
                );
                let ray = [from, from + heading * nearest.reaches[lane]];
                open &= !Flags::of(lane, vicinity.covers(shell, ray, half_width));
            }
        }
        for lane in open {
            let from = centres.get(lane);
            let heading = headings.get(lane);
            let area = Bounds::of([from, from + heading * nearest.reaches[lane]])
                .grown(half_width + ROUNDING);
            for pack in self.tree.overlapping(simd, area) {
                let sides = &self.packs[pack];
                nearest.improve(lane, sides, sides.entered(simd, from, heading, half_width));
            }
        }
        Hits {
            distance: nearest.reaches.load(simd).when(nearest.hit.load(simd), f32::INFINITY),
            normal: nearest.sides.load(simd).left().unit(),
        }
    }
}
