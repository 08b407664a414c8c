//! Getting out of a jam, and fitting a step to the body's turn and to the field's edges.

use crate::brain::Squad;
use crate::level::SKIN;
use crate::math::lanes::{Column, Floats, InstructionSet, Mask, Vectors};
use crate::world::plan::Plan;

/// The share of its pace that one in a hurry keeps in a turn through a right angle.
const HURRIED_PACE: f32 = 0.5;

/// A player below this share of its walking speed is getting nowhere.
const STALLED: f32 = 0.03;
/// Seconds for which it bears that when it has room to go, and when it is only waiting its turn.
const PATIENCE: (f32, f32) = (0.8, 6.0);
/// Seconds for which it then steps aside or back, and at what share of its speed.
const SIDESTEP: (f32, f32) = (0.8, 0.4);

/// The aim and the pace, except that one who has been stalled for too long steps aside or back.
/// Nobody pushes, so an arch of bodies at a door would otherwise stand for ever.
#[inline(always)]
pub(super) fn unstuck<S: InstructionSet>(
    squad: &Squad<'_, S>,
    plan: &mut Plan,
    aim: Vectors<S>,
    pace: Floats<S>,
) -> (Vectors<S>, Floats<S>) {
    let simd = squad.simd();
    let world = squad.world();
    let tick = world.physics.tick;
    let crawl = squad.body().walk_speed.load(simd) * STALLED;
    let is_stalled = squad.velocity().length_squared().below(crawl.squared())
        & squad.heading().dot(aim).above(0.7);
    let was_sidestepping = plan.sidestepping.load(simd).above(0.0);
    if !(is_stalled | was_sidestepping).any() {
        plan.impatience = Column::default();
        return (aim, pace);
    }
    let wear =
        Floats::splat(simd, tick / PATIENCE.0).when(pace.above(2.0 * STALLED), tick / PATIENCE.1);
    let impatience = (plan.impatience.load(simd) + wear).only(is_stalled & !was_sidestepping);
    let loses_patience = impatience.at_least(1.0);
    let sidestepping =
        (plan.sidestepping.load(simd) - tick).max(0.0).when(!loses_patience, SIDESTEP.0);
    plan.impatience = impatience.only(!loses_patience).column();
    plan.sidestepping = sidestepping.column();

    let sidesteps = aim.has_length() & sidestepping.above(0.0);
    if !sidesteps.any() {
        return (aim, pace);
    }
    // The side stays the same for a second or two, and is then drawn anew.
    let dice =
        world.key.purpose("yielding").with((world.time() / 1.7) as u64).for_players(squad.ids());
    let side = aim.left().when(dice.below(0.5), -aim.left());
    ((side - aim * 0.5).unit().when(sidesteps, aim), pace.when(!sidesteps, SIDESTEP.1))
}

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
    let before = position - Vectors::splat(squad.simd(), low);
    let beyond = Vectors::splat(squad.simd(), high) - position;
    let is_near_edge =
        before.x.min(before.y).min(beyond.x).min(beyond.y).below(stride * 2.0 + SKIN);
    if !(is_near_edge & squad.members()).any() {
        return (aim, pace_in_turn(squad, aim, pace, hurried));
    }
    let across = Room::new(position.x, low.x, high.x, stride);
    let up = Room::new(position.y, low.y, high.y, stride);
    let aim = Vectors { x: across.fitted(aim.x), y: up.fitted(aim.y) }.unit();
    let heading = squad.whole_body().turn_towards(squad.heading(), aim, squad.members());
    let pace = pace_in_turn(squad, aim, pace, hurried);
    (aim, pace.min(across.most_pace(heading.x)).min(up.most_pace(heading.y)))
}

/// Going only as fast as it faces its `aim` after this tick's turn, a slow turner cannot circle its goal.
#[inline(always)]
fn pace_in_turn<S: InstructionSet>(
    squad: &Squad<'_, S>,
    aim: Vectors<S>,
    pace: Floats<S>,
    hurried: Mask<S>,
) -> Floats<S> {
    let simd = squad.simd();
    let body = squad.whole_body();
    let cos = squad.heading().dot(aim);
    let sin = squad.heading().cross(aim).abs();
    let is_far_round = (cos * -2.0 + 2.0).above(body.turn_chord.load(simd));
    let facing =
        (cos * body.turn_cos.load(simd) + sin * body.turn_sin.load(simd)).when(is_far_round, 1.0);
    pace * (facing + (-facing + 1.0).only(hurried) * HURRIED_PACE).max(0.0)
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
