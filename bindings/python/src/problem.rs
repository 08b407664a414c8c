//! An experiment as a function from genes to fitness.

use crate::errors::Outcome;
use crate::setup::Setup;
use crate::work::Work;
use dainte::internal::Scoring;
use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

/// Matches for each genome, unless the call or the experiment says.
const USUAL_MATCHES: usize = 16;

#[pyclass(frozen)]
pub struct Problem(Scoring);

#[pymethods]
impl Problem {
    #[new]
    fn new(setup: &Setup) -> Outcome<Self> {
        Ok(Self(Scoring::new(&setup.to_evolve()?)?))
    }

    fn names(&self) -> Vec<String> {
        self.0.names()
    }

    fn start(&self) -> Vec<f64> {
        self.0.start().to_vec()
    }

    /// In the form of `best.toml`.
    fn stats_toml(&self, genes: Vec<f64>) -> Outcome<String> {
        let teams = self.0.experiment().scenario().teams();
        Ok(self
            .0
            .stats(&genes)?
            .iter()
            .map(|(team, stats)| stats.to_toml(&teams[*team].name) + "\n")
            .collect())
    }

    fn score<'py>(
        &self,
        python: Python<'py>,
        work: &Work,
        genomes: PyReadonlyArray2<'py, f64>,
        matches: Option<usize>,
        seed: Option<u64>,
    ) -> Outcome<Bound<'py, PyArray1<f64>>> {
        let (genomes, matches, seed) = self.filled_in(&genomes, matches, seed);
        let fitness =
            work.run(python, |evaluator| self.0.score(&genomes, matches, seed, evaluator))?;
        Ok(PyArray1::from_vec(python, fitness))
    }

    fn play<'py>(
        &self,
        python: Python<'py>,
        work: &Work,
        genomes: PyReadonlyArray2<'py, f64>,
        matches: Option<usize>,
        seed: Option<u64>,
    ) -> Outcome<Matches<'py>> {
        let (genomes, matches, seed) = self.filled_in(&genomes, matches, seed);
        let (seeds, played) =
            work.run(python, |evaluator| self.0.play(&genomes, matches, seed, evaluator))?;
        let names = self.0.experiment().metrics().to_vec();
        let values = played
            .iter()
            .flat_map(|played| played.rows())
            .flat_map(|row| &row[..names.len()])
            .copied()
            .collect();
        Ok((
            names,
            self.0.conditions(),
            PyArray1::from_vec(python, seeds),
            PyArray1::from_vec(python, values),
        ))
    }
}

/// The names of the metrics and of the conditions, the seeds, and the metrics of each genome's matches.
type Matches<'py> =
    (Vec<String>, Vec<String>, Bound<'py, PyArray1<u64>>, Bound<'py, PyArray1<f64>>);

impl Problem {
    /// The arguments of a call, with the experiment's own for any that it leaves out.
    fn filled_in(
        &self,
        genomes: &PyReadonlyArray2<'_, f64>,
        matches: Option<usize>,
        seed: Option<u64>,
    ) -> (Vec<Vec<f64>>, usize, u64) {
        let genomes = genomes.as_array().rows().into_iter().map(|genes| genes.to_vec()).collect();
        let experiment = self.0.experiment();
        (
            genomes,
            matches.or(experiment.evolve().matches).unwrap_or(USUAL_MATCHES),
            seed.unwrap_or(experiment.seed()),
        )
    }
}
