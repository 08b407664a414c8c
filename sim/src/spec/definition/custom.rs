//! The tables under `[game]` in which a file writes a game of its own.

use super::check::{Check, Checked, not_negative, number, whole};
use super::shapes::BaseDefinition;
use crate::spec::input::number_text;
use crate::spec::limits;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

crate::definition! {
    /// A stat that a game gives every player. A file can give a bare number for its `default`.
    pub struct StatDefinition {
        /// What a team has unless it says otherwise.
        default: f64 = 0.0, where moderate();
        /// The least that it evolves to. By default it is `default`.
        min: Option<f64> = None, where moderate();
        /// The most that it evolves to. By default it is `default`.
        max: Option<f64> = None, where moderate();
        /// The points of the budget that it spends at `max`.
        cost: f64 = 0.0, where not_negative();
        /// Such as `m`.
        unit: Option<String> = None;
        /// What it does, in a line.
        help: Option<String> = None;
    }
}

fn moderate<V: super::check::Given<f64>>() -> impl Fn(&V) -> Checked {
    number(|value| value.abs() <= 1e9, "no larger than 1e9")
}

crate::definition! {
    /// A kind of thing that lies on the field, to be used up or carried.
    pub struct ItemDefinition {
        /// How many there are.
        count: u32 = 1, where whole(0..=limits::ITEMS.into());
        /// Where each appears: a place as for a base, or the name of a zone.
        at: BaseDefinition = BaseDefinition::Anywhere;
        /// Seconds after which one that was used up, or dropped and left, appears again. By default it never does.
        returns: Option<f64> = None, where not_negative();
    }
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
    /// The key `for`: the team or side that it is tried on. By default it is all.
    #[serde(rename = "for")]
    pub who: Option<String>,
    /// The key `in`: the zone that the player must be in.
    #[serde(rename = "in")]
    pub zone: Option<String>,
    /// What must be near, with no wall between: a kind of item, `enemy`, `friend`, `anyone`, a team or a side.
    pub near: Option<String>,
    /// How near, in metres. By default it is the game's `tag_reach`.
    pub within: Option<Formula>,
    /// The key `if`: what else must hold.
    #[serde(rename = "if")]
    pub condition: Option<Formula>,
    /// The key `do`: what then happens.
    #[serde(rename = "do", deserialize_with = "one_or_several")]
    pub effects: Vec<String>,
}

impl Check for RuleDefinition {}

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

pub(super) fn stats<'de, D: Deserializer<'de>>(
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
