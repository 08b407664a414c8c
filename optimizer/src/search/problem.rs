//! What a search is given at its start.

use dainte_sim::random::Key;
use serde::{Deserialize, Serialize};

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
    /// What is known of how a fitness is made up. It is not serialised, so a search keeps its own copy.
    #[serde(skip)]
    pub aims: Aims,
    /// More points that are worth trying at first, as the members of a league are.
    #[serde(skip)]
    pub(crate) known: Vec<Vec<f64>>,
}

/// The parts that a fitness loses for missing targets, and for straying from a design.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aims {
    /// One for each of [`Score::measurements`](super::Score::measurements).
    pub targets: Vec<Target>,
    /// The point to stay near, if there is one, with what each unit of distance from it costs.
    pub design: Option<(Vec<f64>, f64)>,
}

/// What a measurement is to come to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Target {
    /// The value that is wanted.
    pub value: f64,
    /// What each unit of distance from that costs.
    pub weight: f64,
}

impl Aims {
    pub(crate) fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.design.is_none()
    }

    /// What a point loses if it has these measurements.
    pub(super) fn penalty(&self, measurements: &[f64], point: &[f64]) -> f64 {
        let targets = self.targets.iter().zip(measurements);
        let missed: f64 =
            targets.map(|(target, found)| target.weight * (found - target.value).abs()).sum();
        let Some((design, price)) = &self.design else { return missed };
        let squares = design.iter().zip(point).map(|(old, new)| (new - old) * (new - old));
        missed + price * squares.sum::<f64>().sqrt()
    }
}

impl Problem {
    /// A problem with nothing known about it.
    pub fn new(dimensions: usize, population: usize, seed: u64) -> Self {
        Self {
            dimensions,
            population,
            seed,
            start: None,
            step: None,
            axes: Vec::new(),
            aims: Aims::default(),
            known: Vec::new(),
        }
    }

    pub(super) fn check(&self, least_population: usize) -> Result<(), String> {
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

    pub(super) fn key(&self, generation: u32) -> Key {
        Key::new(self.seed).with(generation.into())
    }

    /// Points drawn with no knowledge of any score: near the start if there is a step, else from
    /// `anywhere`. The very first point of a search is the start itself.
    pub(super) fn blind_points(
        &self,
        generation: u32,
        anywhere: impl Fn(Key) -> Vec<f64>,
    ) -> Vec<Vec<f64>> {
        let point = |index: usize| {
            let key = self.key(generation).with(index as u64);
            match (&self.start, self.step) {
                (Some(start), _) if generation == 0 && index == 0 => start.clone(),
                _ if generation == 0 && (1..=self.known.len()).contains(&index) => {
                    self.known[index - 1].clone()
                }
                (Some(start), Some(step)) => (0..)
                    .zip(start)
                    .map(|(i, x)| reflected(x + step * key.with(i).normal()))
                    .collect(),
                _ => anywhere(key),
            }
        };
        (0..self.population).map(point).collect()
    }

    pub(super) fn uniform_point(&self, key: Key) -> Vec<f64> {
        (0..self.dimensions as u64).map(|index| key.with(index).uniform()).collect()
    }
}

/// Folds a number into 0 to 1 as between two mirrors.
pub(super) fn reflected(x: f64) -> f64 {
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
