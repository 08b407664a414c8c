//! What comes of setting champions against others than they trained with.

use crate::statistics::Estimate;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// What a tournament found. `dainte tournament --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standings {
    /// The tournament's folder.
    pub tournament: PathBuf,
    /// The version of the engine that played it.
    #[serde(default = "super::first_engine")]
    pub engine: u32,
    /// The test seeds of each pairing.
    pub matches: usize,
    /// The sides that the rows and the columns play for.
    pub sides: [String; 2],
    /// The rows are the columns, and each pairing was played both ways round. Only Dainte 0.1 began such tournaments.
    pub like_sides: bool,
    /// The names of one side's entrants.
    pub rows: Vec<String>,
    /// The names of the other's.
    pub columns: Vec<String>,
    /// For each row and each column, the row's fitness.
    pub payoffs: Vec<Vec<Estimate>>,
    /// The rows from the best to the worst, and then the columns unless they are the same.
    pub ranking: Vec<Ranked>,
    /// Entrants that beat each other in a circle, in words.
    pub cycles: Vec<String>,
}

impl Standings {
    /// The ranking of the rows, and then any of the columns.
    pub fn rankings(&self) -> impl Iterator<Item = &[Ranked]> {
        let (rows, columns) = self.ranking.split_at(self.rows.len().min(self.ranking.len()));
        [rows, columns].into_iter().filter(|ranking| !ranking.is_empty())
    }

    /// Numbers the places of standings that were stored with no ranks.
    pub(crate) fn with_ranks(mut self) -> Self {
        let rows = self.rows.len();
        for (index, place) in
            self.ranking.iter_mut().enumerate().filter(|(_, place)| place.rank == 0)
        {
            place.rank = 1 + index.checked_sub(rows).unwrap_or(index);
        }
        self
    }
}

/// An entrant's place in a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranked {
    /// Among the entrants of its side, from 1. Those who tie have the same.
    #[serde(default)]
    pub rank: usize,
    /// As in the rows or the columns.
    pub name: String,
    /// The team that it evolved for, or several joined by `+`.
    pub team: String,
    /// Its fitness against the other side's mixture in the equilibrium. The interval takes that mixture as given.
    pub rating: Estimate,
    /// Its own share in the equilibrium.
    pub weight: f64,
}

/// What best responses do to a run's champions. `dainte exploit --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exploitation {
    /// The folder that holds the best responses.
    pub exploit: PathBuf,
    /// The version of the engine that played them.
    #[serde(default = "super::first_engine")]
    pub engine: u32,
    /// The test seeds behind each figure.
    pub test_matches: usize,
    /// For each evolving team of the run. Teams that share a genome share their figures.
    pub teams: IndexMap<String, Exploited>,
}

/// What a best response does to one champion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Exploited {
    /// The champion's fitness against the opponents of its own run.
    pub claimed: Estimate,
    /// Its fitness against the best response.
    pub exploited: Estimate,
    /// The difference, match by match. A longer search may find more, so it is a lower bound on the weakness.
    pub fall: Estimate,
    /// The folder of the best response, which is an ordinary run.
    pub run: PathBuf,
    /// The matches that the search for it spent.
    pub matches: u64,
    /// The stats in which the best response differs from the opponents of the run.
    #[serde(default)]
    pub changes: Vec<StatChange>,
}

/// A stat that a best response changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StatChange {
    /// Whose it is.
    pub team: String,
    /// Its name.
    pub stat: String,
    /// Its value in the run, unless it is an array or belongs to another brain.
    pub from: Option<f64>,
    /// Its value in the response, unless it is an array.
    pub to: Option<f64>,
}
