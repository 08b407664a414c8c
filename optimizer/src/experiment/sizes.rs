//! The sizes of a search, where its file leaves them open. None of them depends on the machine.

use super::definition::EvolveDefinition;
use crate::search::{Goal, SearchKind};
use dainte_sim::Scenario;

/// Left to itself, a search plays at most about this many agent-steps, within `SEARCH_MATCHES`.
const SEARCH_WORK: f64 = 3e9;
const SEARCH_MATCHES: (f64, f64) = (64.0, 200_000.0);
/// By default a test gets about this many agent-steps, within `TEST_MATCHES`.
const TEST_WORK: f64 = 4e7;
const TEST_MATCHES: (f64, f64) = (8.0, 2000.0);
/// It is also the fewest matches in a batch, if the run can afford that, so that as many cores have work.
pub(crate) const USUAL_POPULATION: usize = 64;
/// A search that pools its scores loses nothing by spreading its matches over more genomes, and is
/// then less often caught on a lower hill.
const WIDE_POPULATION: usize = 96;
/// A search along a line has only one number to find.
const POPULATION_ON_A_LINE: usize = 8;
const LEAST_POPULATION: usize = 4;
/// A contender for the championship plays one in this many of its generation's training matches.
const VALIDATION_ONE_IN: usize = 8;
/// The champion, the search's favourite and the generation's best genome.
const MOST_CONTENDERS: usize = 3;

/// The seeds that each genome plays in one generation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    pub matches: usize,
    /// For each contender for the championship.
    pub validation: usize,
}

impl Sizes {
    /// The most seeds that the generation may take.
    pub fn seeds(self, population: usize) -> u64 {
        (population * self.matches + MOST_CONTENDERS * self.validation) as u64
    }
}

fn affordable(scenario: &Scenario, work: f64, (least, most): (f64, f64)) -> u64 {
    let of_match = f64::from(scenario.seats()) * f64::from(scenario.game().ticks);
    (work / of_match).clamp(least, most) as u64
}

pub(super) fn usual_test(scenario: &Scenario) -> u64 {
    affordable(scenario, TEST_WORK, TEST_MATCHES)
}

pub(super) fn affordable_search(scenario: &Scenario) -> u64 {
    affordable(scenario, SEARCH_WORK, SEARCH_MATCHES)
}

/// The population for a search that may play so many `seeds`. With few, it takes fewer genomes, so
/// as to have generations enough.
pub(super) fn population(
    given: &EvolveDefinition,
    search: &SearchKind,
    populations: usize,
    seeds: u64,
) -> usize {
    let climbs_alone =
        populations == 1 && given.objective.iter().all(|(_, goal)| goal.target.is_none());
    let most = match search.goal {
        Goal::MeetTarget => POPULATION_ON_A_LINE,
        _ if search.pools_scores && climbs_alone => WIDE_POPULATION,
        _ => USUAL_POPULATION,
    };
    let scores = seeds / given.matches.max(1);
    ((2 * scores).isqrt() as usize).next_multiple_of(2).clamp(LEAST_POPULATION, most)
}

/// The matches for each contender in a generation of so many `training` matches.
pub(super) fn validation(training: usize, goal: Goal) -> usize {
    // Along a line they only draw the curve, as there is no contest.
    training.div_ceil(if goal == Goal::MeetTarget {
        2 * VALIDATION_ONE_IN
    } else {
        VALIDATION_ONE_IN
    })
}
