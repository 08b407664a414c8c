//! The rows of a run's tables.

use super::cells::{from_text_cell, text_cell};
use dainte_sim::settings::number_text;
use serde::Deserialize;

/// A row of `history.csv`: one population after one generation.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct HistoryRow {
    /// From 1.
    pub generation: u32,
    /// The team, or a joint genome's teams joined by `+`.
    #[serde(deserialize_with = "from_text_cell")]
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

    pub(crate) fn cells(&self) -> impl Iterator<Item = String> {
        let counts = [
            self.generation.to_string(),
            text_cell(&self.team),
            self.matches.to_string(),
            format!("{:.3}", self.seconds),
        ];
        counts
            .into_iter()
            .chain(
                [self.best, self.mean, self.median, self.worst, self.validated, self.diversity]
                    .map(number_text),
            )
            .chain([self.engine.to_string()])
    }
}

/// A row of `matrix.csv`: one generation's champion against a rival's, on test seeds.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct MatrixRow {
    /// The first evolving team.
    #[serde(deserialize_with = "from_text_cell")]
    pub team: String,
    /// The generation of its champion.
    pub generation: u32,
    /// The second evolving team.
    #[serde(deserialize_with = "from_text_cell")]
    pub rival: String,
    /// The generation of the rival's champion.
    pub rival_generation: u32,
    /// The first team's fitness.
    pub fitness: f64,
    /// The rival's fitness.
    pub rival_fitness: f64,
}

/// The part of a row of `archive.csv` that comes before its stats: one way to play.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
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
    /// The team whose stats the row has.
    #[serde(deserialize_with = "from_text_cell")]
    pub team: String,
}
