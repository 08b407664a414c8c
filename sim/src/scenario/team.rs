//! A team of a scenario.

use super::base::{Base, Ground};
use super::colour::{self, Palette};
use super::ground::{Terrain, usual_base};
use super::personality;
use super::route::{Leg, Waypoint};
use super::sides::Sides;
use crate::math::geometry::Point;
use crate::math::random::Key;
use crate::spec::definition::{BaseDefinition, Colour, DefinitionError, Role, TeamDefinition};
use crate::spec::stats::{BrainInfo, DaintePlayerStats};
use std::sync::Arc;

const LONGEST_NAME: usize = 100;

/// Players who start together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Team {
    /// Its key in files.
    pub name: String,
    /// The role that its players start with.
    pub role: Role,
    /// The index of its side among [`Scenario::sides`](super::Scenario::sides).
    pub side: usize,
    /// How many it starts with.
    pub players: u32,
    /// Its brain and stats.
    pub stats: DaintePlayerStats,
    /// The heading at the spawn in degrees, or nothing for a random one.
    pub heading_degrees: Option<f64>,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// Players flock with those of their own category.
    pub category: u32,
    pub(crate) base: Arc<Base>,
    route: Vec<Leg>,
    /// What it was made from, with every default filled in. Its stats may have been replaced since.
    pub(crate) given: Arc<TeamDefinition>,
}

/// What teams are compiled with, one after another.
pub(super) struct Enrolment<'a> {
    pub terrain: &'a Terrain<'a>,
    pub brains: &'a [Arc<BrainInfo>],
    pub palette: Palette,
    /// In tag a colour shows the role, whatever the team is called.
    pub colours_by_name: bool,
    pub sides: &'a Sides,
    /// The brain of a team that names none, with any stats of the game.
    pub usual_brain: Arc<BrainInfo>,
}

impl Team {
    /// The role and the number of players, which are checked before anything large is built.
    pub(super) fn size_of(name: &str, given: &TeamDefinition) -> (Role, u32) {
        let role = given.role.unwrap_or_else(|| Role::of_team(name));
        let usual = if role == Role::Tagger { 4 } else { 28 };
        (role, given.players.unwrap_or(usual) as u32)
    }

    pub(super) fn compile(
        index: usize,
        name: &str,
        given: &TeamDefinition,
        enrolment: &mut Enrolment<'_>,
    ) -> Result<Self, DefinitionError> {
        if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
        {
            let cause = format!("a team's name needs 1 to {LONGEST_NAME} characters on one line");
            return Err(DefinitionError::new(cause));
        }
        let Enrolment { terrain, brains, palette, colours_by_name, sides, usual_brain } = enrolment;
        let arena = terrain.arena;
        let (role, players) = Self::size_of(name, given);
        let mut given = given.clone();
        let stats = DaintePlayerStats::defaults(usual_brain.clone()).overlaid(&given, brains)?;
        personality::compile(&mut given, &stats)?;
        if given.members.len() > players as usize {
            let cause = format!("there are more members than the {players} players");
            return Err(DefinitionError::new(cause).at("members"));
        }
        let shape = given.base.get_or_insert_with(|| usual_base(role, terrain));
        let base = Base::compile(shape, players, arena).map_err(|error| error.at("base"))?;
        let leg = |(index, waypoint)| {
            Leg::compile(waypoint, arena).map_err(|error| error.at(index).at("route"))
        };
        let route = given.route.iter_mut().enumerate().map(leg).collect::<Result<_, _>>()?;
        given.role = Some(role);
        given.players = Some(players.into());
        if !matches!(given.base, Some(BaseDefinition::Place(_))) {
            given.base = Some(base.shape.clone());
        }
        given.heading = given.heading.map(|degrees| degrees % 360.0);
        let named = colour::named_in(name).filter(|_| *colours_by_name);
        Ok(Self {
            name: name.to_owned(),
            role,
            side: sides.of_team[index],
            players,
            stats,
            heading_degrees: given.heading,
            colour: given
                .colour
                .get_or_insert_with(|| Colour(named.unwrap_or_else(|| palette.next_for(role))))
                .0,
            category: *given.category.get_or_insert(index as u32),
            base: Arc::new(base),
            route,
            given: Arc::new(given),
        })
    }

    /// Every key of its table.
    #[doc(hidden)]
    pub fn definition(&self) -> TeamDefinition {
        let TeamDefinition { brain, network, stats, .. } = self.stats.definition();
        TeamDefinition { brain, network, stats, ..TeamDefinition::clone(&self.given) }
    }

    /// The stats of one player, if they differ from the team's. `member` is its index in the team.
    pub(crate) fn personality(&self, member: Option<usize>, key: Key) -> Option<DaintePlayerStats> {
        personality::stats_of(&self.given, &self.stats, member, key)
    }

    /// How many waypoints its route has.
    #[doc(hidden)]
    pub fn route_length(&self) -> usize {
        self.route.len()
    }

    /// A waypoint of the route, for a player at `position` who started at `start`.
    pub(crate) fn waypoint(&self, leg: usize, start: Point, position: Point) -> Option<Waypoint> {
        Some(self.route.get(leg)?.for_player(position, start, self.base.centre))
    }

    /// The places of one waypoint that are the same for all its players.
    pub(crate) fn places(&self, leg: usize) -> &[Waypoint] {
        self.route.get(leg).map_or(&[], Leg::places)
    }

    /// The waypoints of its whole route that all its players share.
    pub(crate) fn fixed_waypoints(&self) -> impl Iterator<Item = Waypoint> {
        self.route.iter().flat_map(Leg::places).copied()
    }

    pub(super) fn has_choices(&self) -> bool {
        self.route.iter().any(|leg| leg.places().len() > 1)
    }

    /// The highest speed that any of its players can have, or that evolves by default.
    pub(super) fn top_speed(&self) -> f64 {
        let most = |stat: &str| {
            let of_team = self.stats.get(stat).unwrap_or(0.0);
            let with_spread = of_team + self.given.spread.get(stat).unwrap_or(&0.0);
            let of_members = self.given.members.iter().filter_map(|member| member.stats.get(stat));
            of_members.copied().fold(with_spread, f64::max)
        };
        let evolving = self.stats.find("run_speed").map_or(0.0, |(stat, _)| stat.max);
        most("run_speed").max(most("walk_speed")).max(evolving)
    }
}

/// What `"anywhere"` stands for among these teams. Nothing if it is all the ground.
pub(super) fn ground_of(teams: &[Team], terrain: &Terrain<'_>) -> Option<Arc<Ground>> {
    terrain.ground_of(teams.iter().map(|team| &*team.base).filter(|base| !base.is_unbounded()))
}

/// Keeps the teams that start anywhere to the ground of the game.
pub(super) fn confine_to_ground(teams: &mut [Team], terrain: &Terrain<'_>) {
    let starts_anywhere = |team: &Team| team.base.shape == BaseDefinition::Anywhere;
    if teams.iter().any(starts_anywhere) {
        let ground = ground_of(teams, terrain);
        for team in teams.iter_mut().filter(|team| starts_anywhere(team)) {
            Arc::make_mut(&mut team.base).ground = ground.clone();
        }
    }
}
