//! One population's turn in a generation: it trains, and a champion is chosen.

use super::Evolution;
use super::rivals::by_entrant;
use super::training::Training;
use super::validation::{Contest, Trial};
use crate::experiment::{Matchup, Sizes};
use crate::played::Played;
use crate::search::{Goal, Problem, Score};
use crate::{Error, seeds};

pub(super) struct Turn {
    /// The index of the population.
    index: usize,
    sizes: Sizes,
    training: Training,
    /// A league has none.
    contest: Option<Contest>,
    /// Once training is over: every genome's score, and the point of the best.
    challenge: Option<(Vec<Score>, Vec<f64>)>,
}

impl Turn {
    /// The contenders play in one batch with the first round of training, so that no core waits for them.
    fn contenders(&self) -> Vec<&Vec<f64>> {
        match (&self.challenge, &self.contest) {
            (Some((_, challenger)), _) => vec![challenger],
            (None, Some(contest)) if self.training.round.start == 0 => contest.entrants().collect(),
            _ => Vec::new(),
        }
    }
}

impl Evolution {
    pub(super) fn begin_turn(&self, index: usize) -> Result<Turn, Error> {
        self.check_points(index)?;
        let evolve = &self.experiment.evolve;
        let population = &self.populations[index];
        let genomes = population.problem.population;
        let smallest = evolve.sizes(genomes, evolve.matches.unwrap_or(1));
        let sizes = self.next_sizes().map_or(smallest, |sizes| sizes[index]);
        let contest = || {
            let has_rivals = self.populations.len() > 1;
            let is_uncontested = evolve.search.goal == Goal::MeetTarget;
            let favourite = self.searches[index].favourite();
            Contest::new(
                population,
                &self.state.lineages[index],
                favourite,
                is_uncontested,
                has_rivals,
            )
        };
        Ok(Turn {
            index,
            sizes,
            training: Training::new(genomes, sizes.matches, evolve.racing),
            contest: evolve.round.is_none().then(contest),
            challenge: None,
        })
    }

    /// A search of one's own may have got its points wrong.
    fn check_points(&self, index: usize) -> Result<(), Error> {
        let search = &self.searches[index];
        let Problem { population: size, dimensions, .. } = &self.populations[index].problem;
        let is_point = |point: &Vec<f64>| {
            point.len() == *dimensions && point.iter().all(|gene| (0.0..=1.0).contains(gene))
        };
        match search.ask().len() == *size
            && search.ask().iter().chain(&search.favourite()).all(is_point)
        {
            true => Ok(()),
            false => Err(Error::Failed(format!(
                "the search {:?} must ask for {size} points, each of {dimensions} numbers from 0 to 1",
                self.experiment.evolve.algorithm()
            ))),
        }
    }

    /// The matchups of training, if that goes on, and then those of the contenders.
    pub(super) fn matchups_of(&self, turn: &Turn) -> [Vec<Matchup>; 2] {
        let evolve = &self.experiment.evolve;
        let population = &self.populations[turn.index];
        let seed = self.experiment.seed;
        let generation = self.state.generation + 1;
        let rivals = self.rivals_of(turn.index);

        let Training { entrants, round, matches, .. } = &turn.training;
        let entrants = if turn.challenge.is_some() { &[] } else { &entrants[..] };
        let points = self.searches[turn.index].ask();
        // Shared seeds make a ranking fair, and a race needs them. But their luck would shift a
        // measurement, so a search that compares within pairs has seeds for each pair.
        let sharers = match evolve.search.goal {
            Goal::MeetTarget => 2,
            _ if evolve.search.pools_scores && !evolve.racing => 1,
            _ => usize::MAX,
        };
        let training = rivals.matchups(
            entrants
                .iter()
                .map(|&genome| (population.lineup(&points[genome]), genome / sharers * matches)),
            round.clone(),
            |number| seeds::training(seed, generation, number),
        );
        let validation = rivals.matchups(
            turn.contenders().into_iter().map(|point| (population.lineup(point), 0)),
            0..turn.sizes.validation,
            |number| seeds::validation(seed, generation, number),
        );
        [training, validation]
    }

    /// Takes what the turn's matchups came to. It gives the trial once the turn is over.
    pub(super) fn take_turn(
        &self,
        turn: &mut Turn,
        [trained, validated]: [Vec<Played>; 2],
    ) -> Option<Trial> {
        let population = &self.populations[turn.index];
        let objective = &population.objective;
        let lineage = &self.state.lineages[turn.index];
        let mut validated = by_entrant(validated, turn.contenders().len());
        if let Some((scores, challenger)) = turn.challenge.take() {
            let mut contest = turn.contest.take()?;
            contest.challenge(challenger, validated.pop()?, objective);
            return Some(contest.end(scores, lineage, objective));
        }
        if let Some(contest) = &mut turn.contest {
            contest.take(validated, population);
        }
        let round = by_entrant(trained, turn.training.entrants.len());
        let scores = turn.training.take(round, objective)?;

        let search = &self.searches[turn.index];
        let best = Score::ranking(&scores)[0];
        let point = &search.ask()[best];
        let Some(contest) = &turn.contest else {
            let response = || search.favourite().unwrap_or_else(|| point.clone());
            return Some(Trial {
                scores,
                new_champion: self.ends_round().then(response),
                validated: lineage.records.last().map_or(0.0, |record| record.validated),
                standing: Played::default(),
            });
        };
        // Before the first generation has been told, a favourite knows nothing.
        let has_favourite = search.favourite().is_some() && self.state.generation > 0;
        if contest.admits(point, &scores[best], has_favourite, objective) {
            turn.challenge = Some((scores, point.clone()));
            return None;
        }
        Some(turn.contest.take()?.end(scores, lineage, objective))
    }
}
