//! A scenario from its definition.

use super::doors::Doors;
use super::ground::Terrain;
use super::places::Places;
use super::script::{self, Script, Stage};
use super::sides::Sides;
use super::team::{self, Enrolment};
use super::{Field, Game, RulesInfo, Scenario, Team, classes, colour, numbers, placement};
use crate::level::Arena;
use crate::spec::definition::check::Check;
use crate::spec::definition::{DefinitionError, Named, ScenarioDefinition, TeamDefinition};
use crate::spec::limits;
use crate::spec::stats::{BrainInfo, DaintePlayerStats, GameStats};
use std::sync::Arc;

/// All that a scenario was made from. It is made again from this when a number that shapes it changes.
#[derive(Debug)]
pub(super) struct Recipe {
    pub written: ScenarioDefinition,
    pub brains: Vec<Arc<BrainInfo>>,
    pub games: Vec<Arc<RulesInfo>>,
}

impl Scenario {
    /// Checks a definition, which chooses among these brains and games.
    pub(crate) fn compile(
        definition: &ScenarioDefinition,
        brains: &[Arc<BrainInfo>],
        games: &[Arc<RulesInfo>],
    ) -> Result<Self, DefinitionError> {
        definition.check()?;
        let mut written = definition.clone();
        written.numbers.sort();
        written.classes.sort();
        let defaults =
            written.numbers.iter().map(|(name, number)| (name, number.default)).collect();
        let recipe = Arc::new(Recipe { written, brains: brains.to_vec(), games: games.to_vec() });
        Self::from_recipe(&recipe, &defaults, None)
    }

    /// With these `numbers` in its places and sizes. What is the same as in an `earlier` one is shared with that.
    pub(super) fn from_recipe(
        recipe: &Arc<Recipe>,
        numbers: &Named<f64>,
        earlier: Option<&Self>,
    ) -> Result<Self, DefinitionError> {
        let written = &recipe.written;
        let bound_values = numbers::bound_values(written, numbers)?;
        let bound;
        let definition = if bound_values.is_empty() {
            written
        } else {
            bound = written.with_bound_values(&bound_values)?;
            bound.check()?;
            &bound
        };
        let same_arena = earlier.filter(|earlier| {
            let values =
                written.bindings.iter().zip(bound_values.iter().zip(&earlier.0.field.bound_values));
            values.into_iter().all(|(binding, (new, old))| new == old || binding.path[0] != "arena")
        });
        let build = Build { recipe, definition, bound_values, same_arena };
        build.scenario().map_err(|error| classes::blame_class(error, definition))
    }
}

struct Build<'a> {
    recipe: &'a Arc<Recipe>,
    /// With the values of its bindings filled in.
    definition: &'a ScenarioDefinition,
    bound_values: Vec<f64>,
    same_arena: Option<&'a Scenario>,
}

impl Build<'_> {
    fn scenario(self) -> Result<Scenario, DefinitionError> {
        let definition = self.definition;
        let in_game = |error: DefinitionError| error.at("game");
        let mut game = Game::compile(&definition.game, &self.recipe.games).map_err(in_game)?;
        let inherited = classes::inherit(definition)?;
        let mut given: Vec<_> = inherited.iter().collect();
        given.sort_by_key(|(name, _)| *name);
        check_sizes(&given).map_err(|error| error.at("teams"))?;
        let sides = Sides::of(&given).map_err(|error| error.at("teams"))?;

        let numbers = script::number_stats(&definition.numbers)?;
        let declare = || {
            script::declarations(
                game.definition(),
                &definition.numbers,
                &given,
                &definition.classes,
                &sides,
            )
        };
        let (names, game_stats) =
            game.info.has_board().then(declare).transpose().map_err(in_game)?.unzip();
        let game_stats = GameStats { numbers, ..game_stats.unwrap_or_default() };

        let arena = self.arena(&game, &given)?;
        let usual_brain = self.usual_brain(&game, &arena, &given, game_stats)?;
        let terrain = Terrain::new(&arena, game.body_radius as f32);
        let places = Places { zones: &game.definition().zones, sides: &sides, arena: &arena };
        let doors = Doors::compile(game.definition(), &places).map_err(in_game)?;
        let enrolment = Enrolment {
            terrain: &terrain,
            places: &places,
            brains: &self.recipe.brains,
            classes: &definition.classes,
            colours: colour::of_teams(&given, &sides, game.enemies()),
            usual_brain,
        };
        let mut teams = Vec::new();
        for (index, &(name, team)) in given.iter().enumerate() {
            teams.push(
                Team::compile(index, name, team, &enrolment)
                    .map_err(|error| error.at(name).at("teams"))?,
            );
        }
        classes::check_stats(
            &definition.classes,
            &teams,
            &DaintePlayerStats::defaults(enrolment.usual_brain),
        )?;
        team::confine_to_ground(&mut teams, &terrain);
        let layout = placement::proven_layout(doors.shut.as_ref().unwrap_or(&arena), &game, &teams)
            .map_err(|(team, cause)| {
                DefinitionError::new(cause).at("base").at(given[team].0).at("teams")
            })?;

        if let Some(mut names) = names {
            names.events = game.info.events.iter().map(|&event| event.to_owned()).collect();
            let stage = Stage { sides: &sides, teams: &teams, terrain: &terrain, places: &places };
            let script =
                Script::compile(game.definition(), game.info.is_scripted, names, doors, &stage);
            game.script = Arc::new(script.map_err(in_game)?);
        }
        game.sides = Arc::new(sides);

        let goals = Scenario::goals_of(&teams, &game.script);
        let same_paths = self.same_arena.filter(|earlier| earlier.goals() == goals);
        let paths = same_paths.map(|earlier| earlier.0.field.paths.clone()).unwrap_or_default();
        let field = Field {
            recipe: self.recipe.clone(),
            bound_values: self.bound_values,
            arena,
            layout,
            paths,
        };
        let scenario = Scenario::assemble(Arc::new(field), game, teams, None);
        scenario.check_navigable()?;
        scenario
            .check_rules()
            .map_err(|cause| DefinitionError::new(cause).at("rules").at("game").or_at("teams"))?;
        Ok(scenario)
    }

    fn arena(
        &self,
        game: &Game,
        teams: &[(&str, &TeamDefinition)],
    ) -> Result<Arc<Arena>, DefinitionError> {
        if let Some(earlier) = self.same_arena {
            return Ok(earlier.0.field.arena.clone());
        }
        let mut named_places = game.definition().named_places();
        named_places.extend(teams.iter().flat_map(|(_, team)| team.named_places()));
        Ok(Arc::new(
            Arena::compile(&self.definition.arena, &named_places)
                .map_err(|error| error.at("arena"))?,
        ))
    }

    /// The brain of a team that names none, with the stats of the game.
    fn usual_brain(
        &self,
        game: &Game,
        arena: &Arena,
        teams: &[(&str, &TeamDefinition)],
        stats: GameStats,
    ) -> Result<Arc<BrainInfo>, DefinitionError> {
        let needs_navigators = arena.walls.is_some()
            || !game.definition().wants.is_empty()
            || !game.definition().doors.is_empty()
            || teams.iter().any(|(_, team)| !team.route.is_empty());
        let name = if needs_navigators { "navigator" } else { "classic" };
        let is_named = teams.iter().all(|(_, team)| team.brain.is_some())
            && self.definition.classes.is_empty();
        let brains = &self.recipe.brains;
        // A brain that no team gets must not clash with the game's names.
        let brain =
            brains.iter().find(|brain| brain.name == name && !is_named).unwrap_or(&brains[0]);
        brain
            .in_game(&Arc::new(stats))
            .map_err(|cause| DefinitionError::new(cause).at("stats").at("game"))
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
        players += Team::size_of(name, team).1.max(team.most.unwrap_or(0) as u32);
        if players > limits::PLAYERS {
            let cause =
                format!("the teams have more players than the limit of {}", limits::PLAYERS);
            return Err(DefinitionError::new(cause).at("players").at(name));
        }
    }
    Ok(())
}
