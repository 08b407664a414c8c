//! A run as it stood after some number of matches, to compare it with others at equal effort.

use crate::evaluate::{Evaluator, Under};
use crate::store::RunData;
use crate::words::count;
use crate::{Error, Registry, seeds};

/// Tests the champion that a finished run had after `matches`, and has that stand as its result.
pub(crate) fn hold_to(
    run: &mut RunData,
    matches: u64,
    registry: &Registry,
    evaluator: &mut Evaluator,
) -> Result<(), Error> {
    let Some(mut summary) = run.summary.clone().filter(|summary| summary.matches > matches) else {
        return Ok(());
    };
    if run.engines() != [dainte_sim::ENGINE] {
        return Err(Error::input(
            &run.path,
            "another engine played this run, so its earlier champions cannot be tested as its last was",
        ));
    }
    let Some(row) = run.history.iter().rfind(|row| row.matches <= matches) else {
        let first = run.history.first().map_or(0, |row| row.matches);
        return Err(Error::input(
            &run.path,
            format!("this run had no champion until it had played {} matches", count(first)),
        ));
    };
    summary.generations = row.generation;
    summary.matches = row.matches;
    summary.seconds = row.seconds;

    let experiment = run.experiment(registry)?;
    let champions = run.champions(&experiment, &[row.generation])?;
    let seeds = seeds::test(0..summary.test_matches);
    let played =
        evaluator.table(&experiment, [champions], &seeds, Under::Training)?.remove(0).training;
    let populations = experiment.populations()?;
    let objectives = populations
        .iter()
        .flat_map(|population| population.genomes.iter().map(|_| &population.objective));
    for ((_, result), objective) in summary.teams.iter_mut().zip(objectives) {
        result.champion = objective.estimate(&objective.samples(&played));
    }
    run.hold_to(summary, populations[0].objective.samples(&played));
    Ok(())
}
