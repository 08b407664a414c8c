//! The second stage of a tick: brains decide what their players want to do.
//!
//! There are three ways to write one. [`PlayerBrain`] decides for one player at a time from lists of
//! whom it sees, and is the easiest. [`steering`] adds equipment and mechanisms to the steering
//! brain. [`Brain`] decides for sixteen players at a time in [`lanes`](crate::lanes), and is the
//! fastest.

mod any;
mod classic;
mod navigator;
pub(crate) mod network;
mod neural;
mod per_player;
pub(crate) mod senses;
mod squad;
pub mod steering;
mod target;
mod wants;

pub use crate::world::work::MEMORY_SLOTS;
pub use crate::world::{NOBODY, Neighbour, Patch, Patches};
pub(crate) use any::{decide, decide_with, describe};
pub(crate) use classic::Classic;
pub(crate) use navigator::Navigator;
pub(crate) use neural::Neural;
pub use per_player::{Action, PlayerBrain, Seen, Senses};
pub(crate) use squad::Report;
pub use squad::{Goal, Nearest, Squad};

use crate::math::lanes::{Floats, InstructionSet, Ints, Mask, Vectors};
use crate::spec::stats::{Need, Stat};
use squad::Squads;

/// Decides for up to sixteen players at once.
pub trait Brain: Send + Sync + 'static {
    /// Whether it reads [`Squad::nearest`]. Without it, what that gives means nothing.
    const USES_NEAREST: bool = true;
    /// Whether it heads for [`Squad::goal`]. Missions for a brain that does not are refused.
    const FOLLOWS_GOALS: bool = true;
    /// Whether it may call [`Squad::send`]. Room for a message from each player is then taken at the
    /// spawn, so that no tick allocates. Without it, sending still works.
    const SENDS_MESSAGES: bool = false;
    /// Whether it finds its own way round walls. The arena's paths are then made before its matches.
    const FINDS_PATHS: bool = false;
    /// Whether it acts on the wants of a custom game, and so has their weights among its stats.
    const FOLLOWS_WANTS: bool = false;
    /// The body's stats that make no difference to it, such as `sidestep`. They do not evolve.
    const IGNORES: &[&str] = &[];
    /// What some of the body's stats need to make a difference to it.
    const BODY_NEEDS: &[(&str, Need)] = &[];

    /// The stats that it adds to the body's. [`Squad::stat`] finds them by their index here.
    fn stats(&self) -> Vec<Stat> {
        Vec::new()
    }

    /// Work that comes before [`Self::decide`], and is quicker for many squads together.
    #[doc(hidden)]
    #[inline(always)]
    fn prepare<S: InstructionSet>(&self, _squads: Squads<'_, '_, S>) {}

    /// What the squad's members want to do. What it gives for other lanes is ignored.
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S>;
}

/// What a squad wants to do in this tick. Locomotion holds it to each body's limits.
///
/// Start from [`Self::towards`], and assign to any field that is to differ.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Intent<S: InstructionSet> {
    /// The direction to turn towards, of any length. Zero keeps the heading, and so does NaN.
    pub aim: Vectors<S>,
    /// The share of its walking or running speed to go at, from 0 to 1.
    pub pace: Floats<S>,
    /// Run, if there is stamina for it.
    pub run: Mask<S>,
    /// Step to the left at walking speed, in place of going forward.
    pub sidestep: Mask<S>,
    /// Regain stamina, unless running.
    pub rest: Mask<S>,
    /// Turn left on walking into an obstacle, as at an edge. Otherwise the player only slides.
    pub turn_at_walls: Mask<S>,
    /// Whom it chases or flees, or [`NOBODY`]. Replays show it.
    pub target: Ints<S>,
}

impl<S: InstructionSet> Intent<S> {
    /// Full pace towards `aim`: running where `run` holds, and otherwise walking and resting.
    #[inline(always)]
    pub fn towards(aim: Vectors<S>, run: Mask<S>) -> Self {
        let simd = aim.x.simd();
        let never = Mask::splat(simd, false);
        let pace = Floats::splat(simd, 1.0);
        let target = Ints::splat(simd, NOBODY);
        Self { aim, pace, run, sidestep: never, rest: !run, turn_at_walls: never, target }
    }

    /// Says on account of which players it is.
    #[inline(always)]
    pub fn with_target(self, target: Ints<S>) -> Self {
        Self { target, ..self }
    }
}
