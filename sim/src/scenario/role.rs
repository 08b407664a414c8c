//! A player's part in a game of tag.

use serde::{Deserialize, Serialize};

pub(super) const ROLES: [Role; 3] = [Role::Neutral, Role::Tagger, Role::Runner];

/// A player's part in a game of tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// Has no enemies.
    Neutral = 0,
    /// Chases runners.
    Tagger = 1,
    /// Flees taggers.
    Runner = 2,
}

impl Role {
    /// Its name in files.
    pub fn name(self) -> &'static str {
        ["neutral", "tagger", "runner"][self as usize]
    }

    /// Whether the two are a tagger and a runner.
    pub fn opposes(self, other: Self) -> bool {
        self as u32 ^ Self::OPPOSITE == other as u32
    }

    /// Exclusive or with this turns a role's code into its enemy's, and neutral into no role's.
    pub(crate) const OPPOSITE: u32 = 3;

    pub(crate) fn from_code(code: u32) -> Self {
        ROLES.get(code as usize).copied().unwrap_or(Self::Neutral)
    }
}
