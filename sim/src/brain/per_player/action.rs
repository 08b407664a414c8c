//! What one player wants to do.

use crate::brain::NOBODY;
use crate::math::geometry::Point;
use crate::world::work::StoredIntent;

/// What one player wants to do. Start from one of its constructors, and assign to any field that
/// is to differ.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Action {
    /// The direction to turn towards, of any length. Zero keeps the heading, and so does NaN.
    pub aim: Point,
    /// The share of its walking or running speed to go at.
    pub pace: f32,
    /// Run, if there is stamina for it.
    pub run: bool,
    /// Step to the left in place of going forward.
    pub sidestep: bool,
    /// Regain stamina, unless running. Only [`Self::run`] starts without it.
    pub rest: bool,
    /// Turn left on walking into an obstacle, as at an edge. Otherwise it only slides.
    pub turn_at_walls: bool,
    /// Whom it chases or flees. Replays show it.
    pub target: Option<u32>,
}

impl Action {
    /// Stay still.
    #[inline]
    pub fn stand() -> Self {
        Self { pace: 0.0, ..Self::walk(Point::ZERO) }
    }

    /// Turn towards `aim` and walk.
    #[inline]
    pub fn walk(aim: Point) -> Self {
        Self {
            aim,
            pace: 1.0,
            run: false,
            sidestep: false,
            rest: true,
            turn_at_walls: false,
            target: None,
        }
    }

    /// Turn towards `aim` and run.
    #[inline]
    pub fn run(aim: Point) -> Self {
        Self { run: true, rest: false, ..Self::walk(aim) }
    }

    /// Says on account of which player it is.
    #[inline]
    pub fn with_target(self, id: u32) -> Self {
        Self { target: Some(id), ..self }
    }

    #[inline(always)]
    pub(super) fn write_to(self, intent: &mut StoredIntent, lane: usize) {
        intent.aim.set(lane, self.aim);
        intent.pace[lane] = self.pace;
        intent.target[lane] = self.target.unwrap_or(NOBODY);
        intent.run.set(lane, self.run);
        intent.sidestep.set(lane, self.sidestep);
        intent.rest.set(lane, self.rest);
        intent.turn_at_walls.set(lane, self.turn_at_walls);
    }
}
