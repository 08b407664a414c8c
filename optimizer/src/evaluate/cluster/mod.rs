//! Playing matchups on the ranks of an MPI job.
//!
//! Rank 0 leads: it runs the command, hands out shares of each batch as ranks come free, and plays
//! shares itself on its other threads. The other ranks get everything in messages, and touch no file.
//! Each has at most one share at a time, so no two ranks ever wait to send to each other.

mod leader;
mod link;
mod queue;
mod worker;

pub(super) use leader::Leader;

use super::Evaluator;
use crate::{Error, Registry};
use dainte_sim::{Match, Scenario};
use link::receive;
use mpi::traits::{Communicator, Destination};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What must be the same on every rank: the version, what is registered, and how a match goes.
/// It travels as plain text, so that any two versions can tell each other apart.
fn identity(registry: &Registry) -> String {
    let mut game = Match::new(&Scenario::default(), 1);
    game.run();
    let metrics: Vec<_> = registry.metrics.iter().map(|metric| metric.name.as_str()).collect();
    let names = [registry.sim().brains(), registry.sim().rules(), metrics].concat().join(", ");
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
        worker::serve(&world, &evaluator, registry);
        return Ok(None);
    }
    let greetings: Vec<_> = (1..world.size())
        .map(|rank| String::from_utf8_lossy(&receive(&world, rank)).into_owned())
        .collect();
    let threads = |greeting: &String| {
        greeting.lines().nth(1).and_then(|count| count.parse().ok()).unwrap_or(1)
    };
    let leader = Leader::new(universe, greetings.iter().map(threads));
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
