//! Taking up a run again, from whatever its folder still holds.

use super::{Run, consistency};
use crate::job::Extension;
use crate::layout;
use crate::store::checkpoint::{Checkpoint, NEWEST, OLDER};
use crate::store::{Folder, RunData};
use crate::{Error, Registry};
use dainte_sim::internal::container::FormatError;
use std::path::Path;

impl Run {
    /// Opens a run folder at its newest sound checkpoint, or at its start if it has none.
    pub(in crate::job) fn open(
        path: &Path,
        registry: &Registry,
        extension: &Extension,
    ) -> Result<Self, Error> {
        let file = path.join(layout::EXPERIMENT);
        let mut run = Self::fresh(Folder::open(path)?, extension.read(&file, registry)?)?;
        for name in [NEWEST, OLDER] {
            match Checkpoint::open(&path.join(name)) {
                Ok(Some(checkpoint)) => {
                    consistency::check_checkpoint(path, run.experiment(), &checkpoint, registry)?;
                    run.evolution
                        .restore(checkpoint.state, &checkpoint.searches, checkpoint.version)
                        .map_err(|cause| {
                            Error::input(
                                &path.join(name),
                                format!("the search cannot read its state: {cause}"),
                            )
                        })?;
                    break;
                }
                Ok(None) => {}
                Err(error @ (FormatError::Newer { .. } | FormatError::Io(_))) => {
                    return Err(Error::input(&path.join(name), error));
                }
                Err(error) => {
                    run.warnings.push(format!("{}: {error}; the generations since the last sound checkpoint are played again", path.join(name).display()));
                    run.folder.remove(name)?;
                }
            }
        }
        // The history may have outlived the checkpoints, and must not be cut back either.
        let written = RunData::read(path).map_or(0, |data| data.generations());
        let done = run.evolution.generations().max(written);
        if let Some(total) = run.experiment().evolve.generations
            && done > total
        {
            return Err(Error::input(
                path,
                format!(
                    "the run has had {done} generations already, so the new total cannot be {total}"
                ),
            ));
        }
        if extension.changes_runs() {
            run.save_experiment()?;
        }
        Ok(run)
    }
}
