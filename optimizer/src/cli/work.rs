//! Working on a job of any kind, and saying what came of it.

use super::Context;
use super::output::{note, this_program, typed, viewer};
use super::progress::Meter;
use crate::job::Job;
use crate::report::{Report, result_json};
use crate::store::{Record, RunData};
use crate::{Destination, Error, Experiment, layout};
use std::path::Path;

pub(super) fn destination(out: Option<&Path>) -> Destination<'_> {
    out.map_or(Destination::Under(Path::new("results")), Destination::At)
}

impl Context<'_> {
    /// Takes a job to its end, and prints its result.
    pub(super) fn work_on(&mut self, job: impl Into<Job>) -> Result<(), Error> {
        self.finish(job).map(drop)
    }

    /// Does what [`Self::work_on`] does, and gives what the job has found.
    pub(super) fn finish(&mut self, job: impl Into<Job>) -> Result<Record, Error> {
        let mut job = job.into();
        let mut meter = Meter::of_job(self.quiet, job.size());
        let worked = job.work(&mut self.evaluator, move |progress| meter.hear(progress));
        let record = worked.inspect_err(|error| say_how_to_go_on(job.path(), error))?;
        self.report(&result_json(&record)?, || {
            let mut next = Vec::new();
            if let (Job::Run(run), Record::Run(data)) = (&job, &record) {
                next.extend(how_to_settle(data));
                next.extend(how_to_exploit(run.experiment(), run.path()));
                next.extend(run.experiment().targets().next().map(|_target| {
                    format!(
                        "Write its numbers into your file with: {} apply {} FILE",
                        this_program(),
                        typed(run.path())
                    )
                }));
            }
            next.push(format!("Watch it with: {} {}", viewer(), typed(job.path())));
            format!("{}\n\n{}", Report::of(&record).to_text(), next.join("\n"))
        })?;
        Ok(record)
    }
}

fn say_how_to_go_on(path: &Path, error: &Error) {
    let state = match error {
        Error::Stopped => "Stopped, and saved",
        // Going on there would not help, and the error says what would.
        Error::FolderGone(_) | Error::Input(_) => return,
        _ => "The work saved so far is whole",
    };
    note(format!("{state}. Go on with: {} resume {}", this_program(), typed(path)));
}

/// Nothing unless more matches would decide a target.
fn how_to_settle(run: &RunData) -> Option<String> {
    let targets = run.summary.as_ref()?.targets.values();
    let matches = targets.filter_map(|target| target.matches_to_settle).max()?;
    let [file, best] = [layout::EXPERIMENT, layout::BEST].map(|name| typed(&run.path.join(name)));
    Some(format!(
        "Settle the target with: {} play {file} --stats {best} --matches {matches}",
        this_program()
    ))
}

/// Nothing unless the champion played to win against opponents that stayed as they were.
fn how_to_exploit(experiment: &Experiment, run: &Path) -> Option<String> {
    let genomes = &experiment.evolve.genomes;
    let sides = experiment.opponents().ok()?.teams;
    let is_one_side =
        sides.iter().any(|teams| genomes.iter().all(|genome| teams.contains(&genome.team)));
    let advice = format!(
        "Its opponents never adapted. See whether it holds up with: {} exploit {}",
        this_program(),
        typed(run)
    );
    (is_one_side && experiment.targets().next().is_none()).then_some(advice)
}
