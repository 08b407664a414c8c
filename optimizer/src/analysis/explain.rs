//! Which stats matter: each is changed alone, with the champion's others held as they are.
//!
//! Every variant plays the same test seeds, so differences are taken match by match. The budget is
//! not enforced, since that would change the other stats too; each point says what it spends.

use super::probe::Probe;
use super::{Theme, explanation_plot};
use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Lineup};
use crate::genome::{Gene, Genome};
use crate::objective::Objective;
use crate::statistics::{Estimate, bounds_of_difference};
use crate::store::{Explanation, Response, RunData, StatEffect};
use crate::{Error, Registry, files, layout};

/// Values tried across a stat's bounds, besides the champion's own.
const STEPS: u32 = 7;
/// Unless a number of matches is given, each figure starts with this many, and they double while it is unclear.
const FIRST_MATCHES: usize = 32;
/// A loss is clear when its interval reaches no more than this share of it either way. That is
/// strict, so that stopping on a lucky look is rare.
const CLEAR: f64 = 0.25;
/// It is also clear when its interval reaches no more than this share of the greatest loss.
const NEGLIGIBLE: f64 = 0.04;
/// A curve takes eight variants, so each of those gets at most one in this many of a loss's matches.
const CURVE_ONE_IN: usize = 8;

/// How far an explanation has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Unfolding<'a> {
    /// All that is known so far.
    pub explanation: &'a Explanation,
    /// A stat whose loss has just had its last matches.
    pub settled: Option<&'a StatEffect>,
    /// How many stats have their curves.
    pub curves: usize,
}

/// What to find out about a champion.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ExplanationPlan {
    /// The test matches behind every figure. By default each gets as many as make it clear, up to half of `evolve.test`.
    pub matches: Option<usize>,
    /// Leave out how fitness responds across each stat's bounds, which is most of the work.
    pub losses_only: bool,
}

impl Explanation {
    /// Explains a run's latest champion. `news` hears each result as it comes: first the losses,
    /// and then the curves.
    pub fn unfolding(
        run: &RunData,
        registry: &Registry,
        plan: ExplanationPlan,
        evaluator: &mut Evaluator,
        mut news: impl FnMut(Unfolding<'_>),
    ) -> Result<Self, Error> {
        let (experiment, generation) = (run.experiment(registry)?, run.generations());
        if generation == 0 {
            return Err(Error::input(
                &run.path,
                "the run has no champion yet; go on with `dainte resume`",
            ));
        }
        let scenario = run.champions(&experiment, &[generation])?;
        let genomes = experiment.evolve.genomes.iter();
        let champions: Lineup = genomes
            .map(|genome| (genome.team, scenario.teams()[genome.team].stats.clone()))
            .collect();
        let (populations, mut cases) = (experiment.populations()?, Vec::new());
        for population in &populations {
            for genome in &population.genomes {
                for gene in &genome.genes {
                    cases.push(Case::new(
                        &experiment,
                        &population.objective,
                        genome,
                        gene,
                        &champions,
                    )?);
                }
            }
        }
        let most = plan.matches.unwrap_or(experiment.evolve.test.div_ceil(2)).max(1);
        let first = plan.matches.unwrap_or(FIRST_MATCHES).clamp(1, most);
        let reference = [Probe::new(champions).under_each_condition(&experiment)];
        let mut inquiry =
            Inquiry { experiment: &experiment, evaluator, generation, reference, cases, first };
        inquiry.find_losses(most, &mut news)?;
        if !plan.losses_only {
            inquiry.find_curves(first.max(most / CURVE_ONE_IN), &mut news)?;
        }
        Ok(inquiry.explanation())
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

/// An explanation while it is being made.
struct Inquiry<'a> {
    experiment: &'a Experiment,
    evaluator: &'a mut Evaluator,
    generation: u32,
    /// The champions themselves.
    reference: [Probe; 1],
    cases: Vec<Case<'a>>,
    /// The matches that every figure starts with.
    first: usize,
}

impl Inquiry<'_> {
    fn explanation(&self) -> Explanation {
        let mut stats: Vec<_> = self.cases.iter().filter_map(|case| case.effect.clone()).collect();
        stats.sort_by(|a, b| b.loss.mean.total_cmp(&a.loss.mean));
        Explanation {
            engine: dainte_sim::ENGINE,
            generation: self.generation,
            matches: self.reference[0].seeds,
            stats,
        }
    }

    fn is_clear(&self, figure: &Estimate) -> bool {
        let effects = self.cases.iter().filter_map(|case| case.effect.as_ref());
        let greatest = effects.map(|effect| effect.loss.mean.abs()).fold(0.0, f64::max);
        figure
            .margin()
            .is_some_and(|margin| margin <= (CLEAR * figure.mean.abs()).max(NEGLIGIBLE * greatest))
    }

    fn find_losses(
        &mut self,
        most: usize,
        news: &mut impl FnMut(Unfolding<'_>),
    ) -> Result<(), Error> {
        let (mut open, mut matches): (Vec<_>, _) = ((0..self.cases.len()).collect(), self.first);
        while !open.is_empty() {
            Probe::extend(&mut self.reference, matches, self.experiment, self.evaluator)?;
            for &index in &open {
                let case = &mut self.cases[index];
                Probe::extend(&mut case.reset, matches, self.experiment, self.evaluator)?;
                case.effect = Some(case.loss(self.experiment, &self.reference[0]));
                news(Unfolding { explanation: &self.explanation(), settled: None, curves: 0 });
            }
            let explanation = &self.explanation();
            open.retain(|&index| {
                let settled = self.cases[index]
                    .effect
                    .as_ref()
                    .filter(|effect| matches == most || self.is_clear(&effect.loss));
                if settled.is_some() {
                    news(Unfolding { explanation, settled, curves: 0 });
                }
                settled.is_none()
            });
            matches = most.min(2 * matches);
        }
        Ok(())
    }

    /// A curve is clear when the difference between its ends is.
    fn find_curves(
        &mut self,
        most: usize,
        news: &mut impl FnMut(Unfolding<'_>),
    ) -> Result<(), Error> {
        for index in 0..self.cases.len() {
            let mut matches = self.first;
            loop {
                let case = &mut self.cases[index];
                Probe::extend(&mut case.variants, matches, self.experiment, self.evaluator)?;
                let doubts = case.note_curve(self.experiment);
                if matches >= most || doubts.iter().all(|figure| self.is_clear(figure)) {
                    break;
                }
                matches = most.min(2 * matches);
            }
            news(Unfolding { explanation: &self.explanation(), settled: None, curves: index + 1 });
        }
        Ok(())
    }
}

/// One evolving stat.
struct Case<'a> {
    objective: &'a Objective,
    genome: &'a Genome,
    gene: &'a Gene,
    champion: Option<f64>,
    /// The champions with this stat as the baseline has it.
    reset: [Probe; 1],
    /// Some values across its bounds, and the champions with each.
    values: Vec<f64>,
    variants: Vec<Probe>,
    effect: Option<StatEffect>,
}

impl<'a> Case<'a> {
    fn new(
        experiment: &Experiment,
        objective: &'a Objective,
        genome: &'a Genome,
        gene: &'a Gene,
        champions: &Lineup,
    ) -> Result<Self, Error> {
        let (_, champion) = champions
            .iter()
            .find(|(team, _)| *team == genome.team)
            .expect("each genome has a champion");
        let mut reset = champion.values().to_vec();
        reset[gene.span.clone()].copy_from_slice(&genome.baseline.values()[gene.span.clone()]);
        let (own, (low, high)) = (champion.get(gene.name), genome.bounds(gene, champion.values()));
        let steps =
            (0..STEPS).map(|step| low + (high - low) * f64::from(step) / f64::from(STEPS - 1));
        let mut values: Vec<f64> = own.map_or(Vec::new(), |own| steps.chain([own]).collect());
        values.sort_by(f64::total_cmp);
        values.dedup();
        let probe = |stats| Probe::new([champions.clone(), vec![(genome.team, stats)]].concat());
        let variants = values.iter().map(|&value| champion.with(gene.name, value).map(probe));
        Ok(Self {
            objective,
            genome,
            gene,
            champion: own,
            reset: [probe(champion.with_values(reset).map_err(Error::failed)?)
                .under_each_condition(experiment)],
            variants: variants.collect::<Result<_, _>>().map_err(Error::failed)?,
            values,
            effect: None,
        })
    }

    /// The `reference` has played the same seeds as the reset.
    fn loss(&self, experiment: &Experiment, reference: &Probe) -> StatEffect {
        let Self { objective, genome, gene, reset: [reset], .. } = self;
        let under_one = |(own, reset)| {
            objective
                .difference(&objective.samples_under_one(own), &objective.samples_under_one(reset))
        };
        let names = experiment.conditions().iter().map(|condition| condition.name.clone());
        StatEffect {
            team: experiment.scenario.teams()[genome.team].name.clone(),
            stat: gene.name.to_owned(),
            unit: genome.baseline.find(gene.name).map_or("", |found| found.0.unit).to_owned(),
            champion: self.champion,
            baseline: genome.baseline.get(gene.name),
            loss: objective.difference(
                &objective.samples(&reference.played),
                &objective.samples(&reset.played),
            ),
            matches: reset.seeds,
            conditions: names
                .zip(reference.by_condition.iter().zip(&reset.by_condition).map(under_one))
                .collect(),
            response: Vec::new(),
            moves: Vec::new(),
        }
    }

    /// Adds the curve to the effect. It gives the difference in fitness between the curve's ends, if it has two.
    fn note_curve(&mut self, experiment: &Experiment) -> Option<Estimate> {
        let (objective, effect) = (self.objective, self.effect.as_mut()?);
        let response = |(&value, probe): (&f64, &Probe)| Response {
            value,
            fitness: objective.estimate(&objective.samples(&probe.played)),
            spent: probe.lineup.last().map_or(0.0, |(_, stats)| self.genome.spent(stats)),
        };
        effect.response = self.values.iter().zip(&self.variants).map(response).collect();
        let [least, .., most] = &self.variants[..] else { return None };
        let rise = |(metric, _): (&str, f64)| {
            let column = experiment.columns.find(metric)?;
            let [least, most] =
                [least, most].map(|probe| probe.played.by_seed(column, objective.conditions));
            let bounds = bounds_of_difference(&experiment.columns.bounds[column]);
            Some((metric.to_owned(), Estimate::of_difference(&most, &least).within(&bounds)))
        };
        effect.moves = experiment.targets().filter_map(rise).collect();
        Some(
            objective
                .difference(&objective.samples(&most.played), &objective.samples(&least.played)),
        )
    }
}
