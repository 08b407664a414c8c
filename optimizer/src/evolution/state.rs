//! What the whole generations so far have come to. With the searches, it is all that a run must save.

use super::league::League;
use crate::played::Played;
use crate::results::{FIRST_ENGINE, Tactic};

#[derive(Clone, Debug, Default)]
pub(crate) struct State {
    pub generation: u32,
    /// All that bore on the choice of champion, and the time that they took.
    pub matches: u64,
    pub seconds: f64,
    /// One for each population.
    pub lineages: Vec<Lineage>,
    pub league: Option<League>,
    /// With `evolve.adapt`: the generations at whose end tactics adapted, and what they have come to.
    pub adaptations: Vec<u32>,
    pub tactics: Vec<Tactic>,
    /// Each engine that has taken the run over, with the first generation that it played. Any before those are of engine 1.
    pub engines: Vec<EngineChange>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct EngineChange {
    pub since: u32,
    pub engine: u32,
}

/// What has become of one population.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lineage {
    /// Each genome that has been champion, in order.
    pub champions: Vec<Champion>,
    /// One for each generation.
    pub records: Vec<Record>,
    /// The recent validation matches of the champion, and of any that it is much like.
    pub standing: Played,
    /// What the training matches of each genome have grown to.
    pub matches: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Champion {
    /// The generation in which it became so.
    pub since: u32,
    pub point: Vec<f64>,
}

/// The figures of a [`HistoryRow`](crate::HistoryRow).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub matches: u64,
    pub seconds: f64,
    pub best: f64,
    pub mean: f64,
    pub median: f64,
    pub worst: f64,
    pub validated: f64,
    pub diversity: f64,
}

impl State {
    /// The version of the engine that played a generation.
    pub fn engine_of(&self, generation: u32) -> u32 {
        let latest = self.engines.iter().rfind(|change| change.since <= generation);
        latest.map_or(FIRST_ENGINE, |change| change.engine)
    }

    /// Whether the figures of a generation can be set against those that are measured now.
    pub fn is_of_this_engine(&self, generation: u32) -> bool {
        self.engine_of(generation) == dainte_sim::ENGINE
    }
    /// Whether each population has a record of every generation, and a champion from the first on.
    pub fn is_whole(&self) -> bool {
        self.adaptations.iter().all(|since| (1..=self.generation).contains(since))
            && self.league.as_ref().is_none_or(|league| {
                let rounds = || league.mixtures.iter().map(|mixture| mixture.since);
                let are_in_order = rounds().is_sorted()
                    && rounds().all(|since| (1..=self.generation).contains(&since));
                league.is_whole() && are_in_order && self.lineages.len() == 2
            })
            && self.lineages.iter().all(|lineage| {
                let crowned = || lineage.champions.iter().map(|champion| champion.since);
                crowned().next() == Some(1)
                    && crowned().is_sorted()
                    && crowned().all(|since| since <= self.generation)
                    && lineage.records.len() == self.generation as usize
            })
    }
}

impl Lineage {
    /// The index among the champions of the one who reigned after a generation.
    pub fn reigning(&self, generation: u32) -> Option<usize> {
        self.champions.partition_point(|champion| champion.since <= generation).checked_sub(1)
    }
}
