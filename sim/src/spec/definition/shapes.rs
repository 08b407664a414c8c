//! Polygons and bases, which files write in several forms.

use super::check::{Check, Checked, not_negative};
use super::named::Named;
use crate::spec::input::{DECIMAL_COMMA, choose, unknown_name};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;

/// A polygon in the map's coordinates. A file has `[[x, y], ...]`, or a list of such rings.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PolygonDefinition {
    /// Its outline, followed by any holes. Each is a list of corners in order.
    pub rings: Vec<Vec<[f64; 2]>>,
}

impl PolygonDefinition {
    /// A polygon with these corners and no holes.
    pub fn new(outline: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { rings: vec![outline.into()] }
    }

    /// The rectangle between two opposite corners.
    pub fn rectangle([left, bottom]: [f64; 2], [right, top]: [f64; 2]) -> Self {
        Self::new([[left, bottom], [right, bottom], [right, top], [left, top]])
    }
}

impl Check for PolygonDefinition {}

impl Serialize for PolygonDefinition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.rings[..] {
            [outline] => outline.serialize(serializer),
            rings => rings.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for PolygonDefinition {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match input.deserialize_seq(Nesting)? {
            Nested::Ring(outline) => Ok(Self::new(outline)),
            Nested::Rings(rings) => Ok(Self { rings }),
            _ => Err(D::Error::custom("a polygon is written [[x, y], [x, y], [x, y]]")),
        }
    }
}

/// What a value within a polygon turns out to be, which shows only from what is within it.
enum Nested {
    Number(f64),
    Corner([f64; 2]),
    Ring(Vec<[f64; 2]>),
    Rings(Vec<Vec<[f64; 2]>>),
}

impl<'de> Deserialize<'de> for Nested {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Nesting)
    }
}

struct Nesting;

impl<'de> Visitor<'de> for Nesting {
    type Value = Nested;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("made of corners [x, y], each two numbers")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Nested, E> {
        Ok(Nested::Number(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Nested, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Nested, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Nested, A::Error> {
        let mut numbers = Vec::new();
        let mut corners = Vec::new();
        let mut rings = Vec::new();
        while let Some(item) = items.next_element()? {
            match item {
                Nested::Number(number) => numbers.push(number),
                Nested::Corner(corner) => corners.push(corner),
                Nested::Ring(ring) => rings.push(ring),
                Nested::Rings(_) => {
                    return Err(A::Error::custom("a polygon has too many brackets"));
                }
            }
        }
        match (&numbers[..], &corners[..], &rings[..]) {
            (&[x, y], [], []) => Ok(Nested::Corner([x, y])),
            ([], _, []) => Ok(Nested::Ring(corners)),
            ([], [], _) => Ok(Nested::Rings(rings)),
            _ => {
                let advice = if numbers.len() > 2 { DECIMAL_COMMA } else { "" };
                Err(A::Error::custom(format!("a corner of a polygon is written [x, y]{advice}")))
            }
        }
    }
}

/// Where a team starts, and where its players respawn, in the map's coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BaseDefinition {
    /// Anywhere within a circle.
    Disc {
        /// Its x and y.
        centre: [f64; 2],
        /// In metres.
        radius: f64,
    },
    /// Evenly round a circle.
    Ring {
        /// Its x and y.
        centre: [f64; 2],
        /// In metres.
        radius: f64,
    },
    /// Anywhere within a polygon.
    Polygon(PolygonDefinition),
    /// Anywhere on the ground that is connected to the teams' other bases or, if there are none, on
    /// the largest connected ground.
    Anywhere,
    /// Anywhere on the field, sealed rooms included.
    Everywhere,
    /// Within the object of the map that has this name, or round it if it is a point.
    Place(String),
    /// At these points, one player on each.
    Spots(Vec<[f64; 2]>),
    /// A place for each side, under its name.
    BySide(Named<BaseDefinition>),
}

impl BaseDefinition {
    pub(crate) fn place_name(&self) -> Option<&str> {
        if let Self::Place(name) = self { Some(name) } else { None }
    }

    /// The names that it gives for any side.
    pub(crate) fn place_names(&self) -> Vec<&str> {
        match self {
            Self::BySide(places) => {
                places.iter().flat_map(|(_, place)| place.place_names()).collect()
            }
            _ => self.place_name().into_iter().collect(),
        }
    }
}

pub(crate) const ANYWHERE: &str = "anywhere";
pub(crate) const EVERYWHERE: &str = "everywhere";

/// A disc or a ring, as files write it.
#[derive(Serialize)]
struct Circle {
    x: f64,
    y: f64,
    radius: f64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ring: bool,
}

impl Check for BaseDefinition {
    fn check(&self) -> Checked {
        if let Self::BySide(places) = self {
            return places.check();
        }
        let (Self::Disc { centre: [x, y], radius } | Self::Ring { centre: [x, y], radius }) = self
        else {
            return Ok(());
        };
        for (key, value) in [("x", x), ("y", y), ("radius", radius)] {
            value.check().map_err(|error| error.at(key))?;
        }
        not_negative()(radius).map_err(|error| error.at("radius"))
    }
}

impl Serialize for BaseDefinition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Disc { centre: [x, y], radius } => {
                Circle { x, y, radius, ring: false }.serialize(serializer)
            }
            Self::Ring { centre: [x, y], radius } => {
                Circle { x, y, radius, ring: true }.serialize(serializer)
            }
            Self::Polygon(ref polygon) => polygon.serialize(serializer),
            Self::Anywhere => ANYWHERE.serialize(serializer),
            Self::Everywhere => EVERYWHERE.serialize(serializer),
            Self::Place(ref name) => name.serialize(serializer),
            Self::Spots(ref spots) => serializer.collect_map([("spots", spots)]),
            Self::BySide(ref places) => places.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for BaseDefinition {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(AnyBase { under_key: None })
    }
}

const KEYS_OF_PLACES: [&str; 5] = ["x", "y", "radius", "ring", "spots"];

struct AnyBase<'a> {
    /// The key that it stands under within another place, which is a side's name or a slip.
    under_key: Option<&'a str>,
}

impl<'de> DeserializeSeed<'de> for AnyBase<'_> {
    type Value = BaseDefinition;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<BaseDefinition, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for AnyBase<'_> {
    type Value = BaseDefinition;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{ x = 10, y = 25, radius = 5 }, a polygon, \"anywhere\", or the name of an object of the map")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<BaseDefinition, E> {
        Ok(match choose("base", text, &[ANYWHERE, EVERYWHERE]) {
            Ok(0) => BaseDefinition::Anywhere,
            Ok(_) => BaseDefinition::Everywhere,
            Err(_) => BaseDefinition::Place(text.to_owned()),
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<BaseDefinition, A::Error> {
        PolygonDefinition::deserialize(SeqAccessDeserializer::new(items))
            .map(BaseDefinition::Polygon)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<BaseDefinition, E> {
        Err(match self.under_key {
            Some(key) => E::custom(unknown_name("key", key, &KEYS_OF_PLACES)),
            None => E::invalid_type(serde::de::Unexpected::Float(number), &self),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<BaseDefinition, A::Error> {
        let [mut x, mut y, mut radius] = [None; 3];
        let mut ring = false;
        let mut spots = None;
        let mut by_side = Named::default();
        while let Some(key) = entries.next_key::<String>()? {
            match key.as_str() {
                "x" => x = Some(entries.next_value()?),
                "y" => y = Some(entries.next_value()?),
                "radius" => radius = Some(entries.next_value()?),
                "ring" => ring = entries.next_value()?,
                "spots" => spots = Some(entries.next_value::<PolygonDefinition>()?.rings.concat()),
                side => by_side
                    .insert(side, entries.next_value_seed(AnyBase { under_key: Some(side) })?),
            }
        }
        let is_circle = x.or(y).or(radius).is_some();
        match (is_circle, spots, by_side.is_empty()) {
            (false, Some(spots), true) => Ok(BaseDefinition::Spots(spots)),
            (false, None, false) if self.under_key.is_none() => Ok(BaseDefinition::BySide(by_side)),
            (_, None, true) => {
                let given =
                    |value: Option<f64>, key| value.ok_or_else(|| A::Error::missing_field(key));
                let centre = [given(x, "x")?, given(y, "y")?];
                let radius = given(radius, "radius")?;
                Ok(if ring {
                    BaseDefinition::Ring { centre, radius }
                } else {
                    BaseDefinition::Disc { centre, radius }
                })
            }
            _ => Err(A::Error::custom(
                "a place has either x, y and radius, or spots, or one place for each side",
            )),
        }
    }
}
