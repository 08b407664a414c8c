//! How many matches each genome plays: few at first, and more as the differences shrink.

use super::Evolution;
use super::validation::Trial;
use crate::experiment::{Sizes, USUAL_POPULATION};
use crate::search::Goal;
use crate::statistics::Tally;

/// Matches for each genome at first, where the search has no favourite that pools its scores, or
/// where it has only so many generations.
const CAREFUL: usize = 8;
/// The matches where a search has to tell from a genome's own whether it meets a target.
const AT_A_TARGET: usize = 16;
const ON_A_LINE: usize = 48;
/// At the start, a generation takes at most one in this many of the matches that a run may have.
const LEAST_GENERATIONS: u64 = 20;
/// A generation grows to at most one in this many of all the matches so far.
const GROWTH_ONE_IN: u64 = 16;
/// Where only `generations` limits a run, the matches grow to at most this many times the first.
/// Otherwise its time would double with every dozen generations more.
const MOST_GROWTH_UNBUDGETED: usize = 2;
/// It grows only while luck makes up at least this share of the variance of its scores.
const NOISY: f64 = 0.25;
/// Left to itself, a search that cannot tell when it has arrived plays this many matches for each population.
const OPEN_ENDED: u64 = 50_000;

impl Evolution {
    /// Whether the search has to see for itself when it has stopped gaining.
    pub(super) fn ends_itself(&self) -> bool {
        let evolve = &self.experiment.evolve;
        evolve.generations.is_none() && evolve.stop.matches.is_none()
    }

    /// Rivals change what counts as good, and an archive or a front has no one best fitness.
    pub(super) fn is_open_ended(&self) -> bool {
        self.populations.len() > 1
            || matches!(self.experiment.evolve.search.goal, Goal::Front | Goal::Archive)
    }

    /// The most matches that the run may have, if it has a limit.
    pub(super) fn limit(&self) -> Option<u64> {
        let evolve = &self.experiment.evolve;
        if !self.ends_itself() {
            return evolve.stop.matches;
        }
        let populations = self.populations.len() as u64;
        let wanted = if self.is_open_ended() { OPEN_ENDED * populations } else { u64::MAX };
        let with_given_sizes = self.experiment.least_generation() * populations * LEAST_GENERATIONS;
        Some(wanted.min(evolve.affordable).max(with_given_sizes))
    }

    /// How many more seeds it may play after `spent` matches.
    pub(super) fn seeds_left(&self, spent: u64) -> u64 {
        let matches = self.limit().map_or(u64::MAX, |limit| limit.saturating_sub(spent));
        matches / self.experiment.cost_of_seed()
    }

    /// Each population's sizes in the next generation. They are cut down to fit what is left, and
    /// there are none if that cannot be done.
    pub(super) fn next_sizes(&self) -> Option<Vec<Sizes>> {
        let evolve = &self.experiment.evolve;
        let left = self.seeds_left(self.state.matches);
        let wanted: Vec<_> =
            (0..self.populations.len()).map(|index| self.wanted_matches(index)).collect();
        let mut most = wanted.iter().copied().max()?;
        loop {
            let mut sizes = Vec::new();
            let mut seeds = self.seeds_of_first_pairings();
            for (population, &wanted) in self.populations.iter().zip(&wanted) {
                let own = evolve.sizes(population.problem.population, wanted.min(most));
                seeds += own.seeds(population.problem.population);
                sizes.push(own);
            }
            if seeds <= left {
                return Some(sizes);
            } else if most == 1 || evolve.matches.is_some() {
                return None;
            }
            most -= most.div_ceil(16);
        }
    }

    fn wanted_matches(&self, index: usize) -> usize {
        let evolve = &self.experiment.evolve;
        if let Some(given) = evolve.matches {
            return given;
        }
        let population = &self.populations[index];
        let genomes = population.problem.population;
        let has_only_generations = evolve.generations.is_some() && evolve.stop.matches.is_none();
        let pools_targets =
            evolve.search.pools_scores && !population.problem.aims.targets.is_empty();
        let is_careful = has_only_generations
            || self.searches[index].favourite().is_none()
            || evolve.search.goal != Goal::Maximise
            || population.objective.is_of_worst;
        let first = match evolve.search.goal {
            Goal::MeetTarget => ON_A_LINE,
            _ if population.objective.has_targets() && !pools_targets => AT_A_TARGET,
            _ if is_careful => CAREFUL,
            _ => 1,
        };
        let affordable = evolve.planned() / LEAST_GENERATIONS / self.matches_per_score(index);
        let first = first.max(USUAL_POPULATION.div_ceil(genomes)).min(affordable as usize);
        let most = if has_only_generations { MOST_GROWTH_UNBUDGETED * first } else { usize::MAX };
        first.max(self.state.lineages[index].matches.min(most)).max(1)
    }

    /// The matches that a generation takes for each one that a genome of a population plays.
    fn matches_per_score(&self, index: usize) -> u64 {
        let genomes = self.populations[index].problem.population * self.populations.len();
        genomes as u64 * self.experiment.cost_of_seed()
    }

    /// The fewest matches that a population's genomes are to play after this trial.
    pub(super) fn grown_matches(&self, index: usize, trial: &Trial) -> usize {
        let objective = &self.populations[index].objective;
        let variance = |samples: &[f64]| samples.iter().copied().collect::<Tally>().variance();
        let matches = trial.scores.iter().map(|score| score.samples.len()).max().unwrap_or(1);
        let of_match = match matches {
            1 => variance(&objective.samples(&trial.standing)),
            _ => {
                trial.scores.iter().map(|score| variance(&score.samples)).collect::<Tally>().mean()
            }
        };
        let of_scores =
            trial.scores.iter().map(|score| score.fitness).collect::<Tally>().variance();
        let is_noisy = of_match / matches as f64 > NOISY * of_scores || objective.has_targets();

        // Each round of a league starts afresh, so its generations grow more slowly.
        let one_in = GROWTH_ONE_IN * u64::from(self.experiment.evolve.round.unwrap_or(1));
        let most =
            (self.matches_since_adapting() / one_in / self.matches_per_score(index)) as usize;
        let before = self.state.lineages[index].matches;
        if is_noisy || self.state.league.is_some() {
            most.min(matches + matches.div_ceil(4)).max(before)
        } else {
            before
        }
    }
}
