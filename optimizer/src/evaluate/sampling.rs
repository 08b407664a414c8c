//! Figures of a game that get finer as more matches are played, for showing while it is edited.

use super::Evaluator;
use crate::experiment::{Experiment, Matchup};
use crate::statistics::{Estimate, Tally};
use crate::{Error, seeds};

/// Of a game with more sides, only the first are shown.
const MOST_SIDES: usize = 3;

/// The matches that `dainte play` would play, a few at a time.
pub struct Sampling {
    experiment: Experiment,
    /// Each with its column.
    tallies: Vec<(usize, Tally)>,
    matches: u64,
}

impl Sampling {
    /// It follows who wins, what the game's objective or fitness is about, and how long a match lasts.
    pub fn new(experiment: &Experiment) -> Self {
        let sides = 0..experiment.scenario.sides().len();
        let mut columns: Vec<_> =
            sides.filter_map(|side| experiment.wins_column(side)).take(MOST_SIDES).collect();
        if columns.is_empty() {
            columns.push(experiment.leading_column());
        }
        columns.extend(experiment.columns.find("duration"));
        columns.dedup();
        Self {
            experiment: experiment.clone(),
            tallies: columns.into_iter().map(|column| (column, Tally::default())).collect(),
            matches: 0,
        }
    }

    /// How many have been played.
    pub fn matches(&self) -> u64 {
        self.matches
    }

    /// Plays this many more.
    pub fn play(&mut self, matches: u64, evaluator: &mut Evaluator) -> Result<(), Error> {
        let seeds = (self.matches..self.matches + matches)
            .map(|index| seeds::play(self.experiment.seed, index));
        let played = evaluator
            .play_all(&self.experiment, &[Matchup::new(Vec::new(), seeds.collect())])?
            .remove(0);
        self.tallies.iter_mut().for_each(|(column, tally)| tally.extend(played.column(*column)));
        self.matches += matches;
        Ok(())
    }

    /// Each metric that it follows.
    pub fn figures(&self) -> Vec<(String, Estimate)> {
        let columns = &self.experiment.columns;
        let figure = |(column, tally): &(usize, Tally)| {
            (columns.names[*column].clone(), tally.estimate_within(&columns.bounds[*column]))
        };
        self.tallies.iter().map(figure).collect()
    }
}
