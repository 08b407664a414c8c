//! Playing batches of matches, on this machine's threads or on the ranks of an MPI job.
//!
//! A match's result depends only on its stats and seed, and results are put back in the order
//! asked for, so who plays what never shows.

#[cfg(feature = "mpi")]
mod cluster;
mod episodes;
pub(crate) mod launcher;
mod memory;
mod play;
mod sampling;
mod scoring;
mod table;
mod threads;

pub use episodes::{Ended, Episodes, Observed};
pub use play::{PlayLength, PlayReport, PlayedMatch, Spending};
pub use sampling::Sampling;
pub use scoring::Scoring;
pub(crate) use table::{TableRow, Under};
pub use threads::playing_threads;

use crate::Error;
use crate::experiment::{Experiment, Matchup};
use crate::files;
use crate::played::Played;
use dainte_sim::internal::Simd;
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
    /// The matches that it has been asked for.
    asked: u64,
    memory: Option<memory::Memory>,
    #[cfg(feature = "mpi")]
    cluster: Option<cluster::Leader>,
}

impl Evaluator {
    /// Has it play with these vector instructions.
    #[doc(hidden)]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.simd = simd;
        self
    }

    /// Has it heed this switch.
    #[doc(hidden)]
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

    pub(crate) fn simd(&self) -> Simd {
        self.simd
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
        self.asked += matchups.iter().map(|matchup| matchup.seeds.len() as u64).sum::<u64>();
        let Some(mut memory) = self.memory.take() else {
            return self.play_anew(experiment, matchups);
        };
        let played = memory.recall_or(matchups, |new| self.play_anew(experiment, new));
        self.memory = Some(memory);
        played
    }

    pub(crate) fn matches_asked(&self) -> u64 {
        self.asked
    }

    /// Has it play no matchup twice, or forget those that it knows. Meanwhile every experiment must
    /// have the same game and measure the same.
    pub(crate) fn remember(&mut self, does: bool) {
        self.memory = does.then(memory::Memory::default);
    }

    fn play_anew(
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
    #[doc(hidden)]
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
            dainte_sim::internal::Options::default().with_simd(self.simd),
        )
        .map_err(Error::refused)?;
        let written = files::write_with(path, |out| {
            let mut recorder = dainte_sim::internal::replay::Recorder::new(out, &game, every)?;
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
