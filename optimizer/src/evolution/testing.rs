//! Testing: champions and baselines play matches that had no part in choosing them.

use super::Evolution;
use crate::Error;
use crate::evaluate::Evaluator;
use crate::experiment::{Judged, Lineup, Matchup};
use crate::played::Played;
use crate::report::{Summary, TeamResult};

/// The typical match is chosen among at most this many, with the seeds 1, 2, 3 and so on.
const TYPICAL_CANDIDATES: usize = 25;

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

    /// The same, with what lies behind it.
    pub(crate) fn test(&self, evaluator: &mut Evaluator) -> Result<Tested, Error> {
        let ended_by =
            self.ending().ok_or_else(|| Error::failed("the evolution is not over yet"))?;
        let (experiment, last) = (&self.experiment, self.state.generation);
        let has_rivals = self.populations.len() > 1;
        // With rivals, each baseline is measured against the same last champions as its successor.
        let rival_lineups = (0..self.populations.len())
            .filter(|_| has_rivals)
            .map(|index| self.lineup_without(last, &[index]));
        let lineups =
            [self.lineup_without(last, &[]), Lineup::new()].into_iter().chain(rival_lineups);
        let tested = evaluator.test(experiment, lineups, experiment.evolve.test)?;
        let (champions, baselines, against_rivals) = (&tested[0], &tested[1], &tested[2..]);

        let by_condition = evaluator.test_by_condition(
            experiment,
            &self.lineup_without(last, &[]),
            experiment.evolve.test,
        )?;
        let (front_points, front) = self.front(evaluator)?.into_iter().unzip();
        let (mut teams, mut scores) = (Vec::new(), Vec::new());
        for (index, population) in self.populations.iter().enumerate() {
            let own = TestScores {
                population: population.name.clone(),
                champion: population.objective.samples(champions),
                baseline: population
                    .objective
                    .samples(against_rivals.get(index).unwrap_or(baselines)),
            };
            let mut results = self.team_results(index, &own);
            let baselines = evaluator.test_by_condition(
                experiment,
                &self.lineup_without(last, &[index]),
                experiment.evolve.test,
            )?;
            for (condition, (champion, baseline)) in
                experiment.conditions().iter().zip(by_condition.iter().zip(&baselines))
            {
                let [champion, baseline] = [champion, baseline].map(|played| {
                    let objective = &population.objective;
                    (
                        condition.name.clone(),
                        objective.estimate(&objective.samples_under_one(played)),
                    )
                });
                for (_, result) in &mut results {
                    let (champions, baselines) = match condition.is_unseen {
                        false => (&mut result.conditions, &mut result.baseline_conditions),
                        true => (&mut result.unseen, &mut result.baseline_unseen),
                    };
                    champions.push(champion.clone());
                    baselines.push(baseline.clone());
                }
            }
            teams.extend(results);
            scores.push(own);
        }
        let Judged { metrics, targets } = self.judge(champions);
        let summary = Summary {
            run: Default::default(),
            generations: last,
            matches: self.state.matches,
            seconds: self.state.seconds,
            ended_by,
            test_matches: experiment.evolve.test,
            replay_seed: self.typical_seed(evaluator)?,
            teams,
            metrics,
            baseline_metrics: self.judge(baselines).metrics,
            targets,
            engine: dainte_sim::ENGINE,
            has_scores: true,
            front: front_points,
        };
        Ok(Tested { summary, scores, front })
    }

    /// For each team of a population.
    fn team_results(&self, index: usize, scores: &TestScores) -> Vec<(String, TeamResult)> {
        let (population, mut results) = (&self.populations[index], Vec::new());
        let objective = &population.objective;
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
                conditions: Vec::new(),
                baseline_conditions: Vec::new(),
                unseen: Vec::new(),
                baseline_unseen: Vec::new(),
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

    /// The seed on which both champion and baseline are nearest to their medians.
    fn typical_seed(&self, evaluator: &mut Evaluator) -> Result<u64, Error> {
        let seeds: Vec<u64> =
            (1..).take(TYPICAL_CANDIDATES.min(self.experiment.evolve.test)).collect();
        let lineups = [self.lineup_without(self.state.generation, &[]), Lineup::new()];
        let matchups = lineups.map(|lineup| Matchup::new(lineup, seeds.clone()));
        let played = evaluator.play_under_each(&self.experiment, matchups.into())?;
        let samples: Vec<_> =
            played.iter().map(|played| self.populations[0].objective.samples(played)).collect();
        let off_median = |at: usize| {
            let lopsided = |all: &Vec<f64>| {
                all.iter().map(|other| other.total_cmp(&all[at]) as i64).sum::<i64>().pow(2)
            };
            samples.iter().map(lopsided).sum::<i64>()
        };
        Ok(seeds[(0..seeds.len()).min_by_key(|&at| off_median(at)).unwrap_or(0)])
    }
}
