//! The elites of MAP-Elites, tested.

use super::Evolution;
use crate::evaluate::{Evaluator, TableRow, Under};
use crate::experiment::Lineup;
use crate::results::ArchiveRow;
use crate::search::{Axis, Elite, Goal, Score};
use crate::words::figure;
use crate::{Error, seeds};

/// The most test matches for each elite.
const ELITE_MATCHES: usize = 256;

#[derive(Default)]
pub(crate) struct Archive {
    pub elites: Vec<TestedElite>,
    pub warnings: Vec<String>,
}

pub(crate) struct TestedElite {
    pub elite: Elite,
    pub lineup: Lineup,
    /// On test seeds.
    pub score: Score,
}

impl TestedElite {
    pub fn row(&self) -> ArchiveRow {
        let [column, row] = [0, 1].map(|axis| self.elite.cell.get(axis).copied().unwrap_or(0));
        let [x, y] = [0, 1].map(|axis| self.score.descriptors[axis]);
        ArchiveRow { column, row, fitness: self.score.fitness, trained: self.elite.fitness, x, y }
    }
}

impl Evolution {
    /// The first population's elites, if its search keeps any.
    pub(crate) fn archive(&self, evaluator: &mut Evaluator) -> Result<Option<Archive>, Error> {
        let evolve = &self.experiment.evolve;
        if evolve.descriptors.is_empty() || evolve.search.goal != Goal::Archive {
            return Ok(None);
        }
        let population = &self.populations[0];
        let elites = self.searches[0].elites();
        let others = self.lineup_without(self.state.generation, &[0]);
        let lineups =
            elites.iter().map(|elite| [population.lineup(&elite.point), others.clone()].concat());
        let seeds = seeds::test(0..ELITE_MATCHES.min(evolve.test));
        let table = evaluator.table(&self.experiment, lineups, &seeds, Under::Training)?;
        let outside = |(index, (metric, axis)): (usize, &(String, Axis))| {
            let values = elites.iter().filter_map(|elite| elite.descriptors.get(index).copied());
            outside_range(metric, axis, &values.collect::<Vec<_>>())
        };
        let warnings = evolve.descriptors.iter().enumerate().filter_map(outside).collect();
        let tested = |(elite, row): (Elite, &TableRow)| TestedElite {
            lineup: population.lineup(&elite.point),
            score: population.objective.score(&row.training),
            elite,
        };
        Ok(Some(Archive { elites: elites.into_iter().zip(&table).map(tested).collect(), warnings }))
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
