//! Whom a population's genomes play against in one generation.

use crate::experiment::{Lineup, Matchup};
use crate::played::Played;
use std::ops::Range;

/// The other populations' stats. Match `i` is against entry `i` modulo their number. With no other
/// population there is one entry, which is empty.
pub(super) struct Rivals(Vec<Lineup>);

impl Rivals {
    /// The champions after `generation`, and older ones spread evenly back through the run, so that
    /// a population cannot get on by forgetting how to beat those. `champions` gives a generation's.
    pub fn spread(count: usize, generation: u32, champions: impl Fn(u32) -> Lineup) -> Self {
        let count = count as u64;
        let earlier = |back: u64| (u64::from(generation) * (count - back)).div_ceil(count) as u32;
        Self((0..count).map(earlier).map(champions).collect())
    }

    /// The matchups in which each entrant plays the matches with these numbers.
    pub fn matchups(
        &self,
        entrants: impl Iterator<Item = Lineup>,
        matches: Range<usize>,
        seed: impl Fn(usize) -> u64,
    ) -> Vec<Matchup> {
        let mut seeds = vec![Vec::new(); self.0.len()];
        matches.for_each(|number| seeds[number % self.0.len()].push(seed(number)));
        let mut matchups = Vec::new();
        for own in entrants {
            for (rival, seeds) in self.0.iter().zip(&seeds).filter(|(_, seeds)| !seeds.is_empty()) {
                matchups.push(Matchup { lineup: [&own[..], rival].concat(), seeds: seeds.clone() });
            }
        }
        matchups
    }
}

/// Joins the results of [`Rivals::matchups`] for each of the `entrants`. All have their rows in the same order.
pub(super) fn by_entrant(results: Vec<Played>, entrants: usize) -> Vec<Played> {
    debug_assert!(results.len().is_multiple_of(entrants));
    let (mut joined, each) = (vec![Played::default(); entrants], results.len() / entrants.max(1));
    results.into_iter().enumerate().for_each(|(index, played)| joined[index / each].append(played));
    joined
}
