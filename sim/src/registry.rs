//! The names by which files choose brains and games.

use crate::brain::{Brain, BrainKind, Classic, Neural, steering::Steering};
use crate::rules::{Arrive, Freeze, GameKind, NoRules, PassOn, Rules, Vampire};
use crate::settings::{InputError, Setting};
use crate::stats::DaintePlayerStats;
use std::sync::Arc;

/// The brains and games that a scenario can name. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    brains: Vec<Arc<BrainKind>>,
    games: Vec<GameKind>,
}

impl Default for Registry {
    /// The first brain and the first game are what a file gets when it names none.
    fn default() -> Self {
        Self { brains: Vec::new(), games: Vec::new() }
            .with_brain("classic", Classic)
            .with_brain("steering", Steering::default())
            .with_brain("neural", Neural)
            .with_rules::<Vampire>("vampire")
            .with_rules::<Freeze>("freeze")
            .with_rules::<PassOn>("pass-on")
            .with_rules::<Arrive>("arrive")
            .with_rules::<NoRules>("none")
    }
}

impl Registry {
    /// Adds a brain, in place of any with the same name.
    ///
    /// # Panics
    /// If the brain declares a stat twice, one that the body has, or one with unsound numbers, or
    /// if it ignores one that the body lacks.
    pub fn with_brain(mut self, name: &str, brain: impl Brain) -> Self {
        let kind = Arc::new(BrainKind::new(name, brain));
        match self.brains.iter_mut().find(|other| other.name == name) {
            Some(other) => *other = kind,
            None => self.brains.push(kind),
        }
        self
    }

    /// Adds a game for `game.rules` to name, in place of any with the same name.
    pub fn with_rules<R: Rules>(mut self, name: &str) -> Self {
        let kind = GameKind::new::<R>(name);
        match self.games.iter_mut().find(|other| other.name == name) {
            Some(other) => *other = kind,
            None => self.games.push(kind),
        }
        self
    }

    /// The names of the brains.
    pub fn brains(&self) -> Vec<&str> {
        self.brains.iter().map(|brain| brain.name.as_str()).collect()
    }

    /// The names of the games, which `game.rules` takes.
    pub fn rules(&self) -> Vec<&str> {
        self.games.iter().map(|game| game.name.as_str()).collect()
    }

    /// The default stats of a player with this brain.
    pub fn default_stats(&self, brain: &str) -> Option<DaintePlayerStats> {
        self.brains.iter().find(|kind| kind.name == brain).cloned().map(DaintePlayerStats::defaults)
    }

    pub(crate) fn read_brain(&self, name: Option<&Setting>) -> Result<Arc<BrainKind>, InputError> {
        Ok(self.brains[name.map_or(Ok(0), |name| name.choice(&self.brains()))?].clone())
    }

    pub(crate) fn read_game(&self, name: Option<&Setting>) -> Result<GameKind, InputError> {
        Ok(self.games[name.map_or(Ok(0), |name| name.choice(&self.rules()))?].clone())
    }
}
