//! What some matches measured.

use serde::{Deserialize, Serialize};

/// A row for each match: the experiment's metrics, then each team's default fitness.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Played {
    pub width: usize,
    pub values: Vec<f64>,
    pub agent_steps: u64,
}

impl Played {
    pub fn matches(&self) -> usize {
        self.values.len() / self.width.max(1)
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks(self.width.max(1))
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = f64> + '_ {
        self.rows().map(move |row| row[column])
    }

    pub fn mean(&self, column: usize) -> f64 {
        self.column(column).sum::<f64>() / self.matches() as f64
    }

    pub fn append(&mut self, more: Self) {
        self.width = self.width.max(more.width);
        self.values.extend(more.values);
        self.agent_steps += more.agent_steps;
    }
}
