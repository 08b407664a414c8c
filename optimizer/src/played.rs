//! What some matches measured.

use serde::{Deserialize, Serialize};

/// What some matches measured, from [`Experiment::measure`](crate::Experiment::measure).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Played {
    pub(crate) width: usize,
    pub(crate) values: Vec<f64>,
    pub(crate) agent_steps: u64,
}

impl Played {
    /// How many matches.
    pub fn matches(&self) -> usize {
        self.values.len() / self.width.max(1)
    }

    /// A row for each match: the experiment's metrics, then each team's default fitness.
    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks(self.width.max(1))
    }

    pub(crate) fn column(&self, column: usize) -> impl Iterator<Item = f64> + '_ {
        self.rows().map(move |row| row[column])
    }

    pub(crate) fn mean(&self, column: usize) -> f64 {
        self.column(column).sum::<f64>() / self.matches() as f64
    }

    pub(crate) fn append(&mut self, more: Self) {
        self.width = self.width.max(more.width);
        self.values.extend(more.values);
        self.agent_steps += more.agent_steps;
    }
}
