//! One stored frame.

use crate::math::geometry::Point;
use crate::spec::definition::Role;
use crate::world::{Census, Item, Message, Player, World};
use serde::{Deserialize, Serialize};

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
}

impl Frame {
    /// The present frame of a live match, before any rounding.
    pub fn of(world: &World) -> Self {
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
        let Ok(index) = self.players.binary_search_by_key(&id, |player| player.id) else {
            return &[];
        };
        let each = self.states.len() / self.players.len();
        &self.states[index * each..][..each]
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
