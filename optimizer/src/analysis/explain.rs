//! Which stats matter: each is changed alone, with the champion's others held as they are.
//!
//! Every variant plays the same test seeds, so differences are taken match by match. The budget is
//! not enforced, since that would change the other stats too; each point says what it spends.

use super::{Theme, explanation_plot};
use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Lineup};
use crate::files;
use crate::genome::{Gene, Genome};
use crate::layout;
use crate::objective::Objective;
use crate::statistics::{Estimate, bounds_of_difference};
use crate::store::RunData;
use crate::store::{Explanation, Response, StatEffect};
use crate::{Error, Registry};
use dainte_sim::DaintePlayerStats;

/// Values tried across a stat's bounds, besides the champion's own.
const STEPS: u32 = 7;

impl Explanation {
    /// Explains a run's latest champion. `progress` hears how many stats are done, and of how many.
    pub fn of(
        run: &RunData,
        registry: &Registry,
        matches: Option<usize>,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self, Error> {
        let (experiment, generation) = (run.experiment(registry)?, run.generations());
        if generation == 0 {
            return Err(Error::input(
                &run.path,
                "the run has no champion yet; go on with `dainte resume`",
            ));
        }
        let scenario = run.champions(&experiment, &[generation])?;
        let champions: Lineup = experiment
            .evolve
            .genomes
            .iter()
            .map(|genome| (genome.team, scenario.teams()[genome.team].stats.clone()))
            .collect();
        let matches = matches.unwrap_or(experiment.evolve.test.div_ceil(2)).max(1);
        let reference = evaluator.test(&experiment, [champions.clone()], matches)?.remove(0);
        let by_condition = evaluator.test_by_condition(&experiment, &champions, matches)?;
        let total = experiment.evolve.genomes.iter().map(|genome| genome.genes.len()).sum();
        let mut stats = Vec::new();
        for population in experiment.populations()? {
            let objective = &population.objective;
            let mut probe = Probe {
                experiment: &experiment,
                evaluator,
                champions: &champions,
                objective,
                reference: objective.samples(&reference),
                by_condition: by_condition
                    .iter()
                    .map(|played| objective.samples_under_one(played))
                    .collect(),
            };
            for (genome, gene) in population
                .genomes
                .iter()
                .flat_map(|genome| genome.genes.iter().map(move |gene| (genome, gene)))
            {
                stats.push(probe.effect(genome, gene, &scenario.teams()[genome.team].stats)?);
                progress(stats.len(), total);
            }
        }
        stats.sort_by(|a, b| b.loss.mean.total_cmp(&a.loss.mean));
        Ok(Self { generation, matches, stats })
    }

    /// Writes `explain.json` and `explain.svg` into the run's folder.
    /// It is an error if another run has taken that folder's place since `run` was read.
    pub fn save(&self, run: &RunData) -> Result<(), Error> {
        let now = RunData::read(&run.path).ok();
        if !now.is_some_and(|now| now.history.starts_with(&run.history)) {
            return Err(Error::FolderGone(run.path.clone()));
        }
        files::write_file(
            &run.path.join(layout::EXPLANATION),
            crate::json::pretty(self).as_bytes(),
        )?;
        files::write_file(
            &run.path.join(layout::EXPLANATION_PLOT),
            explanation_plot(self, Theme::Light).as_bytes(),
        )
    }
}

struct Probe<'a> {
    experiment: &'a Experiment,
    evaluator: &'a mut Evaluator,
    champions: &'a Lineup,
    objective: &'a Objective,
    /// The champions' own samples.
    reference: Vec<f64>,
    /// The same under each condition.
    by_condition: Vec<Vec<f64>>,
}

impl Probe<'_> {
    fn effect(
        &mut self,
        genome: &Genome,
        gene: &Gene,
        champion: &DaintePlayerStats,
    ) -> Result<StatEffect, Error> {
        let mut reset = champion.values().to_vec();
        reset[gene.span.clone()].copy_from_slice(&genome.baseline.values()[gene.span.clone()]);
        let (own, (low, high)) = (champion.get(gene.name), genome.bounds(gene, champion.values()));
        let steps =
            (0..STEPS).map(|step| low + (high - low) * f64::from(step) / f64::from(STEPS - 1));
        let mut values: Vec<f64> = own.map_or(Vec::new(), |own| steps.chain([own]).collect());
        values.sort_by(f64::total_cmp);
        values.dedup();
        let variants = [champion.with_values(reset)]
            .into_iter()
            .chain(values.iter().map(|&value| champion.with(gene.name, value)));
        let variants: Vec<_> = variants.collect::<Result<_, _>>().map_err(Error::failed)?;
        let lineups = variants
            .iter()
            .map(|stats| [self.champions.clone(), vec![(genome.team, stats.clone())]].concat());
        let lineups: Vec<_> = lineups.collect();
        let reset_by_condition =
            self.evaluator.test_by_condition(self.experiment, &lineups[0], self.reference.len())?;
        let losses = self.by_condition.iter().zip(&reset_by_condition).map(|(own, reset)| {
            self.objective.difference(own, &self.objective.samples_under_one(reset))
        });
        let names = self.experiment.conditions().iter().map(|condition| condition.name.clone());
        let played = self.evaluator.test(self.experiment, lineups, self.reference.len())?;
        let response = values.iter().zip(variants.iter().zip(&played).skip(1)).map(
            |(&value, (stats, played))| Response {
                value,
                fitness: self.objective.estimate(&self.objective.samples(played)),
                spent: genome.spent(stats),
            },
        );
        let rise = |(metric, _): (&str, f64)| {
            let (column, [_, least, .., most]) =
                (self.experiment.columns.find(metric)?, &played[..])
            else {
                return None;
            };
            let [least, most] =
                [least, most].map(|played| played.by_seed(column, self.objective.conditions));
            let bounds = bounds_of_difference(&self.experiment.columns.bounds[column]);
            Some((metric.to_owned(), Estimate::of_difference(&most, &least).within(&bounds)))
        };
        Ok(StatEffect {
            conditions: names.zip(losses).collect(),
            moves: self.experiment.targets().filter_map(rise).collect(),
            team: self.experiment.scenario.teams()[genome.team].name.clone(),
            stat: gene.name.to_owned(),
            unit: champion.find(gene.name).map_or("", |found| found.0.unit).to_owned(),
            champion: own,
            baseline: genome.baseline.get(gene.name),
            loss: self.objective.difference(&self.reference, &self.objective.samples(&played[0])),
            response: response.collect(),
        })
    }
}
