//! The bounds of a stored run's figures, told without its brains and games.

use super::RunData;
use crate::objective::{Term, bounds_of_sum};
use crate::statistics::{Bounds, UNBOUNDED};
use dainte_sim::settings::key_text;
use dainte_sim::{Metric, Registry};
use std::ops::RangeInclusive;

impl RunData {
    /// The least and the most that its fitness can be, as far as that is known.
    pub fn fitness_bounds(&self) -> RangeInclusive<f64> {
        let stored = self.summary.as_ref().filter(|summary| summary.has_scores);
        if let Some((_, result)) = stored.and_then(|summary| summary.teams.first()) {
            let [least, most] = result.fitness_bounds;
            return least.unwrap_or(f64::NEG_INFINITY)..=most.unwrap_or(f64::INFINITY);
        }
        let term = |key: &String| {
            let metric = key.strip_prefix("evolve.objective.")?.strip_suffix(".weight")?;
            let target = self.number(&format!("evolve.objective.{metric}.target"));
            let term = Term { column: 0, weight: self.number(key)?, target };
            Some(term.bounds(&self.metric_bounds(metric.trim_matches('"'))))
        };
        let terms: Vec<_> = self.settings.keys().filter_map(term).collect();
        let rules = self.settings.get("game.rules").map_or("", |name| name.trim_matches('"'));
        match terms.is_empty() {
            false => bounds_of_sum(terms),
            true if Registry::default().rules().contains(&rules) => 0.0..=1.0,
            true => UNBOUNDED,
        }
    }

    /// The bounds that a stat evolves within. An inner range has no upper one of its own.
    pub fn stat_bounds(&self, stat: &str) -> RangeInclusive<f64> {
        let bound = |end| self.number(&format!("evolve.stats.{}.{end}", key_text(stat)));
        bound("min").unwrap_or(f64::NEG_INFINITY)..=bound("max").unwrap_or(f64::INFINITY)
    }

    pub(super) fn metric_bounds(&self, name: &str) -> Bounds {
        let time_limit = self.number("game.duration").unwrap_or(f64::INFINITY);
        Metric::built_in(name).map_or(UNBOUNDED, |metric| metric.range(time_limit))
    }

    fn number(&self, key: &str) -> Option<f64> {
        self.settings.get(key)?.parse().ok()
    }
}
