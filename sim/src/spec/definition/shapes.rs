//! Polygons and bases, which files write in several forms.

use super::check::{Check, Checked, not_negative};
use crate::spec::input::{DECIMAL_COMMA, choose};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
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
}

impl BaseDefinition {
    pub(crate) fn place_name(&self) -> Option<&str> {
        if let Self::Place(name) = self { Some(name) } else { None }
    }
}

pub(crate) const ANYWHERE: &str = "anywhere";
pub(crate) const EVERYWHERE: &str = "everywhere";

/// A disc or a ring, as files write it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Circle {
    x: f64,
    y: f64,
    radius: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    ring: bool,
}

impl Check for BaseDefinition {
    fn check(&self) -> Checked {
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
        }
    }
}

impl<'de> Deserialize<'de> for BaseDefinition {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(AnyBase)
    }
}

struct AnyBase;

impl<'de> Visitor<'de> for AnyBase {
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

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<BaseDefinition, A::Error> {
        let Circle { x, y, radius, ring } =
            Circle::deserialize(MapAccessDeserializer::new(entries))?;
        let centre = [x, y];
        Ok(if ring {
            BaseDefinition::Ring { centre, radius }
        } else {
            BaseDefinition::Disc { centre, radius }
        })
    }
}
