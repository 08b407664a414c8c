//! An evolution strategy for thousands of weights, after Salimans and others (arXiv:1703.03864).
//!
//! Pairs of points on opposite sides of a mean are ranked, which gives a noisy gradient, and Adam
//! follows that. It learns no covariance, so a generation costs no more than its points do.

use super::{Problem, Score, Search};
use dainte_sim::random::Key;
use serde::{Deserialize, Serialize};

/// How far points lie from the mean in each gene, with nothing known, and as a share of a given step.
/// A step suits a few genes, and thousands of such changes at once would leave nothing of the start.
const WIDE_DEVIATION: f64 = 0.05;
const SHARE_OF_STEP: f64 = 0.25;
/// The most that a gene of the mean moves in a generation, as a share of that deviation.
const PACE: f64 = 0.4;
/// The shares that Adam keeps of its mean gradient, and of its mean squared gradient.
const MOMENTUM: f64 = 0.9;
const STEADINESS: f64 = 0.999;

/// Mirrored sampling round a mean that follows the gradient of the ranks.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "State", into = "State")]
pub struct Es {
    state: State,
    points: Vec<Vec<f64>>,
}

/// All that is saved, as the points follow from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    seed: u64,
    population: usize,
    generation: u32,
    deviation: f64,
    genes: Vec<Gene>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Gene {
    mean: f64,
    gradient: f64,
    squared_gradient: f64,
}

impl From<Es> for State {
    fn from(search: Es) -> Self {
        search.state
    }
}

impl From<State> for Es {
    fn from(state: State) -> Self {
        Self { points: state.sample(), state }
    }
}

impl State {
    fn mean(&self) -> Vec<f64> {
        self.genes.iter().map(|gene| gene.mean).collect()
    }

    /// In a population of odd size, the last point is the mean.
    fn sample(&self) -> Vec<Vec<f64>> {
        let mut points = Vec::new();
        for pair in 0..self.population as u64 / 2 {
            let key = Key::new(self.seed).with(self.generation.into()).with(pair);
            let mirrored = |(index, gene): (u64, &Gene)| {
                let step = self.deviation * key.with(index).normal();
                ((gene.mean + step).clamp(0.0, 1.0), (gene.mean - step).clamp(0.0, 1.0))
            };
            let (ahead, behind) = (0..).zip(&self.genes).map(mirrored).unzip();
            points.extend([ahead, behind]);
        }
        points.resize(self.population, self.mean());
        points
    }
}

impl Search for Es {
    fn new(problem: &Problem) -> Result<Self, String> {
        problem.check(2)?;
        let start = problem.start.clone().unwrap_or_else(|| vec![0.5; problem.dimensions]);
        Ok(Self::from(State {
            seed: problem.seed,
            population: problem.population,
            generation: 0,
            deviation: problem.step.map_or(WIDE_DEVIATION, |step| step * SHARE_OF_STEP),
            genes: start
                .into_iter()
                .map(|mean| Gene { mean, gradient: 0.0, squared_gradient: 0.0 })
                .collect(),
        }))
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.points
    }

    fn tell(&mut self, scores: &[Score]) {
        assert_eq!(scores.len(), self.points.len(), "tell needs a score for each point");
        let state = &mut self.state;
        let places = places(scores);
        let mut gradients = vec![0.0; state.genes.len()];
        for ([ahead, behind], [first, second]) in
            self.points.as_chunks().0.iter().zip(places.as_chunks().0)
        {
            for (gradient, (ahead, behind)) in gradients.iter_mut().zip(ahead.iter().zip(behind)) {
                *gradient += (second - first) * (ahead - behind);
            }
        }
        state.generation += 1;
        let [gathered, gathered_squares] =
            [MOMENTUM, STEADINESS].map(|kept| 1.0 - libm::pow(kept, state.generation.into()));
        for (gene, gradient) in state.genes.iter_mut().zip(gradients) {
            gene.gradient += (1.0 - MOMENTUM) * (gradient - gene.gradient);
            gene.squared_gradient +=
                (1.0 - STEADINESS) * (gradient * gradient - gene.squared_gradient);
            let size = (gene.squared_gradient / gathered_squares).sqrt().max(f64::MIN_POSITIVE);
            gene.mean = (gene.mean + PACE * state.deviation * gene.gradient / gathered / size)
                .clamp(0.0, 1.0);
        }
        self.points = state.sample();
    }

    fn favourite(&self) -> Option<Vec<f64>> {
        Some(self.state.mean())
    }
}

/// How many are ahead of each score. Equals share a place, so that a flat stretch moves nothing.
fn places(scores: &[Score]) -> Vec<f64> {
    let mut places = vec![0.0; scores.len()];
    let mut ahead = 0.0;
    for equals in Score::ranking(scores).chunk_by(|&a, &b| scores[a].fitness == scores[b].fitness) {
        equals.iter().for_each(|&index| places[index] = ahead + (equals.len() - 1) as f64 / 2.0);
        ahead += equals.len() as f64;
    }
    places
}
