//! Rivals' champions against each other.

use super::Evolution;
use crate::evaluate::{Evaluator, Under};
use crate::results::MatrixRow;
use crate::{Error, seeds};
use std::collections::BTreeMap;

/// The most test matches for each cell.
const MATRIX_MATCHES: usize = 32;
/// Of a longer run, the matrix holds this many generations, evenly spread.
const MATRIX_SIDE: u32 = 24;

impl Evolution {
    /// Fitness against a moving rival shows no progress, so every champion of the first population
    /// meets every champion of the second. Any further populations field their last. With only one there are no rows.
    #[doc(hidden)]
    pub fn matrix(&self, evaluator: &mut Evaluator) -> Result<Vec<MatrixRow>, Error> {
        if self.populations.len() < 2 {
            return Ok(Vec::new());
        }
        let last = self.state.generation;
        let side = last.min(MATRIX_SIDE);
        let generations: Vec<u32> = (0..u64::from(side))
            .map(|step| 1 + (step * u64::from(last - 1) / u64::from(side - 1).max(1)) as u32)
            .collect();
        let cells: Vec<[u32; 2]> = generations
            .iter()
            .flat_map(|&row| generations.iter().map(move |&column| [row, column]))
            .collect();
        let holders =
            |cell: [u32; 2]| [0, 1].map(|side| self.state.lineages[side].reigning(cell[side]));
        let distinct: BTreeMap<_, _> = cells.iter().map(|&cell| (holders(cell), cell)).collect();
        let lineup = |&[row, column]: &[u32; 2]| {
            [self.champion(0, row), self.champion(1, column), self.lineup_without(last, &[0, 1])]
                .concat()
        };
        let seeds = seeds::test(0..MATRIX_MATCHES.min(self.experiment.evolve.test));
        let played = evaluator.table(
            &self.experiment,
            distinct.values().map(lineup),
            &seeds,
            Under::Training,
        )?;
        let results: BTreeMap<_, _> = distinct.into_keys().zip(played).collect();
        let row = |cell @ [generation, rival_generation]: [u32; 2]| {
            let played = &results[&holders(cell)].training;
            let [fitness, rival_fitness] =
                [0, 1].map(|side| self.populations[side].objective.score(played).fitness);
            let [team, rival] = [0, 1].map(|side| self.populations[side].name.clone());
            MatrixRow { team, generation, rival, rival_generation, fitness, rival_fitness }
        };
        Ok(cells.into_iter().map(row).collect())
    }
}
