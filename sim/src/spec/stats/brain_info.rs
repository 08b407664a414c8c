//! What stats and scenarios know of a brain, which is nothing of how it decides.

use super::body::BodyStats;
use super::declaration::{Stat, StatKind};
use super::shape::{GameSenses, NetworkShape};
use crate::spec::definition::NetworkDefinition;
use std::any::Any;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct BrainInfo {
    pub name: String,
    /// The body's stats, then the brain's own, and then any from the game.
    pub stats: Vec<Stat>,
    /// How many of them are the body's and the brain's.
    pub own_stats: usize,
    pub game: Arc<GameStats>,
    /// Only a network has one. Its weights are its first stat.
    pub shape: Option<Arc<NetworkShape>>,
    pub uses_nearest: bool,
    pub follows_goals: bool,
    pub sends_messages: bool,
    pub finds_paths: bool,
    pub follows_wants: bool,
    pub ignores: &'static [&'static str],
    /// The brain itself. Only the `brain` module, which lies above the world that it reads, knows its type.
    pub code: Arc<dyn Any + Send + Sync>,
}

/// What a custom game adds to its players' stats.
#[derive(Debug, Default)]
pub(crate) struct GameStats {
    /// Its own stats, and then the weights of its actions.
    pub stats: Vec<Stat>,
    /// The weights of the wants, which only a brain that follows wants has.
    pub weights: Vec<Stat>,
    pub numbers: Vec<Stat>,
    pub senses: GameSenses,
}

impl GameStats {
    fn is_empty(&self) -> bool {
        self.stats.is_empty()
            && self.weights.is_empty()
            && self.numbers.is_empty()
            && self.senses.states.is_empty()
            && !self.senses.has_items
    }
}

impl BrainInfo {
    /// Whether its players need room for a navigator's plan.
    pub fn keeps_plan(&self) -> bool {
        self.finds_paths && self.follows_wants
    }
    /// This brain, which is in no game yet, with the stats of one.
    pub fn in_game(self: &Arc<Self>, game: &Arc<GameStats>) -> Result<Arc<Self>, String> {
        let weights = game.weights.iter().filter(|_| self.follows_wants);
        let added: Vec<_> =
            game.stats.iter().chain(weights).chain(&game.numbers).cloned().collect();
        if let Some(stat) = added.iter().find(|new| {
            self.stats.iter().any(|own| own.name == new.name && own.kind != StatKind::Skill)
        }) {
            let brain = &self.name;
            let name = stat.name;
            return Err(format!(
                "the {brain} brain has a stat {name:?} already; call the game's stat or want something else"
            ));
        } else if game.is_empty() {
            return Ok(self.clone());
        }
        let mut stats = [&self.stats[..], &added].concat();
        // A game may have a stat `skill` of its own, and the brain's then goes by a longer name.
        if let Some(skill) = stats.iter_mut().find(|stat| stat.kind == StatKind::Skill)
            && added.iter().any(|stat| stat.name == skill.name)
        {
            skill.name = "brain_skill";
        }
        let brain = Self { stats, game: game.clone(), ..Self::clone(self) };
        Ok(Arc::new(match &self.shape {
            Some(shape) => brain.shaped(&shape.given),
            None => brain,
        }))
    }

    /// This brain as a network of some shape.
    pub fn shaped(mut self, given: &NetworkDefinition) -> Self {
        let shape = NetworkShape::new(given, &self.game.senses);
        self.stats[BodyStats::COUNT] = shape.weights();
        Self { finds_paths: given.way, shape: Some(Arc::new(shape)), ..self }
    }
}

impl std::fmt::Debug for BrainInfo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name)
    }
}
