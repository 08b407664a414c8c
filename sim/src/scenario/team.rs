//! A team of a scenario.

use super::base::{Base, Ground};
use super::ground::{Terrain, usual_base};
use super::personality;
use super::places::Places;
use super::route::{Leg, Waypoint};
use crate::math::geometry::Point;
use crate::math::random::Key;
use crate::spec::definition::check::Checked;
use crate::spec::definition::{
    BaseDefinition, Colour, DefinitionError, Named, Role, StatValue, TeamDefinition,
};
use crate::spec::input::key_text;
use crate::spec::stats::{BrainInfo, DaintePlayerStats, Stat, StatKind};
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
    pub(super) route: Vec<Leg>,
    /// What it was made from, with every default filled in. Its stats may have been replaced since.
    pub(crate) given: Arc<TeamDefinition>,
}

/// What teams are compiled with, one after another.
pub(super) struct Enrolment<'a> {
    pub terrain: &'a Terrain<'a>,
    pub brains: &'a [Arc<BrainInfo>],
    pub places: &'a Places<'a>,
    pub classes: &'a Named<TeamDefinition>,
    /// For each team, the colour that it has unless it names one.
    pub colours: Vec<Colour>,
    /// The brain of a team that names none, with any stats of the game.
    pub usual_brain: Arc<BrainInfo>,
}

impl Enrolment<'_> {
    /// A team's brain, with its class's stats and then its own.
    fn stats_of(&self, given: &TeamDefinition) -> Result<DaintePlayerStats, DefinitionError> {
        let of_brain =
            TeamDefinition { stats: Named::default(), mixture: Vec::new(), ..given.clone() };
        let mut stats = DaintePlayerStats::defaults(self.usual_brain.clone())
            .overlaid(&of_brain, self.brains)?;
        let class = given.class.as_deref();
        if let Some(class) = class.and_then(|class| self.classes.get(class)) {
            stats = with_stats_of_class(stats, class)?;
        }
        for (stat, _) in stats.layout() {
            let name = stat.name;
            if given.stats.get(name).is_some() {
                check_own(stat, class).map_err(|error| error.at(name).at("stats"))?;
            }
            if given.spread.get(name).is_some()
                || given.members.iter().any(|member| member.stats.get(name).is_some())
            {
                check_own(stat, None).map_err(|error| error.at("spread").or_at("members"))?;
            }
        }
        stats.take_those_of(given)?;
        Ok(stats)
    }
}

impl Team {
    /// The name of its class, if it has one.
    pub fn class(&self) -> Option<&str> {
        self.given.class.as_deref()
    }

    /// The most that spawning brings its players on the field up to.
    pub(crate) fn most_players(&self) -> u32 {
        self.given.most.map_or(self.players, |most| most as u32)
    }

    /// Whether any of its players may have a `skill` below 1.
    pub(crate) fn may_be_clumsy(&self) -> bool {
        let mut skills = self.stats.entries().filter(|(stat, _)| stat.kind == StatKind::Skill);
        skills.any(|(stat, values)| {
            let is_personal =
                self.given.members.iter().any(|member| member.stats.get(stat.name).is_some());
            values[0] < 1.0 || is_personal || self.given.spread.get(stat.name).is_some()
        })
    }

    /// Whether its players go round their route again and again.
    pub(crate) fn patrols(&self) -> bool {
        self.given.patrol == Some(true)
    }

    /// The waypoint that a player at `position` goes to first. On a patrol, that is the nearest.
    pub(crate) fn first_leg(&self, position: Point) -> usize {
        let distance = |leg: &usize| {
            self.route[*leg]
                .for_player(position, position, self.base.centre)
                .position
                .distance(position)
        };
        let choices = 0..if self.patrols() { self.route.len() } else { 0 };
        choices.min_by(|first, second| distance(first).total_cmp(&distance(second))).unwrap_or(0)
    }
    /// The role and the number of players, which are checked before anything large is built.
    pub(super) fn size_of(name: &str, given: &TeamDefinition) -> (Role, u32) {
        let role = given.role.unwrap_or_else(|| Role::of_team(name));
        let usual = match &given.base {
            Some(BaseDefinition::Spots(spots)) => spots.len() as u64,
            _ if given.most.is_some() => 0,
            _ if role == Role::Tagger => 4,
            _ => 28,
        };
        (role, given.players.unwrap_or(usual) as u32)
    }

    pub(super) fn compile(
        index: usize,
        name: &str,
        given: &TeamDefinition,
        enrolment: &Enrolment<'_>,
    ) -> Result<Self, DefinitionError> {
        if name.trim().is_empty()
            || name.chars().count() > LONGEST_NAME
            || name.contains(char::is_control)
        {
            let cause = format!("a team's name needs 1 to {LONGEST_NAME} characters on one line");
            return Err(DefinitionError::new(cause));
        }
        let Enrolment { terrain, places, colours, .. } = enrolment;
        let arena = terrain.arena;
        let side = places.sides.of_team[index];
        let (role, players) = Self::size_of(name, given);
        let mut given = given.clone();
        let stats = enrolment.stats_of(&given)?;
        if given.most.is_some_and(|most| most < players.into()) {
            return Err(DefinitionError::new(format!(
                "most may not be less than the {players} players that it starts with"
            ))
            .at("most"));
        }
        if given.patrol == Some(true) && given.route.len() < 2 {
            return Err(DefinitionError::new("a patrol needs a route of two or more waypoints")
                .at("patrol"));
        }
        personality::compile(&mut given, &stats)?;
        if given.members.len() > players as usize {
            let cause = format!("there are more members than the {players} players");
            return Err(DefinitionError::new(cause).at("members"));
        }
        let shape = given.base.get_or_insert_with(|| usual_base(role, terrain));
        let base =
            places.of_team(shape, side).and_then(|shape| Base::compile(shape, players, arena));
        let base = base.map_err(|error| error.at("base"))?;
        let leg = |(index, waypoint)| {
            Leg::compile(waypoint, places, side).map_err(|error| error.at(index).at("route"))
        };
        let route = given.route.iter_mut().enumerate().map(leg).collect::<Result<_, _>>()?;
        given.role = Some(role);
        given.players = Some(players.into());
        if !matches!(given.base, Some(BaseDefinition::Place(_) | BaseDefinition::BySide(_))) {
            given.base = Some(base.shape.clone());
        }
        given.heading = given.heading.map(|degrees| degrees % 360.0);

        Ok(Self {
            name: name.to_owned(),
            role,
            side,
            players,
            stats,
            heading_degrees: given.heading,
            colour: given.colour.get_or_insert(colours[index]).0,
            category: *given.category.get_or_insert(index as u32),
            base: Arc::new(base),
            route,
            given: Arc::new(given),
        })
    }

    /// Every key of its table.
    #[doc(hidden)]
    pub fn definition(&self) -> TeamDefinition {
        let TeamDefinition { brain, network, stats, mixture, .. } = self.stats.definition();
        TeamDefinition { brain, network, stats, mixture, ..TeamDefinition::clone(&self.given) }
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

/// A team's `stats` with those of its class that its brain has.
fn with_stats_of_class(
    mut stats: DaintePlayerStats,
    class: &TeamDefinition,
) -> Result<DaintePlayerStats, DefinitionError> {
    let known = class.stats.iter().filter(|(name, _)| stats.find(name).is_ok());
    let known: Named<StatValue> = known.map(|(name, value)| (name, value.clone())).collect();
    stats.take(&known).map_err(|error| error.at("stats"))?;
    Ok(stats)
}

/// Refuses a stat that a team of this `class` cannot have for itself.
pub(super) fn check_own(stat: &Stat, class: Option<&str>) -> Checked {
    let name = stat.name;
    let cause = match (stat.kind, class) {
        (StatKind::Number, _) => format!(
            "{name} is one of the numbers, which are the same for all teams; set numbers.{name}"
        ),
        (StatKind::Design, Some(class)) => {
            format!(
                "{name} is one for all the teams of the class {class:?}; set classes.{}.stats.{name}, or give this team a class of its own",
                key_text(class)
            )
        }
        _ => return Ok(()),
    };
    Err(DefinitionError::new(cause))
}
