//! Saving a run between generations.

use super::Run;
use crate::Error;
use crate::layout;
use crate::store::HistoryRow;
use crate::store::tables::{StatColumns, Table, text_cell};

impl Run {
    /// The tables can all be made again from the checkpoint, so it does not matter which a crash leaves older.
    pub(super) fn save(&mut self) -> Result<(), Error> {
        if self.state.generation == 0 {
            return Ok(());
        }
        self.state.searches = self.searches.iter().map(|search| search.save()).collect();
        let champions = self.champions(self.state.generation, &[]);
        let mut history = Table::new(HistoryRow::COLUMNS);
        (1..=self.state.generation)
            .flat_map(|generation| self.rows(generation))
            .for_each(|row| history.row(row.cells()));
        self.state.write(&self.folder)?;
        // One that is in use does not keep the others from being written.
        let written = [
            self.folder.write(layout::BEST, self.experiment.lineup_toml(&champions)),
            self.folder.write(layout::CHAMPIONS, self.champions_table()),
            self.folder.write(layout::HISTORY, history.bytes()),
        ];
        written.into_iter().collect()
    }

    pub(super) fn stat_columns(&self) -> StatColumns {
        StatColumns::new(self.experiment.evolve.genomes.iter().map(|genome| &genome.baseline))
    }

    fn champions_table(&self) -> Vec<u8> {
        let columns = self.stat_columns();
        let mut table = Table::new(
            layout::CHAMPION_COLUMNS.into_iter().chain(columns.0.iter().map(String::as_str)),
        );
        // For each population, the cells of its reigning champion's teams.
        let mut reigning = vec![Vec::new(); self.populations.len()];
        for generation in 1..=self.state.generation {
            for (index, (lineage, rows)) in
                self.state.lineages.iter().zip(&mut reigning).enumerate()
            {
                if lineage.reigning(generation) != lineage.reigning(generation - 1) {
                    let name =
                        |team: usize| vec![text_cell(&self.experiment.scenario.teams()[team].name)];
                    *rows = self
                        .champion(index, generation)
                        .iter()
                        .map(|(team, stats)| [name(*team), columns.cells(stats)].concat())
                        .collect();
                }
                rows.iter().for_each(|cells: &Vec<String>| {
                    table.row([generation.to_string()].into_iter().chain(cells.iter().cloned()))
                });
            }
        }
        table.bytes()
    }
}
