//! `dainte play`.

use super::output::{note, typed, viewer};
use super::progress::{Meter, make_paths};
use super::{Chosen, Context, FAILED_CHECK};
use crate::evaluate::{PlayLength, PlayReport};
use crate::files::Output;
use crate::files::table::{Number, write_table};
use crate::job::Sweep;
use crate::report::Report;
use crate::target::Verdict;
use crate::{Error, Evaluator, Experiment, Source};
use clap::Args;
use dainte_sim::internal::Place;
use std::path::{Path, PathBuf};

/// The most matches that `--check` plays, unless it is told.
const MOST_TO_CHECK: u64 = 100_000;
/// The exit status of `--check` where a target stays undecided.
const UNDECIDED: u8 = 4;

/// Play matches without evolving, and print what they measure
#[derive(Args)]
#[command(
    after_help = "Example:\n  dainte play --stats results/taggers/best.toml --matches 4000 --replay first.replay"
)]
pub(super) struct Play {
    #[command(flatten)]
    chosen: Chosen,
    /// How many to play [default: 1, or with --check at most 100,000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    matches: Option<u64>,
    /// Play until every target is decided; the status is 3 if one is missed, and 4 if one stays undecided
    #[arg(long)]
    check: bool,
    /// Play with each of these values of a key, on the same seeds, and print a row for each
    #[arg(long, value_name = "KEY=A,B,C", conflicts_with_all = ["replay", "csv", "hash"])]
    sweep: Option<String>,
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
    fn length(&self) -> PlayLength {
        let usual = if self.check { MOST_TO_CHECK } else { 1 };
        PlayLength { matches: self.matches.unwrap_or(usual), until_decided: self.check }
    }

    fn read(&self, source: &Source, context: &mut Context<'_>) -> Result<Experiment, Error> {
        let experiment = source.read_to_play(context.registry)?;
        if self.check && experiment.targets().next().is_none() {
            let cause = format!(
                "there is no target to check; give one, as with --set evolve.objective.{}.target=0.5",
                experiment.metrics()[experiment.leading_column()]
            );
            return Err(Place::new("--check").error(cause).into());
        }
        let experiment = if self.behaviour { experiment.with_behaviour() } else { experiment };
        if !self.check || experiment.evolve.adapting.is_empty() {
            return Ok(experiment);
        }
        if !context.quiet {
            note(
                "The targets are for players who adapt, as evolve.adapt says, so their tactics adapt first.",
            );
        }
        experiment.after_adapting(&mut context.evaluator)
    }

    fn status<'a>(&self, played: impl IntoIterator<Item = &'a PlayReport>) -> u8 {
        let targets = played.into_iter().flat_map(|played| played.targets.values());
        let verdicts: Vec<_> = targets.map(|target| target.verdict).collect();
        if self.check && verdicts.contains(&Verdict::Missed) {
            FAILED_CHECK
        } else if self.check && verdicts.contains(&Verdict::Undecided) {
            UNDECIDED
        } else {
            0
        }
    }

    fn run_sweep(
        &self,
        sweep: &Sweep,
        source: &Source,
        context: &mut Context<'_>,
    ) -> Result<(), Error> {
        let mut experiments = Vec::new();
        for value in &sweep.values {
            experiments.push(self.read(&Sweep::applied(source, &sweep.key, value)?, context)?);
        }
        experiments[0].warnings().iter().for_each(|warning| note(format!("warning: {warning}")));
        let length = self.length();
        let meter =
            Meter::new(context.quiet, Some(length.matches * experiments.len() as u64), "matches");
        let mut rows = Vec::new();
        let mut json = Vec::new();
        for (value, experiment) in sweep.values.iter().zip(&experiments) {
            let earlier = length.matches * rows.len() as u64;
            let progress =
                |done| meter.advance(earlier + done, length.matches * experiments.len() as u64);
            let played = context.evaluator.play(experiment, length, progress)?;
            let mut row = serde_json::to_value(&played).map_err(Error::failed)?;
            row["value"] = value.as_str().into();
            json.push(row);
            rows.push((value.as_str(), played));
        }
        drop(meter);
        context.status = self.status(rows.iter().map(|(_, played)| played));
        let json =
            serde_json::json!({ "engine": dainte_sim::ENGINE, "key": sweep.key, "rows": json });
        context.report(&json, || Report::of_sweep(&sweep.key, &rows, &experiments[0]).to_text())
    }

    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let source = self.chosen.source()?;
        if !source.condition_names().is_empty() && !context.quiet {
            note(format!(
                "This plays the experiment's own scenario; --condition takes {}.",
                source.condition_names().join(", ")
            ));
        }
        if let Some(sweep) = &self.sweep {
            return self.run_sweep(&sweep.parse()?, &source, context);
        }
        let experiment = self.read(&source, context)?;
        make_paths(&experiment.scenario, context.quiet);
        experiment.warnings().iter().for_each(|warning| note(format!("warning: {warning}")));
        self.csv.iter().try_for_each(|path| Output::Table.check(path, &source.inputs()))?;
        if let Some(path) = &self.replay {
            Output::Replay.check(path, &source.inputs())?;
            context.evaluator.record(
                &experiment.fielding(&experiment.with_adapted_tactics(&Vec::new())),
                experiment.seed,
                experiment.replay_every(),
                path,
            )?;
        }
        let length = self.length();
        let meter = Meter::new(context.quiet, Some(length.matches), "matches");
        let progress = move |done| meter.advance(done, length.matches);
        let played = match &self.csv {
            Some(path) => {
                play_into_table(&mut context.evaluator, &experiment, length, progress, path)?
            }
            None => context.evaluator.play(&experiment, length, progress)?,
        };
        context.status = self.status([&played]);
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
    length: PlayLength,
    progress: impl FnMut(u64),
    path: &Path,
) -> Result<PlayReport, Error> {
    let metrics = experiment.metrics().iter().map(String::as_str);
    write_table(path, ["match", "seed"].into_iter().chain(metrics), |table| {
        evaluator.play_each(experiment, length, progress, |played| {
            table.row((
                played.number,
                played.seed,
                played.metrics.iter().copied().map(Number).collect::<Vec<_>>(),
            ))
        })
    })
}
