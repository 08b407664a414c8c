//! Brains that think about one player at a time, with the Dainte paper's three lists of whom it sees.

mod action;
mod senses;

pub use action::Action;
pub use senses::{Seen, Senses};

use super::{Brain, Intent, NOBODY, Squad};
use crate::lanes::{Flags, Floats, InstructionSet, Ints, LANES, Vectors};
use crate::stats::Stat;
use crate::world::{Player, World};
use std::cell::RefCell;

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

thread_local! {
    /// Kept from tick to tick, so that it soon stops growing.
    static LOOKOUT: RefCell<Lookout> = RefCell::default();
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
        let mut lookout = LOOKOUT.take();
        lookout.gather(squad);
        for lane in squad.members().flags() {
            let me = world.player_at(squad.block, lane);
            let seen = lookout.seen_by(world, &me, squad.body().long_range.0[lane]);
            let (brain_index, memory, outbox) =
                (squad.brain_index, &mut *squad.memory, &mut *squad.outbox);
            actions[lane] = PlayerBrain::decide(
                self,
                &mut Senses { me, memory, lane, world, brain_index, seen, outbox },
            );
        }
        LOOKOUT.set(lookout);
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

/// Makes the players' lists of whom they see.
#[derive(Default)]
struct Lookout {
    /// Everyone who may be in range of the squad, in order of their ids.
    near: Vec<Player>,
    /// A distance's bits above an index into `near`, which sort faster than the players would.
    order: Vec<u64>,
    seen: Vec<Seen>,
}

impl Lookout {
    #[inline(always)]
    fn gather<S: InstructionSet>(&mut self, squad: &Squad<'_, S>) {
        self.near.clear();
        for patch in squad.near(squad.body().long_range.load(squad.simd())) {
            self.near.extend(patch.filter_map(|other| squad.world().player(other.id())));
        }
        self.near.sort_unstable_by_key(|player| player.id);
    }

    fn seen_by(&mut self, world: &World, me: &Player, range: f32) -> &[Seen] {
        self.order.resize(self.near.len(), 0);
        // Each is written and only those in range are kept, as a branch here would be a coin toss.
        let mut kept = 0;
        for (index, other) in (0..).zip(&self.near) {
            let offset = other.position - me.position;
            self.order[kept] = u64::from(offset.length().to_bits()) << 32 | index;
            kept += usize::from((offset.dot(offset) <= range * range) & (other.id != me.id));
        }
        self.order.truncate(kept);
        if world.walls().is_some() {
            let (arena, near) = (world.scenario.arena(), &self.near);
            self.order
                .retain(|&key| !arena.is_blocked(me.position, near[key as u32 as usize].position));
        }
        self.order.sort_unstable();
        self.seen.clear();
        self.seen.extend(self.order.iter().map(|&key| {
            let (player, distance) =
                (self.near[key as u32 as usize], f32::from_bits((key >> 32) as u32));
            let is_enemy = me.role.opposes(player.role) && !player.frozen;
            Seen { player, offset: player.position - me.position, distance, is_enemy }
        }));
        &self.seen
    }
}
