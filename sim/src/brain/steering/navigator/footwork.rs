//! Fitting a step to the body's turn and to the field's edges.

use crate::brain::Squad;
use crate::level::SKIN;
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors};

/// The share of its pace that one in a hurry keeps in a turn through a right angle.
const HURRIED_PACE: f32 = 0.5;

/// The aim and the pace, such that the player neither swings wide nor touches an edge, where the
/// arena's rule would turn it or send it home. `stride` is its step at full pace.
#[inline(always)]
pub(super) fn step<S: InstructionSet>(
    squad: &Squad<'_, S>,
    aim: Vectors<S>,
    pace: Floats<S>,
    stride: Floats<S>,
    hurried: Mask<S>,
) -> (Vectors<S>, Floats<S>) {
    let [low, high] = squad.world().physics.field;
    let position = squad.position();
    let across = Room::new(position.x, low.x, high.x, stride);
    let up = Room::new(position.y, low.y, high.y, stride);
    let aim = Vectors { x: across.fitted(aim.x), y: up.fitted(aim.y) }.unit();
    let heading = squad.whole_body().turn_towards(squad.heading(), aim, squad.members());
    // Going only as fast as it faces its way, a slow turner cannot circle its goal.
    let facing = heading.dot(aim);
    let pace = pace * (facing + (-facing + 1.0).only(hurried) * HURRIED_PACE).max(0.0);
    (aim, pace.min(across.most_pace(heading.x)).min(up.most_pace(heading.y)))
}

/// The strides to the two edges on one axis.
struct Room<S: InstructionSet> {
    back: Floats<S>,
    forth: Floats<S>,
}

impl<S: InstructionSet> Room<S> {
    #[inline(always)]
    fn new(at: Floats<S>, low: f32, high: f32, stride: Floats<S>) -> Self {
        Self {
            back: (at - (low + SKIN)).max(0.0) / stride,
            forth: (-at + (high - SKIN)).max(0.0) / stride,
        }
    }

    #[inline(always)]
    fn fitted(&self, aim: Floats<S>) -> Floats<S> {
        aim.max(self.back * -0.5).min(self.forth * 0.5)
    }

    #[inline(always)]
    fn most_pace(&self, heading: Floats<S>) -> Floats<S> {
        (self.forth.when(heading.above(0.0), self.back) / heading.abs()).when(!heading.is(0.0), 1.0)
    }
}
