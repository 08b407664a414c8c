//! `archive.csv`: the elites of MAP-Elites, tested.

use super::Run;
use crate::Error;
use crate::evaluate::Evaluator;
use crate::layout;
use crate::store::tables::{Table, text_cell};
use dainte_sim::settings::number_text;

/// The most test matches for each elite.
const ELITE_MATCHES: usize = 256;

impl Run {
    /// The first population's elites, if its search keeps any.
    pub(super) fn write_archive(&self, evaluator: &mut Evaluator) -> Result<(), Error> {
        if self.experiment.evolve.descriptors.is_empty()
            || !self.experiment.evolve.search.needs_axes
        {
            return Ok(());
        }
        let (population, elites) = (&self.populations[0], self.searches[0].archive());
        let others = self.champions(self.state.generation, &[0]);
        let lineups =
            elites.iter().map(|elite| [population.lineup(&elite.point), others.clone()].concat());
        let played = evaluator.test(
            &self.experiment,
            lineups,
            ELITE_MATCHES.min(self.experiment.evolve.test),
        )?;
        let stats = self.stat_columns();
        let columns = layout::ARCHIVE_COLUMNS;
        let mut table = Table::new(columns.into_iter().chain(stats.0.iter().map(String::as_str)));
        for (elite, played) in elites.iter().zip(played) {
            let score = population.objective.score(&played);
            let cell = |axis: usize| elite.cell.get(axis).map_or(0.0, |&cell| cell as f64);
            let figures = [
                cell(0),
                cell(1),
                score.fitness,
                elite.fitness,
                elite.scorings.into(),
                score.descriptors[0],
                score.descriptors[1],
            ];
            for (team, own) in population.lineup(&elite.point) {
                let name = text_cell(&self.experiment.scenario.teams()[team].name);
                table.row(
                    figures.map(number_text).into_iter().chain([name]).chain(stats.cells(&own)),
                );
            }
        }
        self.folder.write(layout::ARCHIVE, table.bytes())
    }
}
