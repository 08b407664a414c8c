//! `dainte resume`.

use super::Context;
use crate::Error;
use crate::job::{Extension, Job};
use clap::Args;
use std::path::PathBuf;

/// Go on with a job that was stopped, or take a finished one farther
#[derive(Args)]
#[command(after_help = "Example:\n  dainte resume results/taggers --generations 100")]
pub(super) struct Resume {
    /// The folder of a run, a study, a tournament or an exploit
    #[arg(value_name = "FOLDER")]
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
        context.work_on(Job::open(&self.path, context.registry, &extension)?)
    }
}
