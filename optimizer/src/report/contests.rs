//! What comes of setting champions against others than they trained with.

use crate::statistics::Estimate;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// What a tournament found. `dainte tournament --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standings {
    /// The tournament's folder.
    pub tournament: PathBuf,
    /// The test seeds of each pairing.
    pub matches: usize,
    /// The sides that the rows and the columns play for.
    pub sides: [String; 2],
    /// The sides are alike, so the rows are the columns, and each pairing was played both ways round.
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

/// An entrant's place in a tournament.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ranked {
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
    /// The test seeds behind each figure.
    pub test_matches: usize,
    /// For each evolving team of the run. Teams that share a genome share their figures.
    #[serde(with = "crate::json::as_map")]
    pub teams: Vec<(String, Exploited)>,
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
}
