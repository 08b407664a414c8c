//! The names by which experiments choose brains, games, searches and metrics.

use crate::layout::{ARCHIVE_COLUMNS, CHAMPION_COLUMNS};
use crate::search::{CmaEs, Es, Ga, Line, MapElites, Nsga2, RandomSearch, Search, SearchKind};
use dainte_sim::Outcome;
use dainte_sim::brain::Brain;
use dainte_sim::rules::Rules;
use std::sync::Arc;

/// A figure of one's own, worked out from how a match went.
#[derive(Clone)]
pub(crate) struct OwnMetric {
    pub name: String,
    pub measure: Arc<dyn Fn(&Outcome) -> f64 + Send + Sync>,
}

/// All that an experiment can name. The default holds what is built in.
#[derive(Clone)]
pub struct Registry {
    sim: dainte_sim::Registry,
    pub(crate) searches: Vec<SearchKind>,
    pub(crate) metrics: Vec<OwnMetric>,
}

impl Default for Registry {
    /// The first search is what a file gets when it names none.
    fn default() -> Self {
        Self { sim: dainte_sim::Registry::default(), searches: Vec::new(), metrics: Vec::new() }
            .with_search::<Ga>("ga")
            .with_search::<CmaEs>("cma-es")
            .with_search::<MapElites>("map-elites")
            .with_search::<RandomSearch>("random")
            .with_search::<Line>("line")
            .with_search::<Nsga2>("nsga-ii")
            .with_search::<Es>("es")
    }
}

impl Registry {
    /// Adds a brain, in place of any with the same name.
    ///
    /// # Panics
    /// As [`dainte_sim::Registry::with_brain`] does, or if a stat has the name of a column in a run's tables.
    pub fn with_brain(self, name: &str, brain: impl Brain) -> Self {
        for stat in brain.stats() {
            assert!(
                !CHAMPION_COLUMNS.contains(&stat.name) && !ARCHIVE_COLUMNS.contains(&stat.name),
                "a stat cannot be named {:?}, as a column of a run's tables is",
                stat.name
            );
        }
        Self { sim: self.sim.with_brain(name, brain), ..self }
    }

    /// Adds a game for `game.rules` to name, in place of any with the same name.
    pub fn with_rules<R: Rules>(self, name: &str) -> Self {
        Self { sim: self.sim.with_rules::<R>(name), ..self }
    }

    /// Adds a search, in place of any with the same name.
    pub fn with_search<S: Search>(mut self, name: &str) -> Self {
        let kind = SearchKind::new::<S>(name);
        match self.searches.iter_mut().find(|other| other.name == name) {
            Some(other) => *other = kind,
            None => self.searches.push(kind),
        }
        self
    }

    /// Adds a metric, which `play` reports and an `objective` can name: a fitness of one's own.
    /// It takes the place of any with the same name, a built-in one too.
    pub fn with_metric(
        mut self,
        name: &str,
        measure: impl Fn(&Outcome) -> f64 + Send + Sync + 'static,
    ) -> Self {
        self.metrics.retain(|other| other.name != name);
        self.metrics.push(OwnMetric { name: name.to_owned(), measure: Arc::new(measure) });
        self
    }

    /// The brains and games.
    #[doc(hidden)]
    pub fn sim(&self) -> &dainte_sim::Registry {
        &self.sim
    }

    /// The names of the searches.
    #[doc(hidden)]
    pub fn searches(&self) -> Vec<&str> {
        self.searches.iter().map(|search| search.name.as_str()).collect()
    }
}
