//! Playing jobs on the ranks of an MPI job.
//!
//! Rank 0 leads: it runs the command, hands out shares of each batch as ranks come free, and plays
//! shares itself on its other threads. The other ranks get everything in messages, and touch no file.
//! Each has at most one share at a time, so no two ranks ever wait to send to each other.

use super::{Evaluator, Job, Played, Stop, threads};
use crate::experiment::{Experiment, Files, Source};
use crate::{Error, Registry};
use dainte_sim::container::{decode, encode};
use dainte_sim::{Match, Scenario, Simd};
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, MatchedReceiveVec, Source as _};
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

/// A waiting rank sleeps between probes for this share of the time it has waited, within `NAPS`.
const NAP_SHARE: u32 = 20;
const NAPS: (Duration, Duration) = (Duration::from_micros(50), Duration::from_millis(10));
/// The fewest agent-steps for each thread in a share: fewer cost more to send than to play.
const LEAST_SHARE_WORK: f64 = 320_000.0;

/// For each job, some teams' values and some seeds.
type Share = Vec<(Vec<(usize, Vec<f64>)>, Vec<u64>)>;

#[derive(Serialize, Deserialize)]
enum Order {
    /// With the experiment's files and whether to measure behaviour, if they are new to this rank.
    Play(Option<(Files, bool)>, Share),
    Quit,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Played(Vec<Played>),
    Stopped,
    Failed(String),
}

fn nap(since: Instant) -> Duration {
    (since.elapsed() / NAP_SHARE).clamp(NAPS.0, NAPS.1)
}

/// The next message from a rank. MPI's own receive would spin on a core while it waits.
fn receive(world: &SimpleCommunicator, rank: i32) -> Vec<u8> {
    let since = Instant::now();
    loop {
        if let Some(probed) = world.process_at_rank(rank).immediate_matched_probe() {
            return probed.matched_receive_vec().0;
        }
        std::thread::sleep(nap(since));
    }
}

fn send(world: &SimpleCommunicator, rank: i32, message: &impl Serialize) {
    world.process_at_rank(rank).send(&encode(message)[..]);
}

/// What must be the same on every rank: the version, what is registered, and how a match goes.
/// It travels as plain text, so that any two versions can tell each other apart.
fn identity(registry: &Registry) -> String {
    let mut game = Match::new(&Scenario::default(), 1);
    game.run();
    let metrics: Vec<_> = registry.metrics.iter().map(|metric| metric.name.as_str()).collect();
    let names = [registry.sim().brains(), registry.sim().games(), metrics].concat().join(", ");
    format!(
        "dainte {} ({names}; engine {:016x})",
        env!("CARGO_PKG_VERSION"),
        game.world().state_hash()
    )
}

/// Joins the MPI job. On rank 0 this gives the evaluator that leads it. On the others it serves
/// until the job is over, and gives nothing.
pub(crate) fn join(
    mut evaluator: Evaluator,
    registry: &Registry,
) -> Result<Option<Evaluator>, Error> {
    let (universe, _) = mpi::initialize_with_threading(mpi::Threading::Funneled)
        .ok_or_else(|| Error::Failed("MPI has been started already".into()))?;
    let world = universe.world();
    if world.size() == 1 {
        return Err(Error::Failed("the launcher started several ranks, but MPI sees only one; use the launcher of the MPI that dainte was built with, or srun --mpi=pmix".into()));
    } else if world.rank() > 0 {
        world
            .process_at_rank(0)
            .send(format!("{}\n{}", identity(registry), rayon::current_num_threads()).as_bytes());
        serve(&world, &evaluator, registry);
        return Ok(None);
    }
    let greetings: Vec<_> = (1..world.size())
        .map(|rank| String::from_utf8_lossy(&receive(&world, rank)).into_owned())
        .collect();
    let worker = |(rank, greeting): (i32, &String)| {
        let threads = greeting.lines().nth(1).and_then(|count| count.parse().ok()).unwrap_or(1);
        Worker { rank, threads, knows: None, playing: None }
    };
    let leader =
        Leader { workers: (1..).zip(&greetings).map(worker).collect(), world, _universe: universe };
    let own = identity(registry);
    for (rank, greeting) in (1..).zip(&greetings) {
        let other = greeting.lines().next().unwrap_or_default();
        if other != own {
            return Err(Error::Failed(format!(
                "rank {rank} is another version: it runs {other}, and rank 0 runs {own}"
            )));
        }
    }
    evaluator.cluster = Some(leader);
    Ok(Some(evaluator))
}

fn serve(world: &SimpleCommunicator, evaluator: &Evaluator, registry: &Registry) {
    let mut experiment = None;
    while let Ok(Order::Play(news, share)) = decode(&receive(world, 0)) {
        let play = || {
            if let Some((files, behaviour)) = news {
                let read = Source::from_files(files)?.read(registry)?;
                experiment = Some(if behaviour { read.with_behaviour() } else { read });
            }
            let experiment = experiment
                .as_ref()
                .ok_or_else(|| Error::Failed("it was sent no experiment".into()))?;
            let stats = |(team, values): (usize, Vec<f64>)| {
                Ok((
                    team,
                    experiment.scenario.teams()[team]
                        .stats
                        .with_values(values)
                        .map_err(Error::Failed)?,
                ))
            };
            let job = |(lineup, seeds): (Vec<_>, _)| {
                Ok(Job {
                    lineup: lineup.into_iter().map(stats).collect::<Result<_, Error>>()?,
                    seeds,
                })
            };
            let jobs: Vec<_> = share.into_iter().map(job).collect::<Result<_, Error>>()?;
            threads::play(experiment, &jobs, evaluator.simd, &evaluator.stop)
        };
        let reply = match caught(play) {
            Ok(played) => Reply::Played(played),
            Err(Error::Stopped) => Reply::Stopped,
            Err(error) => Reply::Failed(error.to_string()),
        };
        send(world, 0, &reply);
    }
}

/// A rank that panicked and left would keep the others waiting, so a panic becomes an error.
fn caught<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(Error::Failed(message.unwrap_or("a panic").to_owned()))
    })
}

/// Where a piece of a job belongs: the job's index, and the index of its first seed.
type Piece = (usize, usize);

/// The matches of a batch that nobody has taken yet.
struct Queue<'a> {
    jobs: &'a [Job],
    next: Piece,
    left: usize,
    all_threads: usize,
    least_per_thread: usize,
}

impl Queue<'_> {
    /// Half of a rank's fair part of what is left, so that shares shrink and all end together.
    fn take(&mut self, threads: usize) -> Option<(Vec<Piece>, Vec<Job>)> {
        let mut wanted = ((self.left / (2 * self.all_threads) + 1)
            .next_multiple_of(self.least_per_thread)
            * threads)
            .min(self.left);
        self.left -= wanted;
        let (mut pieces, mut jobs) = (Vec::new(), Vec::new());
        while wanted > 0 {
            let (index, first) = self.next;
            let Job { lineup, seeds } = &self.jobs[index];
            let end = seeds.len().min(first + wanted);
            pieces.push(self.next);
            jobs.push(Job { lineup: lineup.clone(), seeds: seeds[first..end].to_vec() });
            wanted -= end - first;
            self.next = if end == seeds.len() { (index + 1, 0) } else { (index, end) };
        }
        (!jobs.is_empty()).then_some((pieces, jobs))
    }
}

struct Worker {
    rank: i32,
    threads: usize,
    /// The scenario that it was last sent, and whether with behaviour.
    knows: Option<(Scenario, bool)>,
    playing: Option<Vec<Piece>>,
}

pub(crate) struct Leader {
    workers: Vec<Worker>,
    world: SimpleCommunicator,
    /// Ends MPI when dropped, so it is last.
    _universe: Universe,
}

impl Leader {
    pub fn threads(&self) -> usize {
        rayon::current_num_threads()
            + self.workers.iter().map(|worker| worker.threads).sum::<usize>()
    }

    pub fn play(
        &mut self,
        experiment: &Experiment,
        jobs: &[Job],
        simd: Simd,
        stop: &Stop,
    ) -> Result<Vec<Played>, Error> {
        self.collect_strays();
        let work =
            f64::from(experiment.scenario.players()) * f64::from(experiment.scenario.game().ticks);
        let (left, least_per_thread) = (
            jobs.iter().map(|job| job.seeds.len()).sum(),
            (LEAST_SHARE_WORK / work).clamp(1.0, 1000.0) as usize,
        );
        let queue = Mutex::new(Queue {
            jobs,
            next: (0, 0),
            left,
            all_threads: self.threads(),
            least_per_thread,
        });
        let take = |threads| queue.lock().unwrap_or_else(PoisonError::into_inner).take(threads);
        let (sender, own_results) = mpsc::channel();
        let mut done = rayon::in_place_scope(|scope| {
            scope.spawn(move |_| {
                while let Some((pieces, jobs)) = take(rayon::current_num_threads()) {
                    let played = caught(|| threads::play(experiment, &jobs, simd, stop));
                    if sender
                        .send(played.map(|played| pieces.into_iter().zip(played).collect()))
                        .is_err()
                    {
                        break;
                    }
                }
            });
            self.lead(experiment, left, &take, own_results)
        })?;
        done.sort_by_key(|piece| piece.0);
        let mut results = vec![Played::default(); jobs.len()];
        done.into_iter().for_each(|((job, _), played)| results[job].append(played));
        Ok(results)
    }

    fn lead(
        &mut self,
        experiment: &Experiment,
        mut left: usize,
        take: &impl Fn(usize) -> Option<(Vec<Piece>, Vec<Job>)>,
        own_results: mpsc::Receiver<Result<Vec<(Piece, Played)>, Error>>,
    ) -> Result<Vec<(Piece, Played)>, Error> {
        let (mut done, mut since) = (Vec::new(), Instant::now());
        while left > 0 {
            for worker in self.workers.iter_mut().filter(|worker| worker.playing.is_none()) {
                let Some((pieces, jobs)) = take(worker.threads) else { break };
                let known =
                    worker.knows.replace((experiment.scenario.clone(), experiment.behaviour));
                let is_new = !known.is_some_and(|known| {
                    known.0.is_clone_of(&experiment.scenario) && known.1 == experiment.behaviour
                });
                let plain = |job: Job| {
                    (
                        job.lineup
                            .iter()
                            .map(|(team, stats)| (*team, stats.values().to_vec()))
                            .collect(),
                        job.seeds,
                    )
                };
                let news = is_new.then(|| (experiment.files(), experiment.behaviour));
                send(
                    &self.world,
                    worker.rank,
                    &Order::Play(news, jobs.into_iter().map(plain).collect()),
                );
                worker.playing = Some(pieces);
            }
            let finished = match self.reply()? {
                Some(finished) => finished,
                None => match own_results.recv_timeout(nap(since)) {
                    Ok(finished) => finished?,
                    Err(mpsc::RecvTimeoutError::Timeout) => continue,
                    Err(mpsc::RecvTimeoutError::Disconnected) => {
                        std::thread::sleep(nap(since));
                        continue;
                    }
                },
            };
            left -= finished.iter().map(|piece| piece.1.matches()).sum::<usize>();
            done.extend(finished);
            since = Instant::now();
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
        let pieces = self.workers[rank as usize - 1].playing.take().unwrap_or_default();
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
