//! How a game in Rust changes the states, the scores and the items that it has declared.

use super::Referee;
use super::ledger::Handling;
use crate::spec::event::{Event, EventKind};
use crate::world::Origin;

/// All such changes count as one effect, after any that a file could write.
const IN_RUST: Origin = (u16::MAX - 1, 0);

/// Each change shows in the next frame, and one about a player who is off the field has no effect.
///
/// # Panics
/// Each of these panics on a name that [`Rules::declare`](super::Rules::declare) or
/// [`Rules::EVENTS`](super::Rules::EVENTS) has not declared.
impl Referee<'_> {
    /// Sets a player's state. Of two values that it is given in one tick, it takes the greater.
    pub fn set_state(&mut self, player: u32, state: &str, value: f32) {
        let state = index_of("state", state, &self.world.scenario.script().names.states);
        if let Some(slot) = self.world.slot(player) {
            self.ledger.state(slot.block, state).set(slot.lane, IN_RUST, value);
        }
    }

    /// Adds to a player's state, after it has been set.
    pub fn add_to_state(&mut self, player: u32, state: &str, amount: f32) {
        let state = index_of("state", state, &self.world.scenario.script().names.states);
        if let Some(slot) = self.world.slot(player) {
            self.ledger.state(slot.block, state).add(slot.lane, IN_RUST, amount);
        }
    }

    /// Adds to a score of the side with this index.
    pub fn add_to_score(&mut self, side: usize, score: &str, amount: f64) {
        let scores = &self.world.scenario.script().names.scores;
        let index = side * scores.len() + index_of("score", score, scores);
        if let Some(change) = self.ledger.scores.get_mut(index) {
            change.add(IN_RUST, amount);
        }
    }

    /// Multiplies a player's speed in the next tick. Paces are kept beside the states, so the game
    /// must declare something, such as a state or a zone.
    pub fn scale_pace(&mut self, player: u32, factor: f32) {
        assert!(
            !self.world.board.is_empty(),
            "rules that change a pace must declare a state, a score, a zone or an item"
        );
        if let Some(slot) = self.world.slot(player) {
            self.ledger.scale_pace(slot, factor);
        }
    }

    /// Uses up the nearest item of a kind that lies `within` some metres of a player, with no wall
    /// between. It says whether there was one that nobody has taken in this tick.
    pub fn consume_near(&mut self, player: u32, kind: &str, within: f32) -> bool {
        self.take_near(player, kind, within, Handling::Consume)
    }

    /// Has a player pick up the item that [`Self::consume_near`] would use up, unless it carries one.
    pub fn pick_up_near(&mut self, player: u32, kind: &str, within: f32) -> bool {
        let picks_up = |&(who, handling): &(u32, Handling)| {
            who == player && matches!(handling, Handling::PickUp(_))
        };
        let is_free = !self.carries(player) && !self.ledger.handlings.iter().any(picks_up);
        is_free && self.take_near(player, kind, within, Handling::PickUp)
    }

    /// Uses up the item that a player carries, and says whether it carries one.
    pub fn consume_carried(&mut self, player: u32) -> bool {
        self.handle_carried(player, Handling::ConsumeCarried)
    }

    /// Has a player put down the item that it carries.
    pub fn drop_carried(&mut self, player: u32) {
        self.handle_carried(player, Handling::Drop);
    }

    fn carries(&self, player: u32) -> bool {
        self.world.slot(player).and_then(|slot| self.world.board.carried(slot)).is_some()
    }

    fn handle_carried(&mut self, player: u32, handling: Handling) -> bool {
        let carries = self.carries(player);
        if carries {
            self.ledger.handlings.push((player, handling));
        }
        carries
    }

    /// Announces an event about a player, which replays show.
    pub fn announce(&mut self, player: u32, event: &str) {
        let name = index_of("event", event, &self.world.scenario.script().names.events);
        self.announce_by(player, name as u32, None);
    }

    pub(super) fn announce_by(&mut self, player: u32, name: u32, by: Option<u32>) {
        let Some(slot) = self.world.slot(player) else { return };
        let position = self.world.poses[slot.block].position.get(slot.lane);
        let event = Event::new(self.world.tick + 1, EventKind::Named, player, position);
        self.ledger.events.push(Event { by, name: Some(name), ..event });
    }

    fn take_near(
        &mut self,
        player: u32,
        kind: &str,
        within: f32,
        take: fn(usize) -> Handling,
    ) -> bool {
        let world = self.world;
        let script = world.scenario.script();
        let pieces = script.items[index_of("item", kind, &script.names.items)].pieces.clone();
        let Some(slot) = world.slot(player) else { return false };
        let position = world.poses[slot.block].position.get(slot.lane);
        let place = |piece: usize| world.board.pieces[piece].item.position;
        let is_taken = |piece: usize| {
            self.ledger.handlings.iter().any(|(_, handling)| {
                matches!(handling, Handling::Consume(taken) | Handling::PickUp(taken) if *taken == piece)
            })
        };
        let nearest = pieces
            .filter(|&piece| world.board.pieces[piece].is_lying())
            .filter(|&piece| position.distance(place(piece)) < within && !is_taken(piece))
            .filter(|&piece| !world.is_hidden_from(player, place(piece)))
            .min_by(|&a, &b| position.distance(place(a)).total_cmp(&position.distance(place(b))));
        self.ledger.handlings.extend(nearest.map(|piece| (player, take(piece))));
        nearest.is_some()
    }
}

fn index_of(kind: &str, name: &str, declared: &[String]) -> usize {
    let index = declared.iter().position(|other| other == name);
    index.unwrap_or_else(|| panic!("the rules name a {kind} {name:?} that they do not declare"))
}
