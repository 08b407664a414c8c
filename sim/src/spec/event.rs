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
}

/// Something that happened to a player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// The first frame that shows it.
    pub tick: u32,
    /// What happened.
    pub kind: EventKind,
    /// Whom it happened to.
    pub player: u32,
    /// Who did it.
    pub by: Option<u32>,
    /// Where the player was in the frame before.
    pub position: Point,
    /// For [`EventKind::Named`], its index among the [`events`](crate::replay::BoardInfo::events) of the game.
    #[serde(default)]
    pub name: Option<u32>,
}
