//! A match at any instant, also between two frames.

use dainte_sim::internal::replay::{Frame, PlayerState};
use dainte_sim::{Event, Item, Point};
use std::sync::Arc;

/// Stored frames in a trail.
pub const TRAIL_FRAMES: usize = 14;
/// The latest this many events are kept on the field.
const MOST_EVENTS: usize = 400;

#[derive(Clone)]
pub struct Moment {
    pub time: f64,
    /// Where they are at this instant, and otherwise as in the last frame.
    pub players: Vec<PlayerState>,
    pub items: Vec<Item>,
    /// The frames up to this instant, oldest first. There is at least one.
    pub past: Vec<Arc<Frame>>,
    /// What has happened so far, with its age in seconds.
    pub events: Vec<(Event, f32)>,
}

/// Whether a player went from one state to the next on foot, and not by respawning.
pub fn is_walk(from: &PlayerState, to: &PlayerState) -> bool {
    to.speed > 0.0 || from.position.distance(to.position) < 1.0
}

impl Moment {
    /// `next` is the frame after the last of `past`, with the share of the way to it.
    pub fn new(
        time: f64,
        past: Vec<Arc<Frame>>,
        next: Option<(&Frame, f32)>,
        events: &[Event],
        tick: f64,
    ) -> Self {
        let mut players = past.last().map_or(Vec::new(), |frame| frame.players.clone());
        let mut items = past.last().map_or(Vec::new(), |frame| frame.items.clone());
        if let Some((next, share)) = next.filter(|next| next.1 > 0.0) {
            if let Some(last) = past.last() {
                let seconds = (f64::from(next.tick - last.tick) * tick) as f32;
                let on_its_way = |(mut item, end): (Item, Point)| {
                    item.position = item.position.lerp(end, share);
                    item
                };
                items = last.ways_of_items(next, seconds).into_iter().map(on_its_way).collect();
            }
            let mut later = next.players.iter().peekable();
            for player in &mut players {
                while later.next_if(|other| other.id < player.id).is_some() {}
                if let Some(to) =
                    later.peek().filter(|to| to.id == player.id && is_walk(player, to))
                {
                    player.position = player.position.lerp(to.position, share);
                    player.heading_degrees +=
                        ((to.heading_degrees - player.heading_degrees + 180.0).rem_euclid(360.0)
                            - 180.0)
                            * share;
                }
            }
        }
        let age = |event: &Event| time - f64::from(event.tick) * tick;
        let so_far = &events[..events.partition_point(|event| age(event) > -1e-6)];
        let events = so_far[so_far.len().saturating_sub(MOST_EVENTS)..]
            .iter()
            .map(|event| (*event, age(event).max(0.0) as f32))
            .collect();
        Self { time, players, items, past, events }
    }

    /// The level with nobody on it.
    pub fn empty() -> Self {
        Self::new(0.0, vec![Arc::default()], None, &[], 1.0)
    }

    /// Ends the flash of every event, for a picture that stands still.
    pub fn at_rest(mut self) -> Self {
        self.events.iter_mut().for_each(|(_, age)| *age = f32::INFINITY);
        self.past.drain(..self.past.len() - 1);
        self
    }

    pub fn player(&self, id: u32) -> Option<&PlayerState> {
        self.players
            .binary_search_by_key(&id, |player| player.id)
            .ok()
            .map(|index| &self.players[index])
    }

    pub fn nearest(&self, point: Point) -> Option<&PlayerState> {
        self.players
            .iter()
            .min_by(|a, b| (a.position - point).length().total_cmp(&(b.position - point).length()))
    }

    /// How many are on a team, not counting the frozen.
    pub fn count(&self, team: usize) -> usize {
        self.players.iter().filter(|player| player.team == team && !player.frozen).count()
    }
}
