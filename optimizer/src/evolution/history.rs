//! How far an evolution has got: its champions and its history.

use super::Evolution;
use super::state::{Lineage, Record};
use crate::experiment::Lineup;
use crate::results::HistoryRow;

impl Evolution {
    /// How many whole generations it has had.
    pub fn generations(&self) -> u32 {
        self.state.generation
    }

    /// Each evolving team's champion after a generation, where 0 is its baseline.
    pub(crate) fn champions(&self, generation: u32) -> Lineup {
        self.lineup_without(generation, &[])
    }

    /// The present champions, as a run's `best.toml` has them.
    pub fn best_toml(&self) -> String {
        self.experiment.lineup_toml(&self.lineup_without(self.state.generation, &[]))
    }

    /// A row for each generation and population.
    pub fn history(&self) -> Vec<HistoryRow> {
        (1..=self.state.generation).flat_map(|generation| self.rows(generation)).collect()
    }

    pub(super) fn rows(&self, generation: u32) -> Vec<HistoryRow> {
        let row = |(index, lineage): (usize, &Lineage)| {
            let Record { matches, seconds, best, mean, median, worst, validated, diversity } =
                lineage.records[generation as usize - 1];
            let team = self.populations[index].name.clone();
            HistoryRow {
                generation,
                team,
                matches,
                seconds,
                best,
                mean,
                median,
                worst,
                validated,
                diversity,
                engine: self.state.engine_of(generation),
            }
        };
        self.state.lineages.iter().enumerate().map(row).collect()
    }
}
