//! The end of a run: testing its champions, and leaving what shows them.

use super::{Progress, Run};
use crate::Error;
use crate::analysis::{Along, Estimate, Theme, fitness_plot};
use crate::evaluate::Evaluator;
use crate::experiment::{Judged, Lineup};
use crate::layout;
use crate::played::Played;
use crate::store::tables::{Table, text_cell};
use crate::store::{Ending, Summary, TeamResult};
use dainte_sim::settings::number_text;

impl Run {
    pub(super) fn finish(
        &self,
        evaluator: &mut Evaluator,
        ended_by: Ending,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Summary, Error> {
        let (experiment, last) = (&self.experiment, self.state.generation);
        let (champions, rivalry) = (self.champions(last, &[]), self.populations.len() > 1);
        // With rivals, each baseline is measured against the same last champions as its successor.
        let against_champions = (0..self.populations.len())
            .filter(|_| rivalry)
            .map(|index| self.champions(last, &[index]));
        let lineups = [champions.clone(), Lineup::new()].into_iter().chain(against_champions);
        let tested = evaluator.test(experiment, lineups, experiment.evolve.test)?;

        let (mut teams, mut scores) =
            (Vec::new(), Table::new(["match", "team", "champion", "baseline"]));
        for (index, population) in self.populations.iter().enumerate() {
            let champion = population.objective.samples(&tested[0]);
            let baseline =
                population.objective.samples(&tested[if rivalry { 2 + index } else { 1 }]);
            for (number, (&champion, &baseline)) in (1_u64..).zip(champion.iter().zip(&baseline)) {
                let who = [number.to_string(), text_cell(&population.name)];
                scores.row(who.into_iter().chain([champion, baseline].map(number_text)));
            }
            let objective = &population.objective;
            for (genome, (team, stats)) in population.genomes.iter().zip(self.champion(index, last))
            {
                let result = TeamResult {
                    champion: objective.estimate(&champion),
                    baseline: objective.estimate(&baseline),
                    gain: objective.difference(&champion, &baseline),
                    fitness_bounds: [*objective.bounds.start(), *objective.bounds.end()]
                        .map(|bound| bound.is_finite().then_some(bound)),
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
        self.write_archive(evaluator)?
            .iter()
            .for_each(|warning| progress(Progress::Warning(warning)));
        let judge = |played: &Played| {
            let columns = 0..experiment.metrics().len();
            let found: Vec<_> = columns.map(|column| Estimate::of(played.column(column))).collect();
            experiment.judge(&found, played.matches())
        };
        let Judged { metrics, targets } = judge(&tested[0]);
        self.folder.write(layout::SCORES, scores.bytes())?;
        let summary = Summary {
            run: self.path().to_string_lossy().into_owned().into(),
            generations: last,
            matches: self.state.matches,
            seconds: self.state.seconds,
            ended_by,
            test_matches: experiment.evolve.test,
            replay_seed: self.write_replays(evaluator, champions)?,
            teams,
            targets,
            metrics,
            baseline_metrics: judge(&tested[1]).metrics,
            corrections: experiment
                .corrections()
                .map(|correction| correction.name.to_owned())
                .collect(),
            has_scores: true,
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
