//! Reading a run folder, finished or not, without disturbing it.

use super::tables::{Rows, ScoreRow, front_prefix};
use super::{Explanation, find_runs, study};
use crate::definition::ExperimentDefinition;
use crate::experiment::{Experiment, Source, read_definition};
use crate::files::{parse_file, read_json, read_limited};
use crate::layout;
use crate::report::{ArchiveRow, HistoryRow, MatrixRow, Summary};
use crate::statistics::Tally;
use crate::statistics::{Bounds, UNBOUNDED};
use crate::{Error, Genome, Registry};
use dainte_sim::Metric;
use dainte_sim::Scenario;
use dainte_sim::replay::Replay;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

/// What a run folder holds. All but the matches can be had without the run's brains and games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunData {
    /// The folder.
    pub path: PathBuf,
    /// The study that it is part of, and its group there.
    pub study: Option<(PathBuf, String)>,
    /// Every setting, by its dotted key, as TOML. `evolve.stats.NAME` is `evolves` for a stat that does.
    pub settings: BTreeMap<String, String>,
    /// The same as plain data, without the files that it names. Nothing if this release cannot read it so.
    pub definition: Option<ExperimentDefinition>,
    /// The evolving teams.
    pub teams: Vec<String>,
    /// `history.csv`.
    pub history: Vec<HistoryRow>,
    /// `summary.json`, once the run has finished.
    pub summary: Option<Summary>,
    /// `matrix.csv`, for rivals.
    pub matrix: Vec<MatrixRow>,
    /// `archive.csv`, for MAP-Elites.
    pub archive: Vec<ArchiveRow>,
    /// `explain.json`, once the run has been explained.
    pub explanation: Option<Explanation>,
    champions: Rows,
    elites: Rows,
    front: Rows,
}

/// Opens a replay of which every byte is sound.
pub(crate) fn open_whole(path: &Path) -> Result<Replay<BufReader<File>>, Error> {
    crate::files::check_not_folder(path, "replays/best.replay")?;
    let file =
        File::open(path).map_err(|error| Error::input(path, format!("cannot read it: {error}")))?;
    Replay::open(BufReader::new(file))
        .and_then(Replay::verified)
        .map_err(|error| Error::input(path, error))
}

impl RunData {
    /// Reads a run folder.
    pub fn read(path: &Path) -> Result<Self, Error> {
        if !path.join(layout::EXPERIMENT).exists() {
            return Err(super::no_run_at(path));
        }
        let mut file = parse_file(&path.join(layout::EXPERIMENT))?;
        file.migrate(|name| read_limited(&path.join(name)))?;
        let listed = file
            .get("evolve")
            .and_then(|evolve| evolve.get("teams")?.list().ok())
            .unwrap_or_default();
        // It is written last, so the tables that are read after it are no older.
        let summary: Option<Summary> = read_json(&path.join(layout::SUMMARY))?;
        let (archive, elites) = Rows::read_as(&path.join(layout::ARCHIVE))?;
        let mut run = Self {
            path: path.to_owned(),
            study: study::group_of(path),
            teams: listed.iter().filter_map(|team| team.text().ok()).map(str::to_owned).collect(),
            settings: super::settings::of(&file, path),
            history: Rows::read_as(&path.join(layout::HISTORY))?.0,
            definition: read_definition(&file).ok(),
            summary: None,
            matrix: Rows::read_as(&path.join(layout::MATRIX))?.0,
            archive,
            explanation: read_json(&path.join(layout::EXPLANATION))?,
            champions: Rows::read(&path.join(layout::CHAMPIONS))?,
            elites,
            front: Rows::read(&path.join(layout::FRONT))?,
        };
        run.summary = summary.map(|old| old.with_verdicts(|name| run.metric_bounds(name)));
        let engines: Vec<_> = run.engines().iter().map(u32::to_string).collect();
        run.settings.insert("engine".into(), engines.join(" then "));
        // One that was made while the run was at work is of an earlier champion.
        let last = run.generations();
        run.explanation.take_if(|explanation| explanation.generation != last);
        Ok(run)
    }

    /// The versions of the engine that have played it, in order.
    pub fn engines(&self) -> Vec<u32> {
        let of_history = self.history.iter().map(|row| row.engine);
        let mut engines: Vec<_> =
            of_history.chain(self.summary.as_ref().map(|summary| summary.engine)).collect();
        engines.dedup();
        if engines.is_empty() { vec![dainte_sim::ENGINE] } else { engines }
    }

    /// The bounds of a metric, if it is a built-in one.
    pub(super) fn metric_bounds(&self, name: &str) -> Bounds {
        let time_limit =
            self.definition.as_ref().map_or(f64::INFINITY, |given| given.game.duration);
        Metric::built_in(name).map_or(UNBOUNDED, |metric| metric.range(time_limit))
    }

    /// Reads every run at or under some paths. A path with none is an error.
    pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Self>, Error> {
        let mut runs = Vec::new();
        for path in paths {
            let found = find_runs(path);
            if found.is_empty() {
                return Err(super::no_run_at(path));
            }
            found.iter().try_for_each(|run| Self::read(run).map(|run| runs.push(run)))?;
        }
        Ok(runs)
    }

    /// The folder's own name.
    pub fn name(&self) -> String {
        study::last_part(&self.path)
    }

    /// The names of its conditions, seen and unseen, once it has finished.
    pub fn conditions(&self) -> Vec<&str> {
        let result = self.summary.iter().flat_map(|summary| summary.teams.first());
        result
            .flat_map(|(_, result)| result.conditions.iter().chain(&result.unseen))
            .map(|(name, _)| name.as_str())
            .collect()
    }

    /// How many generations it has had.
    pub fn generations(&self) -> u32 {
        self.history.last().map_or(0, |row| row.generation)
    }

    /// The names of its populations, as in [`HistoryRow::team`].
    pub fn populations(&self) -> Vec<&str> {
        self.history
            .iter()
            .take_while(|row| row.generation == 1)
            .map(|row| row.team.as_str())
            .collect()
    }

    /// Its replays: the best, the baseline, any under conditions, and then champions along the way.
    pub fn replays(&self) -> Vec<PathBuf> {
        let entries =
            std::fs::read_dir(self.path.join(layout::REPLAYS)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "replay"))
            .collect();
        paths.sort_by_key(|path| {
            (
                !path.ends_with(layout::BEST_REPLAY),
                !path.ends_with(layout::BASELINE_REPLAY),
                path.clone(),
            )
        });
        paths
    }

    /// The replay that it saved of its champions after a generation, where 0 is the baseline.
    pub fn replay_of(&self, generation: u32) -> Option<PathBuf> {
        let name = match generation {
            0 => layout::BASELINE_REPLAY.to_owned(),
            last if last == self.generations() => layout::BEST_REPLAY.to_owned(),
            _ => layout::milestone_replay(generation),
        };
        // Until a run has finished, its replays may be those of an earlier end.
        Some(self.path.join(layout::REPLAYS).join(name))
            .filter(|path| self.summary.is_some() && path.is_file())
    }

    /// The experiment, which needs the run's brains and games.
    pub fn experiment(&self, registry: &Registry) -> Result<Experiment, Error> {
        Ok(Source::stored(&self.path.join(layout::EXPERIMENT))?.read(registry)?)
    }

    /// The first population's fitness in each test match. Nothing if the run has not finished, is
    /// older than `scores.csv`, or has one that does not fit its summary.
    pub fn test_scores(&self) -> Option<Vec<f64>> {
        let summary = self.summary.as_ref()?;
        let mut table = csv::Reader::from_path(self.path.join(layout::SCORES)).ok()?;
        let rows = table.deserialize().take(summary.test_matches);
        let scores: Vec<f64> =
            rows.map(|row| row.map(|row: ScoreRow| row.champion)).collect::<Result<_, _>>().ok()?;
        let mean = scores.iter().copied().collect::<Tally>().mean();
        let claimed = summary.teams.first()?.1.champion.mean;
        let fits = (mean - claimed).abs() <= 1e-9 * claimed.abs().max(1.0);
        (fits && scores.len() == summary.test_matches).then_some(scores)
    }

    /// A stat of a team's champion after each generation.
    pub fn stat_history(&self, team: &str, stat: &str) -> Vec<f64> {
        self.champions
            .rows_of(team)
            .filter_map(|row| self.champions.cell(row, stat)?.parse().ok())
            .collect()
    }

    /// The match in which each evolving team fields its champion of some generation, where 0 is its
    /// baseline. `generations` follows the order of the teams, and its last serves for any more.
    pub fn champions(
        &self,
        experiment: &Experiment,
        generations: &[u32],
    ) -> Result<Scenario, Error> {
        let generations = generations.iter().chain(generations.last().into_iter().cycle());
        let fielded = experiment
            .evolve
            .genomes
            .iter()
            .zip(generations)
            .filter(|(_, generation)| **generation > 0);
        let lineup = fielded.map(|(genome, &generation)| {
            let row = self
                .champions
                .rows_of(&experiment.scenario.teams()[genome.team].name)
                .nth(generation as usize - 1);
            let stats = row.and_then(|row| self.champions.stats(row, genome));
            let missing = || {
                Error::input(
                    &self.path.join(layout::CHAMPIONS),
                    format!("there is no champion of generation {generation}"),
                )
            };
            Ok((genome.team, stats.ok_or_else(missing)?))
        });
        self.accepted(experiment.fielding(&lineup.collect::<Result<_, Error>>()?))
    }

    fn accepted(&self, scenario: Scenario) -> Result<Scenario, Error> {
        scenario.check_rules().map_err(|cause| Error::input(&self.path, cause)).map(|()| scenario)
    }

    /// The match in which a point of the summary's front plays.
    pub fn front_point(&self, experiment: &Experiment, index: usize) -> Result<Scenario, Error> {
        let stats = |genome: &Genome| {
            Some((
                genome.team,
                self.front.prefixed_stats(index, genome, &front_prefix(experiment, genome.team))?,
            ))
        };
        let lineup = experiment.evolve.genomes.iter().map(stats).collect::<Option<_>>();
        let missing = || {
            Error::input(
                &self.path.join(layout::FRONT),
                format!("there is no point {} of this experiment", index + 1),
            )
        };
        self.accepted(experiment.fielding(&lineup.ok_or_else(missing)?))
    }

    /// The match in which the elite of a cell of the archive plays.
    pub fn elite(
        &self,
        experiment: &Experiment,
        column: usize,
        row: usize,
    ) -> Result<Scenario, Error> {
        let mut scenario = self.champions(experiment, &[self.generations()])?;
        for (index, elite) in self
            .archive
            .iter()
            .enumerate()
            .filter(|(_, elite)| (elite.column, elite.row) == (column, row))
        {
            let is_its = |genome: &&Genome| scenario.teams()[genome.team].name == elite.team;
            let genome = experiment.evolve.genomes.iter().find(is_its);
            let stats =
                genome.and_then(|genome| Some((genome.team, self.elites.stats(index, genome)?)));
            let (team, stats) = stats.ok_or_else(|| {
                Error::input(&self.path.join(layout::ARCHIVE), "a row does not fit the experiment")
            })?;
            scenario = scenario.with_stats(team, stats);
        }
        self.accepted(scenario)
    }
}
