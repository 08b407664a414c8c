//! `dainte evolve`.

use super::progress::make_paths;
use super::work::destination;
use super::{Chosen, Context};
use crate::job::{Study, Sweep};
use crate::search::OUTSIDE;
use crate::{Error, Run};
use clap::Args;
use dainte_sim::internal::Place;
use std::path::PathBuf;

/// Evolve a team's stats, and save the champion, its replays and the history
#[derive(Args)]
#[command(
    after_help = "Examples:\n  dainte evolve\n  dainte evolve runners --stats results/taggers/best.toml\n  dainte evolve --repeats 10 --sweep evolve.algorithm=ga,cma-es,random"
)]
pub(super) struct Evolve {
    #[command(flatten)]
    chosen: Chosen,
    /// A new or empty folder to save in [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many to evolve for; short for --set evolve.generations=N
    #[arg(long, value_name = "N")]
    generations: Option<u32>,
    /// Make a study: this many runs of each group, with consecutive seeds
    #[arg(long, value_name = "N")]
    repeats: Option<u32>,
    /// Make a study: a group for each value, or for each combination if given again
    #[arg(long, value_name = "KEY=A,B,C")]
    sweep: Vec<String>,
    /// Make a study: a run for each target, whose stats are as near to the baseline's as that allows
    #[arg(long, value_name = "METRIC=A,B,C", conflicts_with_all = ["sweep", "repeats"])]
    ladder: Option<String>,
}

impl Evolve {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let mut sweeps: Vec<Sweep> =
            self.sweep.iter().map(|sweep| sweep.parse()).collect::<Result<_, _>>()?;
        let mut source = self.chosen.source()?;
        if let Some(total) = self.generations {
            source.set_at(Place::new("--generations"), &format!("evolve.generations={total}"))?;
        }
        if let Some(ladder) = &self.ladder {
            let keeps_algorithm =
                self.chosen.set.iter().any(|set| set.trim_start().starts_with("evolve.algorithm"));
            sweeps.push(Sweep::of_ladder(ladder, &mut source, keeps_algorithm)?);
        }
        if source.definition().is_ok_and(|given| given.evolve.algorithm == OUTSIDE) {
            let cause = "this stands for a search in Python; choose another, as with --set evolve.algorithm=ga";
            return Err(Place::new(&format!("algorithm = {OUTSIDE:?}")).error(cause).into());
        }
        let destination = destination(self.out.as_deref());
        if self.repeats.is_none() && sweeps.is_empty() {
            let experiment = source.read(context.registry)?;
            experiment.scenarios().for_each(|scenario| make_paths(scenario, context.quiet));
            return context.work_on(Run::create(&experiment, destination)?);
        }
        let repeats = self.repeats.unwrap_or(1);
        context.work_on(Study::create(&source, &sweeps, repeats, context.registry, destination)?)
    }
}
