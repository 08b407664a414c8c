//! The metrics of some matches become one fitness.

use crate::played::Played;
use crate::search::Score;

/// One metric's part in a fitness.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Term {
    /// Its column in a [`Played`].
    pub column: usize,
    pub weight: f64,
    /// With a target, the term is minus the mean's distance from it, as a share of the target.
    pub target: Option<f64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub terms: Vec<Term>,
    /// The columns whose means describe a genome's behaviour.
    pub descriptors: Vec<usize>,
}

impl Objective {
    /// A sample for each match, whose mean is the fitness.
    ///
    /// A target is on the mean of the matches, not on each. Near that mean the distance is a
    /// straight line, so each match gets its point on the line, and intervals need no special case.
    pub fn samples(&self, played: &Played) -> Vec<f64> {
        let mut samples = vec![0.0; played.matches()];
        for &Term { column, weight, target } in &self.terms {
            let (origin, slope) = target.map_or((0.0, weight), |target| {
                let scale = if target == 0.0 { 1.0 } else { target.abs() };
                (target, -weight * (played.mean(column) - target).signum() / scale)
            });
            samples
                .iter_mut()
                .zip(played.column(column))
                .for_each(|(sample, value)| *sample += slope * (value - origin));
        }
        samples
    }

    pub fn score(&self, played: &Played) -> Score {
        Score::of_samples(self.samples(played))
            .described(self.descriptors.iter().map(|&column| played.mean(column)).collect())
    }
}
