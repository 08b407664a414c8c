//! `dainte report`.

use super::Context;
use crate::Error;
use crate::files::{Output, is_replay, write_file};
use crate::layout::Kind;
use crate::report::{self, comparison_json, result_json};
use crate::store::{Record, RunData};
use crate::words::figure;
use clap::Args;
use std::path::PathBuf;

/// Say what a job found, or write that as one HTML file with curves and a replay
#[derive(Args)]
#[command(
    after_help = "Examples:\n  dainte report results/taggers\n  dainte report results/taggers --out taggers.html"
)]
pub(super) struct Report {
    /// The folder of any job, several runs and studies, or replays
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The page to write, which needs no server
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
}

impl Report {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let Some(out) = &self.out else { return self.print(context) };
        Output::Page.check(out, &self.paths)?;
        let page = report::Report::at(&self.paths)?.to_html(context.registry)?;
        write_file(out, page.as_bytes())?;
        let json = serde_json::json!({ "report": out.to_string_lossy(), "bytes": page.len() });
        context.report(&json, || {
            format!(
                "Wrote {}, of {} MB. Any browser opens it.",
                out.display(),
                figure(page.len() as f64 / 1e6)
            )
        })
    }

    fn print(&self, context: &Context<'_>) -> Result<(), Error> {
        if let Some(replay) = self.paths.iter().find(|path| is_replay(path)) {
            return Err(Error::input(replay, "a replay plays only in a page; add --out FILE.html"));
        }
        if !context.json {
            return super::output::print(report::Report::at(&self.paths)?.to_text());
        }
        let json = match &self.paths[..] {
            [path] if Kind::at(path).is_some() => result_json(&Record::read(path)?)?,
            paths => comparison_json(&RunData::read_all(paths)?),
        };
        context.report(&json, String::new)
    }
}
