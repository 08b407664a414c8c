//! The checked description of a match: everything but its seed.

mod base;
mod colour;
mod game;
mod ground;
mod lint;
mod personality;
mod placement;
mod prepared;
mod reach;
mod relevance;
mod route;
pub(crate) mod script;
mod sides;
mod team;

pub(crate) use game::RulesInfo;
pub use game::{Enemies, Game};
pub(crate) use prepared::{PreparedStats, SharedBrain};
pub use route::Waypoint;
pub use team::Team;

use crate::level::Arena;
use crate::level::paths::Paths;
use crate::math::geometry::Point;
use crate::spec::definition::check::Check;
use crate::spec::definition::{DefinitionError, ScenarioDefinition, TeamDefinition};
use crate::spec::input::{ValueError, unknown_name};
use crate::spec::limits;
use crate::spec::stats::{BrainInfo, DaintePlayerStats};
use ground::Terrain;
use script::Script;
use sides::Sides;
use std::sync::{Arc, OnceLock};
use team::Enrolment;

/// An arena, a game and its teams. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Scenario(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    arena: Arc<Arena>,
    game: Game,
    teams: Vec<Team>,
    /// A place for every player, for seeds that find no room for them all.
    layout: Arc<Vec<Point>>,
    /// Made when they are first needed.
    paths: Arc<OnceLock<Paths>>,
    brains: Vec<SharedBrain>,
    /// One for each team.
    prepared: Vec<PreparedStats>,
    top_speed: f64,
}

impl Scenario {
    /// Checks a definition, which chooses among these brains and games.
    pub(crate) fn compile(
        definition: &ScenarioDefinition,
        brains: &[Arc<BrainInfo>],
        games: &[Arc<RulesInfo>],
    ) -> Result<Self, DefinitionError> {
        definition.check()?;
        let mut game = Game::compile(&definition.game, games).map_err(|error| error.at("game"))?;
        let mut given: Vec<_> = definition.teams.iter().collect();
        given.sort_by_key(|(name, _)| *name);
        check_sizes(&given).map_err(|error| error.at("teams"))?;
        let sides = Sides::of(&given).map_err(|error| error.at("teams"))?;
        let team_names = given.iter().map(|&(name, _)| name.to_owned()).collect();
        let declared = game
            .info
            .has_board()
            .then(|| script::declarations(game.definition(), team_names, &sides));
        let (names, game_stats) = declared.transpose().map_err(|error| error.at("game"))?.unzip();
        let mut named_places = game.definition().named_places();
        named_places.extend(given.iter().flat_map(|(_, team)| team.named_places()));
        let arena =
            Arena::compile(&definition.arena, &named_places).map_err(|error| error.at("arena"))?;

        let needs_navigators = arena.walls.is_some()
            || !game.definition().wants.is_empty()
            || given.iter().any(|(_, team)| !team.route.is_empty());
        let usual_name = if needs_navigators { "navigator" } else { "classic" };
        let is_named = given.iter().all(|(_, team)| team.brain.is_some());
        // A brain that no team gets must not clash with the game's names.
        let usual_brain =
            brains.iter().find(|brain| brain.name == usual_name && !is_named).unwrap_or(&brains[0]);
        let usual_brain = usual_brain
            .in_game(&Arc::new(game_stats.unwrap_or_default()))
            .map_err(|cause| DefinitionError::new(cause).at("stats").at("game"))?;

        let terrain = Terrain::new(&arena, game.body_radius as f32);
        let mut enrolment = Enrolment {
            terrain: &terrain,
            brains,
            palette: Default::default(),
            colours_by_name: game.enemies() == Enemies::BySide,
            sides: &sides,
            usual_brain,
        };
        let mut teams = Vec::new();
        for (index, &(name, team)) in given.iter().enumerate() {
            let team = Team::compile(index, name, team, &mut enrolment);
            teams.push(team.map_err(|error| error.at(name).at("teams"))?);
        }
        team::confine_to_ground(&mut teams, &terrain);
        let layout = placement::proven_layout(&arena, &game, &teams).map_err(|(team, cause)| {
            DefinitionError::new(cause).at("base").at(given[team].0).at("teams")
        })?;
        if let Some(mut names) = names {
            names.events = game.info.events.iter().map(|&event| event.to_owned()).collect();
            let is_scripted = game.info.is_scripted;
            let script =
                Script::compile(game.definition(), is_scripted, names, &sides, &teams, &terrain);
            game.script = Arc::new(script.map_err(|error| error.at("game"))?);
        }
        game.sides = Arc::new(sides);
        let scenario =
            Self::assemble(Arc::new(arena), game, teams, Arc::new(layout), Arc::default());
        scenario.check_navigable()?;
        let refusal = |cause| DefinitionError::new(cause).at("rules").at("game").or_at("teams");
        scenario.check_rules().map_err(refusal)?;
        Ok(scenario)
    }

    fn assemble(
        arena: Arc<Arena>,
        game: Game,
        teams: Vec<Team>,
        layout: Arc<Vec<Point>>,
        paths: Arc<OnceLock<Paths>>,
    ) -> Self {
        let mut brains = Vec::new();
        let prepare = |team: &Team| {
            PreparedStats::new(
                &team.stats,
                SharedBrain::index_for(&mut brains, &team.stats),
                game.tick,
            )
        };
        let prepared = teams.iter().map(prepare).collect();
        let top_speed = teams.iter().map(Team::top_speed).fold(0.0, f64::max);
        Self(Arc::new(Parts { arena, game, teams, layout, paths, brains, prepared, top_speed }))
    }

    /// Every setting, with the defaults filled in. It compiles to the same scenario.
    pub fn definition(&self) -> ScenarioDefinition {
        ScenarioDefinition {
            arena: self.arena().definition.clone(),
            game: self.game().definition().clone(),
            teams: self.teams().iter().map(|team| (&team.name, team.definition())).collect(),
        }
    }

    /// Whether the rules accept it. After [`Self::with_stats`], rules of one's own may not.
    #[doc(hidden)]
    pub fn check_rules(&self) -> Result<(), ValueError> {
        (self.game().info.accepts)(self).map_err(|cause| self.refusal(&cause))
    }

    /// The error for a `cause` that the rules gave.
    pub(crate) fn refusal(&self, cause: &str) -> ValueError {
        ValueError(format!("rules = {:?} {cause}", self.game().rules()))
    }

    /// A copy with other stats, and perhaps another brain, for one team.
    ///
    /// # Panics
    /// If there is no team with that index.
    pub fn with_stats(&self, team: usize, stats: DaintePlayerStats) -> Self {
        self.with_stats_of([(team, stats)])
    }

    /// A copy with other stats for several teams, at the cost of one.
    ///
    /// # Panics
    /// If there is no team with one of the indices.
    #[doc(hidden)]
    pub fn with_stats_of(
        &self,
        stats: impl IntoIterator<Item = (usize, DaintePlayerStats)>,
    ) -> Self {
        let mut teams = self.0.teams.clone();
        for (team, stats) in stats {
            teams[team].stats = stats;
        }
        Self::assemble(
            self.0.arena.clone(),
            self.0.game.clone(),
            teams,
            self.0.layout.clone(),
            self.0.paths.clone(),
        )
    }

    /// Whether the two are clones of one value, which is quicker to tell than whether they are equal.
    #[doc(hidden)]
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The field and its obstacles.
    #[inline(always)]
    pub fn arena(&self) -> &Arena {
        &self.0.arena
    }

    /// The rules and the clock.
    #[inline(always)]
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// The teams in order of their names. Player ids count up through them.
    #[inline(always)]
    pub fn teams(&self) -> &[Team] {
        &self.0.teams
    }

    /// The index of the team with this name, or an error with the nearest name.
    pub fn team_index(&self, name: &str) -> Result<usize, ValueError> {
        self.teams().iter().position(|team| team.name == name).ok_or_else(|| {
            let names: Vec<_> = self.teams().iter().map(|team| &team.name).collect();
            ValueError(unknown_name("team", name, &names))
        })
    }

    /// The names of the sides, in order. Teams on one side are friends, and win together.
    pub fn sides(&self) -> &[String] {
        &self.game().sides.names
    }

    #[inline(always)]
    pub(crate) fn script(&self) -> &Script {
        &self.game().script
    }

    /// The players at the start.
    pub fn players(&self) -> u32 {
        self.teams().iter().map(|team| team.players).sum()
    }

    #[inline(always)]
    pub(crate) fn brains(&self) -> &[SharedBrain] {
        &self.0.brains
    }

    pub(crate) fn prepared_stats(&self, team: usize) -> &PreparedStats {
        &self.0.prepared[team]
    }

    /// Where each player starts.
    pub(crate) fn places(&self, seed: u64) -> Vec<Point> {
        let places = placement::places(self.arena(), self.game(), self.teams(), seed);
        places.unwrap_or_else(|| self.0.layout.to_vec())
    }

    /// The highest speed that a player has, or that evolves by default. Evolution within the usual
    /// bounds then never changes how finely steps are followed.
    pub(crate) fn top_speed(&self) -> f64 {
        self.0.top_speed
    }

    /// Notes on what a custom game declares and never uses. None of it changes a result.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        self.script().unused_names(self.game().definition())
    }
}

fn check_sizes(teams: &[(&str, &TeamDefinition)]) -> Result<(), DefinitionError> {
    if !(1..=limits::TEAMS).contains(&teams.len()) {
        return Err(DefinitionError::new(format!(
            "there must be from 1 to {} teams",
            limits::TEAMS
        )));
    }
    let mut players = 0;
    for &(name, team) in teams {
        players += Team::size_of(name, team).1;
        if players > limits::PLAYERS {
            let cause =
                format!("the teams have more players than the limit of {}", limits::PLAYERS);
            return Err(DefinitionError::new(cause).at("players").at(name));
        }
    }
    Ok(())
}
