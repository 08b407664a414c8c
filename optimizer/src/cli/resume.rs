//! `dainte resume`.

use super::evolve::{evolve_run, evolve_study};
use super::{Context, exploit, tournament};
use crate::{Error, Exploit, Extension, Run, Study, Tournament, TournamentData};
use clap::Args;
use std::path::PathBuf;

/// Go on with a run or study that was stopped, or take a finished one farther
#[derive(Args)]
#[command(after_help = "Example:\n  dainte resume results/taggers --generations 100")]
pub(super) struct Resume {
    /// The folder of a run, a study, a tournament or an exploit
    #[arg(value_name = "RUN_OR_STUDY")]
    path: PathBuf,
    /// The new total of generations
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// The new total of a study's repeats
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    /// Change a rule for stopping, such as evolve.stop.matches=50000
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Resume {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let extension = Extension {
            generations: self.generations,
            repeats: self.repeats,
            stop_rules: self.set,
            lifts_stop_rules: false,
        };
        let (path, registry) = (&self.path, context.registry);
        let is_contest = TournamentData::is_at(path) || Exploit::is_at(path);
        if is_contest && (extension.changes_runs() || extension.repeats.is_some()) {
            Err(Error::input(
                path,
                "a tournament or an exploit can only be finished as it was begun; start a new one",
            ))
        } else if TournamentData::is_at(path) {
            tournament::play(Tournament::open(path, registry)?, context)
        } else if Exploit::is_at(path) {
            exploit::evolve(Exploit::open(path, registry)?, context)
        } else if Study::is_at(path) {
            evolve_study(Study::open(path, registry, &extension)?, context)
        } else {
            evolve_run(Run::open(path, registry, &extension)?, context)
        }
    }
}
