//! `dainte play`.

use super::output::{counted, figure, note, row, table, typed, viewer};
use super::progress::{Meter, make_paths};
use super::{Chosen, Context, report};
use crate::files::Output;
use crate::report::text_cell;
use crate::store::tables::write_table;
use crate::{Error, Evaluator, Experiment, PlayReport, Spending};
use clap::Args;
use dainte_sim::settings::number_text;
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
    /// Also measure how each team plays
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
        let mut text = self.describe(&played, &experiment);
        if self.hash {
            let hash = format!("{:016x}", context.evaluator.last_hash(&experiment)?);
            text = format!("{}\nThe first match ends on the state hash {hash}.", text.trim_end());
            json["state_hash"] = hash.into();
        }
        context.report(&json, || text)
    }

    fn describe(&self, played: &PlayReport, experiment: &Experiment) -> String {
        let matches = counted(played.matches, "match", "matches");
        let speed = figure(played.agent_steps as f64 / played.seconds / 1e6);
        let mut text = format!(
            "{matches} in {:.2} s, at {speed} million agent-steps a second\n",
            played.seconds
        );
        if played.matches > 1 {
            text += "Means with 95% intervals:\n";
        }
        let rows: Vec<_> =
            played.metrics.iter().map(|(name, estimate)| row![name, estimate]).collect();
        text += &table(&rows);
        for (index, (team, Spending { spent, budget })) in played.teams.iter().enumerate() {
            if experiment.has_given_stats(index) {
                let caution =
                    if spent > budget { ", which evolution could not afford" } else { "" };
                text += &format!(
                    "The stats of {team} would spend {} of {budget} points{caution}.\n",
                    figure(*spent)
                );
            }
        }
        text += &report::targets(&played.targets, &played.metrics, |_| ".".into());
        if let Some(path) = &self.replay {
            text += &format!("Watch it with: {} {}", viewer(), typed(path));
        }
        text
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
    write_table(path, |table| {
        let metrics = experiment.metrics().iter().map(|name| text_cell(name));
        table.row(["match".to_owned(), "seed".to_owned()].into_iter().chain(metrics))?;
        evaluator.play_each(experiment, matches, progress, |played| {
            let metrics = played.metrics.iter().map(|&value| number_text(value));
            table.row(
                [played.number.to_string(), played.seed.to_string()].into_iter().chain(metrics),
            )
        })
    })
}
