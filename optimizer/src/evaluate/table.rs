//! The table of matches: some lineups, each under the experiment's conditions, all on the same seeds.

use super::Evaluator;
use crate::Error;
use crate::experiment::{Experiment, Lineup, Matchup};
use crate::played::Played;

/// Which conditions a table has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Under {
    /// Those of training, or with none the experiment's own scenario.
    Training,
    /// The unseen ones as well.
    EveryCondition,
}

/// What one lineup's matches came to.
#[derive(Clone, Default)]
pub(crate) struct TableRow {
    /// The conditions of training together, as a fitness needs them.
    pub training: Played,
    /// With [`Under::EveryCondition`], each of the experiment's conditions by itself.
    pub by_condition: Vec<Played>,
}

impl TableRow {
    /// Adds what the same lineup came to on more seeds.
    pub fn append(&mut self, more: Self) {
        self.training.append(more.training);
        self.by_condition.resize_with(more.by_condition.len(), Played::default);
        for (played, more) in self.by_condition.iter_mut().zip(more.by_condition) {
            played.append(more);
        }
    }
}

impl Evaluator {
    /// Gives a row for each lineup. No match is played twice.
    pub(crate) fn table(
        &mut self,
        experiment: &Experiment,
        lineups: impl IntoIterator<Item = Lineup>,
        seeds: &[u64],
        under: Under,
    ) -> Result<Vec<TableRow>, Error> {
        let in_training = experiment.training_conditions().len();
        let named = match under {
            Under::Training => in_training,
            Under::EveryCondition => experiment.conditions().len(),
        };
        let own_scenario = (in_training == 0).then_some(None);
        let axis: Vec<Option<usize>> =
            own_scenario.into_iter().chain((0..named).map(Some)).collect();

        let mut matchups = Vec::new();
        for lineup in lineups {
            matchups.extend(experiment.variants_of(&Matchup::new(lineup, seeds.to_vec()), &axis));
        }
        let row = |variants: &[Played]| {
            let cells = experiment.with_wins_of_line_ups(variants);
            TableRow {
                training: Played::interleaved(&cells[..experiment.matches_per_seed()]),
                by_condition: match under {
                    Under::Training => Vec::new(),
                    Under::EveryCondition => cells[axis.len() - named..].to_vec(),
                },
            }
        };
        let variants = axis.len() + experiment.line_ups.len();
        Ok(self.play_all(experiment, &matchups)?.chunks(variants).map(row).collect())
    }
}
