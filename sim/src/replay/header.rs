//! What stays the same through a replay.

use super::action::ActionInfo;
use super::board::BoardInfo;
use crate::math::geometry::Point;
use crate::scenario::{Scenario, Team, Waypoint};
use crate::spec::definition::Role;
use crate::spec::event::{Event, EventKind};
use crate::spec::limits;
use serde::{Deserialize, Serialize};

/// The name that the stored scenario gives its map.
pub(super) const MAP_NAME: &str = "map";

/// Enough of a scenario to draw it, whatever brains and games the reader has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// The match's seed.
    pub seed: u64,
    /// The name of the game.
    pub rules: String,
    /// Seconds in a tick.
    pub tick: f64,
    /// The time limit in ticks.
    pub ticks: u32,
    /// The field's width and height.
    pub size: Point,
    /// The field's lower left corner in the map's coordinates.
    pub origin: [f64; 2],
    /// In metres.
    pub tag_reach: f32,
    /// In metres.
    pub body_radius: f32,
    /// Each an outline followed by its holes.
    pub obstacles: Vec<Vec<Vec<Point>>>,
    /// In order of their names.
    pub teams: Vec<TeamInfo>,
    /// The scenario as TOML.
    pub scenario: String,
    /// The text of its map.
    pub map: Option<String>,
    /// What a custom game adds.
    #[serde(default)]
    pub board: Option<BoardInfo>,
    /// What its actions, launched items and doors add.
    #[serde(default)]
    pub action: Option<ActionInfo>,
}

/// A team as it started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamInfo {
    /// Its name.
    pub name: String,
    /// Its players' first role.
    pub role: Role,
    /// How many it started with.
    pub players: u32,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// The name of its brain.
    pub brain: String,
    /// Its stats, apart from arrays.
    pub stats: Vec<(String, f64)>,
    /// The rings that outline its base. There are none for a base that is anywhere.
    pub base: Vec<Vec<Point>>,
    /// The waypoints that its players share.
    pub route: Vec<Waypoint>,
    /// The names of its first players.
    pub names: Vec<Option<String>>,
}

impl Header {
    /// The header of a match of this scenario.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let arena = scenario.arena();
        let game = scenario.game();
        let team = |team: &Team| TeamInfo {
            name: team.name.clone(),
            role: team.role,
            players: team.players,
            colour: team.colour,
            brain: team.stats.brain().to_owned(),
            stats: team
                .stats
                .layout()
                .filter_map(|(stat, _)| Some((stat.name.to_owned(), team.stats.get(stat.name)?)))
                .collect(),
            base: team.base.outline.clone(),
            route: team.fixed_waypoints().collect(),
            names: team.given.members.iter().map(|member| member.name.clone()).collect(),
        };
        Self {
            seed,
            rules: game.rules().to_owned(),
            tick: game.tick,
            ticks: game.ticks,
            size: arena.size(),
            origin: arena.to_map(Point::ZERO),
            tag_reach: game.tag_reach as f32,
            body_radius: game.body_radius as f32,
            obstacles: arena.obstacles().to_vec(),
            teams: scenario.teams().iter().map(team).collect(),
            scenario: scenario.to_toml(MAP_NAME),
            map: arena.map().map(|(_, text)| text.to_owned()),
            board: BoardInfo::of(scenario),
            action: ActionInfo::of(scenario),
        }
    }

    /// What the game calls an event that a rule announced or an action, or the kind of item that hit.
    pub fn name_of(&self, event: &Event) -> Option<&str> {
        let names = match event.kind {
            EventKind::Act => &self.action.as_ref()?.actions,
            EventKind::Hit => &self.board.as_ref()?.items,
            _ => &self.board.as_ref()?.events,
        };
        names.get(event.name? as usize).map(String::as_str)
    }

    /// The angle in degrees and the range in metres of a team's sight, if it is so narrow that the game turns on it.
    pub fn cone_of(&self, team: usize) -> Option<(f32, f32)> {
        let stat = |name: &str| {
            self.teams[team].stats.iter().find(|stat| stat.0 == name).map(|stat| stat.1 as f32)
        };
        let cone = stat("view_angle").zip(stat("long_range"))?;
        (self.board.is_some() && cone.0 < 180.0).then_some(cone)
    }

    /// The radius in metres of a kind of item, if it is ever launched.
    pub fn launched_radius(&self, kind: usize) -> Option<f32> {
        *self.action.as_ref()?.launched.get(kind)?
    }

    /// The name that the scenario gave a player.
    pub fn player_name(&self, id: u32) -> Option<&str> {
        let mut index = id;
        for team in &self.teams {
            match index.checked_sub(team.players) {
                Some(beyond) => index = beyond,
                None => return team.names.get(index as usize)?.as_deref(),
            }
        }
        None
    }

    /// Whether the numbers are such that drawing and timing can rely on them.
    pub(super) fn is_sound(&self) -> bool {
        let is_side = |side: f32| side > 0.0 && f64::from(side) <= limits::SIDE;
        let corners = self.obstacles.iter().flatten().flatten();
        is_side(self.size.x)
            && is_side(self.size.y)
            && self.tick.is_normal()
            && self.tick > 0.0
            && (1..=limits::TEAMS).contains(&self.teams.len())
            && self.board.as_ref().is_none_or(|board| board.is_sound(self.teams.len()))
            && self.action.as_ref().is_none_or(|action| {
                self.board
                    .as_ref()
                    .is_some_and(|board| action.is_sound(self.teams.len(), board.items.len()))
            })
            && corners
                .chain([&Point::new(self.tag_reach, self.body_radius)])
                .all(|corner| corner.is_finite())
    }
}
