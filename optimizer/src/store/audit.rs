//! An audit's folder: its plan, a copy of the game, and what it has found so far.

use super::Folder;
use super::version::{VERSION, read_plan};
use crate::definition::ExperimentDefinition;
use crate::experiment::{Experiment, Source, read_definition};
use crate::files::{parse_file, read_json, read_limited};
use crate::layout::{self, Kind};
use crate::results::{Audited, Question};
use crate::{Error, Registry};
use dainte_sim::internal::settings::to_toml;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// What version 1 of `audit.plan` has.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Plan {
    version: u32,
}

pub(crate) fn write_plan(folder: &Folder) -> Result<(), Error> {
    folder.write(layout::AUDIT, to_toml(&Plan { version: VERSION }))
}

/// What an audit's folder holds.
#[derive(Clone, Debug)]
pub struct AuditData {
    pub(crate) path: PathBuf,
    pub(crate) definition: ExperimentDefinition,
    /// With the paths of its replays as they are in the folder.
    pub(crate) found: Audited,
}

impl AuditData {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        read_plan::<Plan>(&parse_file(&path.join(layout::AUDIT))?, Kind::Audit)?;
        let work = path.join(layout::WORK);
        let mut file = parse_file(&work.join(layout::EXPERIMENT))?;
        file.migrate(|name| read_limited(&work.join(name)))?;
        let found = read_json(&path.join(layout::AUDITED))?.unwrap_or_default();
        Ok(Self { path: path.to_owned(), definition: read_definition(&file)?, found })
    }

    /// The file of the game that it is of.
    pub fn experiment_file(&self) -> PathBuf {
        self.path.join(layout::WORK).join(layout::EXPERIMENT)
    }

    /// The game that it is of.
    pub fn experiment(&self, registry: &Registry) -> Result<Experiment, Error> {
        Ok(Source::stored(&self.experiment_file())?.read(registry)?)
    }

    pub(crate) fn is_finished(&self) -> bool {
        Question::ALL.iter().all(|question| self.found.answers.contains_key(question))
    }

    /// What it has found, with paths that lead to its folder and its replays.
    pub fn result(&self) -> Audited {
        // JSON holds only text, which a path need not be.
        let folder = PathBuf::from(self.path.to_string_lossy().into_owned());
        let mut found = self.found.clone();
        for finding in &mut found.findings {
            finding.replay = finding.replay.take().map(|name| folder.join(name));
        }
        Audited { audit: folder, ..found }
    }
}
