//! What any job has found so far, whatever its kind.

use super::{AuditData, ExploitData, RunData, StudyData, TournamentData, is_live, no_job_at};
use crate::Error;
use crate::layout::Kind;
use std::path::Path;
use std::sync::Arc;

/// A job's folder, read without disturbing it.
#[derive(Clone, Debug)]
pub enum Record {
    /// One evolution.
    Run(Arc<RunData>),
    /// Runs of every combination of some settings.
    Study(StudyData),
    /// Champions against each other.
    Tournament(Arc<TournamentData>),
    /// Best responses to a run's champions.
    Exploit(ExploitData),
    /// A designer's questions about a game.
    Audit(Arc<AuditData>),
}

impl Record {
    /// Reads the folder of any job.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Ok(match Kind::at(path).ok_or_else(|| no_job_at(path))? {
            Kind::Run => Self::Run(RunData::read(path)?.into()),
            Kind::Study => Self::Study(StudyData::read(path)?),
            Kind::Tournament => Self::Tournament(TournamentData::read(path)?.into()),
            Kind::Exploit => Self::Exploit(ExploitData::read(path)?),
            Kind::Audit => Self::Audit(AuditData::read(path)?.into()),
        })
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Run(_) => Kind::Run,
            Self::Study(_) => Kind::Study,
            Self::Tournament(_) => Kind::Tournament,
            Self::Exploit(_) => Kind::Exploit,
            Self::Audit(_) => Kind::Audit,
        }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        match self {
            Self::Run(run) => &run.path,
            Self::Study(study) => &study.path,
            Self::Tournament(tournament) => &tournament.path,
            Self::Exploit(exploit) => &exploit.path,
            Self::Audit(audit) => &audit.path,
        }
    }

    /// The runs that it is or holds, as far as they have begun.
    pub fn runs(&self) -> &[Arc<RunData>] {
        match self {
            Self::Run(run) => std::slice::from_ref(run),
            Self::Study(study) => &study.runs,
            Self::Tournament(_) | Self::Audit(_) => &[],
            Self::Exploit(exploit) => &exploit.responses,
        }
    }

    /// Whether all its work is done.
    pub fn is_finished(&self) -> bool {
        match self {
            Self::Run(run) => run.summary.is_some(),
            Self::Study(study) => study.finished() == study.design.runs().count(),
            Self::Tournament(tournament) => tournament.standings.is_some(),
            Self::Exploit(exploit) => exploit.result.is_some(),
            Self::Audit(audit) => audit.is_finished(),
        }
    }

    /// `finished`, `running` or `stopped`.
    pub fn state(&self) -> &'static str {
        if self.is_finished() {
            "finished"
        } else if is_live(self.path()) {
            "running"
        } else {
            "stopped"
        }
    }
}
