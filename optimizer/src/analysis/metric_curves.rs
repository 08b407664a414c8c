//! How any metric went as a run's champions improved. A history holds only fitness, so they play again.

use super::{Band, Estimate};
use crate::evaluate::{Evaluator, Under};
use crate::store::RunData;
use crate::{Error, Registry, seeds};

/// At most this many generations are measured, besides the baseline.
const MOST_GENERATIONS: u32 = 12;
/// Each plays one in this many of the run's test seeds.
const SEEDS_ONE_IN: usize = 16;

/// Each metric of a run against the generation, where 0 is the baseline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MetricCurves {
    /// The test seeds behind each point.
    pub matches: usize,
    /// By the metric's name. Those of the teams' behaviour are among them.
    pub curves: Vec<(String, Band)>,
}

impl MetricCurves {
    /// Plays the champions of some generations, which lie closer together early on, where most changes.
    pub fn of(
        run: &RunData,
        registry: &Registry,
        evaluator: &mut Evaluator,
    ) -> Result<Self, Error> {
        let experiment = run.experiment(registry)?.with_behaviour();
        let matches = experiment.evolve.test.div_ceil(SEEDS_ONE_IN).max(2);
        let at_step = |step: u32| {
            (u64::from(run.generations()) * u64::from(step * step))
                .div_ceil(MOST_GENERATIONS.pow(2).into()) as u32
        };
        let mut generations: Vec<_> = (0..=MOST_GENERATIONS).map(at_step).collect();
        generations.dedup();
        let mut curves: Vec<_> =
            experiment.metrics().iter().map(|name| (name.clone(), Band::default())).collect();
        for generation in generations {
            let lineup = run.champions(&experiment, &[generation])?;
            let played = evaluator
                .table(&experiment, [lineup], &seeds::test(0..matches), Under::Training)?
                .remove(0)
                .training;
            for (column, (_, Band(points))) in curves.iter_mut().enumerate() {
                let samples = played.by_seed(column, experiment.matches_per_seed());
                let found = Estimate::of_bounded(samples, &experiment.columns.bounds[column]);
                points.push((generation.into(), found));
            }
        }
        Ok(Self { matches, curves })
    }
}
