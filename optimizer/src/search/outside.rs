//! A search that is no part of this program, such as one in Python.

use super::{Problem, Score, Search};
use crate::Error;
use serde::{Deserialize, Serialize};

/// The `evolve.algorithm` of an experiment that an [`OutsideSearch`] drives.
pub(crate) const OUTSIDE: &str = "outside";

/// A search that keeps its own state, for [`Run::evolve_with`](crate::Run::evolve_with).
pub trait OutsideSearch {
    /// The next generation: any number of points in the unit cube.
    fn ask(&mut self) -> Result<Vec<Vec<f64>>, Error>;

    /// Takes the fitness of each of those points. Higher is better.
    fn tell(&mut self, fitness: &[f64]) -> Result<(), Error>;

    /// A point that it believes in, as in [`Search::favourite`]. It is asked after each `ask`.
    fn favourite(&mut self) -> Result<Option<Vec<f64>>, Error> {
        Ok(None)
    }
}

/// Stands in for it within an evolution, and holds the points that it last asked for.
#[derive(Serialize, Deserialize)]
pub(crate) struct StandIn {
    #[serde(skip)]
    pub points: Vec<Vec<f64>>,
    #[serde(skip)]
    pub favourite: Option<Vec<f64>>,
}

impl Search for StandIn {
    fn new(_: &Problem) -> Result<Self, String> {
        Ok(Self { points: Vec::new(), favourite: None })
    }

    fn favourite(&self) -> Option<Vec<f64>> {
        self.favourite.clone()
    }

    fn ask(&self) -> &[Vec<f64>] {
        &self.points
    }

    fn tell(&mut self, _: &[Score]) {
        self.points.clear();
    }
}
