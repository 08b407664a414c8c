//! `dainte play`.

use super::output::{counted, figure, note, row, table, typed, viewer};
use super::progress::Meter;
use super::{Chosen, Context};
use crate::Error;
use crate::files::{check_replaceable, is_replay};
use clap::Args;
use std::path::PathBuf;

/// Play matches without evolving, and print what they measure
#[derive(Args)]
#[command(
    after_help = "Example:\n  dainte play --stats results/taggers/best.toml --matches 4000 --replay first.replay"
)]
pub(super) struct Play {
    #[command(flatten)]
    chosen: Chosen,
    /// How many to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    matches: u64,
    /// Record the first match in this file
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Also measure how each team plays
    #[arg(long)]
    behaviour: bool,
}

impl Play {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let experiment = self.chosen.source()?.read(context.registry)?;
        let experiment = if self.behaviour { experiment.with_behaviour() } else { experiment };
        experiment.match_warnings().iter().for_each(|warning| note(format!("warning: {warning}")));
        if let Some(path) = &self.replay {
            if !is_replay(path) {
                check_replaceable(path, "replay")?;
            }
            context.evaluator.record(
                &experiment.scenario,
                experiment.seed,
                experiment.replay_every,
                path,
            )?;
        }
        let meter = Meter::new(context.quiet, self.matches, "matches");
        let report = context
            .evaluator
            .play(&experiment, self.matches, move |done| meter.advance(done, self.matches))?;
        context.report(&report, || {
            let (matches, speed) = (counted(report.matches, "match", "matches"), figure(report.agent_steps as f64 / report.seconds / 1e6));
            let rows: Vec<_> = report.metrics.iter().map(|(name, estimate)| row![name, estimate]).collect();
            let intervals = if report.matches > 1 { "Means with 95% intervals:\n" } else { "" };
            let watch = self.replay.as_ref().map_or(String::new(), |path| format!("Watch it with: {} {}", viewer(), typed(path)));
            format!("{matches} in {:.2} s, at {speed} million agent-steps a second\n{intervals}{}{watch}", report.seconds, table(&rows))
        })
    }
}
