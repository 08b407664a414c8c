//! Training: a generation's genomes are scored on matches that are new in each generation.
//!
//! With racing, all start with a few matches. After each round, those who are clearly behind the
//! last of the leading quarter drop out, and the others double their matches. All play the same
//! seeds, so they are compared match by match, which takes the luck of the seed out.

use crate::objective::Objective;
use crate::played::Played;
use crate::search::Score;
use crate::statistics::Tally;
use std::ops::Range;

/// The first round of a race has one in this many of the usual matches, and at least `LEAST_MATCHES`.
const FIRST_ONE_IN: usize = 4;
const LEAST_MATCHES: usize = 3;
const LEADERS_ONE_IN: usize = 4;
/// Behind by this many standard errors is clearly behind. Dropping a good genome now and then
/// costs less than playing on with many bad ones.
const CLEARLY: f64 = 1.0;

pub(super) struct Training {
    /// The genomes, by index, that play the next round.
    pub entrants: Vec<usize>,
    /// The numbers of its matches.
    pub round: Range<usize>,
    /// No genome plays more than this.
    pub matches: usize,
    /// For every genome, its matches so far.
    results: Vec<Played>,
}

impl Training {
    pub fn new(population: usize, matches: usize, racing: bool) -> Self {
        let first = if racing { (matches / FIRST_ONE_IN).max(LEAST_MATCHES) } else { matches };
        let results = vec![Played::default(); population];
        Self { entrants: (0..population).collect(), round: 0..first.min(matches), matches, results }
    }

    /// Takes each entrant's round. After the last, it gives every genome's score.
    pub fn take(&mut self, round: Vec<Played>, objective: &Objective) -> Option<Vec<Score>> {
        for (&genome, played) in self.entrants.iter().zip(round) {
            self.results[genome].append(played);
        }
        if self.round.end == self.matches {
            return Some(self.scores(objective));
        }
        self.drop_the_beaten(objective);
        self.round = self.round.end..self.matches.min(2 * self.round.end);
        None
    }

    fn drop_the_beaten(&mut self, objective: &Objective) {
        let scores: Vec<_> =
            self.entrants.iter().map(|&genome| objective.score(&self.results[genome])).collect();
        let ranking = Score::ranking(&scores);
        let leaders = self.results.len().div_ceil(LEADERS_ONE_IN);
        let pace = &scores[ranking[leaders - 1]].samples;
        let keeps_up = |score: &Score| {
            let lead: Tally =
                score.samples.iter().zip(pace).map(|(own, pace)| own - pace).collect();
            lead.mean() + CLEARLY * lead.standard_error() >= 0.0
        };
        let kept = ranking
            .iter()
            .enumerate()
            .filter(|&(place, &at)| place < leaders || keeps_up(&scores[at]));
        self.entrants = kept.map(|(_, &at)| self.entrants[at]).collect();
        self.entrants.sort_unstable();
    }

    /// One who dropped out played only some seeds, so how easy those were for the finishers is taken off.
    fn scores(&self, objective: &Objective) -> Vec<Score> {
        let mut scores: Vec<_> =
            self.results.iter().map(|played| objective.score(played)).collect();
        let finishers = self.entrants.len() as f64;
        let par_of = |at| {
            self.entrants.iter().map(|&genome| scores[genome].samples[at]).sum::<f64>() / finishers
        };
        let par: Vec<f64> = (0..self.matches).map(par_of).collect();
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        for score in scores.iter_mut().filter(|score| score.samples.len() < self.matches) {
            score.fitness += mean(&par) - mean(&par[..score.samples.len()]);
        }
        scores
    }
}
