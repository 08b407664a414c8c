//! Whom a population's genomes play against in one generation.

use crate::experiment::{Lineup, Matchup};
use crate::played::Played;
use std::ops::Range;

/// Its multiples lie evenly between whole numbers, however few of them are taken.
const GOLDEN_RATIO: f64 = 0.618_033_988_749_894_9;

/// The other populations' stats. With no other population there is one entry, which is empty.
pub(super) struct Rivals {
    lineups: Vec<Lineup>,
    draw: Draw,
}

/// Which of them a match is against.
enum Draw {
    /// Match `i` is against entry `i` modulo their number.
    InTurn,
    /// Each has the stretch of 0 to 1 up to its end, and the matches step through that from `start`.
    Weighted { ends: Vec<f64>, start: f64 },
}

impl Rivals {
    /// The champions after `generation`, and older ones spread evenly back through the run, so that
    /// a population cannot get on by forgetting how to beat those. `champions` gives a generation's.
    pub fn spread(count: usize, generation: u32, champions: impl Fn(u32) -> Lineup) -> Self {
        let count = count as u64;
        let earlier = |back: u64| (u64::from(generation) * (count - back)).div_ceil(count) as u32;
        Self { lineups: (0..count).map(earlier).map(champions).collect(), draw: Draw::InTurn }
    }

    /// Each gets its share of the matches. What rounding gives or takes differs from one generation to the next.
    pub fn weighted(rivals: impl Iterator<Item = (Lineup, f64)>, generation: u32) -> Self {
        let mut lineups = Vec::new();
        let mut ends = Vec::<f64>::new();
        for (lineup, weight) in rivals.filter(|(_, weight)| *weight > 0.0) {
            lineups.push(lineup);
            ends.push(ends.last().unwrap_or(&0.0) + weight);
        }
        Self {
            lineups,
            draw: Draw::Weighted { ends, start: f64::from(generation) * std::f64::consts::SQRT_2 },
        }
    }

    fn of_match(&self, number: usize) -> usize {
        match &self.draw {
            Draw::InTurn => number % self.lineups.len(),
            Draw::Weighted { ends, start } => {
                let at = (start + number as f64 * GOLDEN_RATIO).fract();
                ends.partition_point(|&end| end <= at).min(ends.len() - 1)
            }
        }
    }

    /// The matchups in which each entrant plays the matches with these numbers. `seed` is given
    /// an entrant's place among them, and a match's number.
    pub fn matchups(
        &self,
        entrants: impl Iterator<Item = Lineup>,
        matches: Range<usize>,
        seed: impl Fn(usize, usize) -> u64,
    ) -> Vec<Matchup> {
        let mut numbers = vec![Vec::new(); self.lineups.len()];
        matches.for_each(|number| numbers[self.of_match(number)].push(number));
        let mut matchups = Vec::new();
        for (place, own) in entrants.enumerate() {
            for (rival, numbers) in
                self.lineups.iter().zip(&numbers).filter(|(_, numbers)| !numbers.is_empty())
            {
                let seeds = numbers.iter().map(|&number| seed(place, number)).collect();
                matchups.push(Matchup::new([&own[..], rival].concat(), seeds));
            }
        }
        matchups
    }
}

/// Joins the results of [`Rivals::matchups`] for each of the `entrants`. All have their rows in the same order.
pub(super) fn by_entrant(results: Vec<Played>, entrants: usize) -> Vec<Played> {
    debug_assert!(results.len().is_multiple_of(entrants));
    let mut joined = vec![Played::default(); entrants];
    let each = results.len() / entrants.max(1);
    results.into_iter().enumerate().for_each(|(index, played)| joined[index / each].append(played));
    joined
}
