//! What one player knows in a tick.

use super::sight::{Seen, Sight};
use crate::scenario::{SharedBrain, Waypoint};
use crate::spec::stats::BodyStats;
use crate::world::Slot;
use crate::world::work::Memory;
use crate::world::{Message, Player, Recipient, World};

/// What one player knows in this tick.
pub struct Senses<'a> {
    /// The player itself.
    pub me: Player,
    pub(super) memory: &'a mut Memory,
    pub(super) block: usize,
    pub(super) lane: usize,
    pub(super) world: &'a World,
    pub(super) brain: &'a SharedBrain,
    pub(super) sight: &'a Sight<'a>,
    pub(super) outbox: &'a mut Vec<Message>,
}

impl<'a> Senses<'a> {
    /// Everyone in sight within `long_range`, nearest first.
    pub fn long(&self) -> &'a [Seen] {
        self.sight.everyone()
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
        &self.long()[..self.long().partition_point(|seen| seen.distance < range)]
    }

    /// The nearest enemy in sight. A brain that asks for no list of those it sees is several times as fast.
    #[inline]
    pub fn nearest_enemy(&self) -> Option<&'a Seen> {
        self.sight.nearest_enemy.as_ref()
    }

    /// One of its stats, the body's or the brain's.
    ///
    /// # Panics
    /// If there is no such stat.
    #[inline(always)]
    pub fn stat(&self, name: &str) -> f32 {
        let stat = self.world.played_stat(
            Slot { block: self.block, lane: self.lane },
            &self.brain.info,
            name,
        );
        stat.unwrap_or_else(|| undeclared(name))
    }

    /// One of its brain's array stats.
    ///
    /// # Panics
    /// If there is no such stat.
    pub fn array(&self, name: &str) -> &'a [f32] {
        let mut arrays = self.brain.info.stats[BodyStats::COUNT..].iter().zip(&self.brain.arrays);
        arrays.find(|(stat, _)| stat.name == name).unwrap_or_else(|| undeclared(name)).1
    }

    /// What it last remembered in one of the [`MEMORY_SLOTS`](crate::brain::MEMORY_SLOTS), or 0.
    #[inline]
    pub fn recall(&self, slot: usize) -> f32 {
        self.memory.slots[slot][self.lane]
    }

    /// Keeps a number until a later tick. An id fits exactly.
    #[inline]
    pub fn remember(&mut self, slot: usize, value: f32) {
        self.memory.slots[slot][self.lane] = value;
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

fn undeclared(name: &str) -> ! {
    panic!("the brain asks for a stat {name:?} that it does not declare")
}
