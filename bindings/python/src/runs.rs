//! What the commands do, as functions.

use crate::errors::{Outcome, refusal};
use crate::job::Job;
use crate::setup::{Setup, json};
use dainte::analysis::{Comparison, Group};
use dainte::files::{Output, write_file};
use dainte::search::OutsideSearch;
use dainte::{
    Destination, Error, Evaluator, Exploit, Extension, Registry, Run, RunData, Tournament,
    TournamentPlan,
};
use numpy::PyArray1;
use pyo3::prelude::*;
use std::path::{Path, PathBuf};

const MOST_ROWS: u64 = 10_000_000;

fn destination(out: Option<&Path>) -> Destination<'_> {
    out.map_or(Destination::Under(Path::new("results")), Destination::At)
}

struct PythonSearch<'a> {
    search: Py<PyAny>,
    job: &'a Job,
}

impl OutsideSearch for PythonSearch<'_> {
    fn ask(&mut self) -> Result<Vec<Vec<f64>>, Error> {
        self.job.call(|python| self.search.call_method0(python, "ask")?.extract(python))
    }

    fn tell(&mut self, fitness: &[f64]) -> Result<(), Error> {
        self.job.call(|python| {
            self.search
                .call_method1(python, "tell", (PyArray1::from_slice(python, fitness),))
                .map(drop)
        })
    }
}

/// Takes a run to its end, and gives its folder.
fn finish(
    mut run: Run,
    search: Option<Py<PyAny>>,
    job: &Job,
    evaluator: &mut Evaluator,
) -> Result<PathBuf, Error> {
    match search {
        Some(search) => {
            run.evolve_with(&mut PythonSearch { search, job }, evaluator, job.hearing())?
        }
        None => run.evolve(evaluator, job.hearing())?,
    };
    Ok(run.path().to_owned())
}

#[pyfunction]
pub fn evolve(
    python: Python<'_>,
    job: &Job,
    setup: &Setup,
    out: Option<PathBuf>,
    search: Option<Py<PyAny>>,
) -> Outcome<PathBuf> {
    job.run(python, |evaluator| {
        let experiment = setup.source.read(&Registry::default())?;
        finish(Run::create(&experiment, destination(out.as_deref()))?, search, job, evaluator)
    })
}

#[pyfunction]
pub fn resume(
    python: Python<'_>,
    job: &Job,
    path: PathBuf,
    generations: Option<u32>,
    search: Option<Py<PyAny>>,
) -> Outcome<PathBuf> {
    let mut extension = Extension::default();
    extension.generations = generations;
    job.run(python, |evaluator| {
        finish(Run::open(&path, &Registry::default(), &extension)?, search, job, evaluator)
    })
}

/// The names of the metrics, each match's seed, and each match's metrics.
type Table<'py> = (Vec<String>, Bound<'py, PyArray1<u64>>, Bound<'py, PyArray1<f64>>);

#[pyfunction]
pub fn play<'py>(
    python: Python<'py>,
    job: &Job,
    setup: &Setup,
    matches: u64,
    behaviour: bool,
) -> Outcome<Table<'py>> {
    if matches > MOST_ROWS {
        return Err(refusal(format!(
            "matches can be at most {MOST_ROWS}, as each is a row in memory; `dainte play --csv` writes more to a file"
        )));
    }
    let (mut seeds, mut values) = (Vec::new(), Vec::new());
    let names = job.run(python, |evaluator| {
        let experiment = setup.source.read_to_play(&Registry::default())?;
        let experiment = if behaviour { experiment.with_behaviour() } else { experiment };
        experiment.scenario().warnings().iter().for_each(|warning| job.warn(warning));
        evaluator.play_each(
            &experiment,
            matches,
            |done| job.advance(done, matches, ""),
            |played| {
                seeds.push(played.seed);
                values.extend_from_slice(played.metrics);
                Ok(())
            },
        )?;
        Ok(experiment.metrics().to_vec())
    })?;
    Ok((names, PyArray1::from_vec(python, seeds), PyArray1::from_vec(python, values)))
}

#[pyfunction]
pub fn compare(python: Python<'_>, paths: Vec<PathBuf>) -> Outcome<String> {
    python.detach(|| Ok(json(&Comparison::of(&Group::of(&RunData::read_all(&paths)?)))))
}

#[pyfunction]
pub fn tournament(
    python: Python<'_>,
    job: &Job,
    entrants: Vec<PathBuf>,
    game: Option<PyRef<'_, Setup>>,
    matches: Option<usize>,
    out: Option<PathBuf>,
) -> Outcome<String> {
    let mut plan = TournamentPlan::default();
    (plan.entrants, plan.matches) = (entrants, matches);
    plan.game = game.map(|game| game.to_evolve()).transpose()?;
    job.run(python, |evaluator| {
        let mut tournament =
            Tournament::create(&plan, &Registry::default(), destination(out.as_deref()))?;
        Ok(json(
            &tournament
                .play(evaluator, |done, total| job.advance(done as u64, total as u64, ""))?,
        ))
    })
}

#[pyfunction]
pub fn exploit(
    python: Python<'_>,
    job: &Job,
    run: PathBuf,
    changes: Vec<String>,
    out: Option<PathBuf>,
) -> Outcome<String> {
    job.run(python, |evaluator| {
        let mut exploit = Exploit::create(
            &RunData::read(&run)?,
            &changes,
            &Registry::default(),
            destination(out.as_deref()),
        )?;
        Ok(json(&exploit.evolve(evaluator, job.hearing())?))
    })
}

/// A run's summary as JSON, and the names of its populations, row by row of its history.
#[pyfunction]
pub fn read_run(path: PathBuf) -> Outcome<(String, Vec<String>)> {
    let run = RunData::read(&path)?;
    Ok((json(&run.summary), run.history.into_iter().map(|row| row.team).collect()))
}

/// A page that plays some replays side by side.
#[pyfunction]
pub fn replay_page(python: Python<'_>, replays: Vec<PathBuf>) -> Outcome<String> {
    python.detach(|| Ok(dainte::page::of_replays(&replays)?))
}

#[pyfunction]
pub fn save_page(path: PathBuf, page: &str) -> Outcome<()> {
    Output::Page.check(&path, &[])?;
    Ok(write_file(&path, page.as_bytes())?)
}
