//! Tuning against players who keep adapting: the design is tuned in rounds, and tactics adapt between those.

use super::Evolution;
use super::adaptation::Adaptation;
use crate::experiment::RESPONSE_MATCHES;
use crate::played::Played;

/// A run that is not told its generations has this many rounds, after a first of one generation.
const ROUNDS: u64 = 4;
/// In any other, a round has this many generations.
const GENERATIONS_OF_A_ROUND: u32 = 12;
/// Adapting takes at most one in this many of the matches that a run plans for.
const ADAPTING_ONE_IN: u64 = 2;

impl Evolution {
    /// The generation at whose end tactics last adapted, or 0.
    pub(super) fn last_adapted(&self) -> u32 {
        self.state.adaptations.last().copied().unwrap_or(0)
    }

    pub(super) fn matches_since_adapting(&self) -> u64 {
        let then = self
            .last_adapted()
            .checked_sub(1)
            .map(|last| self.state.lineages[0].records[last as usize].matches);
        self.state.matches - then.unwrap_or(0)
    }

    pub(super) fn has_rounds_left(&self) -> bool {
        !self.experiment.evolve.adapting.is_empty()
            && (self.state.adaptations.len() as u64) < ROUNDS
    }

    fn is_round_over(&self) -> bool {
        let evolve = &self.experiment.evolve;
        let rounds = self.state.adaptations.len() as u64;
        if evolve.adapting.is_empty() {
            return false;
        }
        if evolve.generations.is_some() || rounds == 0 {
            return self.state.generation.is_multiple_of(GENERATIONS_OF_A_ROUND) || rounds == 0;
        }
        let has_had_its_share = self.state.matches >= evolve.planned() / (ROUNDS + 1) * rounds;
        self.has_rounds_left() && (has_had_its_share || self.ends_itself() && self.has_aimed(1.0))
    }

    /// What is to be played once every population has had its turn, if that ends a round.
    pub(super) fn adaptation_due(&self) -> Option<Adaptation> {
        if !self.is_round_over() {
            return None;
        }
        let experiment = &self.experiment;
        let design = match &self.underway.trials[0].new_champion {
            Some(point) => self.populations[0].lineup(point),
            None => self.champion(0, self.state.generation),
        };
        let left = self
            .seeds_left(self.state.matches + self.underway.matches)
            .saturating_mul(experiment.cost_of_seed());
        let share = experiment.evolve.planned() / ROUNDS / ADAPTING_ONE_IN;
        let adaptation = Adaptation::new(
            experiment,
            design,
            experiment.response_matches(),
            self.state.generation + 1,
        );
        let least = RESPONSE_MATCHES.0 * experiment.cost_of_seed();
        let adaptation = adaptation.within(left.min(share.max(2 * least)));
        let is_affordable = adaptation.matches_of_turn()
            >= RESPONSE_MATCHES.0 * experiment.matches_per_seed() as u64;
        (is_affordable && !adaptation.is_over()).then_some(adaptation)
    }

    /// Puts new tactics on record, after the generation has been. What was known of the champion is then out of date.
    pub(super) fn adopt(&mut self, adaptation: &Adaptation) {
        self.state.adaptations.push(self.state.generation);
        self.state.tactics = adaptation.tactics().to_vec();
        self.experiment.tactics = self.state.tactics.clone();
        self.state.lineages[0].standing = Played::default();
        self.state.lineages[0].matches = 0;
    }
}
