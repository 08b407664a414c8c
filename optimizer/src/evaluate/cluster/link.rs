//! What the ranks say to each other, and how they wait for it.

use crate::experiment::{Files, Matchup};
use crate::played::Played;
use crate::{Error, Registry};
use dainte_sim::internal::container::encode;
use dainte_sim::{DaintePlayerStats, Scenario};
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

/// A [`Matchup`] as it travels.
#[derive(Serialize, Deserialize)]
pub(super) struct SentMatchup {
    lineup: Vec<(usize, SentStats)>,
    seeds: Vec<u64>,
    condition: Option<usize>,
}

#[derive(Serialize, Deserialize)]
enum SentStats {
    /// Other numbers for the team's own stats.
    Values(Vec<f64>),
    /// Stats of another kind, as `best.toml` would have them.
    Text(String),
}

impl SentMatchup {
    pub fn of(Matchup { lineup, seeds, condition }: Matchup, scenario: &Scenario) -> Self {
        let sent = |(index, stats): (usize, DaintePlayerStats)| {
            let team = &scenario.teams()[index];
            match team
                .stats
                .with_values(stats.values().to_vec())
                .is_ok_and(|rebuilt| rebuilt == stats)
            {
                true => (index, SentStats::Values(stats.values().to_vec())),
                false => (index, SentStats::Text(stats.to_toml(&team.name))),
            }
        };
        Self { lineup: lineup.into_iter().map(sent).collect(), seeds, condition }
    }

    pub fn received(self, scenario: &Scenario, registry: &Registry) -> Result<Matchup, Error> {
        let mut lineup = Vec::new();
        for (team, sent) in self.lineup {
            lineup.push((
                team,
                match sent {
                    SentStats::Values(values) => {
                        scenario.teams()[team].stats.with_values(values).map_err(Error::failed)?
                    }
                    SentStats::Text(text) => {
                        scenario.with_stats_from("a matchup", &text, registry.sim())?.teams()[team]
                            .stats
                            .clone()
                    }
                },
            ));
        }
        Ok(Matchup { lineup, seeds: self.seeds, condition: self.condition })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Order {
    /// With the experiment's files and whether to measure behaviour, if they are new to this rank.
    Play(Option<(Files, bool)>, Vec<SentMatchup>),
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
