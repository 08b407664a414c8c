//! Playing matchups on the threads of the current rayon pool.

use super::Stop;
use crate::Error;
use crate::experiment::{Experiment, Matchup};
use crate::played::Played;
use dainte_sim::internal::Simd;
use dainte_sim::{Match, Scenario};
use rayon::prelude::*;

/// Small matches that one thread steps together, to keep the processor busy.
const TOGETHER: usize = 8;
/// Matches of up to this many players are small.
const SMALL: u32 = 256;
/// From this many players on, matches take turns and share each tick, so memory holds only one.
const HUGE: u32 = 50_000;

pub(super) fn play(
    experiment: &Experiment,
    matchups: &[Matchup],
    simd: Simd,
    stop: &Stop,
) -> Result<Vec<Played>, Error> {
    let is_huge = experiment.scenarios().any(|scenario| scenario.players() >= HUGE);
    let play_matchup = |matchup: &Matchup| {
        let scenario = experiment.fielding_under(matchup.condition, &matchup.lineup);
        let play = |seeds: &[u64]| play_together(experiment, &scenario, seeds, simd, stop);
        let parts: Result<Vec<_>, _> = match scenario.players() {
            ..=SMALL => matchup.seeds.par_chunks(TOGETHER).with_max_len(1).map(play).collect(),
            HUGE.. => matchup.seeds.chunks(1).map(play).collect(),
            _ => matchup.seeds.par_chunks(1).with_max_len(1).map(play).collect(),
        };
        let mut played = Played::default();
        parts?.into_iter().for_each(|part| played.append(part));
        Ok(played)
    };
    // Inside the pool, a huge match does not have to wake it anew for every tick.
    rayon::scope(|_| {
        if is_huge {
            matchups.iter().map(play_matchup).collect()
        } else {
            matchups.par_iter().with_max_len(1).map(play_matchup).collect()
        }
    })
}

fn play_together(
    experiment: &Experiment,
    scenario: &Scenario,
    seeds: &[u64],
    simd: Simd,
    stop: &Stop,
) -> Result<Played, Error> {
    let mut games = experiment.start_with(scenario, seeds, simd)?;
    while !games.iter().all(Match::is_over) {
        stop.check()?;
        Match::step_together(&mut games);
    }
    experiment.measure(&games)
}

/// Threads that can play matches. With 0, there is one for each core.
pub fn playing_threads(count: usize) -> rayon::ThreadPoolBuilder {
    // The kernels of a brain that a user has not optimised can take megabytes. Untouched stack costs no memory.
    const STACK: usize = 32 << 20;
    rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(STACK)
}
