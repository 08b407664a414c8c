//! The end of a run: testing its champions, and leaving what shows them.

use super::Run;
use crate::Error;
use crate::analysis::{Along, Estimate, Theme, fitness_plot};
use crate::evaluate::Evaluator;
use crate::experiment::Lineup;
use crate::layout;
use crate::played::Played;
use crate::store::{Ending, Summary, TargetResult, TeamResult};

impl Run {
    pub(super) fn finish(
        &self,
        evaluator: &mut Evaluator,
        ended_by: Ending,
    ) -> Result<Summary, Error> {
        let (experiment, last) = (&self.experiment, self.state.generation);
        let (champions, rivalry) = (self.champions(last, &[]), self.populations.len() > 1);
        // With rivals, each baseline is measured against the same last champions as its successor.
        let against_champions = (0..self.populations.len())
            .filter(|_| rivalry)
            .map(|index| self.champions(last, &[index]));
        let lineups = [champions.clone(), Lineup::new()].into_iter().chain(against_champions);
        let tested = evaluator.test(experiment, lineups, experiment.evolve.test)?;

        let mut teams = Vec::new();
        for (index, population) in self.populations.iter().enumerate() {
            let champion = population.objective.samples(&tested[0]);
            let baseline =
                population.objective.samples(&tested[if rivalry { 2 + index } else { 1 }]);
            for (genome, (team, stats)) in population.genomes.iter().zip(self.champion(index, last))
            {
                let result = TeamResult {
                    champion: Estimate::of(champion.iter().copied()),
                    baseline: Estimate::of(baseline.iter().copied()),
                    gain: Estimate::of_difference(&champion, &baseline),
                    brain: stats.brain().to_owned(),
                    spent: genome.spent(&stats),
                    stats: TeamResult::stats_of(&stats),
                };
                teams.push((experiment.scenario.teams()[team].name.clone(), result));
            }
        }
        if rivalry {
            self.write_matrix(evaluator)?;
        }
        self.write_archive(evaluator)?;
        let metrics = |played: &Played| {
            experiment
                .metrics
                .iter()
                .enumerate()
                .map(|(column, name)| (name.clone(), Estimate::of(played.column(column))))
                .collect::<Vec<_>>()
        };
        let (metrics, baseline_metrics) = (metrics(&tested[0]), metrics(&tested[1]));
        let target = |(name, found): &(String, Estimate)| {
            let (_, target) = experiment.targets().find(|(metric, _)| metric == name)?;
            Some((name.clone(), TargetResult::of(target, *found)))
        };
        let summary = Summary {
            run: self.path().to_string_lossy().into_owned().into(),
            generations: last,
            matches: self.state.matches,
            seconds: self.state.seconds,
            ended_by,
            test_matches: experiment.evolve.test,
            replay_seed: self.write_replays(evaluator, champions)?,
            teams,
            targets: metrics.iter().filter_map(target).collect(),
            metrics,
            baseline_metrics,
        };
        let history: Vec<_> = (1..=last).flat_map(|generation| self.rows(generation)).collect();
        self.folder.write(
            layout::FITNESS_PLOT,
            fitness_plot(
                &experiment.name,
                &history,
                Some(&summary),
                Along::Generations,
                Theme::Light,
            ),
        )?;
        self.folder.write(layout::SUMMARY, crate::json::pretty(&summary))?;
        Ok(summary)
    }
}
