//! Jobs: work with a folder round it, which is saved as it goes and can be taken up again.

mod apply;
mod audit;
mod check;
mod contests;
mod description;
mod explanation;
mod extension;
mod progress;
mod run;
mod study;
mod sweep;

pub use apply::Applied;
pub use audit::Audit;
pub use check::check;
pub use contests::{Exploit, Tournament, TournamentPlan};
pub use description::Description;
pub use explanation::save_explanation;
pub use extension::Extension;
pub use progress::Progress;
pub use run::Run;
pub use study::Study;
pub use sweep::Sweep;

use crate::evaluate::Evaluator;
use crate::layout::Kind;
use crate::results::Question;
use crate::store::{Record, no_job_at};
use crate::{Error, Registry};
use std::path::Path;

/// The folder of any kind of job, locked for this process.
pub enum Job {
    /// One evolution.
    Run(Box<Run>),
    /// Runs of every combination of some settings.
    Study(Box<Study>),
    /// Champions against each other.
    Tournament(Box<Tournament>),
    /// Best responses to a run's champions.
    Exploit(Box<Exploit>),
    /// A designer's questions about a game.
    Audit(Box<Audit>),
}

/// How much work a job is.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// The generations of all its runs, or the rows of its table. Nothing if a search chooses its own.
    pub steps: Option<u64>,
    /// What the steps are called.
    pub unit: &'static str,
    /// How many runs it holds, unless it is one itself.
    pub runs: Option<usize>,
}

impl Job {
    /// Opens a job where it left off, to go as much farther as the `extension` says.
    pub fn open(path: &Path, registry: &Registry, extension: &Extension) -> Result<Self, Error> {
        let kind = Kind::at(path).ok_or_else(|| no_job_at(path))?;
        extension.check_suits(kind).map_err(|cause| Error::input(path, cause))?;
        Ok(match kind {
            Kind::Run => Run::open(path, registry, extension)?.into(),
            Kind::Study => Study::open(path, registry, extension)?.into(),
            Kind::Tournament => Tournament::open(path, registry)?.into(),
            Kind::Exploit => Exploit::open(path, registry)?.into(),
            Kind::Audit => Audit::open(path, registry)?.into(),
        })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        match self {
            Self::Run(run) => run.path(),
            Self::Study(study) => study.path(),
            Self::Tournament(tournament) => tournament.path(),
            Self::Exploit(exploit) => exploit.path(),
            Self::Audit(audit) => audit.path(),
        }
    }

    /// How much work it is, counting what is done already.
    pub fn size(&self) -> Size {
        let of_runs = |generations: Vec<Option<u32>>| Size {
            steps: generations.iter().map(|total| total.map(u64::from)).sum(),
            unit: "generations",
            runs: Some(generations.len()),
        };
        match self {
            Self::Run(run) => {
                Size { runs: None, ..of_runs(vec![run.experiment().evolve.generations]) }
            }
            Self::Study(study) => of_runs(study.generations()),
            Self::Tournament(tournament) => {
                Size { steps: Some(tournament.rows() as u64), unit: "rows", runs: None }
            }
            Self::Exploit(exploit) => of_runs(exploit.generations()),
            Self::Audit(_) => {
                Size { steps: Some(Question::ALL.len() as u64), unit: "questions", runs: None }
            }
        }
    }

    /// Does all that is left, and gives what the job has then found. After an error, what was done is saved.
    pub fn work(
        &mut self,
        evaluator: &mut Evaluator,
        progress: impl FnMut(Progress<'_>),
    ) -> Result<Record, Error> {
        match self {
            Self::Run(run) => run.evolve(evaluator, progress).map(drop),
            Self::Study(study) => study.evolve(evaluator, progress),
            Self::Tournament(tournament) => tournament.play(evaluator, progress),
            Self::Exploit(exploit) => exploit.evolve(evaluator, progress),
            Self::Audit(audit) => audit.work(evaluator, progress),
        }?;
        Record::read(self.path())
    }
}

macro_rules! jobs_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Job {
            fn from(job: $kind) -> Self {
                Self::$kind(Box::new(job))
            }
        }
    )*};
}

jobs_from!(Run, Study, Tournament, Exploit, Audit);
