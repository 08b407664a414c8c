//! `evolve.budget`, which a file gives as one number or as one for each team.

use dainte_sim::definition::Named;
use dainte_sim::definition::check::{Check, Checked, both, each, not_negative, number};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::fmt;

/// The points that a team may spend on its stats.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Budget {
    /// One budget for every team.
    Each(f64),
    /// By the team's name. One that is left out has 3.
    ByTeam(Named<f64>),
}

impl Check for Budget {
    fn check(&self) -> Checked {
        let is_points = both(f64::check, not_negative());
        match self {
            Self::Each(points) => is_points(points),
            Self::ByTeam(teams) => each(number(
                |points| (0.0..=f64::MAX).contains(&points),
                "given a budget of 0 or more",
            ))(teams),
        }
    }
}

impl<'de> Deserialize<'de> for Budget {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(AnyBudget)
    }
}

struct AnyBudget;

impl<'de> Visitor<'de> for AnyBudget {
    type Value = Budget;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a table with one for each team")
    }

    fn visit_f64<E: Error>(self, points: f64) -> Result<Budget, E> {
        Ok(Budget::Each(points))
    }

    fn visit_u64<E: Error>(self, points: u64) -> Result<Budget, E> {
        self.visit_f64(points as f64)
    }

    fn visit_map<A: MapAccess<'de>>(self, teams: A) -> Result<Budget, A::Error> {
        Named::deserialize(MapAccessDeserializer::new(teams)).map(Budget::ByTeam)
    }
}
