//! What the ranks say to each other, and how they wait for it.

use crate::experiment::Files;
use crate::played::Played;
use dainte_sim::container::encode;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, MatchedReceiveVec, Source};
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// A rank sleeps between probes for this share of the time to or from when a message is due,
/// within `NAPS`. Waking often would take time from the threads that play.
const NAP_SHARE: u32 = 4;
pub(super) const NAPS: (Duration, Duration) =
    (Duration::from_micros(50), Duration::from_millis(10));
/// A rank with nothing to play does not sleep for this long, within which its next share usually comes.
const ALERT: Duration = Duration::from_millis(2);

/// For each matchup, some teams' values and some seeds.
pub(super) type Share = Vec<(Vec<(usize, Vec<f64>)>, Vec<u64>)>;

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    /// With the experiment's files and whether to measure behaviour, if they are new to this rank.
    Play(Option<(Files, bool)>, Share),
    Quit,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Played(Vec<Played>),
    Stopped,
    Failed(String),
}

pub(super) fn nap(due: Instant) -> Duration {
    let now = Instant::now();
    ((now.max(due) - now.min(due)) / NAP_SHARE).clamp(NAPS.0, NAPS.1)
}

/// The next message from a rank. MPI's own receive would spin on a core however long it waits.
pub(super) fn receive(world: &SimpleCommunicator, rank: i32) -> Vec<u8> {
    let since = Instant::now();
    loop {
        if let Some(probed) = world.process_at_rank(rank).immediate_matched_probe() {
            return probed.matched_receive_vec().0;
        }
        if since.elapsed() < ALERT {
            std::thread::yield_now()
        } else {
            std::thread::sleep(nap(since))
        }
    }
}

pub(super) fn send(world: &SimpleCommunicator, rank: i32, message: &impl Serialize) {
    world.process_at_rank(rank).send(&encode(message)[..]);
}
