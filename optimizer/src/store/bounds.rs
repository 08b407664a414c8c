//! The bounds of a stored run's figures, told without its brains and games.

use super::RunData;
use crate::definition::{GoalDefinition, Named};
use crate::objective::{Term, bounds_of_sum};
use crate::statistics::UNBOUNDED;
use dainte_sim::Registry;
use std::ops::RangeInclusive;

impl RunData {
    /// The least and the most that its fitness can be, as far as that is known.
    pub fn fitness_bounds(&self) -> RangeInclusive<f64> {
        let stored = self.summary.as_ref().filter(|summary| summary.has_scores);
        if let Some((_, result)) = stored.and_then(|summary| summary.teams.first()) {
            let [least, most] = result.fitness_bounds;
            return least.unwrap_or(f64::NEG_INFINITY)..=most.unwrap_or(f64::INFINITY);
        }
        let Some(given) = &self.definition else { return UNBOUNDED };
        let term = |(metric, goal): (&str, &GoalDefinition)| {
            Term { column: 0, weight: goal.weight, target: goal.target }
                .bounds(&self.metric_bounds(metric))
        };
        match given.evolve.objective.is_empty() {
            false => bounds_of_sum(given.evolve.objective.iter().map(term)),
            true if Registry::default().rules().contains(&given.game.rules.as_str()) => 0.0..=1.0,
            true => UNBOUNDED,
        }
    }

    /// The stats that evolve of a team, each with the bounds that the experiment gives it. An inner
    /// range has no upper one of its own.
    pub fn evolving_stats(&self, team: &str) -> Vec<(&str, RangeInclusive<f64>)> {
        let Some(given) = &self.definition else { return Vec::new() };
        let is_own =
            |stat: &str| given.teams.get(team).is_some_and(|own| own.stats.get(stat).is_some());
        let mut stats = Vec::new();
        for (key, gene) in given.evolve.stats.iter().flat_map(Named::iter) {
            let stat =
                key.strip_prefix(team).and_then(|rest| rest.strip_prefix('.')).unwrap_or(key);
            if is_own(stat) {
                stats.push((
                    stat,
                    gene.min.unwrap_or(f64::NEG_INFINITY)..=gene.max.unwrap_or(f64::INFINITY),
                ));
            }
        }
        stats
    }
}
