//! A waypoint of a team's `route`.

use super::check::positive;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;

crate::definition! {
    /// A waypoint of a route, in the map's coordinates. A file can give a bare name for its `place`.
    pub struct WaypointDefinition {
        /// To the right.
        x: Option<f64> = None;
        /// Upwards.
        y: Option<f64> = None;
        /// In place of `x` and `y`: it lies across the base from each player's start.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        opposite: bool = false;
        /// In place of those: the name of an object of the map. Of several with that name, any will do.
        place: Option<String> = None;
        /// In place of those: whichever of these is best.
        #[serde(deserialize_with = "optional_list")]
        any: Option<Vec<WaypointDefinition>> = None;
        /// A player within this many metres has reached it. By default it is 1, or goes by the area of its `place`.
        radius: Option<f64> = None, where positive();
    }
}

impl WaypointDefinition {
    /// A place that is reached within `radius` metres of a point.
    pub fn new([x, y]: [f64; 2], radius: f64) -> Self {
        Self { x: Some(x), y: Some(y), radius: Some(radius), ..Self::default() }
    }

    pub(super) fn named_places(&self) -> Vec<&str> {
        self.place
            .as_deref()
            .into_iter()
            .chain(self.any.iter().flatten().flat_map(Self::named_places))
            .collect()
    }
}

/// A waypoint as a table, or as a name.
struct Written(WaypointDefinition);

pub(super) fn list<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<WaypointDefinition>, D::Error> {
    Ok(optional_list(input)?.unwrap_or_default())
}

fn optional_list<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<Vec<WaypointDefinition>>, D::Error> {
    let list = Option::<Vec<Written>>::deserialize(input)?;
    Ok(list.map(|list| list.into_iter().map(|written| written.0).collect()))
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(TableOrName).map(Self)
    }
}

struct TableOrName;

impl<'de> Visitor<'de> for TableOrName {
    type Value = WaypointDefinition;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "a table such as { x = 8, y = 10 }, or the name of a zone or of an object of the map",
        )
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(WaypointDefinition { place: Some(name.to_owned()), ..WaypointDefinition::default() })
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        WaypointDefinition::deserialize(MapAccessDeserializer::new(entries))
    }
}
