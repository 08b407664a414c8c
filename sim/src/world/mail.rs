//! Messages. They are sorted once when a tick ends, so nobody polls and silence costs nothing.

use crate::geometry::Point;
use serde::{Deserialize, Serialize};

/// Whom a message is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Recipient {
    /// Everyone on the team with this index, whether it is the sender's or not.
    Team(usize),
    /// The player with this id.
    Player(u32),
}

/// What one player tells others. It arrives on the next tick, at any distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Message {
    /// The sender's id.
    pub from: u32,
    /// Whom it is for.
    pub to: Recipient,
    /// What it means. Brains agree on their own numbers, beyond [`Self::SIGHTING`].
    pub kind: u32,
    /// The player that it is about.
    pub about: Option<u32>,
    /// The place that it is about.
    pub position: Point,
    /// A number, whose meaning goes with the kind.
    pub value: f32,
}

impl Message {
    /// The kind that says: the enemy `about` is at `position`.
    pub const SIGHTING: u32 = 0;

    /// A message about a place.
    pub fn new(from: u32, to: Recipient, kind: u32, position: Point) -> Self {
        Self { from, to, kind, about: None, position, value: 0.0 }
    }

    /// The same, about a player too.
    pub fn about(self, player: u32) -> Self {
        Self { about: Some(player), ..self }
    }

    /// The same with a number.
    pub fn with_value(self, value: f32) -> Self {
        Self { value, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mail {
    /// In order of recipient, then of sender.
    delivered: Vec<Message>,
}

impl Mail {
    pub fn reserve(&mut self, messages: usize) {
        self.delivered.reserve(messages);
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.delivered.clear();
    }

    /// Takes the messages out of the outboxes.
    pub fn deliver<'a>(&mut self, outboxes: impl Iterator<Item = &'a mut Vec<Message>>) {
        outboxes.for_each(|outbox| self.delivered.append(outbox));
        self.sort();
    }

    pub fn post(&mut self, message: Message) {
        self.delivered.push(message);
        self.sort();
    }

    /// The key is the whole message, so the order of sending cannot matter.
    fn sort(&mut self) {
        let key = |m: &Message| {
            (m.to, m.from, m.kind, m.about, [m.position.x, m.position.y, m.value].map(f32::to_bits))
        };
        self.delivered.sort_unstable_by_key(key);
    }

    #[inline(always)]
    pub fn all(&self) -> &[Message] {
        &self.delivered
    }

    pub fn addressed_to(&self, recipient: Recipient) -> &[Message] {
        let rest =
            &self.delivered[self.delivered.partition_point(|message| message.to < recipient)..];
        &rest[..rest.partition_point(|message| message.to == recipient)]
    }
}
