//! An experiment with what is laid over it, as the command line's options make one.

use crate::errors::{Outcome, refusal};
use dainte::internal::{Output, write_file};
use dainte::sim::internal::Place;
use dainte::{Experiment, Registry, Source};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass]
pub struct Setup {
    pub source: Source,
}

#[pymethods]
impl Setup {
    #[new]
    fn new(experiment: PathBuf) -> Outcome<Self> {
        Ok(Self { source: Source::open(experiment)? })
    }

    #[staticmethod]
    fn of_text(text: &str) -> Outcome<Self> {
        Ok(Self { source: Source::from_text("the dict", text)? })
    }

    /// From what [`Self::files`] gave.
    #[staticmethod]
    fn of_files(files: Vec<(String, String)>) -> Outcome<Self> {
        Ok(Self { source: Source::from_files(files)? })
    }

    /// All that repeats it in another process, whatever becomes of the files that it was read from.
    fn files(&self, to_evolve: bool) -> Outcome<Vec<(String, String)>> {
        Ok(if to_evolve { self.to_evolve()? } else { self.to_play()? }.files())
    }

    fn under(&mut self, condition: &str) -> Outcome<()> {
        self.source = self.source.under(condition)?;
        Ok(())
    }

    fn overlay(&mut self, stats: PathBuf) -> Outcome<()> {
        Ok(self.source.overlay_stats(&stats).map(drop)?)
    }

    fn set(&mut self, key: &str, value: &str) -> Outcome<()> {
        Ok(self
            .source
            .set_at(
                Place::new(&format!("set[{key:?}]"))
                    .with_origin(dainte::sim::internal::Origin::Typed),
                &format!("{key}={value}"),
            )
            .map(drop)?)
    }

    /// Sets a key of a team as a file of stats would, so that evolution may still change it.
    fn lay(&mut self, key: &str, value: &str) -> Outcome<()> {
        self.source.set_at(Place::new(&format!("stats[{key:?}]")), &format!("{key}={value}"))?;
        Ok(())
    }

    /// Every setting as JSON, with the defaults filled in.
    fn definition(&self) -> Outcome<String> {
        Ok(json(&self.to_play()?.definition()))
    }

    /// Writes some teams' brains and stats, in the form of `best.toml`.
    fn save_stats(&self, path: PathBuf, teams: Vec<String>) -> Outcome<()> {
        Output::Stats.check(&path, &self.source.inputs())?;
        let experiment = self.to_play()?;
        let mut tables = Vec::new();
        for team in &teams {
            let index = experiment.scenario().team_index(team).map_err(refusal)?;
            tables.push(experiment.scenario().teams()[index].stats.to_toml(team));
        }
        Ok(write_file(&path, tables.join("\n").as_bytes())?)
    }
}

impl Setup {
    pub fn to_evolve(&self) -> Outcome<Experiment> {
        Ok(self.source.read(&Registry::default())?)
    }

    pub fn to_play(&self) -> Outcome<Experiment> {
        Ok(self.source.read_to_play(&Registry::default())?)
    }
}

pub fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string(report).expect("reports are plain data")
}
