//! Brains that think about one player at a time, with the Dainte paper's three lists of whom it sees.

mod action;
mod senses;
mod sight;

pub use action::Action;
pub use senses::Senses;
pub use sight::Seen;

use super::{Brain, Intent, Squad};
use crate::math::lanes::InstructionSet;
use crate::spec::stats::Stat;
use crate::world::work::StoredIntent;
use sight::Sight;

/// Decides for one player at a time. Every `PlayerBrain` is a [`Brain`].
///
/// ```
/// use dainte_sim::brain::{Action, PlayerBrain, Senses};
///
/// struct Shy;
///
/// impl PlayerBrain for Shy {
///     fn decide(&self, senses: &mut Senses<'_>) -> Action {
///         match senses.medium().first() {
///             Some(nearest) => Action::run(-nearest.offset),
///             None => Action::stand(),
///         }
///     }
/// }
///
/// let registry = dainte_sim::Registry::default().with_brain("shy", Shy);
/// ```
pub trait PlayerBrain: Send + Sync + 'static {
    /// Whether it heads for [`Senses::goal`]. Missions for a brain that does not are refused.
    const FOLLOWS_GOALS: bool = true;
    /// The body's stats that make no difference to it, such as `sidestep`. They do not evolve.
    const IGNORES: &[&str] = &[];

    /// The stats that it adds to the body's. They evolve like any other.
    fn stats(&self) -> Vec<Stat> {
        Vec::new()
    }

    /// What the player wants to do in this tick.
    fn decide(&self, senses: &mut Senses<'_>) -> Action;
}

impl<B: PlayerBrain> Brain for B {
    const USES_NEAREST: bool = false;
    const FOLLOWS_GOALS: bool = <B as PlayerBrain>::FOLLOWS_GOALS;
    const IGNORES: &[&str] = <B as PlayerBrain>::IGNORES;

    fn stats(&self) -> Vec<Stat> {
        PlayerBrain::stats(self)
    }

    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let simd = squad.simd();
        let world = squad.world();
        let block = squad.block;
        let brain = &world.scenario.brains()[squad.brain_index as usize];
        let enemies = squad.nearest_enemies().to_array();
        let mut intent = StoredIntent::default();
        for lane in squad.members().flags() {
            let me = world.player_at(block, lane);
            let sight = &Sight::new(world, &me, squad.body().long_range[lane], enemies[lane]);
            let memory = &mut *squad.memory;
            let outbox = &mut *squad.outbox;
            let senses = &mut Senses { me, memory, block, lane, world, brain, sight, outbox };
            PlayerBrain::decide(self, senses).write_to(&mut intent, lane);
        }
        Intent {
            aim: intent.aim.load(simd),
            pace: intent.pace.load(simd),
            run: intent.run.load(simd),
            sidestep: intent.sidestep.load(simd),
            rest: intent.rest.load(simd),
            turn_at_walls: intent.turn_at_walls.load(simd),
            target: intent.target.load(simd),
        }
    }
}
