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

    pub(crate) fn set_column(&mut self, column: usize, values: impl Iterator<Item = f64>) {
        self.values
            .chunks_mut(self.width.max(1))
            .zip(values)
            .for_each(|(row, value)| row[column] = value);
    }

    pub(crate) fn mean(&self, column: usize) -> f64 {
        self.column(column).sum::<f64>() / self.matches() as f64
    }

    /// The matches of some conditions on the same seeds, as one: each seed's rows stand together.
    pub(crate) fn interleaved(parts: &[Self]) -> Self {
        let width = parts[0].width;
        let rows =
            |seed: usize| parts.iter().flat_map(move |part| &part.values[seed * width..][..width]);
        Self {
            width,
            values: (0..parts[0].matches()).flat_map(rows).copied().collect(),
            agent_steps: parts.iter().map(|part| part.agent_steps).sum(),
        }
    }

    /// The matches of one of the `count` conditions that are [interleaved](Self::interleaved) in it.
    pub(crate) fn part(&self, index: usize, count: usize) -> Self {
        Self {
            width: self.width,
            values: self.rows().skip(index).step_by(count).flatten().copied().collect(),
            agent_steps: 0,
        }
    }

    /// For each seed, a column's mean over the `count` conditions that are interleaved in it.
    pub(crate) fn by_seed(&self, column: usize, count: usize) -> Vec<f64> {
        let values: Vec<_> = self.column(column).collect();
        values.chunks(count).map(|seed| seed.iter().sum::<f64>() / count as f64).collect()
    }

    /// Forgets all but its last few matches.
    pub(crate) fn keep_last(&mut self, matches: usize) {
        self.values.drain(..self.values.len().saturating_sub(matches * self.width));
    }

    pub(crate) fn append(&mut self, more: Self) {
        self.width = self.width.max(more.width);
        self.values.extend(more.values);
        self.agent_steps += more.agent_steps;
    }
}
