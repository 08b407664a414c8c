//! A finished run's replays.

use super::Run;
use crate::Error;
use crate::evaluate::{Evaluator, Job};
use crate::experiment::Lineup;
use crate::layout;

/// The typical match is chosen among at most this many, with the seeds 1, 2, 3 and so on.
const REPLAY_CANDIDATES: usize = 25;

/// Champions along the way get no replay if it would hold more player states than this.
const LARGE_REPLAY: u64 = 1_000_000;

impl Run {
    /// Gives their seed: the one on which both champion and baseline are nearest to their medians.
    pub(super) fn write_replays(
        &self,
        evaluator: &mut Evaluator,
        champions: Lineup,
    ) -> Result<u64, Error> {
        let experiment = &self.experiment;
        let seeds: Vec<u64> = (1..).take(REPLAY_CANDIDATES.min(experiment.evolve.test)).collect();
        let jobs = [champions, Lineup::new()].map(|lineup| Job { lineup, seeds: seeds.clone() });
        let samples: Vec<_> = evaluator
            .run(experiment, &jobs)?
            .iter()
            .map(|played| self.populations[0].objective.samples(played))
            .collect();
        let off_median = |at: usize| {
            let lopsided = |all: &Vec<f64>| {
                all.iter().map(|other| other.total_cmp(&all[at]) as i64).sum::<i64>().pow(2)
            };
            samples.iter().map(lopsided).sum::<i64>()
        };
        let seed = seeds[(0..seeds.len()).min_by_key(|&at| off_median(at)).unwrap_or(0)];

        self.folder.subfolder(layout::REPLAYS)?;
        let (scenario, last) = (&experiment.scenario, self.state.generation);
        let is_small = u64::from(scenario.players())
            * u64::from(scenario.game().ticks / experiment.replay_every)
            <= LARGE_REPLAY;
        let is_wanted = |generation: u32| is_small || generation == 0 || generation == last;
        for (generation, name) in layout::replays(last).filter(|replay| is_wanted(replay.0)) {
            evaluator.record(
                &experiment.fielding(&self.champions(generation, &[])),
                seed,
                experiment.replay_every,
                &self.folder.file(layout::REPLAYS)?.join(name),
            )?;
        }
        Ok(seed)
    }
}
