//! For each lane, the step nearest to a wanted one that goes no farther than allowed in each of
//! some directions.

use crate::level::SKIN;
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Floats, InstructionSet, LANES, Mask, PointColumn, Vectors};
use arrayvec::ArrayVec;

/// Limits kept for one player. With more, the loosest become a cap on the step's length.
const CAPACITY: usize = 24;
/// Lines that meet at a smaller sine than this count as parallel.
const PARALLEL: f32 = 1e-5;
/// Metres by which a step may break a soft limit unnoticed. It is far less than the skin.
const TOLERANCE: f32 = 1e-5;
const ENDLESS: Column = Column([f32::INFINITY; LANES]);

#[derive(Clone, Copy)]
struct Limit {
    /// Of length 1.
    towards: Point,
    /// How far a step should go that way. Below zero, it eases the player out of the skin.
    soft: f32,
    /// How far it may go that way, rounding included.
    hard: f32,
}

/// A [`Limit`] for each lane. One that has not been set allows any step.
struct Row {
    towards: PointColumn,
    soft: Column,
    hard: Column,
}

impl Row {
    fn get(&self, lane: usize) -> Limit {
        Limit { towards: self.towards.get(lane), soft: self.soft[lane], hard: self.hard[lane] }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, limit: Limit) {
        self.towards.set(lane, limit.towards);
        self.soft[lane] = limit.soft;
        self.hard[lane] = limit.hard;
    }
}

pub(super) struct Limits {
    /// The first limit of each lane, then the second, and so on.
    rows: ArrayVec<Row, CAPACITY>,
    counts: [u8; LANES],
    longest: Column,
}

impl Limits {
    #[inline(always)]
    pub fn new() -> Self {
        Self { rows: ArrayVec::new(), counts: [0; LANES], longest: ENDLESS }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.rows.clear();
        self.counts = [0; LANES];
        self.longest = ENDLESS;
    }

    #[inline(always)]
    pub fn add(&mut self, lane: usize, towards: Point, soft: f32, hard: f32) {
        let limit = Limit { towards, soft, hard: hard.max(0.0) };
        let row = usize::from(self.counts[lane]);
        if row == CAPACITY {
            return self.replace_loosest(lane, limit);
        } else if row == self.rows.len() {
            self.rows.push(Row { towards: PointColumn::default(), soft: ENDLESS, hard: ENDLESS });
        }
        self.rows[row].set(lane, limit);
        self.counts[lane] += 1;
    }

    /// Adds a limit for each of some `lanes`.
    #[inline(always)]
    pub fn add_each<S: InstructionSet>(
        &mut self,
        lanes: Mask<S>,
        towards: Vectors<S>,
        soft: Floats<S>,
        hard: Floats<S>,
    ) {
        if !lanes.any() {
            return;
        } else if self.rows.len() + 1 >= CAPACITY {
            let towards = towards.column();
            let soft = soft.column();
            let hard = hard.column();
            return lanes
                .flags()
                .into_iter()
                .for_each(|lane| self.add(lane, towards.get(lane), soft[lane], hard[lane]));
        }
        self.rows.push(Row {
            towards: towards.only(lanes).column(),
            soft: soft.when(lanes, f32::INFINITY).column(),
            hard: hard.max(0.0).when(lanes, f32::INFINITY).column(),
        });
        for lane in lanes.flags() {
            self.counts[lane] = self.rows.len() as u8;
        }
    }

    #[cold]
    fn replace_loosest(&mut self, lane: usize, mut dropped: Limit) {
        for row in &mut self.rows {
            let kept = row.get(lane);
            if kept.soft > dropped.soft {
                row.set(lane, dropped);
                dropped = kept;
            }
        }
        self.longest[lane] = self.longest[lane].min(dropped.soft.max(0.0));
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Where the players `among` get to when they want to take a step. Each stays between the
    /// corners of `field`, and stays put if rounding leaves no safe step.
    #[inline(always)]
    pub fn slide<S: InstructionSet>(
        &mut self,
        from: Vectors<S>,
        wanted: Vectors<S>,
        among: Mask<S>,
        [low, high]: [Point; 2],
    ) -> Vectors<S> {
        let simd = from.x.simd();
        let stride = wanted.length() + SKIN;
        let before = from - Vectors::splat(simd, low);
        let beyond = Vectors::splat(simd, high) - from;
        if (among & before.x.min(before.y).min(beyond.x).min(beyond.y).below(stride)).any() {
            let right = Point::new(1.0, 0.0);
            let up = Point::new(0.0, 1.0);
            for (towards, gap) in
                [(-right, before.x), (-up, before.y), (right, beyond.x), (up, beyond.y)]
            {
                for lane in (among & gap.below(stride)).flags() {
                    self.add(lane, towards, gap.to_array()[lane], f32::INFINITY);
                }
            }
        }
        let (mut step, mut is_safe) = self.nearest_allowed(wanted, f32::NEG_INFINITY);
        is_safe &= step.length().at_most(stride);
        if (among & !is_safe).any() {
            let (uneased, exists) = self.nearest_allowed(wanted, 0.0);
            step = step.when(is_safe, uneased);
            is_safe |= exists;
        }
        if self.rows.is_full() {
            let longest = self.longest.load(simd);
            step = (step.unit() * longest).when(step.length().above(longest), step);
        }
        let to = from + step;
        let to = Vectors { x: to.x.clamp(low.x, high.x), y: to.y.clamp(low.y, high.y) };
        for row in &self.rows {
            is_safe &= (to - from).dot(row.towards.load(simd)).at_most(row.hard.load(simd));
        }
        to.when(is_safe, from)
    }

    /// The steps, and the lanes in which there is one. No limit counts as below `floor`.
    ///
    /// It takes the limits in turn. When the best step so far breaks one, the best step lies on that
    /// limit's line, in the stretch that the earlier limits leave.
    #[inline(always)]
    fn nearest_allowed<S: InstructionSet>(
        &self,
        wanted: Vectors<S>,
        floor: f32,
    ) -> (Vectors<S>, Mask<S>) {
        let simd = wanted.x.simd();
        let mut best = wanted;
        let mut exists = Mask::splat(simd, true);
        for (index, row) in self.rows.iter().enumerate() {
            let towards = row.towards.load(simd);
            let allowed = row.soft.load(simd).max(floor);
            let breaks = best.dot(towards).above(allowed + TOLERANCE);
            if !breaks.any() {
                continue;
            }
            let foot = towards * allowed;
            let along = towards.left();
            let mut least = Floats::splat(simd, f32::NEG_INFINITY);
            let mut most = Floats::splat(simd, f32::INFINITY);
            let mut is_shut = Mask::splat(simd, false);
            for earlier in &self.rows[..index] {
                let towards = earlier.towards.load(simd);
                let room = earlier.soft.load(simd).max(floor) + TOLERANCE - foot.dot(towards);
                let slope = along.dot(towards);
                most = most.min((room / slope).when(slope.above(PARALLEL), f32::INFINITY));
                least = least.max((room / slope).when(slope.below(-PARALLEL), f32::NEG_INFINITY));
                is_shut |= slope.abs().at_most(PARALLEL) & room.below(0.0);
            }
            exists &= !(breaks & (is_shut | least.above(most)));
            best = (foot + along * wanted.dot(along).max(least).min(most)).when(breaks, best);
        }
        (best, exists)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::lanes::{Isa, Simd, dispatch};
    use crate::math::random::Key;

    /// The nearest allowed step is the wanted one, or is on one limit's line, or where two cross.
    fn plainly_nearest(wanted: Point, limits: &[(Point, f32)]) -> Point {
        let mut steps = vec![wanted];
        for &(towards, gap) in limits {
            steps.push(wanted - towards * (wanted.dot(towards) - gap));
            for &(other, other_gap) in limits {
                steps.push((towards * other_gap - other * gap).left() / towards.cross(other));
            }
        }
        steps.retain(|step| limits.iter().all(|&(towards, gap)| step.dot(towards) <= gap + 1e-5));
        steps.into_iter().min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted))).unwrap()
    }

    #[test]
    fn each_lane_takes_the_nearest_step_that_its_own_limits_allow() {
        let from = Point::new(5.0, 5.0);
        let field = [Point::ZERO, Point::new(10.0, 10.0)];
        for round in 0..50 {
            let number =
                |name, index: usize| Key::new(round).purpose(name).for_player(index as u32);
            let direction = |name, index| Point::at_heading(f64::from(number(name, index)) * 360.0);
            // Each lane has as many limits as its number.
            let limits_of = |lane: usize| -> Vec<_> {
                let indices = lane * LANES..lane * LANES + lane;
                indices.map(|index| (direction("towards", index), number("gap", index))).collect()
            };
            let mut limits = Limits::new();
            for lane in 0..LANES {
                for (towards, gap) in limits_of(lane) {
                    limits.add(lane, towards, gap, gap + SKIN);
                }
            }
            let wanted = std::array::from_fn(|lane| direction("wanted", lane));
            let reached = dispatch!(Isa::new(Simd::Auto), simd => {
                let from = Vectors::splat(simd, from);
                let wanted = Vectors::from_array(simd, wanted);
                limits.slide(from, wanted, Mask::splat(simd, true), field).to_array()
            });
            for lane in 0..LANES {
                let expected = from + plainly_nearest(wanted[lane], &limits_of(lane));
                assert!(reached[lane].distance(expected) < 1e-3, "round {round}, lane {lane}");
            }
        }
    }
}
