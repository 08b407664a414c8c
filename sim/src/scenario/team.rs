//! A team of a scenario.

use super::base::Base;
use super::colour::{self, Palette};
use super::personality;
use super::route::{Leg, Waypoint};
use super::sides::Sides;
use crate::arena::Arena;
use crate::definition::{BaseDefinition, Colour, DefinitionError, Role, TeamDefinition};
use crate::geometry::Point;
use crate::random::Key;
use crate::stats::{BrainInfo, DaintePlayerStats};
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
    pub arena: &'a Arena,
    pub brains: &'a [Arc<BrainInfo>],
    pub palette: Palette,
    /// Only in a custom game, as the others' teams have long had their colours by role.
    pub colours_by_name: bool,
    pub sides: &'a Sides,
    /// The first of the brains, with any stats of the game.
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
        Enrolment { arena, brains, palette, colours_by_name, sides, usual_brain }: &mut Enrolment<
            '_,
        >,
    ) -> Result<Self, DefinitionError> {
        if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
        {
            let cause = format!("a team's name needs 1 to {LONGEST_NAME} characters on one line");
            return Err(DefinitionError::new(cause));
        }
        let ((role, players), mut given) = (Self::size_of(name, given), given.clone());
        let stats = DaintePlayerStats::defaults(usual_brain.clone(), Vec::new())
            .overlaid(&given, brains)?;
        personality::compile(&mut given, &stats)?;
        if given.members.len() > players as usize {
            let cause = format!("there are more members than the {players} players");
            return Err(DefinitionError::new(cause).at("members"));
        }
        let base = Base::compile(given.base.as_ref(), role, players, arena)
            .map_err(|error| error.at("base"))?;
        let leg = |(index, waypoint)| {
            Leg::compile(waypoint, arena).map_err(|error| error.at(index).at("route"))
        };
        let route = given.route.iter_mut().enumerate().map(leg).collect::<Result<_, _>>()?;
        (given.role, given.players) = (Some(role), Some(players.into()));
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
    pub fn definition(&self) -> TeamDefinition {
        let TeamDefinition { brain, network, stat_sets, stats, .. } = self.stats.definition();
        TeamDefinition { brain, network, stat_sets, stats, ..TeamDefinition::clone(&self.given) }
    }

    /// The name of the team's player with this index, if the file gives it one.
    pub fn member_name(&self, index: usize) -> Option<&str> {
        self.given.members.get(index)?.name.as_deref()
    }

    /// The stats of one player, if they differ from the team's. `member` is its index in the team.
    pub(crate) fn personality(&self, member: Option<usize>, key: Key) -> Option<DaintePlayerStats> {
        personality::stats_of(&self.given, &self.stats, member, key)
    }

    /// How many waypoints its route has.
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

    /// The same for the whole route.
    pub(crate) fn fixed_waypoints(&self) -> impl Iterator<Item = Waypoint> {
        self.route.iter().flat_map(Leg::places).copied()
    }

    pub(super) fn has_choices(&self) -> bool {
        self.route.iter().any(|leg| leg.places().len() > 1)
    }

    /// Whether an obstacle may stand within the circle of one of its waypoints.
    pub fn has_wall_in_waypoint(&self, arena: &Arena) -> bool {
        let is_cut = |goal: &Waypoint| arena.has_wall_within(goal.position, goal.radius);
        let may_be_cut = |leg: &Leg| leg.places().is_empty() || leg.places().iter().any(is_cut);
        arena.walls.is_some() && self.route.iter().any(may_be_cut)
    }

    pub(super) fn warnings(&self, arena: &Arena) -> Vec<String> {
        let (name, brain, mut warnings) = (&self.name, &self.stats.brain, Vec::new());
        if !self.route.is_empty() && !brain.follows_goals {
            let brain = &brain.name;
            warnings.push(format!("team {name:?} has a route, which the {brain} brain does not follow; use brain = \"navigator\" or \"steering\""));
        }
        let mut from = self.base.centre;
        for leg in
            (0..self.route.len()).filter(|&leg| !brain.finds_paths && !self.places(leg).is_empty())
        {
            let to = self.route[leg].for_player(from, from, from).position;
            if arena.is_blocked(from, to) {
                let ([x, y], number) = (arena.to_map(to), leg + 1);
                warnings.push(format!(
                    "leg {number} of the route of team {name:?}, to ({x:.1}, {y:.1}), is blocked by an obstacle; \
                     these players find no path, so use brain = \"navigator\", or add a waypoint that leads round it"
                ));
            }
            from = to;
        }
        warnings.extend(personality::warnings(name, &self.given, &self.stats));
        warnings
    }
}
