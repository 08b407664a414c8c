//! The tables under `[game]` in which a file writes a game of its own.

use super::check::{Check, Checked, not_negative, number};
use crate::spec::input::number_text;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

crate::definition! {
    /// A stat that a game gives every player, or one of its `numbers`. A file can give a bare number for its `default`.
    pub struct StatDefinition {
        /// What a team has unless it says otherwise.
        default: f64 = 0.0, where moderate();
        /// The least that it evolves to. By default it is `default`.
        min: Option<f64> = None, where moderate();
        /// The most that it evolves to. By default it is `default`.
        max: Option<f64> = None, where moderate();
        /// The points of the budget that it spends at `max`.
        cost: f64 = 0.0, where not_negative();
        /// It is always a whole number.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        whole: bool = false;
        /// Each team chooses it for itself, as it does the weight of a want. Otherwise it is part of the design.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        tactic: bool = false;
/// Such as `m`.
        unit: Option<String> = None;
        /// What it does, in a line.
        help: Option<String> = None;
    }
}

pub(super) fn moderate<V: super::check::Given<f64>>() -> impl Fn(&V) -> Checked {
    number(|value| value.abs() <= 1e9, "no larger than 1e9")
}

/// Something that a navigator may make for or keep from. Its weight is a stat with the want's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WantDefinition {
    /// The key `for`: the team or side that has it. By default all do.
    #[serde(rename = "for")]
    pub who: Option<String>,
    /// What it makes for: a zone, a kind of item, `enemy`, `friend`, `anyone`, a team or a side.
    pub to: Option<String>,
    /// In place of `to`: what it keeps from.
    pub from: Option<String>,
    /// In place of `to`: the players or the item that it gets behind.
    pub behind: Option<String>,
    /// With `behind`: the zone to which it means to drive them. By default it goes to a player's back.
    pub towards: Option<String>,
    /// In metres: how near it goes, or how near what it keeps from must be to count.
    pub within: Option<Formula>,
    /// The key `if`: when it has the want.
    #[serde(rename = "if")]
    pub condition: Option<Formula>,
    /// The default of its weight, which is otherwise 1.
    pub weight: Option<f64>,
}

impl Check for WantDefinition {
    fn check(&self) -> Checked {
        not_negative()(&self.weight)
            .and(moderate()(&self.weight))
            .map_err(|error| error.at("weight"))
    }
}

/// A rule, which is tried on every player in every tick. It fires where all its conditions hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RuleDefinition {
    /// The key `for`: the team, side or class that it is tried on, which by default is all. It can
    /// also be a kind of item, or `match`.
    #[serde(rename = "for")]
    pub who: Option<String>,
    /// It is tried only once in so many seconds. With no `for`, it is then about the match.
    pub every: Option<Formula>,
    /// The key `in`: the zone that the player must be in.
    #[serde(rename = "in")]
    pub zone: Option<String>,
    /// What must be near, with no wall between: a kind of item, `enemy`, `friend`, `anyone`, a team or a side.
    pub near: Option<String>,
    /// In place of `near`: what the player must have within its sight and its angle of view.
    pub sees: Option<String>,
    /// In place of `near`: the kind of item that has just run into the player.
    pub hit: Option<String>,
    /// It acts on everything in reach, and not only on the nearest.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub all: bool,
    /// How near, in metres. By default it is the game's `tag_reach`, or with `sees` the player's `long_range`.
    pub within: Option<Formula>,
    /// The key `if`: what else must hold.
    #[serde(rename = "if")]
    pub condition: Option<Formula>,
    /// The key `do`: what then happens.
    #[serde(rename = "do", deserialize_with = "one_or_several")]
    pub effects: Vec<String>,
}

impl Check for RuleDefinition {}

/// A rule that a brain, a policy or a person chooses to fire.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ActionDefinition {
    /// The key `for`: the team, side or class that has it. By default all do.
    #[serde(rename = "for")]
    pub who: Option<String>,
    /// The seconds until the player can use it again.
    pub cooldown: Option<Formula>,
    /// The key `in`: the zone that the player must be in.
    #[serde(rename = "in")]
    pub zone: Option<String>,
    /// What must be near, as for a rule.
    pub near: Option<String>,
    /// In place of `near`: what the player must see.
    pub sees: Option<String>,
    /// It acts on everything in reach, and not only on the nearest.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub all: bool,
    /// How near, in metres.
    pub within: Option<Formula>,
    /// The key `if`: what must hold for anyone to use it.
    #[serde(rename = "if")]
    pub condition: Option<Formula>,
    /// The key `use`: when a brain that has no output for it uses it. By default that is whenever it can.
    #[serde(rename = "use")]
    pub tactic: Option<Formula>,
    /// The default of its weight, from 0 to 1, which is otherwise 1.
    pub weight: Option<f64>,
    /// The key `do`: what then happens.
    #[serde(rename = "do", deserialize_with = "one_or_several")]
    pub effects: Vec<String>,
}

impl Check for ActionDefinition {
    fn check(&self) -> Checked {
        let is_share = number(|weight| (0.0..=1.0).contains(&weight), "from 0 to 1");
        is_share(&self.weight).map_err(|error| error.at("weight"))
    }
}

/// A number or a condition that is worked out during a match, such as `reach * 0.8` or `health < 50`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula(pub String);

impl Check for Formula {}

impl From<&str> for Formula {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<f64> for Formula {
    fn from(number: f64) -> Self {
        Self(number.to_string())
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.parse::<f64>() {
            Ok(number) if number.is_finite() && number_text(number) == self.0 => {
                number.serialize(serializer)
            }
            _ => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(NumberOrText)
    }
}

struct NumberOrText;

impl Visitor<'_> for NumberOrText {
    type Value = Formula;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a formula in quotes")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Formula, E> {
        Ok(number.into())
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Formula, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Formula, E> {
        Ok(text.into())
    }
}

/// A stat as a table, or as a number.
struct WrittenStat(StatDefinition);

/// Reads a table of stats, each of which may be a bare number.
pub fn stats<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<super::Named<StatDefinition>, D::Error> {
    let written = super::Named::<WrittenStat>::deserialize(input)?;
    Ok(written.map(|stat| stat.0))
}

impl<'de> Deserialize<'de> for WrittenStat {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(NumberOrTable).map(Self)
    }
}

struct NumberOrTable;

impl<'de> Visitor<'de> for NumberOrTable {
    type Value = StatDefinition;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a table such as { default = 10, min = 5, max = 30 }")
    }

    fn visit_f64<E: Error>(self, default: f64) -> Result<StatDefinition, E> {
        Ok(StatDefinition { default, ..StatDefinition::default() })
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<StatDefinition, A::Error> {
        StatDefinition::deserialize(MapAccessDeserializer::new(entries))
    }
}

fn one_or_several<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    input.deserialize_any(Effects)
}

struct Effects;

impl<'de> Visitor<'de> for Effects {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an effect in quotes, or a list of them")
    }

    fn visit_str<E: Error>(self, effect: &str) -> Result<Self::Value, E> {
        Ok(vec![effect.to_owned()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, effects: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(effects))
    }
}
