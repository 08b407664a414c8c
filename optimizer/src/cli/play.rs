//! `dainte play`.

use super::output::{note, typed, viewer};
use super::progress::{Meter, make_paths};
use super::{Chosen, Context};
use crate::evaluate::PlayReport;
use crate::files::Output;
use crate::files::table::{Number, write_table};
use crate::report::Report;
use crate::{Error, Evaluator, Experiment};
use clap::Args;
use std::path::{Path, PathBuf};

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
    /// Write a table with a row for each match
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also measure how each team plays, and list the players' states
    #[arg(long)]
    behaviour: bool,
    /// Also print the state hash that the first match ends on, to check a game that embeds Dainte
    #[arg(long)]
    hash: bool,
}

impl Play {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let source = self.chosen.source()?;
        let experiment = source.read_to_play(context.registry)?;
        if !source.condition_names().is_empty() && !context.quiet {
            note(format!(
                "This plays the experiment's own scenario; --condition takes {}.",
                source.condition_names().join(", ")
            ));
        }
        let experiment = if self.behaviour { experiment.with_behaviour() } else { experiment };
        make_paths(&experiment.scenario, context.quiet);
        experiment.warnings().iter().for_each(|warning| note(format!("warning: {warning}")));
        self.csv.iter().try_for_each(|path| Output::Table.check(path, &source.inputs()))?;
        if let Some(path) = &self.replay {
            Output::Replay.check(path, &source.inputs())?;
            context.evaluator.record(
                &experiment.scenario,
                experiment.seed,
                experiment.replay_every(),
                path,
            )?;
        }
        let meter = Meter::new(context.quiet, self.matches, "matches");
        let progress = move |done| meter.advance(done, self.matches);
        let played = match &self.csv {
            Some(path) => {
                play_into_table(&mut context.evaluator, &experiment, self.matches, progress, path)?
            }
            None => context.evaluator.play(&experiment, self.matches, progress)?,
        };
        let mut json = serde_json::to_value(&played).map_err(Error::failed)?;
        let mut text = Report::of_play(&played, &experiment, self.behaviour).to_text();
        if self.hash {
            let hash = format!("{:016x}", context.evaluator.last_hash(&experiment)?);
            text = format!("{}\nThe first match ends on the state hash {hash}.", text.trim_end());
            json["state_hash"] = hash.into();
        }
        if let Some(path) = &self.replay {
            text += &format!("\nWatch it with: {} {}", viewer(), typed(path));
        }
        context.report(&json, || text)
    }
}

/// Rows are written as their matches are played, so any number of them takes little memory.
fn play_into_table(
    evaluator: &mut Evaluator,
    experiment: &Experiment,
    matches: u64,
    progress: impl FnMut(u64),
    path: &Path,
) -> Result<PlayReport, Error> {
    let metrics = experiment.metrics().iter().map(String::as_str);
    write_table(path, ["match", "seed"].into_iter().chain(metrics), |table| {
        evaluator.play_each(experiment, matches, progress, |played| {
            table.row((
                played.number,
                played.seed,
                played.metrics.iter().copied().map(Number).collect::<Vec<_>>(),
            ))
        })
    })
}
