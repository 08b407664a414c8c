//! Testing: champions and baselines play matches that had no part in choosing them.

use super::Evolution;
use super::adaptation::Adaptation;
use crate::evaluate::{Evaluator, TableRow, Under};
use crate::experiment::{Experiment, Judged, Lineup, RESPONSE_MATCHES};
use crate::played::Played;
use crate::results::{Adapted, Summary, TeamResult};
use crate::statistics::Tally;
use crate::target::looks;
use crate::{Error, seeds};

/// The match of the saved replays is chosen among at most this many, with the seeds 1, 2, 3 and so on.
const EXAMPLE_CANDIDATES: usize = 25;

/// A test of targets goes on to at most this many times the usual matches.
const LONGEST_TEST: usize = 20;
/// The baseline has no target to meet, so it plays no more than this many of those.
const BASELINES_MATCHES: usize = 500;

/// One population's fitness in each test match. The baseline may have played only the first few.
pub(crate) struct TestScores {
    pub population: String,
    pub champion: Vec<f64>,
    pub baseline: Vec<f64>,
}

pub(crate) struct Tested {
    pub summary: Summary,
    /// One for each population.
    pub scores: Vec<TestScores>,
    /// The stats of each point of the summary's front.
    pub front: Vec<Lineup>,
}

impl Evolution {
    /// Tests the champions of an evolution that is over.
    pub fn summary(&self, evaluator: &mut Evaluator) -> Result<Summary, Error> {
        self.test(evaluator).map(|tested| Summary { has_scores: false, ..tested.summary })
    }

    /// The summary, with the scores and the stats that lie behind it.
    pub(crate) fn test(&self, evaluator: &mut Evaluator) -> Result<Tested, Error> {
        let ended_by =
            self.ending().ok_or_else(|| Error::failed("the evolution is not over yet"))?;
        let played_before = evaluator.matches_asked();
        let adaptation = self.adapt_to_champion(evaluator)?;
        let tactics = adaptation.as_ref().filter(|adaptation| adaptation.is_tuned_for);
        let experiment = &self
            .experiment
            .with_tactics(tactics.map(|found| found.tactics.clone()).unwrap_or_default());
        let last = self.state.generation;
        let mut lineups = vec![self.lineup_without(last, &[]), Lineup::new()];
        if self.populations.len() > 1 {
            // With rivals, each baseline is measured against the same last champions as its successor.
            lineups.extend(
                (0..self.populations.len()).map(|index| self.lineup_without(last, &[index])),
            );
        }
        let table = self.test_table(experiment, lineups, evaluator)?;
        let [champions, baselines, against_rivals @ ..] = &table[..] else {
            unreachable!("there is a row for each lineup")
        };
        let test_matches = champions.training.matches() / experiment.matches_per_seed();
        let (front_points, front) = self.front(evaluator)?.into_iter().unzip();

        let mut teams = Vec::new();
        let mut scores = Vec::new();
        for (index, population) in self.populations.iter().enumerate() {
            let baseline = against_rivals.get(index).unwrap_or(baselines);
            let own = TestScores {
                population: population.name.clone(),
                champion: population.objective.samples(&champions.training),
                baseline: population.objective.samples(&baseline.training),
            };
            teams.extend(self.team_results(index, &own, champions, baseline));
            scores.push(own);
        }
        let Judged { metrics, targets } = self.judge(&champions.training);
        let baseline_metrics = self.judge(&baselines.training).metrics;
        let leading = experiment.leading_column();
        let change = metrics[leading].mean - baseline_metrics[leading].mean;
        let adaptation = adaptation
            .map(|found| self.with_both_figures(found, &champions.training, evaluator))
            .transpose()?;
        let replay_seed = self.example_seed(experiment, leading, change, evaluator)?;
        let summary = Summary {
            run: Default::default(),
            generations: last,
            matches: self.state.matches,
            seconds: self.state.seconds,
            ended_by,
            test_matches,
            replay_seed,
            all_matches: Some(self.state.matches + evaluator.matches_asked() - played_before),
            teams,
            metrics,
            baseline_metrics,
            targets,
            engine: dainte_sim::ENGINE,
            has_scores: true,
            front: front_points,
            adaptation,
        };
        Ok(Tested { summary, scores, front })
    }

    /// In a run with a target, what tactics adapt to at its end. The figures are not filled in.
    fn adapt_to_champion(&self, evaluator: &mut Evaluator) -> Result<Option<Adapted>, Error> {
        let experiment = &self.experiment;
        let sides = experiment.sides_that_adapt();
        if experiment.targets().next().is_none() || sides.is_empty() {
            return Ok(None);
        }
        let played_before = evaluator.matches_asked();
        let least = RESPONSE_MATCHES.0 * experiment.matches_per_seed() as u64;
        let matches = experiment.response_matches().min(self.state.matches).max(least);
        let design = self.lineup_without(self.state.generation, &[]);
        let tactics = Adaptation::new(experiment, design, matches, 0).finish(evaluator)?;
        Ok(Some(Adapted {
            sides: sides
                .into_iter()
                .map(|side| experiment.scenario.sides()[side].clone())
                .collect(),
            is_tuned_for: !experiment.evolve.adapting.is_empty(),
            matches: evaluator.matches_asked() - played_before,
            tactics,
            ..Adapted::default()
        }))
    }

    /// `tested` has the figures of the tactics that the run was tuned for, and this plays the other ones.
    fn with_both_figures(
        &self,
        mut found: Adapted,
        tested: &Played,
        evaluator: &mut Evaluator,
    ) -> Result<Adapted, Error> {
        let other = self.experiment.with_tactics(if found.is_tuned_for {
            Vec::new()
        } else {
            found.tactics.clone()
        });
        let design = self.lineup_without(self.state.generation, &[]);
        let seeds = seeds::test(0..other.evolve.test.min(tested.matches()));
        let other = evaluator.table(&other, [design], &seeds, Under::Training)?.remove(0).training;
        let of_targets = |played: &Played| {
            let Judged { mut metrics, targets } = self.judge(played);
            metrics.retain(|name, _| targets.contains_key(name));
            metrics
        };
        found.as_written = of_targets(if found.is_tuned_for { &other } else { tested });
        found.adapted = of_targets(if found.is_tuned_for { tested } else { &other });
        Ok(found)
    }

    /// A row for each lineup. The first is of the champions, who play on while a target is undecided.
    fn test_table(
        &self,
        experiment: &Experiment,
        lineups: Vec<Lineup>,
        evaluator: &mut Evaluator,
    ) -> Result<Vec<TableRow>, Error> {
        let usual = experiment.evolve.test;
        if experiment.evolve.definition().test.is_some() {
            return evaluator.table(
                experiment,
                lineups,
                &seeds::test(0..usual),
                Under::EveryCondition,
            );
        }
        let mut champions = TableRow::default();
        let mut played = 0;
        for total in looks((LONGEST_TEST * usual) as u64) {
            let seeds = seeds::test(played..total as usize);
            let more =
                evaluator.table(experiment, [lineups[0].clone()], &seeds, Under::EveryCondition)?;
            more.into_iter().for_each(|row| champions.append(row));
            played = total as usize;
            if played >= usual.min(BASELINES_MATCHES)
                && experiment.are_targets_settled(&self.tallies(&champions.training))
            {
                break;
            }
        }
        let seeds = seeds::test(0..usual.min(BASELINES_MATCHES));
        let others = evaluator.table(
            experiment,
            lineups.into_iter().skip(1),
            &seeds,
            Under::EveryCondition,
        )?;
        Ok([champions].into_iter().chain(others).collect())
    }

    /// For each team of a population.
    fn team_results(
        &self,
        index: usize,
        scores: &TestScores,
        champion: &TableRow,
        baseline: &TableRow,
    ) -> Vec<(String, TeamResult)> {
        let population = &self.populations[index];
        let objective = &population.objective;
        let by_condition = |row: &TableRow, are_unseen: bool| {
            let all = self.experiment.conditions().iter().zip(&row.by_condition);
            all.filter(|(condition, _)| condition.is_unseen == are_unseen)
                .map(|(condition, played)| {
                    (
                        condition.name.clone(),
                        objective.estimate(&objective.samples_under_one(played)),
                    )
                })
                .collect()
        };
        let mut results = Vec::new();
        let bounds = [*objective.bounds.start(), *objective.bounds.end()];
        for (genome, (team, stats)) in
            population.genomes.iter().zip(self.champion(index, self.state.generation))
        {
            let result = TeamResult {
                champion: objective.estimate(&scores.champion),
                baseline: objective.estimate(&scores.baseline),
                gain: objective.difference(&scores.champion, &scores.baseline),
                fitness_bounds: bounds.map(|bound| bound.is_finite().then_some(bound)),
                brain: stats.brain().to_owned(),
                spent: genome.spent(&stats),
                stats: TeamResult::stats_of(&stats),
                conditions: by_condition(champion, false),
                baseline_conditions: by_condition(baseline, false),
                unseen: by_condition(champion, true),
                baseline_unseen: by_condition(baseline, true),
                mixture: self
                    .league_members(index)
                    .into_iter()
                    .map(|(member, _)| member)
                    .filter(|member| member.weight > 0.0)
                    .collect(),
            };
            results.push((self.experiment.scenario.teams()[team].name.clone(), result));
        }
        results
    }

    pub(super) fn judge(&self, played: &Played) -> Judged {
        self.experiment.judge(&self.tallies(played))
    }

    fn tallies(&self, played: &Played) -> Vec<Tally> {
        let columns = 0..self.experiment.metrics().len();
        let conditions = self.experiment.matches_per_seed();
        let tally = |column| played.by_seed(column, conditions).into_iter().collect();
        columns.map(tally).collect()
    }

    /// A seed on which the metric in `column` moves as its mean does, by a `change` from baseline to
    /// champion. Of those, it is the one on which both are nearest to their medians.
    fn example_seed(
        &self,
        experiment: &Experiment,
        column: usize,
        change: f64,
        evaluator: &mut Evaluator,
    ) -> Result<u64, Error> {
        let seeds: Vec<u64> =
            (1..).take(EXAMPLE_CANDIDATES.min(self.experiment.evolve.test)).collect();
        let lineups = [self.lineup_without(self.state.generation, &[]), Lineup::new()];
        let table = evaluator.table(experiment, lineups, &seeds, Under::Training)?;
        let conditions = self.experiment.matches_per_seed();
        let [champion, baseline] = [0, 1].map(|row| &table[row].training);
        let shows_change: Vec<bool> = champion
            .column(column)
            .zip(baseline.column(column))
            .map(|(new, old)| (new - old) * change > 0.0)
            .collect();
        let contrary_conditions = |seed: usize| {
            shows_change[seed * conditions..][..conditions].iter().filter(|shows| !**shows).count()
        };

        let values = [champion, baseline].map(|played| played.by_seed(column, conditions));
        let off_median = |seed: usize| {
            let lopsided = |all: &Vec<f64>| {
                all.iter().map(|other| other.total_cmp(&all[seed]) as i64).sum::<i64>().pow(2)
            };
            values.iter().map(lopsided).sum::<i64>()
        };
        let best =
            (0..seeds.len()).min_by_key(|&seed| (contrary_conditions(seed), off_median(seed)));
        Ok(seeds[best.unwrap_or(0)])
    }
}
