//! `dainte tournament`.

use super::Context;
use super::evolve::{destination, how_to_watch, say_how_to_go_on};
use super::output::{counted, row, table};
use super::progress::Meter;
use crate::layout::PAYOFFS;
use crate::{Error, Source, Standings, TournamentPlan};
use clap::Args;
use std::path::PathBuf;

/// A wider table than this is left to `payoffs.csv`.
const MOST_COLUMNS: usize = 12;

/// Play the champions of runs and studies against each other, and rank them
#[derive(Args)]
#[command(
    after_help = "Example:\n  dainte tournament results/taggers results/arms-race --in taggers"
)]
pub(super) struct Tournament {
    /// Runs, studies, or files such as best.toml
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The file or preset to play in [default: the runs' own, if they share one]
    #[arg(long = "in", value_name = "EXPERIMENT")]
    game: Option<PathBuf>,
    /// Test seeds for each pairing [default: evolve.test, up to 500]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: Option<u32>,
    /// Play each champion only for its own side, as is always done
    #[arg(long = "keep-sides")]
    _keep_sides: bool,
    /// A new or empty folder to save in [default: results/tournament]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Tournament {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let plan = TournamentPlan {
            entrants: self.paths,
            game: self.game.map(|game| Source::open(game)?.read(context.registry)).transpose()?,
            matches: self.matches.map(|count| count as usize),
        };
        play(
            crate::Tournament::create(&plan, context.registry, destination(self.out.as_deref()))?,
            context,
        )
    }
}

pub(super) fn play(
    mut tournament: crate::Tournament,
    context: &mut Context<'_>,
) -> Result<(), Error> {
    let meter = Meter::new(context.quiet, 1, "rows");
    let standings = tournament
        .play(&mut context.evaluator, move |done, total| meter.advance(done as u64, total as u64));
    let standings = standings.inspect_err(|error| say_how_to_go_on(tournament.path(), error))?;
    context.report(&standings, || {
        format!(
            "{}\n{}\n{}",
            payoffs(&standings),
            ranking(&standings),
            how_to_watch(tournament.path())
        )
    })
}

fn payoffs(standings: &Standings) -> String {
    let Standings { sides: [own, other], rows, columns, .. } = standings;
    let (seeds, file) = (
        counted(standings.matches as u64, "test seed", "test seeds"),
        standings.tournament.join(PAYOFFS),
    );
    let who = match standings.like_sides {
        true => format!("each row against each column, as {own} and as {other},"),
        false => format!("{own} (rows) against {other} (columns)"),
    };
    if columns.len() > MOST_COLUMNS {
        return format!("The fitness of {who} over {seeds} is in {}\n", file.display());
    }
    let cell = |payoff: &crate::analysis::Estimate| match payoff.margin() {
        Some(margin) => format!("{:.3} ±{margin:.3}", payoff.mean),
        None => format!("{:.3}", payoff.mean),
    };
    let mut lines = vec![[row![""], columns.clone()].concat()];
    lines.extend(
        rows.iter()
            .zip(&standings.payoffs)
            .map(|(name, payoffs)| [row![name], payoffs.iter().map(cell).collect()].concat()),
    );
    format!("Fitness of {who} over {seeds}, with 95% intervals:\n{}", table(&lines))
}

fn ranking(standings: &Standings) -> String {
    let mut lines = vec![row!["team", "rank", "entrant", "rating", "weight"]];
    lines.extend(standings.ranking.iter().map(|place| {
        row![place.team, place.rank, place.name, place.rating, format!("{:.2}", place.weight)]
    }));
    let cycles = match &standings.cycles[..] {
        [] => "No entrants clearly beat each other in a circle.".to_owned(),
        cycles => format!("Some entrants beat each other in a circle:\n  {}", cycles.join("\n  ")),
    };
    let winners: String =
        standings.winners().iter().map(|sentence| format!("{sentence}.\n")).collect();
    format!(
        "Ranking:\n{}{winners}The weights are the mixture that is safest to play. A rating is the fitness against the opponents' mixture.\n{cycles}\n",
        table(&lines)
    )
}
