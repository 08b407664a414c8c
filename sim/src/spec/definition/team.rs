//! A `[teams.NAME]` table.

use super::check::{Check, Checked, both, each, not_negative, positive, whole};
use super::named::Named;
use super::network::{self, NetworkDefinition};
use super::role::{self, Role};
use super::shapes::BaseDefinition;
use super::waypoint::{self, WaypointDefinition};
use crate::spec::limits;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

crate::definition! {
    /// Players who start together.
    pub struct TeamDefinition {
        /// The entry of `classes` that gives it any key that it leaves out.
        class: Option<String> = None;
/// By default, the role that the team's name starts with, or else neutral.
        #[serde(with = "role::by_name")]
        role: Option<Role> = None;
        /// Teams on one side are friends, and win together. By default a team is a side of its own
        /// name, but several teams of taggers are the side `taggers`, and of runners `runners`.
        side: Option<String> = None;
        /// By default 4 for taggers, and 28 for any other.
        players: Option<u64> = None, where whole(0..=limits::PLAYERS.into());
        /// The most that `spawn` brings its players on the field up to. By default it is `players`.
        most: Option<u64> = None, where whole(0..=limits::PLAYERS.into());
/// The name of a brain in the registry. By default it is `navigator` where there are walls,
        /// routes or wants, and else `classic`.
        brain: Option<String> = None;
        /// The shape of its brain, if that is `network`.
        network: Option<NetworkDefinition> = None, where network::check_slots;
        /// By default it goes by the role, and scales with the field.
        base: Option<BaseDefinition> = None;
        /// By default it goes by the role.
        colour: Option<Colour> = None;
        /// Players flock with their own category, which by default is the team's index.
        category: Option<u32> = None;
        /// At the spawn, in degrees. By default it is random.
        heading: Option<f64> = None;
        /// Waypoints, in order.
        #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "waypoint::list")]
        route: Vec<WaypointDefinition> = Vec::new();
        /// Its players go round the route again and again.
        patrol: Option<bool> = None;
/// For some stats, how far each player's may lie from the team's, either way.
        #[serde(skip_serializing_if = "Named::is_empty")]
        spread: Named<f64> = Named::default(), where each(not_negative());
        /// The first players, if they have names or stats of their own.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        members: Vec<MemberDefinition> = Vec::new();
        /// Those that differ from their defaults.
        stats: Named<StatValue> = Named::default();
        /// Sets of stats, of which each match fields one.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        mixture: Vec<AlternativeDefinition> = Vec::new();
    }
}

crate::definition! {
    /// One set of stats in a team's `mixture`.
    pub struct AlternativeDefinition {
        /// How often it plays, beside the others.
        weight: f64 = 1.0, where both(positive(), super::custom::moderate());
        /// Those that differ from its team's.
        stats: Named<StatValue> = Named::default();
    }
}

impl TeamDefinition {
    /// The objects of the map that its base and its route name.
    pub(crate) fn named_places(&self) -> Vec<&str> {
        let base = self.base.iter().flat_map(BaseDefinition::place_names);
        base.chain(self.route.iter().flat_map(WaypointDefinition::named_places)).collect()
    }
}

crate::definition! {
    /// One of the first players of a team.
    pub struct MemberDefinition {
        /// What the viewer calls it.
        name: Option<String> = None;
        /// Those that differ from its team's.
        stats: Named<f64> = Named::default();
    }
}

/// The value of a stat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum StatValue {
    /// Of most stats.
    Number(f64),
    /// Of one such as a network's weights.
    Array(Vec<f64>),
}

impl From<f64> for StatValue {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<Vec<f64>> for StatValue {
    fn from(numbers: Vec<f64>) -> Self {
        Self::Array(numbers)
    }
}

impl Check for StatValue {
    fn check(&self) -> Checked {
        match self {
            Self::Number(number) => number.check(),
            Self::Array(numbers) => numbers.check(),
        }
    }
}

impl<'de> Deserialize<'de> for StatValue {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(NumberOrArray)
    }
}

struct NumberOrArray;

impl<'de> Visitor<'de> for NumberOrArray {
    type Value = StatValue;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<StatValue, E> {
        Ok(number.into())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<StatValue, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<StatValue, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<StatValue, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(StatValue::Array)
    }
}

/// Red, green and blue. A file has it as `"#56b4e9"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Check for Colour {}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [red, green, blue] = self.0;
        serializer.collect_str(&format_args!("#{red:02x}{green:02x}{blue:02x}"))
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = String::deserialize(input)?;
        let is_hex =
            |digits: &&str| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit());
        let digits = text.strip_prefix('#').filter(is_hex);
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let unreadable = || D::Error::custom("colour must be written like \"#56b4e9\"");
        let [_, rgb @ ..] = value.ok_or_else(unreadable)?.to_be_bytes();
        Ok(Self(rgb))
    }
}
