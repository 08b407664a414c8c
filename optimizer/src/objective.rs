//! The metrics of some matches become one fitness.

use crate::played::Played;
use crate::search::{Score, Target};
use crate::statistics::{Bounds, Estimate, bounds_of_difference};

/// One metric's part in a fitness.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Term {
    /// Its column in a [`Played`].
    pub column: usize,
    pub weight: f64,
    /// With a target, the term is minus the mean's distance from it, as a share of the target.
    pub target: Option<f64>,
}

impl Term {
    /// What the term gains for each unit by which its metric's mean goes `from` one value `to` another.
    pub fn slope_between(&self, from: f64, to: f64) -> f64 {
        let Some(target) = self.target else { return self.weight };
        let nearer = (from - target).abs() - (to - target).abs();
        if from == to { 0.0 } else { self.weight * nearer / scale_of(target) / (to - from) }
    }

    /// What the term can come to, given the bounds of its metric.
    pub fn bounds(&self, metric: &Bounds) -> Bounds {
        let least = *metric.start();
        let most = *metric.end();
        let ends = match self.target {
            None => [least, most],
            Some(target) => {
                let nearest = (target.max(least).min(most) - target).abs();
                let farthest = (target - least).max(most - target);
                [nearest, farthest].map(|distance| -distance / scale_of(target))
            }
        };
        let [a, b] = ends.map(|end| if self.weight == 0.0 { 0.0 } else { end * self.weight + 0.0 });
        a.min(b)..=a.max(b)
    }
}

/// What the distance from a target is a share of.
fn scale_of(target: f64) -> f64 {
    if target == 0.0 { 1.0 } else { target.abs() }
}

pub(crate) fn bounds_of_sum(terms: impl IntoIterator<Item = Bounds>) -> Bounds {
    let add = |sum: Bounds, term: Bounds| sum.start() + term.start()..=sum.end() + term.end();
    terms.into_iter().fold(0.0..=0.0, add)
}

#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub terms: Vec<Term>,
    /// What the fitness can come to.
    pub bounds: Bounds,
    /// The columns whose means describe a genome's behaviour.
    pub descriptors: Vec<usize>,
    /// How many conditions are interleaved in the matches that it is given.
    pub conditions: usize,
    /// Only the worst of them counts.
    pub is_of_worst: bool,
    /// A score also has each term by itself.
    pub has_front: bool,
    /// What a search is told of the targets, besides the fitness.
    pub measurements: Vec<Measurement>,
}

/// The mean of a metric that has a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measurement {
    pub column: usize,
    /// The index of the one condition that it is taken under, or else it is over all.
    pub condition: Option<usize>,
    pub target: Target,
}

impl Objective {
    /// Has its scores measure each metric that has a target: under each condition, or if it
    /// `pools_conditions` over them all.
    pub fn measuring_targets(mut self, pools_conditions: bool) -> Self {
        let conditions: Vec<_> = if pools_conditions || self.conditions == 1 {
            vec![None]
        } else {
            (0..self.conditions).map(Some).collect()
        };
        for &Term { column, weight, target } in &self.terms {
            let Some(value) = target else { continue };
            let target =
                Target { value, weight: weight / scale_of(value) / conditions.len() as f64 };
            self.measurements.extend(conditions.iter().map(|&condition| Measurement {
                column,
                condition,
                target,
            }));
        }
        self
    }

    pub fn has_targets(&self) -> bool {
        self.terms.iter().any(|term| term.target.is_some())
    }

    /// A sample for each seed, whose mean is the fitness.
    pub fn samples(&self, played: &Played) -> Vec<f64> {
        if self.conditions == 1 {
            return self.samples_under_one(played);
        }
        let parts: Vec<_> = (0..self.conditions)
            .map(|index| self.samples_under_one(&played.part(index, self.conditions)))
            .collect();
        let total = |part: &Vec<f64>| part.iter().sum::<f64>();
        if self.is_of_worst {
            return parts
                .into_iter()
                .min_by(|a, b| total(a).total_cmp(&total(b)))
                .unwrap_or_default();
        }
        let mean =
            |seed: usize| parts.iter().map(|part| part[seed]).sum::<f64>() / parts.len() as f64;
        (0..parts[0].len()).map(mean).collect()
    }

    /// A sample for each match, where all are under one condition.
    ///
    /// A target is on the mean of the matches, not on each. Near that mean the distance is a
    /// straight line, so each match gets its point on the line, and intervals need no special case.
    pub fn samples_under_one(&self, played: &Played) -> Vec<f64> {
        let mut samples = vec![0.0; played.matches()];
        for &Term { column, weight, target } in &self.terms {
            let (origin, slope) = target.map_or((0.0, weight), |target| {
                (target, -weight * (played.mean(column) - target).signum() / scale_of(target))
            });
            samples
                .iter_mut()
                .zip(played.column(column))
                .for_each(|(sample, value)| *sample += slope * (value - origin));
        }
        samples
    }

    /// The fitness, from its [`Self::samples`].
    pub fn estimate(&self, samples: &[f64]) -> Estimate {
        Estimate::of_bounded(samples.iter().copied(), &self.bounds_of_samples())
            .within(&self.bounds)
    }

    /// A match beyond a target has its sample above the best fitness, by as much as it could be below.
    fn bounds_of_samples(&self) -> Bounds {
        let (least, most) = self.bounds.clone().into_inner();
        match self.has_targets() {
            true => least..=most + (most - least),
            false => least..=most,
        }
    }

    /// How much fitter `a` is than `b`, from their samples of the same matches. If `b` has played
    /// only the first of those, the interval is as wide as they leave it.
    pub fn difference(&self, a: &[f64], b: &[f64]) -> Estimate {
        let mean = |samples: &[f64]| samples.iter().sum::<f64>() / samples.len() as f64;
        let paired = Estimate::of_bounded_difference(a, b, &self.bounds_of_samples());
        paired.shifted(mean(a) - mean(&a[..b.len()])).within(&bounds_of_difference(&self.bounds))
    }

    pub fn score(&self, played: &Played) -> Score {
        let descriptors = self.descriptors.iter().map(|&column| played.mean(column)).collect();
        let alone = |term: &Term| {
            Score::of_samples(Self { terms: vec![term.clone()], ..self.clone() }.samples(played))
                .fitness
        };
        let objectives =
            if self.has_front { self.terms.iter().map(alone).collect() } else { Vec::new() };
        let measure = |&Measurement { column, condition, .. }: &Measurement| match condition {
            Some(index) => played.part(index, self.conditions).mean(column),
            None => played.mean(column),
        };
        Score {
            descriptors,
            objectives,
            measurements: self.measurements.iter().map(measure).collect(),
            ..Score::of_samples(self.samples(played))
        }
    }
}
