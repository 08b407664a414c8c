//! `explain.json`: what each stat does for a champion.

use crate::statistics::Estimate;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// The fitness with one stat at some value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Response {
    /// The stat's value.
    pub value: f64,
    /// The fitness with it.
    pub fitness: Estimate,
    /// The points that the team then spends, which may be more than the budget.
    pub spent: f64,
}

/// What one evolving stat does for the champion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StatEffect {
    /// Whose it is.
    pub team: String,
    /// Its name.
    pub stat: String,
    /// Its unit.
    pub unit: String,
    /// The champion's value, unless it is an array.
    pub champion: Option<f64>,
    /// The baseline's value, unless it is an array.
    pub baseline: Option<f64>,
    /// Its part in the champion's gain in fitness. The parts of a population's stats add up to its
    /// entry in [`Explanation::gains`]. Dainte 0.1 measured none.
    #[serde(default)]
    pub share: Option<Estimate>,
    /// Its part in the change of the explanation's `metric`.
    #[serde(default)]
    pub metric_share: Option<Estimate>,
    /// The fitness that is lost by resetting it to the baseline's value.
    pub loss: Estimate,
    /// By how much the explanation's `metric` is higher with the champion's value than with the baseline's.
    #[serde(default)]
    pub effect: Option<Estimate>,
    /// The test seeds behind those. It is 0 in an older file, where every figure had the explanation's own number.
    #[serde(default)]
    pub matches: usize,
    /// The fitness across its bounds, in order of value. An array has none.
    pub response: Vec<Response>,
    /// For each metric that has a target: how much it rises when the stat goes from its least to its most.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub moves: IndexMap<String, Estimate>,
    /// The `loss` under each condition, seen or unseen.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub conditions: IndexMap<String, Estimate>,
}

impl StatEffect {
    /// From the worst to the best fitness of the response.
    pub fn swing(&self) -> Option<f64> {
        let means = || self.response.iter().map(|point| point.fitness.mean);
        Some(means().reduce(f64::max)? - means().reduce(f64::min)?)
    }
}

/// What one sense of a network does for the champion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SenseEffect {
    /// Whose it is.
    pub team: String,
    /// Its name, which stands for all the inputs that start so.
    pub sense: String,
    /// Its part in the fitness that the network has over one with no senses.
    pub share: Estimate,
    /// Its part in the change of the explanation's `metric`.
    pub metric_share: Estimate,
}

/// One team's stat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatName {
    /// Whose it is.
    pub team: String,
    /// Its name.
    pub stat: String,
}

/// What `dainte explain` reports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The generation of the champion.
    pub generation: u32,
    /// The version of the engine that played its matches.
    #[serde(default = "crate::results::first_engine")]
    pub engine: u32,
    /// The metric that says most about the run. Dainte 0.1 measured only fitness.
    #[serde(default)]
    pub metric: Option<String>,
    /// The most matches behind any figure.
    pub matches: usize,
    /// The greatest loss comes first.
    pub stats: Vec<StatEffect>,
    /// For each population, the gain in fitness that its stats share.
    #[serde(default)]
    pub gains: IndexMap<String, Estimate>,
    /// Pairs of stats of which either brings most of what both do.
    #[serde(default)]
    pub stand_ins: Vec<[StatName; 2]>,
    /// For a network. The greatest share comes first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub senses: Vec<SenseEffect>,
}
