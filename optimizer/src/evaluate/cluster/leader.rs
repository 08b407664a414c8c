//! Rank 0: it hands out shares and gathers what comes of them.

use super::caught;
use super::link::{NAPS, Order, Reply, SentMatchup, nap, receive, send};
use super::queue::{Piece, Queue, matches_in};
use crate::Error;
use crate::evaluate::{Stop, threads};
use crate::experiment::{Experiment, Matchup};
use crate::played::Played;
use dainte_sim::Scenario;
use dainte_sim::internal::Simd;
use dainte_sim::internal::container::decode;
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, MatchedReceiveVec, Source};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

struct Worker {
    rank: i32,
    threads: usize,
    /// The scenario that it was last sent, and whether with behaviour.
    knows: Option<(Scenario, bool)>,
    /// Its share, the matches in that, and when it was sent.
    playing: Option<(Vec<Piece>, u32, Instant)>,
    /// How long a match of its last share took.
    pace: Duration,
}

impl Worker {
    fn due(&self) -> Option<Instant> {
        self.playing.as_ref().map(|&(_, matches, sent)| sent + self.pace * matches)
    }

    fn give(
        &mut self,
        world: &SimpleCommunicator,
        experiment: &Experiment,
        pieces: Vec<Piece>,
        matchups: Vec<Matchup>,
    ) {
        let known = self.knows.replace((experiment.scenario.clone(), experiment.columns.behaviour));
        let is_known = known.is_some_and(|(scenario, behaviour)| {
            scenario.is_clone_of(&experiment.scenario) && behaviour == experiment.columns.behaviour
        });
        let news = (!is_known).then(|| (experiment.files(), experiment.columns.behaviour));
        self.playing = Some((pieces, matches_in(&matchups) as u32, Instant::now()));
        let plain = |matchup| SentMatchup::of(matchup, &experiment.scenario);
        send(world, self.rank, &Order::Play(news, matchups.into_iter().map(plain).collect()));
    }

    /// Where its share belongs, now that it has replied.
    fn take_back(&mut self) -> Vec<Piece> {
        let Some((pieces, matches, sent)) = self.playing.take() else { return Vec::new() };
        self.pace = sent.elapsed() / matches;
        pieces
    }
}

pub(crate) struct Leader {
    workers: Vec<Worker>,
    world: SimpleCommunicator,
    /// Ends MPI when dropped, so it is last.
    _universe: Universe,
}

impl Leader {
    /// `threads` has a count for each of the other ranks.
    pub fn new(universe: Universe, threads: impl Iterator<Item = usize>) -> Self {
        let worker = |(rank, threads)| Worker {
            rank,
            threads,
            knows: None,
            playing: None,
            pace: Duration::ZERO,
        };
        Self {
            workers: (1..).zip(threads).map(worker).collect(),
            world: universe.world(),
            _universe: universe,
        }
    }

    pub fn threads(&self) -> usize {
        rayon::current_num_threads()
            + self.workers.iter().map(|worker| worker.threads).sum::<usize>()
    }

    pub fn play(
        &mut self,
        experiment: &Experiment,
        matchups: &[Matchup],
        simd: Simd,
        stop: &Stop,
    ) -> Result<Vec<Played>, Error> {
        self.collect_strays();
        let queue = Mutex::new(Queue::new(matchups, &experiment.scenario, self.threads()));
        let take = |threads| queue.lock().unwrap_or_else(PoisonError::into_inner).take(threads);
        let (sender, own_results) = mpsc::channel();
        let mut done = rayon::in_place_scope(|scope| {
            scope.spawn(move |_| {
                while let Some((pieces, matchups)) = take(rayon::current_num_threads()) {
                    let played = caught(|| threads::play(experiment, &matchups, simd, stop));
                    if sender
                        .send(played.map(|played| pieces.into_iter().zip(played).collect()))
                        .is_err()
                    {
                        break;
                    }
                }
            });
            self.lead(experiment, matches_in(matchups), &take, own_results)
        })?;
        done.sort_by_key(|piece| piece.0);
        let mut results = vec![Played::default(); matchups.len()];
        done.into_iter().for_each(|((matchup, _), played)| results[matchup].append(played));
        Ok(results)
    }

    fn lead(
        &mut self,
        experiment: &Experiment,
        mut left: usize,
        take: &impl Fn(usize) -> Option<(Vec<Piece>, Vec<Matchup>)>,
        own_results: mpsc::Receiver<Result<Vec<(Piece, Played)>, Error>>,
    ) -> Result<Vec<(Piece, Played)>, Error> {
        let mut done = Vec::new();
        while left > 0 {
            for worker in self.workers.iter_mut().filter(|worker| worker.playing.is_none()) {
                let Some((pieces, matchups)) = take(worker.threads) else { break };
                worker.give(&self.world, experiment, pieces, matchups);
            }
            let nap = self.workers.iter().filter_map(Worker::due).map(nap).min().unwrap_or(NAPS.1);
            let finished = match self.reply()? {
                Some(finished) => finished,
                None => match own_results.recv_timeout(nap) {
                    Ok(finished) => finished?,
                    Err(mpsc::RecvTimeoutError::Timeout) => continue,
                    Err(mpsc::RecvTimeoutError::Disconnected) => {
                        std::thread::sleep(nap);
                        continue;
                    }
                },
            };
            left -= finished.iter().map(|piece| piece.1.matches()).sum::<usize>();
            done.extend(finished);
        }
        Ok(done)
    }

    /// What some rank has played, if one has replied.
    fn reply(&mut self) -> Result<Option<Vec<(Piece, Played)>>, Error> {
        // A probe that finds nothing may be what lets MPI take a message in, so a second follows.
        let probe = || self.world.any_process().immediate_matched_probe();
        let Some(probed) = probe().or_else(probe) else { return Ok(None) };
        let (message, status) = probed.matched_receive_vec();
        let rank = status.source_rank();
        let pieces = self.workers[rank as usize - 1].take_back();
        match decode(&message).unwrap_or_else(Reply::Failed) {
            Reply::Played(played) => Ok(Some(pieces.into_iter().zip(played).collect())),
            Reply::Stopped => Err(Error::Stopped),
            Reply::Failed(message) => Err(Error::Failed(format!("rank {rank}: {message}"))),
        }
    }

    /// Waits for the replies to a batch that was given up, and drops them.
    fn collect_strays(&mut self) {
        for worker in self.workers.iter_mut().filter(|worker| worker.playing.is_some()) {
            receive(&self.world, worker.rank);
            worker.playing = None;
        }
    }
}

impl Drop for Leader {
    fn drop(&mut self) {
        self.collect_strays();
        self.workers.iter().for_each(|worker| send(&self.world, worker.rank, &Order::Quit));
    }
}
