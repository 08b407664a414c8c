//! The front between an objective's terms, with no lucky genome on it.

use super::Evolution;
use crate::evaluate::{Evaluator, TableRow, Under};
use crate::experiment::Lineup;
use crate::results::FrontPoint;
use crate::search::{Goal, undominated};
use crate::{Error, seeds};

impl Evolution {
    /// The points of the front with their stats, if the search keeps one.
    ///
    /// The search's candidates are chosen on validation seeds, and those that pass are measured on test seeds.
    pub(crate) fn front(
        &self,
        evaluator: &mut Evaluator,
    ) -> Result<Vec<(FrontPoint, Lineup)>, Error> {
        let experiment = &self.experiment;
        let population = &self.populations[0];
        if experiment.evolve.search.goal != Goal::Front {
            return Ok(Vec::new());
        }
        let mut candidates = vec![self.champion(0, self.state.generation)];
        for lineup in self.searches[0].front().iter().map(|point| population.lineup(point)) {
            if !candidates.contains(&lineup) {
                candidates.push(lineup);
            }
        }
        let unbeaten = |table: &[TableRow]| {
            let scored: Vec<_> = table
                .iter()
                .map(|row| population.objective.score(&row.training).objectives)
                .collect();
            let mut front = undominated(&scored);
            front.dedup_by_key(|index| &scored[*index]);
            front
        };
        let matches = experiment.evolve.validation.unwrap_or(experiment.evolve.test.div_ceil(4));
        let seeds: Vec<_> =
            (0..matches).map(|at| seeds::validation(experiment.seed, 0, at)).collect();
        let validated = evaluator.table(experiment, candidates.clone(), &seeds, Under::Training)?;
        let chosen = unbeaten(&validated);
        let lineups = chosen.iter().map(|&index| candidates[index].clone());
        let tested = evaluator.table(
            experiment,
            lineups,
            &seeds::test(0..experiment.evolve.test),
            Under::Training,
        )?;
        let point = |at: usize| {
            let found = self.judge(&tested[at].training).metrics;
            let columns = population.objective.terms.iter().map(|term| term.column);
            let metrics = columns
                .map(|column| (experiment.metrics()[column].clone(), found[column]))
                .collect();
            (FrontPoint { metrics }, candidates[chosen[at]].clone())
        };
        Ok(unbeaten(&tested).into_iter().map(point).collect())
    }
}
