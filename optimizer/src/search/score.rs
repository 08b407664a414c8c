//! How good a point is.

/// How good a point is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// Higher is better. NaN counts as the worst.
    pub fitness: f64,
    /// The noisy measurements behind the fitness.
    pub samples: Vec<f64>,
    /// How the point behaved, with a number for each axis.
    pub descriptors: Vec<f64>,
    /// For a search that [keeps a front](super::Goal::Front): the aims that pull against each other. Higher is better.
    pub objectives: Vec<f64>,
    /// What was measured for each of the targets among [`Problem::aims`](super::Problem::aims).
    pub measurements: Vec<f64>,
}

impl Score {
    /// A fitness from one measurement.
    pub fn new(fitness: f64) -> Self {
        Self::of_samples(vec![fitness])
    }

    /// The mean of several measurements.
    pub fn of_samples(samples: Vec<f64>) -> Self {
        Self {
            fitness: samples.iter().sum::<f64>() / samples.len() as f64,
            samples,
            descriptors: Vec::new(),
            objectives: Vec::new(),
            measurements: Vec::new(),
        }
    }

    /// Adds descriptors.
    pub fn described(self, descriptors: Vec<f64>) -> Self {
        Self { descriptors, ..self }
    }

    /// Adds objectives.
    pub fn with_objectives(self, objectives: Vec<f64>) -> Self {
        Self { objectives, ..self }
    }

    /// The indices of some scores, best first. Equals keep their order.
    #[doc(hidden)]
    pub fn ranking(scores: &[Self]) -> Vec<usize> {
        let fitness = |index: usize| {
            if scores[index].fitness.is_nan() {
                f64::NEG_INFINITY
            } else {
                scores[index].fitness + 0.0
            }
        };
        let mut order: Vec<_> = (0..scores.len()).collect();
        order.sort_by(|&a, &b| fitness(b).total_cmp(&fitness(a)));
        order
    }
}
