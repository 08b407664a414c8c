//! One piece of work: its threads, its switch to stop, and who hears of its progress.

use crate::errors::{DainteError, Outcome, refusal};
use dainte::internal::{Size, Stop};
use dainte::{Error, Evaluator, Progress};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use std::sync::Mutex;

const MOST_THREADS: usize = 4096;

#[pyclass(frozen)]
pub struct Work {
    threads: Option<usize>,
    stop: Stop,
    listener: Py<PyAny>,
    /// What Python code raised within the work. It takes the place of the error that this caused.
    raised: Mutex<Option<PyErr>>,
}

#[pymethods]
impl Work {
    #[new]
    fn new(threads: Option<usize>, listener: Py<PyAny>) -> Self {
        Self { threads, stop: Stop::default(), listener, raised: Mutex::default() }
    }

    fn stop(&self) {
        self.stop.request();
    }
}

/// Nothing stands for one thread for each core. No pool is global, as that would not survive a fork.
pub fn thread_pool(threads: Option<usize>) -> Outcome<rayon::ThreadPool> {
    if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
        return Err(refusal(format!("threads must be from 1 to {MOST_THREADS}")));
    }
    // Some libraries have the whole process flush small numbers to zero, and new threads would take that over.
    let _floats = dainte::sim::internal::StandardFloats::set();
    let pool = dainte::internal::playing_threads(threads.unwrap_or(0)).build();
    Ok(pool.map_err(|error| DainteError::new_err(format!("cannot start the threads: {error}")))?)
}

impl Work {
    pub fn run<T: Send>(
        &self,
        python: Python<'_>,
        work: impl FnOnce(&mut Evaluator) -> Result<T, Error> + Send,
    ) -> Outcome<T> {
        let pool = thread_pool(self.threads)?;
        let result = python.detach(|| {
            pool.install(|| work(&mut Evaluator::default().with_stop(self.stop.clone())))
        });
        match self.raised.lock().ok().and_then(|mut raised| raised.take()) {
            Some(raised) => Err(raised.into()),
            None => Ok(result?),
        }
    }

    /// Runs Python code within the work. An exception stops that as Ctrl-C does, so a run is saved.
    pub fn call<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T, Error> {
        Python::attach(code).map_err(|error| {
            self.stop.request();
            self.raised.lock().into_iter().for_each(|mut raised| {
                raised.get_or_insert_with(|| Python::attach(|python| error.clone_ref(python)));
            });
            Error::Stopped
        })
    }

    fn tell(&self, method: &str, arguments: impl for<'py> PyCallArgs<'py>) {
        // The work ends by itself after an exception, which `run` then raises.
        let _ = self.call(|python| self.listener.call_method1(python, method, arguments).map(drop));
    }

    pub fn advance(&self, done: u64, total: u64, unit: &str, note: &str) {
        self.tell("advance", (done, total, unit, note));
    }

    pub fn warn(&self, warning: &str) {
        self.tell("warn", (warning,));
    }

    /// What passes on the progress of a job of some size.
    pub fn hearing(&self, Size { steps, unit, .. }: Size) -> impl FnMut(Progress<'_>) + '_ {
        // The generations of the job's runs that have finished.
        let mut earlier = 0;
        let steps = steps.unwrap_or(0);
        move |progress| match progress {
            Progress::Started { done, .. } => {
                self.advance(earlier + u64::from(done), steps, unit, "")
            }
            Progress::Generation(rows) => {
                let scores: Vec<_> =
                    rows.iter().map(|row| format!("{} {:.3}", row.team, row.validated)).collect();
                self.advance(
                    earlier + u64::from(rows[0].generation),
                    steps,
                    unit,
                    &scores.join(", "),
                );
            }
            Progress::Finished(summary) => earlier += u64::from(summary.generations),
            Progress::Rows(done) => self.advance(done as u64, steps, unit, ""),
            Progress::Warning(warning) => self.warn(warning),
            _ => {}
        }
    }
}
