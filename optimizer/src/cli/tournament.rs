//! `dainte tournament`.

use super::Context;
use super::work::destination;
use crate::job::{self, TournamentPlan};
use crate::{Error, Source};
use clap::Args;
use std::path::PathBuf;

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
    /// Play each champion only for its own side, even where the sides are alike
    #[arg(long)]
    keep_sides: bool,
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
            keep_sides: self.keep_sides,
        };
        let destination = destination(self.out.as_deref());
        context.work_on(job::Tournament::create(&plan, context.registry, destination)?)
    }
}
