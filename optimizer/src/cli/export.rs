//! `dainte export`.

use super::Context;
use super::output::note;
use crate::Error;
use crate::store::export_frames;
use crate::words::count;
use clap::Args;
use std::path::PathBuf;

/// Write a replay as a table, with a row for each frame and player
#[derive(Args)]
#[command(
    after_help = "Example:\n  dainte export results/taggers/replays/best.replay --csv best.csv"
)]
pub(super) struct Export {
    /// A .replay file
    replay: PathBuf,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    csv: PathBuf,
}

impl Export {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let rows = export_frames(&self.replay, &self.csv)?;
        if context.json {
            return context.report(
                &serde_json::json!({ "csv": self.csv.to_string_lossy(), "rows": rows }),
                String::new,
            );
        } else if !context.quiet {
            note(format!("Wrote {} rows to {}", count(rows), self.csv.display()));
        }
        Ok(())
    }
}
