//! Cutting a batch of matchups into shares.

use crate::experiment::Matchup;
use dainte_sim::Scenario;

/// The fewest agent-steps for each thread in a share: fewer cost more to send than to play.
const LEAST_SHARE_WORK: f64 = 320_000.0;

/// Where a piece of a matchup belongs: the matchup's index, and the index of its first seed.
pub(super) type Piece = (usize, usize);

pub(super) fn matches_in(matchups: &[Matchup]) -> usize {
    matchups.iter().map(|matchup| matchup.seeds.len()).sum()
}

/// The matches of a batch that nobody has taken yet.
pub(super) struct Queue<'a> {
    matchups: &'a [Matchup],
    next: Piece,
    left: usize,
    all_threads: usize,
    least_per_thread: usize,
}

impl<'a> Queue<'a> {
    pub fn new(matchups: &'a [Matchup], scenario: &Scenario, all_threads: usize) -> Self {
        let work = f64::from(scenario.players()) * f64::from(scenario.game().ticks);
        let least_per_thread = (LEAST_SHARE_WORK / work).clamp(1.0, 1000.0) as usize;
        Self { matchups, next: (0, 0), left: matches_in(matchups), all_threads, least_per_thread }
    }

    /// Half of a rank's fair part of what is left, so that shares shrink and all end together.
    pub fn take(&mut self, threads: usize) -> Option<(Vec<Piece>, Vec<Matchup>)> {
        let mut wanted = ((self.left / (2 * self.all_threads) + 1)
            .next_multiple_of(self.least_per_thread)
            * threads)
            .min(self.left);
        self.left -= wanted;
        let mut pieces = Vec::new();
        let mut matchups = Vec::new();
        while wanted > 0 {
            let (index, first) = self.next;
            let Matchup { lineup, seeds, condition } = &self.matchups[index];
            let end = seeds.len().min(first + wanted);
            pieces.push(self.next);
            matchups.push(Matchup {
                lineup: lineup.clone(),
                seeds: seeds[first..end].to_vec(),
                condition: *condition,
            });
            wanted -= end - first;
            self.next = if end == seeds.len() { (index + 1, 0) } else { (index, end) };
        }
        (!matchups.is_empty()).then_some((pieces, matchups))
    }
}
