//! Variants of a champion on the test seeds, which can be given more of those while a figure is unclear.

use crate::evaluate::{Evaluator, TableRow, Under};
use crate::experiment::{Experiment, Lineup};
use crate::{Error, seeds};

/// Some lineups, and what they have come to so far.
pub(super) struct Probe {
    pub lineups: Vec<Lineup>,
    /// A row for each lineup.
    pub rows: Vec<TableRow>,
    /// How many test seeds each has played.
    pub seeds: usize,
    under: Under,
}

impl Probe {
    pub fn new(lineups: Vec<Lineup>, under: Under) -> Self {
        Self { rows: vec![TableRow::default(); lineups.len()], lineups, seeds: 0, under }
    }

    /// Brings it up to this many seeds.
    pub fn extend(
        &mut self,
        total: usize,
        experiment: &Experiment,
        evaluator: &mut Evaluator,
    ) -> Result<(), Error> {
        if total <= self.seeds {
            return Ok(());
        }
        let table = evaluator.table(
            experiment,
            self.lineups.clone(),
            &seeds::test(self.seeds..total),
            self.under,
        )?;
        for (row, more) in self.rows.iter_mut().zip(table) {
            row.append(more);
        }
        self.seeds = total;
        Ok(())
    }
}
