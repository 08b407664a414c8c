//! Messages. They are sorted once when a tick ends, so nobody polls and silence costs nothing.

use crate::math::box_tree::BoxTree;
use crate::math::geometry::{Bounds, Point, cell_key};
use crate::math::lanes::{InstructionSet, Isa, Simd, dispatch};
use crate::spec::limits;
use serde::{Deserialize, Serialize};

/// Up to this many messages, it is quickest for a squad to go through them all.
const FEW_MESSAGES: usize = 256;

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

    /// Makes it about a player too.
    pub fn about(self, player: u32) -> Self {
        Self { about: Some(player), ..self }
    }

    /// Gives it a number.
    pub fn with_value(self, value: f32) -> Self {
        Self { value, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mail {
    /// In order of recipient, then of sender.
    delivered: Vec<Message>,
    /// Where there are many: each sighting's recipient, place along a curve and index, in that order.
    sightings: Vec<(Recipient, u32, u32)>,
    /// Their positions.
    tree: BoxTree,
}

impl Mail {
    pub fn reserve(&mut self, messages: usize) {
        self.delivered.reserve(messages);
        if messages > FEW_MESSAGES.max(self.tree.capacity()) {
            self.sightings.reserve(messages);
            self.tree = BoxTree::new(messages);
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.delivered.clear();
        self.sightings.clear();
    }

    /// Takes the messages out of the outboxes.
    pub fn deliver<'a>(&mut self, outboxes: impl Iterator<Item = &'a mut Vec<Message>>) {
        outboxes.for_each(|outbox| self.delivered.append(outbox));
        self.sort();
        if self.delivered.len() > FEW_MESSAGES {
            self.map_sightings();
        }
    }

    fn map_sightings(&mut self) {
        if self.delivered.len() > self.tree.capacity() {
            self.tree = BoxTree::new(2 * self.delivered.len());
        }
        for (index, &Message { to, kind, position, .. }) in (0..).zip(&self.delivered) {
            if kind == Message::SIGHTING && position.dot(position).is_finite() {
                self.sightings.push((to, cell_key(position, limits::SIDE as f32), index));
            }
        }
        self.sightings.sort_unstable();
        for (item, &(_, _, index)) in self.sightings.iter().enumerate() {
            self.tree.set(item, Bounds::of([self.delivered[index as usize].position]));
        }
        dispatch!(Isa::new(Simd::Auto), simd => self.tree.fit(simd));
    }

    /// Whether [`Self::nearest_sighting`] can be asked.
    #[inline(always)]
    pub fn is_mapped(&self) -> bool {
        !self.sightings.is_empty()
    }

    /// Of the sightings for some recipients that pass a test, the nearest to `point`. The first wins a tie.
    #[inline(always)]
    pub fn nearest_sighting<S: InstructionSet>(
        &self,
        simd: S,
        point: Point,
        recipients: [Recipient; 2],
        mut passes: impl FnMut(&Message) -> bool,
    ) -> Option<&Message> {
        let mut best = (f32::MAX, u32::MAX);
        for recipient in recipients {
            let first = self.sightings.partition_point(|sighting| sighting.0 < recipient);
            let last = self.sightings.partition_point(|sighting| sighting.0 <= recipient);
            let mut search = self.tree.nearest_first(simd, point, first..last);
            while let Some(item) = search.next_within(best.0).filter(|_| first < last) {
                let index = self.sightings[item].2;
                let message = &self.delivered[index as usize];
                let offset = message.position - point;
                if (offset.dot(offset), index) < best && passes(message) {
                    best = (offset.dot(offset), index);
                }
            }
        }
        self.delivered.get(best.1 as usize)
    }

    pub fn post(&mut self, message: Message) {
        self.delivered.push(message);
        // Mapping them again for each one that is posted would cost more than it saves.
        self.sightings.clear();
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
