//! What the recent scores together say of any point, scored or not.
//!
//! One match says little of a genome, but a few hundred say much of each gene. Where the fitness
//! has targets, each measurement has a regression of its own, because a single match is far from
//! a target even when the mean is on it.

use super::regression::{Regression, cholesky, dot, solve};
use super::{Aims, Score};
use dainte_sim::random::Key;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A score counts half as much after this many newer ones, and is forgotten after `REMEMBERED`.
const HALF_LIFE: f64 = 170.0;
const REMEMBERED: usize = 900;
/// The trust in a single score before any point has had two, and the least that it falls to.
const FIRST_TRUST: f64 = 0.5;
const LEAST_TRUST: f64 = 0.1;
/// The regression's ridges for a gene's slope, bend and skew. Without the skew, a hill with a cliff
/// on one side would seem to have its top far from the cliff.
const RIDGES_FOR_A_PEAK: &[f64] = &[5.0, 20.0, 20.0];
/// A false slope would mislead the steps towards targets, so their fit is stiffer.
const RIDGES_FOR_TARGETS: &[f64] = &[10.0, 40.0];
const NEWTON_STEPS: usize = 4;
const DAMPING: f64 = 0.05;

/// One score of a point.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Observation {
    point: Vec<f64>,
    /// Each measurement that has a target, and then the rest of the fitness.
    figures: Vec<f64>,
    matches: usize,
    generation: u32,
}

/// The recent scores of a search.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Memory(Vec<Observation>);

impl Memory {
    /// Takes a generation, and forgets those that have come to count for little.
    pub fn add(&mut self, points: &[Vec<f64>], scores: &[Score], aims: &Aims, generation: u32) {
        let finite =
            || scores.iter().map(|score| score.fitness).filter(|fitness| fitness.is_finite());
        let worst = finite().reduce(f64::min).unwrap_or(0.0);
        let best = finite().reduce(f64::max).unwrap_or(0.0);
        let kept = REMEMBERED.saturating_sub(points.len());
        self.0.drain(..self.0.len().saturating_sub(kept));
        for (point, score) in points.iter().zip(scores) {
            let mut figures = score.measurements.clone();
            figures.resize(aims.targets.len(), 0.0);
            figures.push(score.fitness.max(worst).min(best) + aims.penalty(&figures, point));
            self.0.push(Observation {
                point: point.clone(),
                figures,
                matches: score.samples.len().max(1),
                generation,
            });
        }
    }
}

pub(super) struct Surrogate<'a> {
    aims: &'a Aims,
    memory: &'a [Observation],
    /// For each figure, its value in each observation.
    figures: Vec<Vec<f64>>,
    regression: Regression,
    /// For each figure, the share of a score's departure from the regression that is no luck.
    trust: Vec<f64>,
}

impl<'a> Surrogate<'a> {
    pub fn fit(Memory(memory): &'a Memory, aims: &'a Aims) -> Self {
        let newest = &memory[memory.len() - 1];
        let size = memory.iter().filter(|seen| seen.generation == newest.generation).count();
        let half_life = (HALF_LIFE / size as f64).max(1.0);
        let weight = |seen: &Observation| {
            let age = f64::from(newest.generation - seen.generation);
            libm::exp2(-age / half_life) * seen.matches as f64 / newest.matches as f64
        };
        let weights: Vec<_> = memory.iter().map(weight).collect();
        let values =
            |figure: usize| memory.iter().map(|seen| seen.figures[figure]).collect::<Vec<_>>();
        let mut figures: Vec<_> = (0..newest.figures.len()).map(values).collect();
        if aims.is_empty() {
            // By ranks, a rare disaster does not bend the whole fit.
            figures[0] = ranks(&figures[0]);
        }
        let points: Vec<_> = memory.iter().map(|seen| &seen.point[..]).collect();
        let ridges = if aims.targets.is_empty() { RIDGES_FOR_A_PEAK } else { RIDGES_FOR_TARGETS };
        let regression = Regression::fit(&points, &weights, &figures, ridges);
        let mut surrogate = Self { aims, memory, figures, regression, trust: Vec::new() };
        surrogate.trust = surrogate.measure_trust();
        surrogate
    }

    /// Survivors are scored again. As far as a point departs from the regression alike in both
    /// scores, such a departure is real.
    fn measure_trust(&self) -> Vec<f64> {
        let mut earlier = BTreeMap::new();
        let mut repeats = Vec::new();
        for (index, seen) in self.memory.iter().enumerate() {
            let key = seen.point.iter().map(|gene| gene.to_bits()).fold(Key::new(0), Key::with);
            repeats.extend(earlier.insert(key.bits(), index).map(|first| [first, index]));
        }
        let trust = |figure: usize| {
            let mut together = 0.0;
            let mut alone = f64::MIN_POSITIVE;
            for pair in &repeats {
                let [first, second] = pair.map(|index| self.departure(figure, index));
                together += first * second;
                alone += first * first;
            }
            if repeats.is_empty() {
                FIRST_TRUST
            } else {
                (together / alone).clamp(LEAST_TRUST, 1.0)
            }
        };
        (0..self.figures.len()).map(trust).collect()
    }

    fn departure(&self, figure: usize, index: usize) -> f64 {
        self.figures[figure][index] - self.regression.predict(figure, &self.memory[index].point)
    }

    fn merit_of(&self, point: &[f64], figure: impl Fn(usize) -> f64) -> f64 {
        let measurements: Vec<_> = (0..self.aims.targets.len()).map(&figure).collect();
        figure(measurements.len()) - self.aims.penalty(&measurements, point)
    }

    /// A figure that is higher where the fitness is expected to be.
    pub fn merit(&self, point: &[f64]) -> f64 {
        self.merit_of(point, |figure| self.regression.predict(figure, point))
    }

    /// The merit of each of the last `count` points that were scored, given its own score too.
    pub fn merits_of_last(&self, count: usize) -> Vec<f64> {
        let merit = |index: usize| {
            self.merit_of(&self.memory[index].point, |figure| {
                self.figures[figure][index]
                    - (1.0 - self.trust[figure]) * self.departure(figure, index)
            })
        };
        (self.memory.len() - count..self.memory.len()).map(merit).collect()
    }

    /// A point nearby that meets all the targets better. Each Newton step is the shortest that would do,
    /// and no longer than one standard deviation, as the scores cannot speak for more.
    pub fn aimed(&self, mut point: Vec<f64>) -> Vec<f64> {
        let targets = &self.aims.targets;

        for _ in 0..NEWTON_STEPS {
            let mut slopes = Vec::new();
            let mut misses = Vec::new();
            for (figure, target) in targets.iter().enumerate() {
                let of_genes = self.regression.slopes(figure, &point).into_iter();
                slopes.push(of_genes.map(|slope| slope * target.weight).collect::<Vec<_>>());
                misses
                    .push((target.value - self.regression.predict(figure, &point)) * target.weight);
            }
            let mut products: Vec<Vec<_>> = slopes
                .iter()
                .map(|row| slopes.iter().map(|column| dot(row, column)).collect())
                .collect();
            for (row, products) in products.iter_mut().enumerate() {
                products[row] = products[row] * (1.0 + DAMPING) + f64::EPSILON;
            }
            let pulls = solve(&cholesky(products), misses);
            let along =
                |gene: usize| slopes.iter().zip(&pulls).map(|(row, pull)| row[gene] * pull).sum();
            let step: Vec<f64> = (0..point.len()).map(along).collect();
            let share = (1.0 / dot(&step, &step).sqrt()).min(1.0);
            let moves = step
                .iter()
                .zip(&self.regression.spread)
                .map(|(step, spread)| share * step * spread);
            let moved: Vec<_> =
                point.iter().zip(moves).map(|(gene, by)| (gene + by).clamp(0.0, 1.0)).collect();
            if self.merit(&moved) > self.merit(&point) {
                point = moved;
            }
        }
        point
    }
}

/// Each value's place among all, from 0 to 1. Equals share theirs.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        let up_to = sorted.partition_point(|other| other <= value);
        (below + up_to) as f64 / (2 * values.len()) as f64
    };
    values.iter().map(rank).collect()
}
