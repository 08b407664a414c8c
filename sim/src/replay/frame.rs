//! One stored frame.

use crate::math::geometry::Point;
use crate::spec::definition::Role;
use crate::world::{Census, Item, Message, Player, World};
use serde::{Deserialize, Serialize};

/// The most seconds that an item's way is traced back for, in a replay with few frames.
const LONGEST_TRACE: f32 = 0.15;

/// A player as a replay stores it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerState {
    /// Its id.
    pub id: u32,
    /// The index of its present team.
    pub team: usize,
    /// The index of the team that it started on.
    pub origin: usize,
    /// Its present role.
    pub role: Role,
    /// Where it is, to a millimetre.
    pub position: Point,
    /// Its shown heading, to 0.01 degrees.
    pub heading_degrees: f32,
    /// How fast it moved in the last tick, to 0.01 m/s.
    pub speed: f32,
    /// Seconds of running left, to 0.01 s.
    pub stamina: f32,
    /// Whom it chased or fled in the tick that led to this frame.
    pub target: Option<u32>,
    /// It stands, and is no target.
    pub frozen: bool,
    /// It is steered from outside.
    pub by_hand: bool,
}

/// Everyone on the field at one tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Frame 0 is the spawn.
    pub tick: u32,
    /// In order of their ids.
    pub players: Vec<PlayerState>,
    /// What was sent in the tick that led to this frame.
    pub messages: Vec<Message>,
    /// In a custom game, the states of the first of the players, then those of the second, and so on.
    pub states: Vec<f32>,
    /// In a custom game, the items on the field.
    pub items: Vec<Item>,
    /// In a custom game, the scores of the first side, then those of the second, and so on.
    pub scores: Vec<f32>,
    /// For the first of the players and each action, the seconds until it is ready, or nothing if the
    /// player does not have it. Then come those of the second, and so on.
    pub cooldowns: Vec<Option<f32>>,
    /// For each door, the share of the players to whom it is open.
    pub doors: Vec<f32>,
}

impl Frame {
    /// The present frame of a live match, before any rounding.
    pub fn of(world: &World) -> Self {
        let actions = world.scenario.script().names.actions.len();
        let state = |player: Player| PlayerState {
            id: player.id,
            team: player.team,
            origin: player.origin,
            role: player.role,
            position: player.position,
            heading_degrees: player.shown_heading.heading() as f32,
            speed: player.velocity.length(),
            stamina: player.stamina,
            target: player.target,
            frozen: player.frozen,
            by_hand: player.by_hand,
        };
        Self {
            tick: world.tick(),
            players: world.players().map(state).collect(),
            messages: world.messages().to_vec(),
            states: (0..world.next_id())
                .filter(|&id| world.slot(id).is_some())
                .flat_map(|id| world.state_of(id))
                .map(|state| state.1)
                .collect(),
            items: world.items().collect(),
            cooldowns: (0..world.next_id())
                .filter_map(|id| world.slot(id))
                .flat_map(|slot| (0..actions).map(move |action| world.cooldown(slot, action)))
                .collect(),
            doors: world.openness_of_doors(),
            scores: world.board.scores.iter().map(|&score| score as f32).collect(),
        }
    }

    /// The player with this id, if it is on the field.
    pub fn player(&self, id: u32) -> Option<&PlayerState> {
        let index = self.players.binary_search_by_key(&id, |player| player.id).ok()?;
        self.players.get(index)
    }

    /// The states of the player with this id, in the order of [`BoardInfo::states`](super::BoardInfo::states).
    pub fn states_of(&self, id: u32) -> &[f32] {
        self.part_of(id, &self.states)
    }

    /// The cooldowns of the player with this id, in the order of [`ActionInfo::actions`](super::ActionInfo::actions).
    pub fn cooldowns_of(&self, id: u32) -> &[Option<f32>] {
        self.part_of(id, &self.cooldowns)
    }

    /// The items that are seen between this frame and the `next`, which is so many `seconds` later.
    /// Each is at where it starts, and comes with where it ends.
    pub fn ways_of_items(&self, next: &Self, seconds: f32) -> Vec<(Item, Point)> {
        let only_one = |frame: &Self, kind: usize| {
            let mut of_kind = frame.items.iter().filter(|item| item.kind == kind);
            of_kind.next().filter(|_first| of_kind.next().is_none()).copied()
        };
        // A ball is known from frame to frame. It may have bounced or stopped meanwhile.
        let known = |kind: usize| {
            let (now, later) = only_one(self, kind).zip(only_one(next, kind))?;
            let reach = (now.velocity.length().max(later.velocity.length()) * 1.5 + 10.0) * seconds;
            (now.position.distance(later.position) <= reach).then_some(later.position)
        };
        let mut ways = Vec::new();
        for &item in &self.items {
            match known(item.kind) {
                Some(end) => ways.push((item, end)),
                None if item.velocity == Point::ZERO || seconds == 0.0 => {
                    ways.push((item, item.position))
                }
                None => {}
            }
        }
        // A shot is traced back from where it is next, as it may meet a wall before that.
        for &item in next.items.iter().filter(|item| {
            item.velocity != Point::ZERO && seconds > 0.0 && known(item.kind).is_none()
        }) {
            ways.push((
                Item {
                    position: item.position - item.velocity * seconds.min(LONGEST_TRACE),
                    ..item
                },
                item.position,
            ));
        }
        ways
    }

    /// One player's share of some values that are listed player by player.
    fn part_of<'a, T>(&self, id: u32, values: &'a [T]) -> &'a [T] {
        let Ok(index) = self.players.binary_search_by_key(&id, |player| player.id) else {
            return &[];
        };
        let each = values.len() / self.players.len();
        &values[index * each..][..each]
    }
}

/// What a timeline needs to know of a frame. A replay has these without reading its states.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// The frame's tick.
    pub tick: u32,
    /// Who is on the field.
    pub census: Census,
    /// Their mean speed.
    pub speed: f32,
}

impl Mark {
    pub(super) fn of(world: &World) -> Self {
        let total: f64 = world.players().map(|player| f64::from(player.velocity.length())).sum();
        let speed = (total / f64::from(world.census().players().max(1))) as f32;
        Self { tick: world.tick(), census: world.census(), speed }
    }
}
