//! A [`Problem`] as version 1 of checkpoints stores it within a built-in search.
//!
//! bincode writes fields in their order, so nothing here may change. Nor may the private fields of
//! the searches themselves, which follow it.

use super::problem::{Axis, Problem};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
struct StoredProblem {
    dimensions: usize,
    population: usize,
    seed: u64,
    start: Option<Vec<f64>>,
    step: Option<f64>,
    axes: Vec<StoredAxis>,
}

#[derive(Serialize, Deserialize)]
struct StoredAxis {
    min: f64,
    max: f64,
    cells: usize,
}

pub(super) fn serialize<S: Serializer>(
    problem: &Problem,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let Problem { dimensions, population, seed, start, step, axes, .. } = problem.clone();
    let axes =
        axes.into_iter().map(|Axis { min, max, cells }| StoredAxis { min, max, cells }).collect();
    StoredProblem { dimensions, population, seed, start, step, axes }.serialize(serializer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Problem, D::Error> {
    let StoredProblem { dimensions, population, seed, start, step, axes } =
        Deserialize::deserialize(input)?;
    let axes =
        axes.into_iter().map(|StoredAxis { min, max, cells }| Axis { min, max, cells }).collect();
    Ok(Problem { start, step, axes, ..Problem::new(dimensions, population, seed) })
}

/// The genetic algorithm, which then had no memory.
#[derive(Deserialize)]
pub(super) struct Ga {
    #[serde(deserialize_with = "deserialize")]
    pub problem: Problem,
    pub generation: u32,
    pub population: Vec<Vec<f64>>,
}
