//! Random search: the floor that any other search must beat.

use super::{Problem, Score, Search};
use serde::{Deserialize, Serialize};

/// Asks for new random points in every generation, and learns nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RandomSearch {
    #[serde(with = "super::v1")]
    problem: Problem,
    generation: u32,
    points: Vec<Vec<f64>>,
}

impl Search for RandomSearch {
    fn new(problem: &Problem) -> Result<Self, String> {
        problem.check(1)?;
        Ok(Self {
            points: problem.blind_points(0, |key| problem.uniform_point(key)),
            problem: problem.clone(),
            generation: 0,
        })
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.points
    }

    fn tell(&mut self, _: &[Score]) {
        self.generation += 1;
        self.points =
            self.problem.blind_points(self.generation, |key| self.problem.uniform_point(key));
    }
}
