//! Playing jobs on the threads of the current rayon pool.

use super::{Job, Stop};
use crate::Error;
use crate::experiment::Experiment;
use crate::played::Played;
use dainte_sim::{Match, Options, Scenario, Simd};
use rayon::prelude::*;

/// Small matches that one thread steps together, to keep the processor busy.
const TOGETHER: usize = 8;
/// Matches of up to this many players are small.
const SMALL: u32 = 256;
/// From this many players on, matches take turns and share each tick, so memory holds only one.
const HUGE: u32 = 50_000;

pub(super) fn play(
    experiment: &Experiment,
    jobs: &[Job],
    simd: Simd,
    stop: &Stop,
) -> Result<Vec<Played>, Error> {
    let options = Options::default().with_simd(simd).with_behaviour(experiment.behaviour);
    let players = experiment.scenario.players();
    let play_job = |job: &Job| {
        let scenario = experiment.fielding(&job.lineup);
        let play = |seeds: &[u64]| play_together(experiment, &scenario, seeds, options, stop);
        let parts: Result<Vec<_>, _> = match players {
            ..=SMALL => job.seeds.par_chunks(TOGETHER).with_max_len(1).map(play).collect(),
            HUGE.. => job.seeds.chunks(1).map(play).collect(),
            _ => job.seeds.par_chunks(1).with_max_len(1).map(play).collect(),
        };
        let mut played = Played::default();
        parts?.into_iter().for_each(|part| played.append(part));
        Ok(played)
    };
    // Inside the pool, a huge match does not have to wake it anew for every tick.
    rayon::scope(|_| {
        if players >= HUGE {
            jobs.iter().map(play_job).collect()
        } else {
            jobs.par_iter().with_max_len(1).map(play_job).collect()
        }
    })
}

fn play_together(
    experiment: &Experiment,
    scenario: &Scenario,
    seeds: &[u64],
    options: Options,
    stop: &Stop,
) -> Result<Played, Error> {
    let mut games: Vec<_> =
        seeds.iter().map(|&seed| Match::with_options(scenario, seed, options)).collect();
    while !games.iter().all(Match::is_over) {
        stop.check()?;
        Match::step_together(&mut games);
    }
    let mut played =
        Played { width: experiment.metrics.len() + scenario.teams().len(), ..Played::default() };
    for (game, seed) in games.iter().zip(seeds) {
        let outcome = game.outcome();
        let own = experiment.own_metrics.iter().map(|metric| (metric.measure)(&outcome));
        let fitness = outcome.fitness.iter().map(|fitness| fitness.unwrap_or(0.0));
        let row: Vec<f64> =
            outcome.metrics.iter().map(|metric| metric.1).chain(own).chain(fitness).collect();
        if row.len() != played.width {
            return Err(Error::Failed(format!(
                "the game measures other metrics after the match with seed {seed} than before it"
            )));
        } else if let Some(column) = row.iter().position(|value| !value.is_finite()) {
            let name = experiment.metrics.get(column).map_or("a fitness", String::as_str);
            return Err(Error::Failed(format!(
                "{name} is {} in the match with seed {seed}",
                row[column]
            )));
        }
        played.values.extend(row);
        played.agent_steps += outcome.agent_steps;
    }
    Ok(played)
}
