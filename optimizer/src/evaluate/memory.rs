//! Matchups that have been played, for runs that would play the same again. It changes no result.

use crate::Error;
use crate::experiment::Matchup;
use crate::played::Played;
use std::collections::BTreeMap;

/// Once it holds this many numbers, it takes no more.
const MOST_NUMBERS: usize = 8_000_000;

/// A matchup's condition, its teams with the bits of their stats, and its seeds.
type Key = (Option<usize>, Vec<(usize, Vec<u64>)>, Vec<u64>);

#[derive(Default)]
pub(super) struct Memory {
    played: BTreeMap<Key, Played>,
    numbers: usize,
}

fn key_of(Matchup { lineup, seeds, condition }: &Matchup) -> Key {
    let bits = |values: &[f64]| values.iter().map(|value| value.to_bits()).collect();
    (
        *condition,
        lineup.iter().map(|(team, stats)| (*team, bits(stats.values()))).collect(),
        seeds.clone(),
    )
}

impl Memory {
    /// What each matchup comes to. Those that it does not know are given to `play`.
    pub fn recall_or(
        &mut self,
        matchups: &[Matchup],
        play: impl FnOnce(&[Matchup]) -> Result<Vec<Played>, Error>,
    ) -> Result<Vec<Played>, Error> {
        let known: Vec<_> =
            matchups.iter().map(|matchup| self.played.get(&key_of(matchup)).cloned()).collect();
        let unknown = matchups.iter().zip(&known).filter(|(_, known)| known.is_none());
        let new: Vec<_> = unknown.map(|(matchup, _)| matchup.clone()).collect();
        let played = play(&new)?;
        for (matchup, played) in new.iter().zip(&played) {
            if self.numbers < MOST_NUMBERS {
                let stats = matchup.lineup.iter().map(|(_, stats)| stats.values().len());
                self.numbers += played.values.len() + stats.sum::<usize>();
                self.played.insert(key_of(matchup), played.clone());
            }
        }
        let mut played = played.into_iter();
        Ok(known.into_iter().filter_map(|known| known.or_else(|| played.next())).collect())
    }
}
