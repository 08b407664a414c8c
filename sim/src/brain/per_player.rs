//! Brains that think about one player at a time, with the Dainte paper's three lists of whom it sees.

use super::{Brain, Intent, MEMORY_SLOTS, NOBODY, Squad};
use crate::geometry::Point;
use crate::lanes::{Flags, Floats, Ints, LANES, Vectors, Width};
use crate::scenario::Waypoint;
use crate::stats::Stat;
use crate::world::{Message, Player, Recipient, World};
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
    /// The stats that it adds to the body's. They evolve like any other.
    fn stats(&self) -> Vec<Stat> {
        Vec::new()
    }

    /// What the player wants to do in this tick.
    fn decide(&self, senses: &mut Senses<'_>) -> Action;
}

/// Another player in sight.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seen {
    /// The other player.
    pub player: Player,
    /// From the one who sees to it.
    pub offset: Point,
    /// The length of that.
    pub distance: f32,
    /// It has the opposite role, and is not frozen.
    pub is_enemy: bool,
}

/// What one player wants to do. It regains stamina in any tick in which it does not ask to run.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Action {
    /// The direction to turn towards, of any length. Zero keeps the heading.
    pub aim: Point,
    /// The share of its walking or running speed to go at.
    pub pace: f32,
    /// Run, if there is stamina for it.
    pub run: bool,
    /// Step to the left in place of going forward.
    pub sidestep: bool,
    /// Whom it chases or flees. Replays show it.
    pub target: Option<u32>,
}

impl Action {
    /// Stay still.
    pub fn stand() -> Self {
        Self::default()
    }

    /// Turn towards `aim` and walk.
    pub fn walk(aim: Point) -> Self {
        Self { aim, pace: 1.0, ..Self::default() }
    }

    /// Turn towards `aim` and run.
    pub fn run(aim: Point) -> Self {
        Self { run: true, ..Self::walk(aim) }
    }

    /// The same, on account of this player.
    pub fn with_target(self, id: u32) -> Self {
        Self { target: Some(id), ..self }
    }
}

/// What one player knows in this tick.
pub struct Senses<'a> {
    /// The player itself.
    pub me: Player,
    /// Numbers that it keeps from tick to tick. They start at 0.
    pub memory: [f32; MEMORY_SLOTS],
    world: &'a World,
    mind: u32,
    seen: &'a [Seen],
    outbox: &'a mut Vec<Message>,
}

impl<'a> Senses<'a> {
    /// Everyone in sight within `long_range`, nearest first.
    pub fn long(&self) -> &'a [Seen] {
        self.seen
    }

    /// Those of them within `medium_range`.
    pub fn medium(&self) -> &'a [Seen] {
        self.within(self.stat("medium_range"))
    }

    /// Those of them within `close_range`.
    pub fn close(&self) -> &'a [Seen] {
        self.within(self.stat("close_range"))
    }

    fn within(&self, range: f32) -> &'a [Seen] {
        &self.seen[..self.seen.partition_point(|seen| seen.distance < range)]
    }

    /// The nearest enemy in sight.
    pub fn nearest_enemy(&self) -> Option<&'a Seen> {
        self.seen.iter().find(|seen| seen.is_enemy)
    }

    /// One of its stats, the body's or the brain's.
    ///
    /// # Panics
    /// If there is no such stat.
    pub fn stat(&self, name: &str) -> f32 {
        let found = self.world.stats_of(self.me.id).find(|stat| stat.0 == name);
        found
            .unwrap_or_else(|| {
                panic!("the brain asks for a stat {name:?} that it does not declare")
            })
            .1
    }

    /// One of its brain's array stats, or nothing if there is none with the name.
    pub fn array(&self, name: &str) -> &'a [f32] {
        let mind = &self.world.scenario.minds()[self.mind as usize];
        let mut arrays = mind.brain.stats.iter().rev().zip(mind.arrays.iter().rev());
        arrays.find(|(stat, _)| stat.name == name).map_or(&[], |(_, array)| array)
    }

    /// A number from 0 up to 1, fixed by the seed, the purpose, the tick and the player.
    pub fn random(&self, purpose: &str) -> f32 {
        self.world.key.purpose(purpose).with(self.world.tick.into()).for_player(self.me.id)
    }

    /// Its mission, or the next waypoint of its route.
    pub fn goal(&self) -> Option<Waypoint> {
        self.world.goal_of(self.me.id)
    }

    /// What was sent to its team or to it in the last tick.
    pub fn messages(&self) -> impl Iterator<Item = &'a Message> + use<'a> {
        let mail = &self.world.mail;
        mail.addressed_to(Recipient::Team(self.me.team))
            .iter()
            .chain(mail.addressed_to(Recipient::Player(self.me.id)))
    }

    /// Sends a message, which arrives on the next tick.
    pub fn send(&mut self, message: Message) {
        self.outbox.push(message);
    }

    /// The whole frame. A fair brain uses no more of it than its senses would tell.
    pub fn world(&self) -> &'a World {
        self.world
    }
}

thread_local! {
    /// Kept from tick to tick, so that it soon stops growing.
    static SEEN: RefCell<Vec<Seen>> = const { RefCell::new(Vec::new()) };
}

impl<B: PlayerBrain> Brain for B {
    const USES_NEAREST: bool = false;

    fn stats(&self) -> Vec<Stat> {
        PlayerBrain::stats(self)
    }

    #[inline(always)]
    fn decide<S: Width>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let (simd, world) = (squad.simd(), squad.world());
        let mut actions = [Action::stand(); LANES];
        let (mut run, mut sidestep) = (Flags::default(), Flags::default());
        let mut seen = SEEN.take();
        for lane in squad.members().flags() {
            let me = world.player_at(squad.block, lane);
            look(world, &me, squad.body().long_range.0[lane], &mut seen);
            let memory = squad.memory.0.each_ref().map(|slot| slot.0[lane]);
            let mut senses =
                Senses { me, memory, world, mind: squad.mind, seen: &seen, outbox: squad.outbox };
            actions[lane] = PlayerBrain::decide(self, &mut senses);
            squad
                .memory
                .0
                .iter_mut()
                .zip(senses.memory)
                .for_each(|(slot, value)| slot.0[lane] = value);
            run.set(lane, actions[lane].run);
            sidestep.set(lane, actions[lane].sidestep);
        }
        SEEN.set(seen);
        Intent {
            pace: Floats::from_array(simd, actions.map(|action| action.pace)),
            sidestep: sidestep.load(simd),
            target: Ints::from_array(simd, actions.map(|action| action.target.unwrap_or(NOBODY))),
            ..Intent::towards(
                Vectors::from_array(simd, actions.map(|action| action.aim)),
                run.load(simd),
            )
        }
    }
}

fn look(world: &World, me: &Player, range: f32, seen: &mut Vec<Seen>) {
    seen.clear();
    world.each_within(me.position, range, |player| {
        if player.id != me.id && !world.scenario.arena().is_blocked(me.position, player.position) {
            let offset = player.position - me.position;
            let is_enemy = me.role.opposes(player.role) && !player.frozen;
            seen.push(Seen { player, offset, distance: offset.length(), is_enemy });
        }
    });
    seen.sort_unstable_by(|a, b| {
        a.distance.total_cmp(&b.distance).then(a.player.id.cmp(&b.player.id))
    });
}
