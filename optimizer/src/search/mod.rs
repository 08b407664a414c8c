//! Searches for the best point in the unit cube. They know nothing of tag, and serve any function.
//!
//! ```
//! use dainte::search::{CmaEs, Problem, Score, Search};
//!
//! let closeness = |point: &Vec<f64>| -point.iter().map(|x| (x - 0.3).powi(2)).sum::<f64>();
//! let mut search = CmaEs::new(&Problem::new(5, 10, 1))?;
//! for _ in 0..100 {
//!     let scores: Vec<_> = search.ask().iter().map(|point| Score::new(closeness(point))).collect();
//!     search.tell(&scores);
//! }
//! assert!(closeness(&search.ask()[0]) > -1e-6);
//! # Ok::<(), String>(())
//! ```

mod cma_es;
mod covariance;
mod ga;
mod map_elites;
mod random;

pub use cma_es::CmaEs;
pub use ga::Ga;
pub use map_elites::MapElites;
pub use random::RandomSearch;

use dainte_sim::container;
use dainte_sim::random::Key;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A search, driven by asking it for points and telling it their scores.
///
/// Its state is all that it serialises, and a seed fixes every point that it will ever ask for.
pub trait Search: Serialize + DeserializeOwned + Send + 'static {
    /// Whether it needs [`Problem::axes`], and descriptors in its scores.
    const NEEDS_AXES: bool = false;

    /// The search before its first generation. An error says why the problem does not suit it,
    /// and follows the search's name in a sentence: "needs a population of at least 4".
    fn new(problem: &Problem) -> Result<Self, String>;

    /// The points to score next, one for each member of the population, each coordinate from 0 to 1.
    /// A point may come up again, to be scored afresh.
    fn ask(&self) -> &[Vec<f64>];

    /// Takes a score for each point that [`Self::ask`] gave, in the same order.
    fn tell(&mut self, scores: &[Score]);

    /// A point that it believes in apart from those it asks for, such as the mean of a distribution.
    fn favourite(&self) -> Option<Vec<f64>> {
        None
    }

    /// The best point found for each kind of behaviour, if it keeps such an archive.
    fn elites(&self) -> Vec<Elite> {
        Vec::new()
    }
}

/// What a search is given at its start.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// Coordinates in a point.
    pub dimensions: usize,
    /// Points in a generation.
    pub population: usize,
    /// It fixes every random choice.
    pub seed: u64,
    /// A reasonable point to begin with.
    pub start: Option<Vec<f64>>,
    /// How far from `start` to look at first, as a standard deviation. Nothing means everywhere.
    pub step: Option<f64>,
    /// One for each descriptor.
    pub axes: Vec<Axis>,
}

impl Problem {
    /// A problem with nothing known about it.
    pub fn new(dimensions: usize, population: usize, seed: u64) -> Self {
        Self { dimensions, population, seed, start: None, step: None, axes: Vec::new() }
    }

    fn check(&self, least_population: usize) -> Result<(), String> {
        let is_point = |start: &Vec<f64>| {
            start.len() == self.dimensions && start.iter().all(|x| (0.0..=1.0).contains(x))
        };
        if self.population < least_population {
            Err(format!("needs a population of at least {least_population}"))
        } else if self.dimensions == 0
            || !self.start.iter().all(is_point)
            || self.step.is_some_and(|step| !step.is_normal() || step < 0.0)
        {
            Err("needs at least one dimension, a start in the unit cube and a step above 0".into())
        } else {
            Ok(())
        }
    }

    fn key(&self, generation: u32) -> Key {
        Key::new(self.seed).with(generation.into())
    }

    /// Points drawn with no knowledge of any score: near the start if there is a step, else from
    /// `anywhere`. The very first point of a search is the start itself.
    fn blind_points(&self, generation: u32, anywhere: impl Fn(Key) -> Vec<f64>) -> Vec<Vec<f64>> {
        let point = |index: usize| {
            let key = self.key(generation).with(index as u64);
            match (&self.start, self.step) {
                (Some(start), _) if generation == 0 && index == 0 => start.clone(),
                (Some(start), Some(step)) => (0..)
                    .zip(start)
                    .map(|(i, x)| reflected(x + step * key.with(i).normal()))
                    .collect(),
                _ => anywhere(key),
            }
        };
        (0..self.population).map(point).collect()
    }

    fn uniform_point(&self, key: Key) -> Vec<f64> {
        (0..self.dimensions as u64).map(|index| key.with(index).uniform()).collect()
    }
}

/// Folds a number into 0 to 1 as between two mirrors.
fn reflected(x: f64) -> f64 {
    1.0 - (x.rem_euclid(2.0) - 1.0).abs()
}

/// The range of a descriptor, cut into cells. Values beyond it fall into the outer cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// Where the first cell starts.
    pub min: f64,
    /// Where the last cell ends.
    pub max: f64,
    /// How many cells.
    pub cells: usize,
}

impl Axis {
    /// The cell that a value falls into.
    pub fn cell(&self, value: f64) -> usize {
        (((value - self.min) / (self.max - self.min) * self.cells as f64) as usize)
            .min(self.cells - 1)
    }
}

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
        }
    }

    /// The same with descriptors.
    pub fn described(self, descriptors: Vec<f64>) -> Self {
        Self { descriptors, ..self }
    }

    /// The indices of some scores, best first. Equals keep their order.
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

/// The best point found for one kind of behaviour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Elite {
    /// The point.
    pub point: Vec<f64>,
    /// Its cell along each axis.
    pub cell: Vec<usize>,
    /// Its mean fitness over `scorings`.
    pub fitness: f64,
    /// Its mean descriptors over `scorings`.
    pub descriptors: Vec<f64>,
    /// How many times it has been scored, not counting the score that brought it to notice.
    pub scorings: u32,
}

/// [`Search`] without the parts that keep it from being a trait object.
pub(crate) trait Searching: Send {
    fn points(&self) -> &[Vec<f64>];
    fn learn(&mut self, scores: &[Score]);
    fn belief(&self) -> Option<Vec<f64>>;
    fn archive(&self) -> Vec<Elite>;
    fn save(&self) -> Vec<u8>;
}

impl<S: Search> Searching for S {
    fn points(&self) -> &[Vec<f64>] {
        self.ask()
    }

    fn learn(&mut self, scores: &[Score]) {
        self.tell(scores);
    }

    fn belief(&self) -> Option<Vec<f64>> {
        self.favourite()
    }

    fn archive(&self) -> Vec<Elite> {
        self.elites()
    }

    fn save(&self) -> Vec<u8> {
        container::encode(self)
    }
}

type Started = Result<Box<dyn Searching>, String>;

/// A search behind its name.
#[derive(Clone, Debug)]
pub(crate) struct SearchKind {
    pub name: String,
    pub needs_axes: bool,
    pub start: fn(&Problem) -> Started,
    pub restore: fn(&[u8]) -> Started,
}

impl SearchKind {
    pub fn new<S: Search>(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            needs_axes: S::NEEDS_AXES,
            start: |problem| Ok(Box::new(S::new(problem)?)),
            restore: |bytes| Ok(Box::new(container::decode::<S>(bytes)?)),
        }
    }
}
