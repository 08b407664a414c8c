//! A player's part in a game of tag.

use super::check::Check;
use serde::{Deserialize, Serialize};

const ROLES: [Role; 3] = [Role::Neutral, Role::Tagger, Role::Runner];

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
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["neutral", "tagger", "runner"][self as usize]
    }

    /// Whether the two are a tagger and a runner.
    #[inline]
    #[doc(hidden)]
    pub fn opposes(self, other: Self) -> bool {
        self as u32 ^ Self::OPPOSITE == other as u32
    }

    /// The role of a team that is given none: the one that its name starts with, or else neutral.
    pub(crate) fn of_team(name: &str) -> Self {
        let name = name.to_lowercase();
        ROLES.into_iter().find(|role| name.starts_with(role.name())).unwrap_or(Self::Neutral)
    }

    /// Exclusive or with this turns a role's code into its enemy's, and neutral into no role's.
    pub(crate) const OPPOSITE: u32 = 3;

    #[inline]
    pub(crate) fn from_code(code: u32) -> Self {
        ROLES.get(code as usize).copied().unwrap_or(Self::Neutral)
    }
}

impl Check for Role {}

/// A role under its name in files, which is not the name that it serialises with by itself.
pub(super) mod by_name {
    use super::Role;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Deserialize)]
    #[serde(remote = "Role", rename_all = "lowercase")]
    enum Lowercase {
        Neutral,
        Tagger,
        Runner,
    }

    pub fn serialize<S: Serializer>(role: &Option<Role>, serializer: S) -> Result<S::Ok, S::Error> {
        role.map(Role::name).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Role>, D::Error> {
        #[derive(Deserialize)]
        #[serde(transparent)]
        struct Given(#[serde(with = "Lowercase")] Role);
        Ok(Option::<Given>::deserialize(input)?.map(|given| given.0))
    }
}
