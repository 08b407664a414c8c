//! `archive.csv`: the elites of MAP-Elites, tested.

use super::Run;
use crate::Error;
use crate::display::figure;
use crate::evaluate::Evaluator;
use crate::layout;
use crate::search::Axis;
use crate::store::tables::{Table, text_cell};
use dainte_sim::settings::number_text;

/// The most test matches for each elite.
const ELITE_MATCHES: usize = 256;

impl Run {
    /// Writes the first population's elites, if its search keeps any, and gives warnings about them.
    pub(super) fn write_archive(&self, evaluator: &mut Evaluator) -> Result<Vec<String>, Error> {
        if self.experiment.evolve.descriptors.is_empty()
            || !self.experiment.evolve.search.needs_axes
        {
            return Ok(Vec::new());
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
        let mut table = Table::new(
            columns
                .into_iter()
                .chain(stats.0.iter().map(String::as_str))
                .chain(layout::ARCHIVE_METRIC_COLUMNS),
        );
        let descriptors = &self.experiment.evolve.descriptors;
        let metrics = || descriptors.iter().map(|(metric, _)| text_cell(metric));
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
                    figures
                        .map(number_text)
                        .into_iter()
                        .chain([name])
                        .chain(stats.cells(&own))
                        .chain(metrics()),
                );
            }
        }
        self.folder.write(layout::ARCHIVE, table.bytes())?;
        let outside = |(index, (metric, axis)): (usize, &(String, Axis))| {
            let values: Vec<_> = elites.iter().map(|elite| elite.descriptors[index]).collect();
            outside_range(metric, axis, &values)
        };
        Ok(descriptors.iter().enumerate().filter_map(outside).collect())
    }
}

/// The outer cells also take what lies beyond them, so a value that is less than a cell beyond is no harm.
fn outside_range(metric: &str, axis: &Axis, values: &[f64]) -> Option<String> {
    let cell = (axis.max - axis.min) / axis.cells as f64;
    let beyond = |value: &f64| (axis.min - value).max(value - axis.max);
    let outside = values.iter().filter(|value| beyond(value) > 0.0).count();
    let least = values.iter().copied().reduce(f64::min)?;
    let most = values.iter().copied().reduce(f64::max)?;
    (outside * 2 > values.len() || values.iter().any(|value| beyond(value) > cell)).then(|| {
        format!(
            "{metric} is outside its range of {} to {} for {outside} of {} elites, which crowds them into the outer cells; it is from {} to {}, so change its min and max in evolve.descriptors",
            axis.min, axis.max, values.len(), figure(least), figure(most)
        )
    })
}
