//! `dainte check`.

use super::Context;
use super::output::note;
use super::progress::make_paths;
use crate::job::{self, Description};
use crate::{Error, Source};
use clap::Args;
use std::path::PathBuf;

/// Validate and describe an experiment, a replay, or the folder of any job
#[derive(Args)]
#[command(after_help = "Examples:\n  dainte check mine.toml\n  dainte check results/taggers")]
pub(super) struct Check {
    /// A file, a folder or a preset
    path: PathBuf,
    /// Change one key of an experiment first
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Check {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let found = match job::check(&self.path, context.registry)? {
            Some(stored) if self.set.is_empty() => stored,
            Some(stored) => {
                return Err(Error::input(
                    &self.path,
                    format!("--set changes an experiment, and this is a {}", stored.kind),
                ));
            }
            None => self.check_experiment(context)?,
        };
        for warning in &found.warnings {
            note(format!("warning: {warning}"));
        }
        context.report(&found.json(), || found.report(&self.path).to_text())
    }

    fn check_experiment(&self, context: &Context<'_>) -> Result<Description, Error> {
        let mut source = Source::open(&self.path)?;
        for assignment in &self.set {
            source.set(assignment)?;
        }
        let experiment = source.check(context.registry)?;
        make_paths(&experiment.scenario, context.quiet);
        Ok(Description::of_experiment(&experiment))
    }
}
