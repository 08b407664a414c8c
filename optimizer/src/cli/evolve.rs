//! `dainte evolve`.

use super::output::{note, this_program, typed, viewer};
use super::progress::{Meter, make_paths};
use super::{Chosen, Context, ladder, report};
use crate::analysis::{Comparison, Group};
use crate::search::OUTSIDE;
use crate::{Destination, Error, Run, RunData, Study, Sweep};
use clap::Args;
use dainte_sim::Place;
use std::path::{Path, PathBuf};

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
            sweeps.push(ladder::prepare(ladder, &mut source, keeps_algorithm)?);
        }
        if source.definition().is_ok_and(|given| given.evolve.algorithm == OUTSIDE) {
            let cause = "this stands for a search in Python; choose another, as with --set evolve.algorithm=ga";
            return Err(Place::new(&format!("algorithm = {OUTSIDE:?}")).error(cause).into());
        }
        let destination = destination(self.out.as_deref());
        if self.repeats.is_none() && sweeps.is_empty() {
            let experiment = source.read(context.registry)?;
            experiment.scenarios().for_each(|scenario| make_paths(scenario, context.quiet));
            return evolve_run(Run::create(&experiment, destination)?, context);
        }
        evolve_study(
            Study::create(
                &source,
                &sweeps,
                self.repeats.unwrap_or(1),
                context.registry,
                destination,
            )?,
            context,
        )
    }
}

pub(super) fn destination(out: Option<&Path>) -> Destination<'_> {
    out.map_or(Destination::Under(Path::new("results")), Destination::At)
}

pub(super) fn say_how_to_go_on(path: &Path, error: &Error) {
    let state = match error {
        Error::Stopped => "Stopped, and saved",
        // Going on there would not help, and the error says what would.
        Error::FolderGone(_) | Error::Input(_) => return,
        _ => "The work saved so far is whole",
    };
    note(format!("{state}. Go on with: {} resume {}", this_program(), typed(path)));
}

pub(super) fn how_to_watch(path: &Path) -> String {
    format!("Watch it with: {} {}", viewer(), typed(path))
}

/// Nothing unless the champion played to win against opponents that stayed as they were.
fn how_to_exploit(run: &Run) -> String {
    let (experiment, genomes) = (run.experiment(), &run.experiment().evolve.genomes);
    let is_one_side = experiment.opponents().is_ok_and(|opponents| {
        opponents
            .teams
            .iter()
            .any(|teams| genomes.iter().all(|genome| teams.contains(&genome.team)))
    });
    match is_one_side && experiment.targets().next().is_none() {
        true => format!(
            "Its opponents never adapted. See whether it holds up with: {} exploit {}\n",
            this_program(),
            typed(run.path())
        ),
        false => String::new(),
    }
}

pub(super) fn evolve_run(mut run: Run, context: &mut Context<'_>) -> Result<(), Error> {
    let mut meter =
        Meter::new(context.quiet, run.experiment().evolve.generations.into(), "generations");
    let summary = run.evolve(&mut context.evaluator, move |progress| meter.hear(progress));
    let summary = summary.inspect_err(|error| say_how_to_go_on(run.path(), error))?;
    context.report(&summary, || {
        let text = report::summary(&summary, run.experiment());
        format!("{text}\n{}{}", how_to_exploit(&run), how_to_watch(run.path()))
    })
}

pub(super) fn evolve_study(mut study: Study, context: &mut Context<'_>) -> Result<(), Error> {
    let mut meter =
        Meter::new(context.quiet, study.generations(), "generations").for_study(study.runs());
    let summaries = study.evolve(&mut context.evaluator, move |progress| meter.hear(progress));
    let summaries = summaries.inspect_err(|error| say_how_to_go_on(study.path(), error))?;
    let runs: Vec<_> =
        summaries.iter().map(|summary| RunData::read(&summary.run)).collect::<Result<_, _>>()?;
    let comparison = Comparison::of(&Group::of(&runs));
    let json = serde_json::json!({ "study": study.path().to_string_lossy(), "engine": summaries.iter().map(|summary| summary.engine).max(), "runs": summaries, "comparison": comparison });
    context.report(&json, || {
        let text = match study.ladder() {
            Some((experiment, metric)) => ladder::side_by_side(experiment, metric, &summaries),
            None => report::comparison(&comparison),
        };
        format!("{text}\n{}", how_to_watch(study.path()))
    })
}
