//! Playing batches of matches, on this machine's threads or on the ranks of an MPI job.
//!
//! A match's result depends only on its stats and seed, and results are put back in the order
//! asked for, so who plays what never shows.

#[cfg(feature = "mpi")]
mod cluster;
mod episodes;
pub(crate) mod launcher;
mod play;
mod scoring;
mod threads;

pub use episodes::{Ended, Episodes, Observed};
pub use play::{PlayReport, PlayedMatch, Spending};
pub use scoring::Scoring;

use crate::experiment::{Experiment, Lineup, Matchup};
use crate::files;
use crate::played::Played;
use crate::{Error, seeds};
use dainte_sim::Simd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Tells work to stop, from any thread or a signal handler. Clones share the one switch.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes the work end soon with [`Error::Stopped`]. A run saves itself first.
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// The switch itself, for a signal to set.
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }

    /// An error if a stop has been requested.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.0.load(Ordering::Relaxed) { Err(Error::Stopped) } else { Ok(()) }
    }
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

    /// Plays some matchups of an experiment, such as those that [`Evolution::ask`](crate::Evolution::ask) gives.
    pub fn play_all(
        &mut self,
        experiment: &Experiment,
        matchups: &[Matchup],
    ) -> Result<Vec<Played>, Error> {
        #[cfg(feature = "mpi")]
        if let Some(cluster) = &mut self.cluster {
            return cluster.play(experiment, matchups, self.simd, &self.stop);
        }
        threads::play(experiment, matchups, self.simd, &self.stop)
    }

    /// Plays each matchup under every condition of training.
    pub(crate) fn play_under_each(
        &mut self,
        experiment: &Experiment,
        matchups: Vec<Matchup>,
    ) -> Result<Vec<Played>, Error> {
        Ok(experiment
            .joined(self.play_all(experiment, &experiment.under_each_condition(matchups))?))
    }

    /// Plays a lineup on the first `matches` test seeds under each condition, the unseen ones too.
    pub(crate) fn test_by_condition(
        &mut self,
        experiment: &Experiment,
        lineup: &Lineup,
        matches: usize,
    ) -> Result<Vec<Played>, Error> {
        let matchup = Matchup::new(lineup.clone(), (0..matches).map(seeds::test).collect());
        let conditions = 0..experiment.conditions().len();
        let matchups: Vec<_> =
            conditions.map(|index| Matchup { condition: Some(index), ..matchup.clone() }).collect();
        self.play_all(experiment, &matchups)
    }

    /// Plays each lineup on the first `matches` test seeds, under every condition of training.
    pub(crate) fn test(
        &mut self,
        experiment: &Experiment,
        lineups: impl IntoIterator<Item = Lineup>,
        matches: usize,
    ) -> Result<Vec<Played>, Error> {
        let seeds: Vec<_> = (0..matches).map(seeds::test).collect();
        let matchups = lineups.into_iter().map(|lineup| Matchup::new(lineup, seeds.clone()));
        self.play_under_each(experiment, matchups.collect())
    }

    /// Plays one match, and gives the [hash](dainte_sim::Match::state_hash) of its last frame.
    pub(crate) fn last_hash(&self, experiment: &Experiment) -> Result<u64, Error> {
        let mut game =
            experiment.start_with(&experiment.scenario, &[experiment.seed], self.simd)?.remove(0);
        while !game.is_over() {
            self.stop.check()?;
            game.step();
        }
        Ok(game.state_hash())
    }

    /// Plays one match into a replay file.
    pub fn record(
        &self,
        scenario: &dainte_sim::Scenario,
        seed: u64,
        every: u32,
        path: &std::path::Path,
    ) -> Result<(), Error> {
        let mut game = dainte_sim::Match::try_new(
            scenario,
            seed,
            dainte_sim::Options::default().with_simd(self.simd),
        )
        .map_err(Error::refused)?;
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
