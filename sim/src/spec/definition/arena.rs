//! The `[arena]` table.

use super::check::{Check, Checked, Given, number};
use super::shapes::PolygonDefinition;
use crate::spec::limits;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

crate::definition! {
    /// The field and its obstacles.
    pub struct ArenaDefinition {
        /// A map, which sets the field's size.
        map: Option<MapFile> = None;
        /// In place of a map file: rows of `#` for walls and `.` for open ground, the top row first.
        grid: Option<Vec<String>> = None;
        /// Metres for one unit of the map or grid: a cell, a tile or a pixel. By default it is 1.
        scale: Option<f64> = None, where number(|scale| (1e-6..=1e6).contains(&scale), "from 0.000001 to 1000000");
        /// The layers of a Tiled map that are walls. By default that goes by what the map marks.
        layers: Option<Vec<String>> = None;
        /// With `false`, a Tiled map's tilesets and markers mean nothing, and all in its `layers` blocks its whole box.
        tilesets: Option<bool> = None;
        /// A pixel of a picture is a wall if its lightness, from 0 to 1, is below this. It is needed only where much is grey.
        threshold: Option<f64> = None, where number(|lightness| lightness > 0.0 && lightness <= 1.0, "above 0 and at most 1");
        /// What the map's polygons are. By default that goes by its format.
        polygons: Option<Polygons> = None;
        /// In metres. Without a map it is 50 by default.
        width: Option<f64> = None, where side();
        /// In metres. Without a map it is 50 by default.
        height: Option<f64> = None, where side();
        /// What the map's coordinates count in. By default the map says.
        units: Option<Units> = None;
        /// The rule at the edges.
        edge: Edge = Edge::TurnLeft;
        /// Blocked ground, besides the map's.
        obstacles: Vec<PolygonDefinition> = Vec::new();
    }
}

fn side<V: Given<f64>>() -> impl Fn(&V) -> Checked {
    number(limits::is_side, limits::sides_in_words())
}

/// What happens to a player whose step would leave the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Edge {
    /// It stays on the edge and turns left.
    TurnLeft,
    /// It goes back to its team's base.
    Respawn,
}

/// What a map's polygons are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Polygons {
    /// Obstacles.
    Blocked,
    /// The ground, outside which all is blocked.
    Walkable,
}

/// What a map's coordinates count in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Units {
    /// Metres on the ground.
    #[serde(alias = "meters")]
    Metres,
    /// Longitude and latitude.
    Degrees,
    /// Feet of 0.3048 m.
    Feet,
    /// Feet of 1200/3937 m, as in most state planes.
    UsSurveyFeet,
    /// The coordinates of web maps, EPSG:3857.
    WebMercator,
}

/// A map file. An experiment file holds only its name, and whoever reads that fills in the rest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct MapFile {
    /// What errors call it, and what it is saved as.
    pub name: String,
    /// Its content, in any of the formats for maps. That of a picture is a grid of `#` and `.`.
    #[serde(skip)]
    pub text: Arc<str>,
}

impl MapFile {
    /// A map with this name and content.
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.into() }
    }
}

impl Check for Edge {}
impl Check for Polygons {}
impl Check for Units {}
impl Check for MapFile {}
