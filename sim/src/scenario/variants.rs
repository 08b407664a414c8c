//! Variants of a scenario on the same level, which share its tables of walls and paths.

use super::Scenario;
use super::compile::Recipe;
use crate::spec::definition::check::Check;
use crate::spec::definition::{
    DefinitionError, GameDefinition, ScenarioDefinition, TeamDefinition,
};
use std::sync::Arc;

impl Scenario {
    /// A copy with other rules.
    #[doc(hidden)]
    pub fn with_game(&self, game: GameDefinition) -> Result<Self, DefinitionError> {
        self.varied(ScenarioDefinition { game, ..self.definition() })
    }

    /// A copy in which each of some teams is made of the players of another: `(team, model)`. It
    /// keeps its name, its side and its place. It takes the model's size where that comes from a
    /// class, or if it `takes_size`.
    #[doc(hidden)]
    pub fn recast(
        &self,
        casting: &[(usize, usize)],
        takes_size: bool,
    ) -> Result<Self, DefinitionError> {
        let before = self.definition();
        let mut after = before.clone();
        let written = |team: usize| before.teams.get(&self.teams()[team].name);
        for &(team, model) in casting {
            let name = &self.teams()[team].name;
            let own = &self.teams()[team].given;
            let mut recast = TeamDefinition {
                side: Some(self.sides()[self.teams()[team].side].clone()),
                role: own.role,
                base: written(team).and_then(|team| team.base.clone()).or(own.base.clone()),
                route: own.route.clone(),
                patrol: own.patrol,
                heading: own.heading,
                colour: own.colour,
                category: own.category,
                ..written(model).cloned().unwrap_or_default()
            };
            if recast.players.is_some() && !takes_size {
                recast.players = own.players;
                recast.most = own.most;
            } else {
                after.bindings.retain(|binding| binding.path != ["teams", name, "players"]);
            }
            after.teams.insert(name, recast);
        }
        self.varied(after)
    }

    fn varied(&self, written: ScenarioDefinition) -> Result<Self, DefinitionError> {
        written.check()?;
        let own = &self.0.field.recipe;
        let earlier = (written.bindings == own.written.bindings).then_some(self);
        let numbers = written.numbers.iter().map(|(name, number)| (name, number.default)).collect();
        let recipe = Recipe { written, brains: own.brains.clone(), games: own.games.clone() };
        Self::from_recipe(&Arc::new(recipe), &numbers, earlier)
    }
}
