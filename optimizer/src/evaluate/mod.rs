//! Playing batches of matches, on this machine's threads or on the ranks of an MPI job.
//!
//! A match's result depends only on its stats and seed, and results are put back in the order
//! asked for, so who plays what never shows.

#[cfg(feature = "mpi")]
mod cluster;
pub(crate) mod launcher;
mod threads;

use crate::experiment::{Experiment, Lineup};
use crate::files;
use crate::played::Played;
use crate::statistics::{Estimate, Tally};
use crate::{Error, seeds};
use dainte_sim::Simd;
use serde::Serialize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// `play` reports progress after about this many agent-steps for each thread.
const BATCH_WORK: f64 = 1e8;
const BATCH_MATCHES: f64 = 100_000.0;

/// Tells work to stop, from any thread or a signal handler. Clones share the one switch.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes the work end soon with [`Error::Stopped`]. A run saves itself first.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// An error if a stop has been requested.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.0.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }
}

/// Some matches with the same stats.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub lineup: Lineup,
    pub seeds: Vec<u64>,
}

impl Job {
    #[cfg(feature = "mpi")]
    fn matches(jobs: &[Self]) -> usize {
        jobs.iter().map(|job| job.seeds.len()).sum()
    }
}

/// What some matches of an experiment came to. `dainte play --json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayReport {
    /// How many were played.
    pub matches: u64,
    /// Players times the ticks that were really simulated.
    pub agent_steps: u64,
    /// The wall time that they took, spawning included.
    pub seconds: f64,
    /// Each metric's mean.
    #[serde(with = "crate::json::as_map")]
    pub metrics: Vec<(String, Estimate)>,
}

/// Plays matches on the threads of the current rayon pool.
#[derive(Default)]
pub struct Evaluator {
    simd: Simd,
    stop: Stop,
    #[cfg(feature = "mpi")]
    cluster: Option<cluster::Leader>,
}

impl Evaluator {
    /// The same with these vector instructions.
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.simd = simd;
        self
    }

    /// The same, heeding this switch.
    pub fn with_stop(mut self, stop: Stop) -> Self {
        self.stop = stop;
        self
    }

    /// How many threads play, over all ranks.
    pub(crate) fn threads(&self) -> usize {
        #[cfg(feature = "mpi")]
        if let Some(cluster) = &self.cluster {
            return cluster.threads();
        }
        rayon::current_num_threads()
    }

    pub(crate) fn stop(&self) -> &Stop {
        &self.stop
    }

    pub(crate) fn run(
        &mut self,
        experiment: &Experiment,
        jobs: &[Job],
    ) -> Result<Vec<Played>, Error> {
        #[cfg(feature = "mpi")]
        if let Some(cluster) = &mut self.cluster {
            return cluster.play(experiment, jobs, self.simd, &self.stop);
        }
        threads::play(experiment, jobs, self.simd, &self.stop)
    }

    /// Plays each lineup on the first `matches` test seeds.
    pub(crate) fn test(
        &mut self,
        experiment: &Experiment,
        lineups: impl IntoIterator<Item = Lineup>,
        matches: usize,
    ) -> Result<Vec<Played>, Error> {
        let seeds: Vec<_> = (0..matches).map(seeds::test).collect();
        let jobs: Vec<_> =
            lineups.into_iter().map(|lineup| Job { lineup, seeds: seeds.clone() }).collect();
        self.run(experiment, &jobs)
    }

    /// Plays matches of the experiment as it stands. `progress` hears how many are done.
    pub fn play(
        &mut self,
        experiment: &Experiment,
        matches: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<PlayReport, Error> {
        let started = Instant::now();
        let work =
            f64::from(experiment.scenario.players()) * f64::from(experiment.scenario.game().ticks);
        let batch = (BATCH_WORK / work).clamp(1.0, BATCH_MATCHES) as u64 * self.threads() as u64;
        let (mut tallies, mut agent_steps) = (vec![Tally::default(); experiment.metrics.len()], 0);
        for first in (0..matches).step_by(batch as usize) {
            let end = matches.min(first.saturating_add(batch));
            let job = Job {
                lineup: Vec::new(),
                seeds: (first..end).map(|index| seeds::play(experiment.seed, index)).collect(),
            };
            for played in self.run(experiment, &[job])? {
                tallies
                    .iter_mut()
                    .enumerate()
                    .for_each(|(column, tally)| tally.extend(played.column(column)));
                agent_steps += played.agent_steps;
            }
            progress(end);
        }
        let metrics =
            experiment.metrics.iter().cloned().zip(tallies.iter().map(Tally::estimate)).collect();
        Ok(PlayReport { matches, agent_steps, seconds: started.elapsed().as_secs_f64(), metrics })
    }

    /// Plays one match into a replay file.
    pub fn record(
        &self,
        scenario: &dainte_sim::Scenario,
        seed: u64,
        every: u32,
        path: &std::path::Path,
    ) -> Result<(), Error> {
        let mut game = dainte_sim::Match::with_options(
            scenario,
            seed,
            dainte_sim::Options::default().with_simd(self.simd),
        );
        let written = files::write_with(path, |out| {
            let mut recorder = dainte_sim::replay::Recorder::new(out, &game, every)?;
            while !game.is_over() {
                self.stop.check().map_err(std::io::Error::other)?;
                game.step();
                recorder.record(&game)?;
            }
            recorder.finish(&game).map(drop)
        });
        written.or_else(|error| self.stop.check().and(Err(error)))
    }
}
