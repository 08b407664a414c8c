//! The front between an objective's terms, with no lucky genome on it.

use super::Evolution;
use crate::evaluate::Evaluator;
use crate::experiment::{Lineup, Matchup};
use crate::played::Played;
use crate::report::FrontPoint;
use crate::search::undominated;
use crate::{Error, seeds};

impl Evolution {
    /// The points of the front with their stats, if the search keeps one.
    ///
    /// The search's candidates are chosen on validation seeds, and those that pass are measured on test seeds.
    pub(crate) fn front(
        &self,
        evaluator: &mut Evaluator,
    ) -> Result<Vec<(FrontPoint, Lineup)>, Error> {
        let (experiment, population) = (&self.experiment, &self.populations[0]);
        if !experiment.evolve.search.keeps_front {
            return Ok(Vec::new());
        }
        let mut candidates = vec![self.champion(0, self.state.generation)];
        for lineup in self.searches[0].front().iter().map(|point| population.lineup(point)) {
            if !candidates.contains(&lineup) {
                candidates.push(lineup);
            }
        }
        let unbeaten = |results: &[Played]| {
            let scored: Vec<_> = results
                .iter()
                .map(|played| population.objective.score(played).objectives)
                .collect();
            let mut front = undominated(&scored);
            front.dedup_by_key(|index| &scored[*index]);
            front
        };
        let seeds: Vec<_> = (0..experiment.evolve.validation)
            .map(|at| seeds::validation(experiment.seed, at))
            .collect();
        let matchups = candidates.iter().map(|lineup| Matchup::new(lineup.clone(), seeds.clone()));
        let chosen = unbeaten(&evaluator.play_under_each(experiment, matchups.collect())?);
        let tested = evaluator.test(
            experiment,
            chosen.iter().map(|&index| candidates[index].clone()),
            experiment.evolve.test,
        )?;
        let point = |at: usize| {
            let metrics = self.judge(&tested[at]).metrics;
            let metrics = population
                .objective
                .terms
                .iter()
                .map(|term| metrics[term.column].clone())
                .collect();
            (FrontPoint { metrics }, candidates[chosen[at]].clone())
        };
        Ok(unbeaten(&tested).into_iter().map(point).collect())
    }
}
