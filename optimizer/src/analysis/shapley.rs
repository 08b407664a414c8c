//! Shares of a gain that add up to it, after Shapley (1953).
//!
//! For each test seed, the changes are made one by one in a random order, and each is credited with
//! what it then adds. So two changes that can stand in for each other split their worth, where
//! undoing either alone would show none.

use crate::evaluate::{Evaluator, Under};
use crate::experiment::{Experiment, Lineup, Matchup};
use crate::objective::Objective;
use crate::played::Played;
use crate::statistics::{Bounds, Estimate, Tally, bounds_of_difference};
use crate::{Error, seeds};
use dainte_sim::random::Key;
use std::collections::BTreeMap;

/// So many seeds are played at a time, which bounds the lineups in memory.
const SEEDS_IN_A_BATCH: usize = 128;
/// In standard errors. It is strict, as there are many pairs.
const CLEARLY_LESS: f64 = 3.5;

/// Some changes, of which any may be made.
pub(super) struct Changes<'a> {
    pub count: usize,
    /// Takes for each whether it is made.
    pub lineup: &'a dyn Fn(&[bool]) -> Result<Lineup, Error>,
    pub objective: &'a Objective,
}

/// What one change added on one seed.
#[derive(Clone, Copy, Default)]
struct Credit {
    /// How many changes came before it.
    place: usize,
    fitness: f64,
    metric: f64,
}

pub(super) struct Shares {
    /// That of all the changes together.
    pub gain: Estimate,
    /// For each change, a credit for each seed.
    credits: Vec<Vec<Credit>>,
    /// What a share of the fitness can come to, and one of the metric.
    bounds: [Bounds; 2],
}

/// A fitness as a weighted sum of a seed's figures, which is exact for no change and for all.
struct Linear {
    /// For each condition, some columns with their weights.
    weights: Vec<Vec<(usize, f64)>>,
    /// The column of the metric in which shares are also told.
    leading: usize,
}

impl Linear {
    fn between(
        none: &Played,
        all: &Played,
        gain: f64,
        objective: &Objective,
        leading: usize,
    ) -> Self {
        let conditions = objective.conditions;
        let mut weights = vec![Vec::new(); conditions];
        let mut linear_gain = 0.0;
        for (condition, weights) in weights.iter_mut().enumerate() {
            for term in &objective.terms {
                let [from, to] =
                    [none, all].map(|played| played.part(condition, conditions).mean(term.column));
                let weight = term.slope_between(from, to) / conditions as f64;
                weights.push((term.column, weight));
                linear_gain += weight * (to - from);
            }
        }
        // Where only the worst condition counts, its gain is shared out as that of their mean is.
        if objective.is_of_worst && linear_gain != 0.0 {
            weights.iter_mut().flatten().for_each(|(_, weight)| *weight *= gain / linear_gain);
        }
        Self { weights, leading }
    }

    /// The fitness and the metric on each seed.
    fn figures(&self, played: &Played) -> Vec<[f64; 2]> {
        let rows: Vec<_> = played.rows().collect();
        let of_seed = |rows: &[&[f64]]| {
            let terms = rows.iter().zip(&self.weights).flat_map(|(row, weights)| {
                weights.iter().map(|(column, weight)| weight * row[*column])
            });
            [terms.sum(), rows.iter().map(|row| row[self.leading]).sum::<f64>() / rows.len() as f64]
        };
        rows.chunks(self.weights.len()).map(of_seed).collect()
    }
}

fn order_for(seed: usize, count: usize) -> Vec<usize> {
    let key = Key::new(seed as u64).purpose("order of changes");
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_key(|&change| key.with(change as u64).bits());
    order
}

impl Shares {
    pub fn measure(
        changes: &Changes<'_>,
        matches: usize,
        experiment: &Experiment,
        evaluator: &mut Evaluator,
    ) -> Result<Self, Error> {
        let Changes { count, lineup, objective } = *changes;
        let seeds = seeds::test(0..matches);
        let ends = [lineup(&vec![false; count])?, lineup(&vec![true; count])?];
        let table = evaluator.table(experiment, ends, &seeds, Under::Training)?;
        let [none, all] = [0, 1].map(|row| &table[row].training);
        let gain = objective.difference(&objective.samples(all), &objective.samples(none));
        let linear = Linear::between(none, all, gain.mean, objective, experiment.leading_column());

        // For each seed, the figures after each number of changes.
        let mut walks = vec![vec![[0.0; 2]; count + 1]; matches];
        for (made, played) in [(0, none), (count, all)] {
            walks
                .iter_mut()
                .zip(linear.figures(played))
                .for_each(|(walk, figures)| walk[made] = figures);
        }
        for first in (0..matches).step_by(SEEDS_IN_A_BATCH) {
            let mut seeds_by_set: BTreeMap<Vec<bool>, Vec<usize>> = BTreeMap::new();
            for seed in first..matches.min(first + SEEDS_IN_A_BATCH) {
                let mut are_made = vec![false; count];
                for change in order_for(seed, count).into_iter().take(count.saturating_sub(1)) {
                    are_made[change] = true;
                    seeds_by_set.entry(are_made.clone()).or_default().push(seed);
                }
            }
            let mut matchups = Vec::new();
            for (are_made, own) in &seeds_by_set {
                matchups.push(Matchup::new(
                    lineup(are_made)?,
                    own.iter().map(|&seed| seeds[seed]).collect(),
                ));
            }
            let results =
                evaluator.play_all(experiment, &experiment.under_each_condition(matchups))?;
            for ((are_made, own), played) in seeds_by_set.iter().zip(experiment.joined(results)) {
                let made = are_made.iter().filter(|is_made| **is_made).count();
                own.iter()
                    .zip(linear.figures(&played))
                    .for_each(|(&seed, figures)| walks[seed][made] = figures);
            }
        }

        let mut credits = vec![vec![Credit::default(); matches]; count];
        for (seed, walk) in walks.iter().enumerate() {
            for (place, change) in order_for(seed, count).into_iter().enumerate() {
                let [fitness, metric] =
                    [0, 1].map(|figure| walk[place + 1][figure] - walk[place][figure]);
                credits[change][seed] = Credit { place, fitness, metric };
            }
        }
        let bounds = [&objective.bounds, &experiment.columns.bounds[linear.leading]]
            .map(bounds_of_difference);
        Ok(Self { gain, credits, bounds })
    }

    pub fn of_fitness(&self, change: usize) -> Estimate {
        Estimate::of(self.credits[change].iter().map(|credit| credit.fitness))
            .within(&self.bounds[0])
    }

    pub fn of_metric(&self, change: usize) -> Estimate {
        Estimate::of(self.credits[change].iter().map(|credit| credit.metric))
            .within(&self.bounds[1])
    }

    /// Whether, once either of two changes is made, the other adds less than half of what it would have.
    pub fn stand_in(&self, first: usize, second: usize) -> bool {
        let mut alone = Tally::default();
        let mut after = Tally::default();
        for (first, second) in self.credits[first].iter().zip(&self.credits[second]) {
            let [earlier, later] =
                if first.place < second.place { [first, second] } else { [second, first] };
            alone.extend([earlier.fitness]);
            after.extend([later.fitness]);
        }
        let error = libm::hypot(alone.standard_error(), after.standard_error());
        let helps = |change| self.of_fitness(change).is_clearly_positive();
        helps(first)
            && helps(second)
            && after.mean() < alone.mean() / 2.0
            && alone.mean() - after.mean() > CLEARLY_LESS * error
    }
}
