//! What version 1 of the checkpoint format stores, and how that becomes today's types and back.
//!
//! bincode writes fields in their order, so no type here may change.

use crate::evolution::{self, Champion, Member, State};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    experiment: String,
    attachments: u64,
    generation: u32,
    matches: u64,
    seconds: f64,
    lineages: Vec<Lineage>,
    searches: Vec<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
struct Lineage {
    champions: Vec<(u32, Vec<f64>)>,
    records: Vec<Record>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    matches: u64,
    seconds: f64,
    best: f64,
    mean: f64,
    median: f64,
    worst: f64,
    validated: f64,
    diversity: f64,
}

impl From<super::Checkpoint> for Checkpoint {
    fn from(
        super::Checkpoint { experiment, attachments, state, searches, .. }: super::Checkpoint,
    ) -> Self {
        let State { generation, matches, seconds, lineages, .. } = state;
        let lineages = lineages.into_iter().map(Lineage::from).collect();
        Self { experiment, attachments, generation, matches, seconds, lineages, searches }
    }
}

impl From<Checkpoint> for super::Checkpoint {
    fn from(stored: Checkpoint) -> Self {
        let Checkpoint {
            experiment,
            attachments,
            generation,
            matches,
            seconds,
            lineages,
            searches,
        } = stored;
        let lineages = lineages.into_iter().map(Lineage::into).collect();
        Self {
            experiment,
            attachments,
            state: State { generation, matches, seconds, lineages, ..State::default() },
            searches,
            version: 1,
        }
    }
}

impl From<evolution::Lineage> for Lineage {
    fn from(evolution::Lineage { champions, records, .. }: evolution::Lineage) -> Self {
        let record = |evolution::Record {
                          matches,
                          seconds,
                          best,
                          mean,
                          median,
                          worst,
                          validated,
                          diversity,
                      }| {
            Record { matches, seconds, best, mean, median, worst, validated, diversity }
        };
        Self {
            champions: champions
                .into_iter()
                .map(|Champion { since, point }| (since, point))
                .collect(),
            records: records.into_iter().map(record).collect(),
        }
    }
}

impl From<Lineage> for evolution::Lineage {
    fn from(Lineage { champions, records }: Lineage) -> Self {
        let record = |Record {
                          matches,
                          seconds,
                          best,
                          mean,
                          median,
                          worst,
                          validated,
                          diversity,
                      }| {
            evolution::Record { matches, seconds, best, mean, median, worst, validated, diversity }
        };
        Self {
            champions: champions
                .into_iter()
                .map(|(since, point)| Champion { since, point })
                .collect(),
            records: records.into_iter().map(record).collect(),
            ..Self::default()
        }
    }
}

/// A section of its own, which only a league has.
#[derive(Serialize, Deserialize)]
pub(super) struct League {
    members: [Vec<(u32, Vec<f64>)>; 2],
    payoffs: Vec<Vec<[f64; 2]>>,
}

impl From<evolution::League> for League {
    fn from(evolution::League { members, payoffs, .. }: evolution::League) -> Self {
        Self {
            members: members.map(|side| {
                side.into_iter().map(|Member { since, point }| (since, point)).collect()
            }),
            payoffs,
        }
    }
}

impl From<League> for evolution::League {
    fn from(League { members, payoffs }: League) -> Self {
        Self {
            members: members.map(|side| {
                side.into_iter().map(|(since, point)| Member { since, point }).collect()
            }),
            // How many is not known, and does not matter, as another engine plays them all again.
            seeds: payoffs.iter().map(|row| vec![1; row.len()]).collect(),
            payoffs,
            mixtures: Vec::new(),
        }
    }
}
