//! `dainte apply`.

use super::Context;
use crate::files::{Output, check_not_folder, read_text, write_file};
use crate::job::Applied;
use crate::report::Report;
use crate::store::RunData;
use crate::{Error, Source, layout};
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
        let path = &self.experiment;
        check_not_folder(path, layout::EXPERIMENT)?;
        if !path.exists() {
            Source::open(path)?;
            let name = path.display();
            return Err(Error::input(path, format!("this is a preset, and no file; make one with `dainte init {name} > {name}.toml`")));
        }
        let out = self.out.as_ref().unwrap_or(path);
        if self.out.is_some() || path.ends_with(layout::EXPERIMENT) {
            Output::Experiment.check(out, &[])?;
        }
        let text = read_text(path)?;
        let applied = Applied::of(&run, path, &text, context.registry, &mut context.evaluator)?;
        if read_text(path)? != text {
            return Err(Error::input(path, "it was edited while the numbers were being rounded, so nothing was written; apply them again"));
        }
        if out != path {
            let moved = crate::files::editing::moved(&applied.text, path, out).map_err(|cause| Error::input(path, cause))?;
            write_file(out, moved.as_bytes())?;
        } else if applied.text != text {
            write_file(out, applied.text.as_bytes())?;
        }
        let report = Report::of_application(&applied.result, &out.display().to_string());
        context.report(&applied.result, || format!("{}\n\n{}", report.to_text().trim_end(), applied.result.difference))
    }
}
