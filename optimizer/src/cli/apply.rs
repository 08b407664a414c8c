//! `dainte apply`.

use super::Context;
use crate::Error;
use crate::job::Applied;
use crate::report::Report;
use crate::store::RunData;
use clap::Args;
use std::path::PathBuf;

/// Write a run's tuned numbers into your own file, and show the difference
#[derive(Args)]
#[command(after_help = "Example:\n  dainte apply results/mine mine.toml")]
pub(super) struct Apply {
    /// The folder of a run, or of one rung of a ladder
    run: PathBuf,
    /// The experiment file that the run was made from
    experiment: PathBuf,
    /// Write the result to this file, and leave the experiment as it is
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Apply {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let run = RunData::read(&self.run)?;
        let applied = Applied::to_file(
            &run,
            &self.experiment,
            self.out.as_deref(),
            context.registry,
            &mut context.evaluator,
        )?;
        let report = Report::of_application(
            &applied,
            &self.out.unwrap_or(self.experiment).display().to_string(),
        );
        context.report(&applied, || {
            format!("{}\n\n{}", report.to_text().trim_end(), applied.difference)
        })
    }
}
