//! Things that happen to a player.

use crate::math::geometry::Point;
use serde::{Deserialize, Serialize};

/// What kind of thing happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// It was tagged.
    Tag,
    /// It was freed after being frozen.
    Thaw,
    /// It reached the end of its route, and left.
    Arrive,
    /// It was sent back to its base.
    Respawn,
    /// A rule of a custom game announced something about it.
    Named,
    /// It used an action, or somebody used one on it.
    Act,
    /// An item that somebody had launched ran into it.
    Hit,
}

/// Something that happened to a player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The first frame that shows it.
    pub tick: u32,
    /// What happened.
    pub kind: EventKind,
    /// Whom it happened to. It is [`NOBODY`](crate::brain::NOBODY) for an event of an item or of the match.
    pub player: u32,
    /// Who did it.
    pub by: Option<u32>,
    /// Where the player was in the frame before.
    pub position: Point,
    /// The index of what happened among the game's events or its actions, or of the kind of item that hit.
    #[serde(default)]
    pub name: Option<u32>,
    /// For an action on everyone in reach, that reach in metres. Otherwise it is 0.
    #[serde(default)]
    pub reach: f32,
}

impl Event {
    pub(crate) fn new(tick: u32, kind: EventKind, player: u32, position: Point) -> Self {
        Self { tick, kind, player, by: None, position, name: None, reach: 0.0 }
    }
}
