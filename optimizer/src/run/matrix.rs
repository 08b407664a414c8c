//! `matrix.csv`: rivals' champions against each other.

use super::Run;
use crate::Error;
use crate::evaluate::Evaluator;
use crate::layout;
use crate::store::tables::{Table, text_cell};
use dainte_sim::settings::number_text;
use std::collections::BTreeMap;

/// The most test matches for each cell.
const MATRIX_MATCHES: usize = 32;
/// With more champions than this on a side, the matrix holds this many generations, evenly spread.
const MATRIX_SIDE: u32 = 100;

impl Run {
    /// Fitness against a moving rival shows no progress, so every champion of the first population
    /// meets every champion of the second. Any further populations field their last.
    pub(super) fn write_matrix(&self, evaluator: &mut Evaluator) -> Result<(), Error> {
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
            [self.champion(0, row), self.champion(1, column), self.champions(last, &[0, 1])]
                .concat()
        };
        let played = evaluator.test(
            &self.experiment,
            distinct.values().map(lineup),
            MATRIX_MATCHES.min(self.experiment.evolve.test),
        )?;
        let results: BTreeMap<_, _> = distinct.into_keys().zip(played).collect();
        let mut table = Table::new([
            "team",
            "generation",
            "rival",
            "rival_generation",
            "fitness",
            "rival_fitness",
        ]);
        for cell in cells {
            let [team, rival] = [0, 1].map(|side| text_cell(&self.populations[side].name));
            let fitness = [0, 1].map(|side| {
                number_text(
                    self.populations[side].objective.score(&results[&holders(cell)]).fitness,
                )
            });
            table.row(
                [team, cell[0].to_string(), rival, cell[1].to_string()].into_iter().chain(fitness),
            );
        }
        self.folder.write(layout::MATRIX, table.bytes())
    }
}
