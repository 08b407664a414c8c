//! Which stats matter: each is changed alone, with the champion's others held as they are, and then
//! the whole gain is shared out among them.
//!
//! Every variant plays the same test seeds, so differences are taken match by match. The budget is
//! not enforced, since that would change the other stats too; each point says what it spends.

use super::probe::Probe;
use super::shares::Accounting;
use crate::evaluate::{Evaluator, TableRow, Under};
use crate::experiment::{Experiment, Lineup};
use crate::genome::{Gene, Genome};
use crate::objective::Objective;
use crate::statistics::Estimate;
use crate::store::{Explanation, Response, RunData, StatEffect};
use crate::{Error, Registry};
use indexmap::IndexMap;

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

/// A quick explanation has its shares from one in this many of the test's matches.
const QUICK_ONE_IN: usize = 4;

/// How far an explanation has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ExplanationProgress<'a> {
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
    /// The test matches behind every figure. By default the shares get `evolve.test`, and any other figure
    /// as many as make it clear, up to half of that.
    pub matches: Option<usize>,
    /// Leave out how fitness responds across each stat's bounds, and give the shares fewer matches.
    pub is_quick: bool,
}

impl Explanation {
    /// Explains a run's latest champion. `news` hears each result as it comes: first the losses,
    /// then the shares, and then the curves.
    pub fn measure(
        run: &RunData,
        registry: &Registry,
        plan: ExplanationPlan,
        evaluator: &mut Evaluator,
        mut news: impl FnMut(ExplanationProgress<'_>),
    ) -> Result<Self, Error> {
        let experiment = run.experiment(registry)?;
        let generation = run.generations();
        // Of a league's mixture, it explains the safest member.
        let mut champions = run.last_champions(&experiment)?;
        champions.iter_mut().for_each(|(_, stats)| *stats = stats.mixing(Vec::new()));
        let populations = experiment.populations()?;
        let mut cases = Vec::new();
        for population in &populations {
            for genome in &population.genomes {
                for gene in &genome.genes {
                    cases.push(Case::new(&population.objective, genome, gene, &champions)?);
                }
            }
        }
        let most = plan.matches.unwrap_or(experiment.evolve.test.div_ceil(2)).max(1);
        let first = plan.matches.unwrap_or(FIRST_MATCHES).clamp(1, most);
        let reference = Probe::new(vec![champions.clone()], Under::EveryCondition);
        let leading = experiment.leading_column();
        let mut ablation = Ablation {
            experiment: &experiment,
            evaluator,
            generation,
            reference,
            cases,
            first,
            leading,
            shared: None,
        };
        ablation.find_losses(most, &mut news)?;

        let mut shared = ablation.explanation();
        let one_in = if plan.is_quick { QUICK_ONE_IN } else { 1 };
        let matches = plan.matches.unwrap_or(experiment.evolve.test.div_ceil(one_in)).max(1);
        shared.matches = matches;
        for population in &populations {
            let accounting =
                Accounting { experiment: &experiment, population, champions: &champions, matches };
            accounting.share_out_gain(&mut shared, ablation.evaluator)?;
            accounting.share_out_senses(&mut shared, ablation.evaluator)?;
        }
        for effect in ablation.cases.iter_mut().filter_map(|case| case.effect.as_mut()) {
            let own =
                shared.stats.iter().find(|own| own.team == effect.team && own.stat == effect.stat);
            own.into_iter().for_each(|own| effect.clone_from(own));
        }
        ablation.shared = Some(shared);
        if !plan.is_quick {
            ablation.find_curves(first.max(most / CURVE_ONE_IN), &mut news)?;
        }
        Ok(ablation.explanation())
    }
}

/// An explanation while it is being made.
struct Ablation<'a> {
    experiment: &'a Experiment,
    evaluator: &'a mut Evaluator,
    generation: u32,
    /// The champions themselves.
    reference: Probe,
    /// The column of the metric in which effects are told.
    leading: usize,
    cases: Vec<Case<'a>>,
    /// The matches that every figure starts with.
    first: usize,
    /// What was known once the shares had been found.
    shared: Option<Explanation>,
}

impl Ablation<'_> {
    fn explanation(&self) -> Explanation {
        let mut stats: Vec<_> = self.cases.iter().filter_map(|case| case.effect.clone()).collect();
        stats.sort_by(|a, b| b.loss.mean.total_cmp(&a.loss.mean));
        if let Some(shared) = &self.shared {
            return Explanation { stats, ..shared.clone() };
        }
        Explanation {
            engine: dainte_sim::ENGINE,
            generation: self.generation,
            matches: self.reference.seeds,
            metric: Some(self.experiment.metrics()[self.leading].clone()),
            stats,
            gains: IndexMap::new(),
            stand_ins: Vec::new(),
            senses: Vec::new(),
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
        news: &mut impl FnMut(ExplanationProgress<'_>),
    ) -> Result<(), Error> {
        let (mut open, mut matches): (Vec<_>, _) = ((0..self.cases.len()).collect(), self.first);
        while !open.is_empty() {
            self.reference.extend(matches, self.experiment, self.evaluator)?;
            for &index in &open {
                let case = &mut self.cases[index];
                case.reset.extend(matches, self.experiment, self.evaluator)?;
                case.effect =
                    Some(case.loss(self.experiment, &self.reference.rows[0], self.leading));
                news(ExplanationProgress {
                    explanation: &self.explanation(),
                    settled: None,
                    curves: 0,
                });
            }
            let explanation = &self.explanation();
            open.retain(|&index| {
                let settled = self.cases[index]
                    .effect
                    .as_ref()
                    .filter(|effect| matches == most || self.is_clear(&effect.loss));
                if settled.is_some() {
                    news(ExplanationProgress { explanation, settled, curves: 0 });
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
        news: &mut impl FnMut(ExplanationProgress<'_>),
    ) -> Result<(), Error> {
        for index in 0..self.cases.len() {
            let mut matches = self.first;
            loop {
                let case = &mut self.cases[index];
                case.variants.extend(matches, self.experiment, self.evaluator)?;
                let doubts = case.note_curve(self.experiment);
                if matches >= most || doubts.iter().all(|figure| self.is_clear(figure)) {
                    break;
                }
                matches = most.min(2 * matches);
            }
            news(ExplanationProgress {
                explanation: &self.explanation(),
                settled: None,
                curves: index + 1,
            });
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
    reset: Probe,
    /// Some values across its bounds, and the champions with each.
    values: Vec<f64>,
    variants: Probe,
    effect: Option<StatEffect>,
}

impl<'a> Case<'a> {
    fn new(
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
        let own = champion.get(gene.name);
        let (low, high) = genome.bounds(gene, champion.values());
        let steps =
            (0..STEPS).map(|step| low + (high - low) * f64::from(step) / f64::from(STEPS - 1));
        let mut values: Vec<f64> = own.map_or(Vec::new(), |own| steps.chain([own]).collect());
        values.sort_by(f64::total_cmp);
        values.dedup();
        let lineup = |stats| [champions.clone(), vec![(genome.team, stats)]].concat();
        let variants = values.iter().map(|&value| champion.with(gene.name, value).map(lineup));
        let variants = variants.collect::<Result<_, _>>().map_err(Error::failed)?;
        let reset = lineup(champion.with_values(reset).map_err(Error::failed)?);
        Ok(Self {
            objective,
            genome,
            gene,
            champion: own,
            reset: Probe::new(vec![reset], Under::EveryCondition),
            variants: Probe::new(variants, Under::Training),
            values,
            effect: None,
        })
    }

    /// The `reference` has played the same seeds as the reset.
    fn loss(&self, experiment: &Experiment, reference: &TableRow, leading: usize) -> StatEffect {
        let Self { objective, genome, gene, .. } = self;
        let reset = &self.reset.rows[0];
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
                &objective.samples(&reference.training),
                &objective.samples(&reset.training),
            ),
            effect: Some(rise(experiment, leading, reset, reference)),
            matches: self.reset.seeds,
            share: None,
            metric_share: None,
            conditions: names
                .zip(reference.by_condition.iter().zip(&reset.by_condition).map(under_one))
                .collect(),
            response: Vec::new(),
            moves: IndexMap::new(),
        }
    }

    /// Adds the curve to the effect. It gives the difference in fitness between the curve's ends, if it has two.
    fn note_curve(&mut self, experiment: &Experiment) -> Option<Estimate> {
        let objective = self.objective;
        let effect = self.effect.as_mut()?;
        let Probe { lineups, rows, .. } = &self.variants;
        let response = |index: usize| Response {
            value: self.values[index],
            fitness: objective.estimate(&objective.samples(&rows[index].training)),
            spent: lineups[index].last().map_or(0.0, |(_, stats)| self.genome.spent(stats)),
        };
        effect.response = (0..rows.len()).map(response).collect();
        let [least, .., most] = &rows[..] else { return None };
        let moved = |(metric, _): (&str, f64)| {
            let column = experiment.columns.find(metric)?;
            Some((metric.to_owned(), rise(experiment, column, least, most)))
        };
        effect.moves = experiment.targets().filter_map(moved).collect();
        Some(
            objective.difference(
                &objective.samples(&most.training),
                &objective.samples(&least.training),
            ),
        )
    }
}

/// By how much the metric in a column rises between two lineups that have played the same seeds.
fn rise(experiment: &Experiment, column: usize, from: &TableRow, to: &TableRow) -> Estimate {
    let [from, to] =
        [from, to].map(|row| row.training.by_seed(column, experiment.matches_per_seed()));
    Estimate::of_bounded_difference(&to, &from, &experiment.columns.bounds[column])
}
