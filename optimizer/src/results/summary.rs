//! `summary.json`: what a finished run found.

use crate::statistics::{Bounds, Estimate};
use crate::target::{TargetResult, usual_tolerance};
use dainte_sim::DaintePlayerStats;
use indexmap::IndexMap;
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
    /// With no length given, the search had stopped gaining.
    Converged,
    /// With no length given, the search had played as many matches as it does unasked.
    Effort,
}

/// What a finished run found. `dainte evolve --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The run's folder. It is empty for an [`Evolution`](crate::Evolution) that has none.
    pub run: PathBuf,
    /// How many it had.
    pub generations: u32,
    /// All that bore on the choice of champion.
    pub matches: u64,
    /// Those, and all that were played to test the result. Dainte 0.1 did not count them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub all_matches: Option<u64>,
    /// The time that the choice took.
    pub seconds: f64,
    /// Why it ended.
    pub ended_by: Ending,
    /// The matches on test seeds behind each estimate. Where a test went on to decide its targets, the baseline may have had fewer.
    pub test_matches: usize,
    /// The seed of the saved replays, with which `play` repeats them.
    pub replay_seed: u64,
    /// Each evolving team's result. Teams that share a genome share their fitness.
    #[serde(with = "crate::json::as_object")]
    pub teams: Vec<(String, TeamResult)>,
    /// The metrics on test seeds when every evolving team fields its champion.
    pub metrics: IndexMap<String, Estimate>,
    /// The metrics on test seeds when every team fields its baseline.
    pub baseline_metrics: IndexMap<String, Estimate>,
    /// The metrics for which the objective has a target.
    #[serde(default)]
    pub targets: IndexMap<String, TargetResult>,
    /// The version of the engine that played its test matches. `history.csv` has that of each generation.
    #[serde(default = "super::first_engine")]
    pub engine: u32,
    /// Whether `scores.csv` was written with it. The first release wrote none.
    #[serde(default)]
    pub has_scores: bool,
    /// With `nsga-ii`: the genomes that no other beats in every term of the objective, as in `front.csv`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub front: Vec<FrontPoint>,
    /// In a run with a target: what it comes to with tactics as written, and after they adapt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[doc(hidden)]
    pub adaptation: Option<Adapted>,
}

/// A tuned design against players who adapt to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adapted {
    /// Those who adapted.
    pub sides: Vec<String>,
    /// Whether the run's own figures are of the adapted tactics, as with `evolve.adapt`.
    pub is_tuned_for: bool,
    /// What their last search played.
    pub matches: u64,
    /// Each metric with a target, with the tactics as written.
    pub as_written: IndexMap<String, Estimate>,
    /// Each metric with a target, after they adapt.
    pub adapted: IndexMap<String, Estimate>,
    /// What they adapted to.
    pub tactics: Vec<Tactic>,
}

/// One stat of a team, as it has adapted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tactic {
    /// The metric of the line-up in which the team plays so, or nothing for the sides as written.
    pub line_up: Option<String>,
    /// The team's name.
    pub team: String,
    /// The stat's name.
    pub stat: String,
    /// Its value.
    pub value: f64,
}

impl Summary {
    /// The result of the first evolving team, whose fitness stands for the run's.
    pub(crate) fn first(&self) -> Option<&TeamResult> {
        self.teams.first().map(|(_, result)| result)
    }

    /// The tactics that its figures and its replays are of, where those are not as written.
    pub(crate) fn tactics(&self) -> Vec<Tactic> {
        let tuned_for = self.adaptation.iter().filter(|adaptation| adaptation.is_tuned_for);
        tuned_for.flat_map(|adaptation| adaptation.tactics.clone()).collect()
    }

    /// Gives a verdict to each target of a summary that is older than verdicts.
    pub(crate) fn with_verdicts(mut self, bounds_of: impl Fn(&str) -> Bounds) -> Self {
        for (name, result) in self.targets.iter_mut().filter(|(_, old)| old.tolerance == 0.0) {
            if let Some(found) = self.metrics.get(name) {
                let target = result.target;
                let bounds = bounds_of(name);
                let tolerance = usual_tolerance(target, &bounds);
                *result = TargetResult::of_interval(target, tolerance, found.within(&bounds));
            }
        }
        self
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
    /// The least and the most that the fitness can be, where there is such a bound.
    #[serde(default)]
    pub fitness_bounds: [Option<f64>; 2],
    /// The champion's brain.
    pub brain: String,
    /// The points of the budget that the champion spends.
    pub spent: f64,
    /// The champion's stats, each a number or an array.
    pub stats: Map<String, Value>,
    /// The champion's fitness under each condition of training.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub conditions: IndexMap<String, Estimate>,
    /// The baseline's.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub baseline_conditions: IndexMap<String, Estimate>,
    /// The champion's fitness under each unseen condition.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub unseen: IndexMap<String, Estimate>,
    /// The baseline's.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub baseline_unseen: IndexMap<String, Estimate>,
    /// In a league: the members of its side that have a weight in the equilibrium.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mixture: Vec<LeagueMember>,
}

/// A genome on the front between an objective's terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct FrontPoint {
    /// The objective's metrics, on test seeds.
    #[serde(with = "crate::json::as_object")]
    pub metrics: Vec<(String, Estimate)>,
}

/// A best response that a league has kept. Its stats are in `league.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LeagueMember {
    /// The generation after which it joined.
    pub generation: u32,
    /// Its share of its side's mixture in the equilibrium.
    pub weight: f64,
    /// Its least fitness against any member of the other side, on validation seeds.
    pub worst: f64,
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
