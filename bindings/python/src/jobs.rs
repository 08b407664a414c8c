//! What the commands do, as functions. Each that makes a job gives its folder.

use crate::errors::{Outcome, refusal};
use crate::setup::{Setup, json};
use crate::work::Work;
use dainte::internal::{
    Applied, Audit, Description, Explanation, ExplanationPlan, Exploit, Extension, Job, Output,
    OutsideSearch, Record, Report, RunData, Study, Sweep, Tournament, TournamentPlan,
    comparison_json, export_frames, result_json, save_explanation, write_file,
};
use dainte::{Destination, Error, Evaluator, Registry, Run, Source};
use numpy::PyArray1;
use pyo3::prelude::*;
use std::path::{Path, PathBuf};

const MOST_ROWS: u64 = 10_000_000;

fn destination(out: Option<&Path>) -> Destination<'_> {
    out.map_or(Destination::Under(Path::new("results")), Destination::At)
}

struct PythonSearch<'a> {
    search: Py<PyAny>,
    work: &'a Work,
}

impl OutsideSearch for PythonSearch<'_> {
    fn ask(&mut self) -> Result<Vec<Vec<f64>>, Error> {
        self.work.call(|python| self.search.call_method0(python, "ask")?.extract(python))
    }

    fn favourite(&mut self) -> Result<Option<Vec<f64>>, Error> {
        self.work.call(|python| self.search.call_method0(python, "favourite")?.extract(python))
    }

    fn tell(&mut self, fitness: &[f64]) -> Result<(), Error> {
        self.work.call(|python| {
            self.search
                .call_method1(python, "tell", (PyArray1::from_slice(python, fitness),))
                .map(drop)
        })
    }
}

/// Takes a job to its end.
fn finish(
    job: impl Into<Job>,
    search: Option<Py<PyAny>>,
    work: &Work,
    evaluator: &mut Evaluator,
) -> Result<PathBuf, Error> {
    let mut job = job.into();
    let progress = work.hearing(job.size());
    match (&mut job, search) {
        (job, None) => drop(job.work(evaluator, progress)?),
        (Job::Run(run), Some(search)) => {
            drop(run.evolve_with(&mut PythonSearch { search, work }, evaluator, progress)?)
        }
        (job, Some(_)) => {
            return Err(Error::input(
                job.path(),
                "only a single run can have a search of your own",
            ));
        }
    }
    Ok(job.path().to_owned())
}

#[pyfunction]
pub fn evolve(
    python: Python<'_>,
    work: &Work,
    setup: &Setup,
    out: Option<PathBuf>,
    search: Option<Py<PyAny>>,
) -> Outcome<PathBuf> {
    work.run(python, |evaluator| {
        let experiment = setup.source.read(&Registry::default())?;
        finish(Run::create(&experiment, destination(out.as_deref()))?, search, work, evaluator)
    })
}

/// Each of the `sweeps` is `KEY=A,B,C`, and a `ladder` is `METRIC=A,B,C`.
#[pyfunction]
pub fn study(
    python: Python<'_>,
    work: &Work,
    setup: &Setup,
    out: Option<PathBuf>,
    repeats: u32,
    sweeps: Vec<String>,
    ladder: Option<(String, bool)>,
) -> Outcome<PathBuf> {
    let mut source = setup.source.clone();
    let mut sweeps: Vec<Sweep> =
        sweeps.iter().map(|sweep| sweep.parse()).collect::<Result<_, _>>()?;
    if let Some((ladder, keeps_algorithm)) = ladder {
        sweeps.push(Sweep::of_ladder(&ladder, &mut source, keeps_algorithm)?);
    }
    work.run(python, |evaluator| {
        finish(
            Study::create(
                &source,
                &sweeps,
                repeats,
                &Registry::default(),
                destination(out.as_deref()),
            )?,
            None,
            work,
            evaluator,
        )
    })
}

#[pyfunction]
pub fn audit(
    python: Python<'_>,
    work: &Work,
    setup: &Setup,
    out: Option<PathBuf>,
) -> Outcome<PathBuf> {
    work.run(python, |evaluator| {
        finish(
            Audit::create(&setup.source, &Registry::default(), destination(out.as_deref()))?,
            None,
            work,
            evaluator,
        )
    })
}

/// What `dainte apply --json` prints.
#[pyfunction]
pub fn apply(
    python: Python<'_>,
    work: &Work,
    run: PathBuf,
    experiment: PathBuf,
    out: Option<PathBuf>,
) -> Outcome<String> {
    work.run(python, |evaluator| {
        Ok(json(&Applied::to_file(
            &RunData::read(&run)?,
            &experiment,
            out.as_deref(),
            &Registry::default(),
            evaluator,
        )?))
    })
}

/// What `dainte explain --json` prints. It is kept with the run too.
#[pyfunction]
pub fn explain(
    python: Python<'_>,
    work: &Work,
    run: PathBuf,
    matches: Option<usize>,
) -> Outcome<String> {
    work.run(python, |evaluator| {
        let run = RunData::read(&run)?;
        let mut plan = ExplanationPlan::default();
        plan.matches = matches;
        let explanation =
            Explanation::measure(&run, &Registry::default(), plan, evaluator, |so_far| {
                work.advance(
                    so_far.curves as u64,
                    so_far.explanation.stats.len() as u64,
                    "stats",
                    "",
                )
            })?;
        save_explanation(&explanation, &run)?;
        Ok(json(&explanation))
    })
}

#[pyfunction]
pub fn export(python: Python<'_>, replay: PathBuf, csv: PathBuf) -> Outcome<u64> {
    python.detach(|| Ok(export_frames(&replay, &csv)?))
}

#[pyfunction]
pub fn resume(
    python: Python<'_>,
    work: &Work,
    path: PathBuf,
    generations: Option<u32>,
    repeats: Option<u32>,
    search: Option<Py<PyAny>>,
) -> Outcome<PathBuf> {
    let extension = Extension { generations, repeats, ..Extension::default() };
    work.run(python, |evaluator| {
        finish(Job::open(&path, &Registry::default(), &extension)?, search, work, evaluator)
    })
}

#[pyfunction]
pub fn tournament(
    python: Python<'_>,
    work: &Work,
    entrants: Vec<PathBuf>,
    game: Option<PyRef<'_, Setup>>,
    matches: Option<usize>,
    out: Option<PathBuf>,
) -> Outcome<PathBuf> {
    let game = game.map(|game| game.to_evolve()).transpose()?;
    let plan = TournamentPlan { entrants, matches, game, keep_sides: false };
    work.run(python, |evaluator| {
        let tournament =
            Tournament::create(&plan, &Registry::default(), destination(out.as_deref()))?;
        finish(tournament, None, work, evaluator)
    })
}

#[pyfunction]
pub fn exploit(
    python: Python<'_>,
    work: &Work,
    run: PathBuf,
    changes: Vec<String>,
    out: Option<PathBuf>,
) -> Outcome<PathBuf> {
    work.run(python, |evaluator| {
        let exploit = Exploit::create(
            &RunData::read(&run)?,
            &changes,
            &Registry::default(),
            destination(out.as_deref()),
        )?;
        finish(exploit, None, work, evaluator)
    })
}

/// The names of the metrics, each match's seed, and each match's metrics.
type Table<'py> = (Vec<String>, Bound<'py, PyArray1<u64>>, Bound<'py, PyArray1<f64>>);

#[pyfunction]
pub fn play<'py>(
    python: Python<'py>,
    work: &Work,
    setup: &Setup,
    matches: u64,
    behaviour: bool,
) -> Outcome<Table<'py>> {
    if matches > MOST_ROWS {
        return Err(refusal(format!(
            "matches can be at most {MOST_ROWS}, as each is a row in memory; `dainte play --csv` writes more to a file"
        )));
    }
    let mut seeds = Vec::new();
    let mut values = Vec::new();
    let names = work.run(python, |evaluator| {
        let experiment = setup.source.read_to_play(&Registry::default())?;
        let experiment = if behaviour { experiment.with_behaviour() } else { experiment };
        for warning in experiment.warnings() {
            work.warn(&warning);
        }
        evaluator.play_each(
            &experiment,
            matches,
            |done| work.advance(done, matches, "matches", ""),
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
    python.detach(|| Ok(json(&comparison_json(&RunData::read_all(&paths)?))))
}

/// A job's kind, its state, and the folders of its runs.
#[pyfunction]
pub fn read_job(path: PathBuf) -> Outcome<(&'static str, &'static str, Vec<PathBuf>)> {
    let record = Record::read(&path)?;
    Ok((
        record.kind().name(),
        record.state(),
        record.runs().iter().map(|run| run.path.clone()).collect(),
    ))
}

/// What `--json` prints of a job.
#[pyfunction]
pub fn read_result(path: PathBuf) -> Outcome<String> {
    Ok(json(&result_json(&Record::read(&path)?)?))
}

/// The rows of a run's history, as JSON.
#[pyfunction]
pub fn read_history(path: PathBuf) -> Outcome<String> {
    Ok(json(&RunData::read(&path)?.history))
}

/// What `dainte check --json` prints.
#[pyfunction]
pub fn check(python: Python<'_>, path: PathBuf) -> Outcome<String> {
    python.detach(|| {
        let registry = Registry::default();
        let found = match dainte::internal::check(&path, &registry)? {
            Some(stored) => stored,
            None => Description::of_experiment(&Source::open(&path)?.check(&registry)?),
        };
        Ok(json(&found.json()))
    })
}

/// A report as text, and as a page.
#[pyfunction]
pub fn report(python: Python<'_>, paths: Vec<PathBuf>) -> Outcome<(String, String)> {
    python.detach(|| {
        let report = Report::at(&paths)?;
        Ok((report.to_text(), report.to_html(&Registry::default())?))
    })
}

/// A page that plays a run's example, with nothing else on it.
#[pyfunction]
pub fn example_page(python: Python<'_>, run: PathBuf) -> Outcome<String> {
    python.detach(|| {
        Ok(Report::of_example(&RunData::read(&run)?.into())?.to_html(&Registry::default())?)
    })
}

#[pyfunction]
pub fn save_page(path: PathBuf, page: &str) -> Outcome<()> {
    Output::Page.check(&path, &[])?;
    Ok(write_file(&path, page.as_bytes())?)
}
