//! `dainte report`.

use super::Context;
use super::output::figure;
use crate::files::{Output, write_file};
use crate::{Error, page};
use clap::Args;
use std::path::PathBuf;

/// Write one HTML file with the answer, the curves and a replay, which needs no server
#[derive(Args)]
#[command(
    after_help = "Example:\n  dainte explain results/taggers\n  dainte report results/taggers --out taggers.html"
)]
pub(super) struct Report {
    /// Runs and studies, or one tournament, or replays
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The file to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
}

impl Report {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        Output::Page.check(&self.out, &self.paths)?;
        let page = page::report(&self.paths, context.registry)?;
        write_file(&self.out, page.as_bytes())?;
        let json = serde_json::json!({ "report": self.out.to_string_lossy(), "bytes": page.len() });
        context.report(&json, || {
            format!(
                "Wrote {}, of {} MB. Any browser opens it.",
                self.out.display(),
                figure(page.len() as f64 / 1e6)
            )
        })
    }
}
