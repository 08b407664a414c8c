//! The end of a run: testing its champions, and leaving what shows them.

use super::Run;
use crate::Error;
use crate::analysis::{Along, Estimate, Theme, fitness_plot};
use crate::evaluate::{Evaluator, Job, Played};
use crate::experiment::Lineup;
use crate::store::tables::{Table, text_cell};
use crate::store::{self, Ending, Summary, TeamResult};
use dainte_sim::settings::number_text;
use std::collections::BTreeMap;

/// The typical match is chosen among at most this many, with the seeds 1, 2, 3 and so on.
const REPLAY_CANDIDATES: usize = 25;
/// Champions along the way get a replay after each power of this, unless a replay would hold more
/// player states than `LARGE_REPLAY`.
const MILESTONES: u32 = 4;
const LARGE_REPLAY: u64 = 1_000_000;
/// The most test matches for each cell of the matrix, and for each elite of the archive.
const MATRIX_MATCHES: usize = 32;
const ELITE_MATCHES: usize = 256;
/// With more champions than this on a side, the matrix holds this many generations, evenly spread.
const MATRIX_SIDE: u32 = 100;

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
                .collect()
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
            metrics: metrics(&tested[0]),
            baseline_metrics: metrics(&tested[1]),
        };
        let history: Vec<_> = (1..=last).flat_map(|generation| self.rows(generation)).collect();
        self.folder.write(
            store::FITNESS_PLOT,
            fitness_plot(&experiment.name, &history, Along::Generations, Theme::Light),
        )?;
        self.folder.write(store::SUMMARY, store::json(&summary))?;
        Ok(summary)
    }

    /// Gives their seed: the one on which both champion and baseline are nearest to their medians.
    fn write_replays(&self, evaluator: &mut Evaluator, champions: Lineup) -> Result<u64, Error> {
        let experiment = &self.experiment;
        let seeds: Vec<u64> = (1..).take(REPLAY_CANDIDATES.min(experiment.evolve.test)).collect();
        let jobs = [champions, Lineup::new()].map(|lineup| Job { lineup, seeds: seeds.clone() });
        let samples: Vec<_> = evaluator
            .run(experiment, &jobs)?
            .iter()
            .map(|played| self.populations[0].objective.samples(played))
            .collect();
        let off_median = |at: usize| {
            let lopsided = |all: &Vec<f64>| {
                all.iter().map(|other| other.total_cmp(&all[at]) as i64).sum::<i64>().pow(2)
            };
            samples.iter().map(lopsided).sum::<i64>()
        };
        let seed = seeds[(0..seeds.len()).min_by_key(|&at| off_median(at)).unwrap_or(0)];

        let folder = self.path().join(store::REPLAYS);
        std::fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
        let (scenario, last) = (&experiment.scenario, self.state.generation);
        let is_small = u64::from(scenario.players())
            * u64::from(scenario.game().ticks / experiment.replay_every)
            <= LARGE_REPLAY;
        let milestones = (0..)
            .map(|power| MILESTONES.pow(power))
            .take_while(|&generation| is_small && generation < last);
        let named =
            milestones.map(|generation| (generation, format!("generation-{generation:04}.replay")));
        for (generation, name) in
            named.chain([(0, store::BASELINE_REPLAY.into()), (last, store::BEST_REPLAY.into())])
        {
            evaluator.record(
                &experiment.fielding(&self.champions(generation, &[])),
                seed,
                experiment.replay_every,
                &folder.join(name),
            )?;
        }
        Ok(seed)
    }

    /// Fitness against a moving rival shows no progress, so every champion of the first population
    /// meets every champion of the second. Any further populations field their last.
    fn write_matrix(&self, evaluator: &mut Evaluator) -> Result<(), Error> {
        let last = self.state.generation;
        let side = last.min(MATRIX_SIDE);
        let generations: Vec<u32> = (0..u64::from(side))
            .map(|step| 1 + (step * u64::from(last - 1) / u64::from(side - 1).max(1)) as u32)
            .collect();
        let cells: Vec<[u32; 2]> = generations
            .iter()
            .flat_map(|&row| generations.iter().map(move |&column| [row, column]))
            .collect();
        let holders =
            |cell: [u32; 2]| [0, 1].map(|side| self.state.lineages[side].reigning(cell[side]));
        let distinct: BTreeMap<_, _> = cells.iter().map(|&cell| (holders(cell), cell)).collect();
        let lineup = |&[row, column]: &[u32; 2]| {
            [self.champion(0, row), self.champion(1, column), self.champions(last, &[0, 1])]
                .concat()
        };
        let played = evaluator.test(
            &self.experiment,
            distinct.values().map(lineup),
            MATRIX_MATCHES.min(self.experiment.evolve.test),
        )?;
        let results: BTreeMap<_, _> = distinct.into_keys().zip(played).collect();
        let mut table = Table::new([
            "team",
            "generation",
            "rival",
            "rival_generation",
            "fitness",
            "rival_fitness",
        ]);
        for cell in cells {
            let [team, rival] = [0, 1].map(|side| text_cell(&self.populations[side].name));
            let fitness = [0, 1].map(|side| {
                number_text(
                    self.populations[side].objective.score(&results[&holders(cell)]).fitness,
                )
            });
            table.row(
                [team, cell[0].to_string(), rival, cell[1].to_string()].into_iter().chain(fitness),
            );
        }
        self.folder.write(store::MATRIX, table.bytes())
    }

    /// The first population's elites, if its search keeps any.
    fn write_archive(&self, evaluator: &mut Evaluator) -> Result<(), Error> {
        if self.experiment.evolve.descriptors.is_empty()
            || !self.experiment.evolve.search.needs_axes
        {
            return Ok(());
        }
        let (population, elites) = (&self.populations[0], self.searches[0].archive());
        let others = self.champions(self.state.generation, &[0]);
        let lineups =
            elites.iter().map(|elite| [population.lineup(&elite.point), others.clone()].concat());
        let played = evaluator.test(
            &self.experiment,
            lineups,
            ELITE_MATCHES.min(self.experiment.evolve.test),
        )?;
        let stats = self.stat_columns();
        let columns = ["column", "row", "fitness", "trained", "scorings", "x", "y", "team"];
        let mut table = Table::new(columns.into_iter().chain(stats.0.iter().map(String::as_str)));
        for (elite, played) in elites.iter().zip(played) {
            let score = population.objective.score(&played);
            let cell = |axis: usize| elite.cell.get(axis).map_or(0.0, |&cell| cell as f64);
            let figures = [
                cell(0),
                cell(1),
                score.fitness,
                elite.fitness,
                elite.scorings.into(),
                score.descriptors[0],
                score.descriptors[1],
            ];
            for (team, own) in population.lineup(&elite.point) {
                let name = text_cell(&self.experiment.scenario.teams()[team].name);
                table.row(
                    figures.map(number_text).into_iter().chain([name]).chain(stats.cells(&own)),
                );
            }
        }
        self.folder.write(store::ARCHIVE, table.bytes())
    }
}
