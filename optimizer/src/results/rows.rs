//! The rows of a run's tables.

use crate::files::table::{Number, Text};
use serde::{Deserialize, Serialize};

/// A row of `history.csv`: one population after one generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HistoryRow {
    /// From 1.
    pub generation: u32,
    /// The team, or a joint genome's teams joined by `+`.
    pub team: String,
    /// All so far that bore on the choice of champion.
    pub matches: u64,
    /// The time that those took.
    pub seconds: f64,
    /// The best training fitness.
    pub best: f64,
    /// The mean training fitness.
    pub mean: f64,
    /// The median training fitness.
    pub median: f64,
    /// The worst training fitness.
    pub worst: f64,
    /// The champion's fitness on validation seeds.
    pub validated: f64,
    /// The genes' standard deviation in the unit cube, averaged over the genes.
    pub diversity: f64,
    /// The version of the engine that played the generation.
    #[serde(default = "super::first_engine")]
    pub engine: u32,
}

impl HistoryRow {
    pub(crate) const COLUMNS: [&str; 11] = [
        "generation",
        "team",
        "matches",
        "seconds",
        "best",
        "mean",
        "median",
        "worst",
        "validated",
        "diversity",
        "engine",
    ];

    pub(crate) fn cells(&self) -> impl Serialize {
        let figures =
            [self.best, self.mean, self.median, self.worst, self.validated, self.diversity]
                .map(Number);
        (
            self.generation,
            Text(&self.team),
            self.matches,
            format!("{:.3}", self.seconds),
            figures,
            self.engine,
        )
    }
}

/// A row of `matrix.csv`: one generation's champion against a rival's, on test seeds.
///
/// A run's record stores it as it is, so its fields may not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatrixRow {
    /// The first evolving team.
    pub team: String,
    /// The generation of its champion.
    pub generation: u32,
    /// The second evolving team.
    pub rival: String,
    /// The generation of the rival's champion.
    pub rival_generation: u32,
    /// The first team's fitness.
    pub fitness: f64,
    /// The rival's fitness.
    pub rival_fitness: f64,
}

/// The part of a row of `archive.csv` that comes before its stats: one way to play.
///
/// A run's record stores it as it is, so its fields may not change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArchiveRow {
    /// Its cell along the first descriptor.
    pub column: usize,
    /// Its cell along the second.
    pub row: usize,
    /// Its fitness on test seeds.
    pub fitness: f64,
    /// The fitness by which it holds its cell.
    pub trained: f64,
    /// The first descriptor on test seeds.
    pub x: f64,
    /// The second descriptor on test seeds.
    pub y: f64,
}
