//! An experiment with what is laid over it, as the command line's options make one.

use crate::errors::{Outcome, refusal};
use dainte::sim::Place;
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
                Place::new(&format!("set[{key:?}]")).with_origin(dainte::sim::Origin::Typed),
                &format!("{key}={value}"),
            )
            .map(drop)?)
    }

    /// Every setting as JSON, with the defaults filled in.
    fn definition(&self) -> Outcome<String> {
        Ok(json(&self.to_play()?.definition()))
    }

    /// A team's brain and stats, in the form of `best.toml`.
    fn stats_toml(&self, team: &str) -> Outcome<String> {
        let experiment = self.to_play()?;
        let index = experiment.scenario().team_index(team).map_err(refusal)?;
        Ok(experiment.scenario().teams()[index].stats.to_toml(team))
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
