//! `summary.json`: what a finished run found.

use crate::statistics::Estimate;
use dainte_sim::DaintePlayerStats;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::path::PathBuf;

/// Why a run ended: its last generation, or a rule for stopping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// It had all its generations.
    Generations,
    /// `stop.matches`.
    Matches,
    /// `stop.seconds`.
    Seconds,
    /// `stop.fitness`.
    Fitness,
    /// `stop.plateau`.
    Plateau,
}

/// What a finished run found. `dainte evolve --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The run's folder.
    pub run: PathBuf,
    /// How many it had.
    pub generations: u32,
    /// All that bore on the choice of champion.
    pub matches: u64,
    /// The time that those took.
    pub seconds: f64,
    /// Why it ended.
    pub ended_by: Ending,
    /// The matches on test seeds behind each estimate.
    pub test_matches: usize,
    /// The seed of the saved replays, with which `play` repeats them.
    pub replay_seed: u64,
    /// Each evolving team's result. Teams that share a genome share their fitness.
    #[serde(with = "crate::json::as_map")]
    pub teams: Vec<(String, TeamResult)>,
    /// The metrics on test seeds when every evolving team fields its champion.
    #[serde(with = "crate::json::as_map")]
    pub metrics: Vec<(String, Estimate)>,
    /// The same when every team fields its baseline.
    #[serde(with = "crate::json::as_map")]
    pub baseline_metrics: Vec<(String, Estimate)>,
    /// The metrics for which the objective has a target.
    #[serde(default, with = "crate::json::as_map")]
    pub targets: Vec<(String, TargetResult)>,
}

/// Whether the champions bring a metric to its target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TargetResult {
    /// The value that was asked for.
    pub target: f64,
    /// Whether that lies within the metric's interval on test seeds.
    pub met: bool,
}

impl TargetResult {
    pub(crate) fn of(target: f64, found: Estimate) -> Self {
        let interval = found.low.unwrap_or(found.mean)..=found.high.unwrap_or(found.mean);
        Self { target, met: interval.contains(&target) }
    }
}

/// One team's champion against its baseline, on test seeds and against the same opponents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TeamResult {
    /// The champion's fitness.
    pub champion: Estimate,
    /// The fitness of the stats as written in the experiment.
    pub baseline: Estimate,
    /// The difference, match by match.
    pub gain: Estimate,
    /// The champion's brain.
    pub brain: String,
    /// The points of the budget that the champion spends.
    pub spent: f64,
    /// The champion's stats, each a number or an array.
    pub stats: Map<String, Value>,
}

impl TeamResult {
    pub(crate) fn stats_of(stats: &DaintePlayerStats) -> Map<String, Value> {
        let entry = |(stat, span): (&dainte_sim::Stat, std::ops::Range<usize>)| {
            let values = &stats.values()[span];
            (stat.name.to_owned(), if stat.is_array() { values.into() } else { values[0].into() })
        };
        stats.layout().map(entry).collect()
    }
}
