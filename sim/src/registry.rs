//! The names by which files choose brains and games.

use crate::brain::steering::Steering;
use crate::brain::{self, Brain, Classic, Navigator, Neural};
use crate::rules::{self, Arrive, Freeze, NoRules, PassOn, Rules, Scripted, Vampire};
use crate::scenario::{RulesInfo, Scenario};
use crate::spec::definition::check::Check;
use crate::spec::definition::{DefinitionError, ScenarioDefinition, TeamDefinition};
use crate::spec::stats::{BrainInfo, DaintePlayerStats};
use std::sync::Arc;

/// The brains and games that a scenario can name. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    brains: Vec<Arc<BrainInfo>>,
    games: Vec<Arc<RulesInfo>>,
}

impl Default for Registry {
    fn default() -> Self {
        let mut registry = Self { brains: Vec::new(), games: Vec::new() }
            .with_brain("classic", Classic)
            .with_brain("steering", Steering::default())
            .with_brain("neural", Neural)
            .with_brain("navigator", Navigator)
            .with_rules::<Vampire>("vampire")
            .with_rules::<Freeze>("freeze")
            .with_rules::<PassOn>("pass-on")
            .with_rules::<Arrive>("arrive")
            .with_rules::<NoRules>("none");
        registry.brains.push(Arc::new(brain::network::describe("network")));
        let scripted = RulesInfo { is_scripted: true, ..rules::describe::<Scripted>("custom") };
        registry.games.push(Arc::new(scripted));
        registry
    }
}

impl Registry {
    /// Adds a brain, in place of any with the same name.
    ///
    /// # Panics
    /// If the brain declares a stat twice, one that the body has, or one with unsound numbers, or
    /// if it ignores one that the body lacks.
    pub fn with_brain(mut self, name: &str, brain: impl Brain) -> Self {
        let kind = Arc::new(brain::describe(name, brain));
        match self.brains.iter_mut().find(|other| other.name == name) {
            Some(other) => *other = kind,
            None => self.brains.push(kind),
        }
        self
    }

    /// Adds a game for `game.rules` to name, in place of any with the same name.
    pub fn with_rules<R: Rules>(mut self, name: &str) -> Self {
        let kind = Arc::new(rules::describe::<R>(name));
        match self.games.iter_mut().find(|other| other.name == name) {
            Some(other) => *other = kind,
            None => self.games.push(kind),
        }
        self
    }

    /// The names of the brains.
    #[doc(hidden)]
    pub fn brains(&self) -> Vec<&str> {
        self.brains.iter().map(|brain| brain.name.as_str()).collect()
    }

    /// The names of the games, which `game.rules` takes.
    #[doc(hidden)]
    pub fn rules(&self) -> Vec<&str> {
        self.games.iter().map(|game| game.name.as_str()).collect()
    }

    /// The default stats of a player with this brain.
    #[doc(hidden)]
    pub fn default_stats(&self, brain: &str) -> Option<DaintePlayerStats> {
        let info = self.brains.iter().find(|info| info.name == brain)?;
        Some(DaintePlayerStats::defaults(info.clone()))
    }

    /// The brain and stats that a team's definition gives it.
    #[doc(hidden)]
    pub fn stats_of(&self, team: &TeamDefinition) -> Result<DaintePlayerStats, DefinitionError> {
        self.overlay(&DaintePlayerStats::defaults(self.brains[0].clone()), team)
    }

    /// Some stats with those of a team's definition laid over them. If that names another brain,
    /// only the body's carry over.
    #[doc(hidden)]
    pub fn overlay(
        &self,
        stats: &DaintePlayerStats,
        team: &TeamDefinition,
    ) -> Result<DaintePlayerStats, DefinitionError> {
        team.check().and_then(|()| stats.overlaid(team, &self.brains))
    }
}

impl Scenario {
    /// Checks a definition, and prepares all that its matches share.
    pub fn new(
        definition: &ScenarioDefinition,
        registry: &Registry,
    ) -> Result<Self, DefinitionError> {
        Self::compile(definition, &registry.brains, &registry.games)
    }
}

impl Default for Scenario {
    /// The default match: 4 taggers against 28 runners.
    fn default() -> Self {
        Self::new(&ScenarioDefinition::default(), &Registry::default())
            .expect("the defaults are valid")
    }
}
