//! Brains that think about one player at a time, with the Dainte paper's three lists of whom it sees.

mod action;
mod senses;
mod sight;

pub use action::Action;
pub use senses::Senses;
pub use sight::Seen;

use super::{Brain, Intent, NOBODY, Squad};
use crate::lanes::{Flags, Floats, InstructionSet, Ints, LANES, Vectors};
use crate::stats::Stat;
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
        let (simd, world) = (squad.simd(), squad.world());
        let mut actions = [Action::stand(); LANES];
        let enemies = sight::nearest_enemies(squad).to_array();
        for lane in squad.members().flags() {
            let me = world.player_at(squad.block, lane);
            let sight = &Sight::new(world, &me, squad.body().long_range.0[lane], enemies[lane]);
            let block = squad.block;
            let (brain_index, memory, outbox) =
                (squad.brain_index, &mut *squad.memory, &mut *squad.outbox);
            actions[lane] = PlayerBrain::decide(
                self,
                &mut Senses { me, memory, block, lane, world, brain_index, sight, outbox },
            );
        }

        let lanes = |choice: fn(&Action) -> bool| {
            (0..LANES)
                .fold(Flags::default(), |all, lane| all | Flags::of(lane, choice(&actions[lane])))
        };
        Intent {
            aim: Vectors::from_array(simd, actions.map(|action| action.aim)),
            pace: Floats::from_array(simd, actions.map(|action| action.pace)),
            run: lanes(|action| action.run).load(simd),
            sidestep: lanes(|action| action.sidestep).load(simd),
            rest: lanes(|action| action.rest).load(simd),
            turn_at_walls: lanes(|action| action.turn_at_walls).load(simd),
            target: Ints::from_array(simd, actions.map(|action| action.target.unwrap_or(NOBODY))),
        }
    }
}
