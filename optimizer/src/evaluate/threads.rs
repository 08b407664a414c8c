//! Playing jobs on the threads of the current rayon pool.

use super::{Job, Stop};
use crate::Error;
use crate::experiment::Experiment;
use crate::played::Played;
use dainte_sim::{Match, Options, Scenario, Simd, ValueError};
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
    let options = Options::default().with_simd(simd).with_behaviour(experiment.columns.behaviour);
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
    let start = |&seed: &u64| Match::try_new(scenario, seed, options).map_err(refused);
    let mut games: Vec<_> = seeds.iter().map(start).collect::<Result<_, _>>()?;
    while !games.iter().all(Match::is_over) {
        stop.check()?;
        Match::step_together(&mut games);
    }
    let mut played = Played { width: experiment.columns.width(), ..Played::default() };
    for (game, seed) in games.iter().zip(seeds) {
        let outcome = game.outcome();
        let row = (experiment.columns.row(&outcome))
            .map_err(|cause| Error::Failed(format!("{cause} in the match with seed {seed}")))?;
        played.values.extend(row);
        played.agent_steps += outcome.agent_steps;
    }
    Ok(played)
}

pub(super) fn refused(cause: ValueError) -> Error {
    Error::Failed(format!(
        "the game refuses some stats that were tried: {cause}; keep them within what it accepts, by the bounds in evolve.stats"
    ))
}
