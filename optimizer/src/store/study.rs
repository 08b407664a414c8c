//! Reading a study's folder.

use super::RunData;
use super::design::Design;
use crate::Error;
use crate::layout::Kind;
use dainte_sim::internal::settings::quoted;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a study's folder holds.
#[derive(Clone, Debug)]
pub struct StudyData {
    pub(crate) path: PathBuf,
    pub(crate) design: Design,
    /// Those that have begun, in the order in which they are played.
    pub(crate) runs: Vec<Arc<RunData>>,
}

impl StudyData {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let design = Design::read(path)?;
        let folders =
            design.runs().map(|(group, repeat)| path.join(design.run_name(group, repeat)));
        let begun = folders.filter(|folder| Kind::at(folder).is_some());
        let runs =
            begun.map(|folder| RunData::read(&folder).map(Arc::new)).collect::<Result<_, _>>()?;
        Ok(Self { path: path.to_owned(), design, runs })
    }

    /// How many of its runs have finished.
    pub(crate) fn finished(&self) -> usize {
        self.runs.iter().filter(|run| run.summary.is_some()).count()
    }

    /// If it has one run for each target of one metric, that metric.
    pub(crate) fn ladder_metric(&self) -> Option<&str> {
        if self.design.repeats > 1 {
            return None;
        }
        let is_swept = |metric: &&str| {
            self.design.keys == [format!("evolve.objective.{}.target", quoted(metric))]
        };
        self.runs.first()?.definition.evolve.objective.names().find(is_swept)
    }
}
