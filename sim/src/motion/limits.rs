//! The step nearest to a wanted one that goes no farther than allowed in each of some directions.

use crate::arena::SKIN;
use crate::geometry::Point;
use arrayvec::ArrayVec;

/// Limits kept for one player. With more, the loosest become a cap on the step's length.
const CAPACITY: usize = 24;
/// Lines that meet at a smaller sine than this count as parallel.
const PARALLEL: f32 = 1e-5;
/// Metres by which a step may break a soft limit unnoticed. It is far less than the skin.
const TOLERANCE: f32 = 1e-5;

#[derive(Clone, Copy)]
struct Limit {
    /// Of length 1.
    towards: Point,
    /// How far a step should go that way. Below zero, it eases the player out of the skin.
    soft: f32,
    /// How far it may go that way, rounding included.
    hard: f32,
}

pub(super) struct Limits {
    limits: ArrayVec<Limit, CAPACITY>,
    longest: f32,
}

impl Limits {
    pub const NONE: Self = Self { limits: ArrayVec::new_const(), longest: f32::INFINITY };

    #[inline(always)]
    pub fn clear(&mut self) {
        self.limits.clear();
        self.longest = f32::INFINITY;
    }

    #[inline(always)]
    pub fn add(&mut self, towards: Point, soft: f32, hard: f32) {
        if let Err(full) = self.limits.try_push(Limit { towards, soft, hard: hard.max(0.0) }) {
            self.replace_loosest(full.element());
        }
    }

    #[cold]
    fn replace_loosest(&mut self, mut dropped: Limit) {
        for kept in &mut self.limits {
            if kept.soft > dropped.soft {
                std::mem::swap(kept, &mut dropped);
            }
        }
        self.longest = self.longest.min(dropped.soft.max(0.0));
    }

    /// Where a player at `from` gets to when it wants to take `step`. It stays between the corners
    /// of `field`, and stays put if rounding leaves no safe step.
    pub fn slide(&mut self, from: Point, step: Point, [low, high]: [Point; 2]) -> Point {
        let stride = step.length() + SKIN;
        let (right, up) = (Point::new(1.0, 0.0), Point::new(0.0, 1.0));
        let edges = [
            (-right, from.x - low.x),
            (-up, from.y - low.y),
            (right, high.x - from.x),
            (up, high.y - from.y),
        ];
        for (towards, gap) in edges.into_iter().filter(|edge| edge.1 < stride) {
            self.add(towards, gap, f32::INFINITY);
        }
        let eased =
            self.nearest_allowed(step, f32::NEG_INFINITY).filter(|eased| eased.length() <= stride);
        let Some(mut step) = eased.or_else(|| self.nearest_allowed(step, 0.0)) else { return from };
        if self.longest.is_finite() && step.length() > self.longest {
            step = step.unit() * self.longest;
        }
        let to = Point::new(
            (from.x + step.x).max(low.x).min(high.x),
            (from.y + step.y).max(low.y).min(high.y),
        );
        let safe = self.limits.iter().all(|limit| (to - from).dot(limit.towards) <= limit.hard);
        if safe { to } else { from }
    }

    /// Takes the limits in turn. When the best step so far breaks one, the best step lies on that
    /// limit's line, in the stretch that the earlier limits leave. No limit counts as below `floor`.
    fn nearest_allowed(&self, wanted: Point, floor: f32) -> Option<Point> {
        let limits = &self.limits;
        let mut best = wanted;
        for (index, limit) in limits.iter().enumerate() {
            let allowed = limit.soft.max(floor);
            if best.dot(limit.towards) <= allowed + TOLERANCE {
                continue;
            }
            let (foot, along) = (limit.towards * allowed, limit.towards.left());
            let (mut least, mut most) = (f32::NEG_INFINITY, f32::INFINITY);
            for earlier in &limits[..index] {
                let room = earlier.soft.max(floor) + TOLERANCE - foot.dot(earlier.towards);
                match along.dot(earlier.towards) {
                    slope if slope > PARALLEL => most = most.min(room / slope),
                    slope if slope < -PARALLEL => least = least.max(room / slope),
                    _ if room < 0.0 => return None,
                    _ => {}
                }
            }
            if least > most {
                return None;
            }
            best = foot + along * wanted.dot(along).max(least).min(most);
        }
        Some(best)
    }
}
