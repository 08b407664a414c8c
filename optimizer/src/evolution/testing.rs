//! Testing: champions and baselines play matches that had no part in choosing them.

use super::Evolution;
use crate::evaluate::{Evaluator, TableRow, Under};
use crate::experiment::{Judged, Lineup};
use crate::played::Played;
use crate::results::{Summary, TeamResult};
use crate::{Error, seeds};

/// The match of the saved replays is chosen among at most this many, with the seeds 1, 2, 3 and so on.
const EXAMPLE_CANDIDATES: usize = 25;

/// One population's fitness in each test match.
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
        let experiment = &self.experiment;
        let last = self.state.generation;
        let mut lineups = vec![self.lineup_without(last, &[]), Lineup::new()];
        if self.populations.len() > 1 {
            // With rivals, each baseline is measured against the same last champions as its successor.
            lineups.extend(
                (0..self.populations.len()).map(|index| self.lineup_without(last, &[index])),
            );
        }
        let seeds = seeds::test(0..experiment.evolve.test);
        let table = evaluator.table(experiment, lineups, &seeds, Under::EveryCondition)?;
        let [champions, baselines, against_rivals @ ..] = &table[..] else {
            unreachable!("there is a row for each lineup")
        };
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
        let summary = Summary {
            run: Default::default(),
            generations: last,
            matches: self.state.matches,
            seconds: self.state.seconds,
            ended_by,
            test_matches: experiment.evolve.test,
            replay_seed: self.example_seed(leading, change, evaluator)?,
            teams,
            metrics,
            baseline_metrics,
            targets,
            engine: dainte_sim::ENGINE,
            has_scores: true,
            front: front_points,
        };
        Ok(Tested { summary, scores, front })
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
        let columns = 0..self.experiment.metrics().len();
        let conditions = self.experiment.matches_per_seed();
        let tally = |column| played.by_seed(column, conditions).into_iter().collect();
        self.experiment.judge(&columns.map(tally).collect::<Vec<_>>())
    }

    /// A seed on which the metric in `column` moves as its mean does, by a `change` from baseline to
    /// champion. Of those, it is the one on which both are nearest to their medians.
    fn example_seed(
        &self,
        column: usize,
        change: f64,
        evaluator: &mut Evaluator,
    ) -> Result<u64, Error> {
        let seeds: Vec<u64> =
            (1..).take(EXAMPLE_CANDIDATES.min(self.experiment.evolve.test)).collect();
        let lineups = [self.lineup_without(self.state.generation, &[]), Lineup::new()];
        let table = evaluator.table(&self.experiment, lineups, &seeds, Under::Training)?;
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
