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
    /// They take turns, and the one with this index begins.
    InTurn(usize),
    /// Each has the stretch of 0 to 1 up to its end, and the matches step through that from `start`.
    Weighted { ends: Vec<f64>, start: f64 },
}

impl Rivals {
    /// The champions after `generation`, and older ones spread evenly back through the run, so that
    /// a population cannot get on by forgetting how to beat those. `champions` gives a generation's.
    pub fn spread(count: usize, generation: u32, champions: impl Fn(u32) -> Lineup) -> Self {
        let count = count as u64;
        let earlier = |back: u64| (u64::from(generation) * (count - back)).div_ceil(count) as u32;
        Self {
            lineups: (0..count).map(earlier).map(champions).collect(),
            draw: Draw::InTurn(generation as usize),
        }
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
            Draw::InTurn(first) => (first + number) % self.lineups.len(),
            Draw::Weighted { ends, start } => {
                let at = (start + number as f64 * GOLDEN_RATIO).fract();
                ends.partition_point(|&end| end <= at).min(ends.len() - 1)
            }
        }
    }

    /// The matchups in which each entrant plays some of its `matches`. An entrant comes with the
    /// number of its first, by which the rivals take turns and `seed` gives the seeds.
    pub fn matchups(
        &self,
        entrants: impl Iterator<Item = (Lineup, usize)>,
        matches: Range<usize>,
        seed: impl Fn(usize) -> u64,
    ) -> Vec<Matchup> {
        let mut matchups = Vec::new();
        for (own, first) in entrants {
            let mut seeds = vec![Vec::new(); self.lineups.len()];
            for number in first + matches.start..first + matches.end {
                seeds[self.of_match(number)].push(seed(number));
            }
            for (rival, seeds) in
                self.lineups.iter().zip(seeds).filter(|(_, seeds)| !seeds.is_empty())
            {
                matchups.push(Matchup::new([&own[..], rival].concat(), seeds));
            }
        }
        matchups
    }
}

/// Joins the results of [`Rivals::matchups`] for each of the `entrants`, who have played equally many matches.
pub(super) fn by_entrant(results: Vec<Played>, entrants: usize) -> Vec<Played> {
    let each = results.iter().map(Played::matches).sum::<usize>() / entrants.max(1);
    let mut joined = vec![Played::default(); entrants];
    let mut matches = 0;
    for played in results {
        let entrant = matches / each;
        matches += played.matches();
        joined[entrant].append(played);
    }
    joined
}
