//! Reading a run's folder, finished or not, without disturbing it.

use super::findings::{Findings, Reign, TeamStats, TestFindings};
use super::{Explanation, Settings, find_runs, last_part, no_job_at, tables_v1};
use crate::definition::{ExperimentDefinition, GoalDefinition, Named};
use crate::experiment::{Experiment, Lineup, Source, read_definition};
use crate::files::{parse_file, read_json, read_limited};
use crate::layout::{self, Kind};
use crate::objective::{Term, bounds_of_sum};
use crate::results::{ArchiveRow, HistoryRow, MatrixRow, Summary, TeamResult};
use crate::statistics::{Bounds, Tally, UNBOUNDED};
use crate::{Error, Registry};
use dainte_sim::Metric;
use dainte_sim::internal::container::FormatError;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a run's folder holds. All but the matches can be had without the run's brains and games.
#[derive(Clone, Debug)]
pub struct RunData {
    /// The folder.
    pub path: PathBuf,
    /// The study that it is part of, and its group there.
    pub study: Option<(PathBuf, String)>,
    /// Every setting, for telling runs apart.
    pub settings: Settings,
    /// Its experiment as plain data, without its conditions and the files that it names.
    pub definition: ExperimentDefinition,
    /// The evolving teams.
    pub teams: Vec<String>,
    /// A row for each generation and population.
    pub history: Vec<HistoryRow>,
    /// Its result, once it has finished.
    pub summary: Option<Summary>,
    /// What its stats are worth, once it has been explained.
    pub explanation: Option<Explanation>,
    champions: Vec<Reign>,
    mixture: Vec<(f64, TeamStats)>,
    /// The scores of an earlier champion that it has been held to.
    held_scores: Option<Vec<f64>>,
    pub(crate) test: TestFindings,
}

fn read_findings(folder: &Path, definition: &ExperimentDefinition) -> Result<Findings, Error> {
    let file = folder.join(layout::RECORD);
    if !file.exists() {
        return tables_v1::findings(folder, definition);
    }
    let mut findings = Findings::read(&file).map_err(|error| match error {
        FormatError::Damaged { .. } => {
            Error::input(&file, format!("{error}; `dainte resume` writes it again"))
        }
        _ => Error::input(&file, error),
    })?;
    if !folder.join(layout::SUMMARY).exists() {
        findings.test = None;
    }
    Ok(findings)
}

impl RunData {
    /// Reads a run's folder.
    pub fn read(path: &Path) -> Result<Self, Error> {
        if Kind::at(path) != Some(Kind::Run) {
            return Err(no_job_at(path));
        }
        let mut file = parse_file(&path.join(layout::EXPERIMENT))?;
        file.migrate(|name| read_limited(&path.join(name)))?;
        let definition = read_definition(&file)?;
        let Findings { history, champions, mixture, test } = read_findings(path, &definition)?;
        let (summary, test) = test.unzip();
        let mut run = Self {
            path: path.to_owned(),
            study: super::design::group_of(path),
            teams: definition.evolve.teams.clone().unwrap_or_default(),
            settings: Settings::default(),
            history,
            definition,
            summary: None,
            explanation: read_json(&path.join(layout::EXPLANATION))?,
            champions,
            mixture,
            held_scores: None,
            test: test.unwrap_or_default(),
        };
        // JSON holds only text, which a path need not be.
        let folder = path.to_string_lossy().into_owned().into();
        run.summary = summary.map(|stored| Summary {
            run: folder,
            ..stored.with_verdicts(|name| run.metric_bounds(name))
        });
        run.settings = Settings::new(&file, path, &run.engines());
        // One that was made while the run was at work is of an earlier champion.
        let last = run.generations();
        run.explanation.take_if(|explanation| explanation.generation != last);
        Ok(run)
    }

    /// Reads every run at or under some paths. A path with none is an error.
    pub fn read_all(paths: &[PathBuf]) -> Result<Vec<Arc<Self>>, Error> {
        let mut runs = Vec::new();
        for path in paths {
            let found = find_runs(path);
            if found.is_empty() {
                return Err(no_job_at(path));
            }
            for run in found {
                runs.push(Self::read(&run)?.into());
            }
        }
        Ok(runs)
    }

    /// If it is a rung of a ladder, the target that it is for.
    pub fn rung(&self) -> Option<&str> {
        let (_, group) = self.study.as_ref()?;
        let (key, target) = group.rsplit_once('=')?;
        (key.ends_with("target") && self.definition.evolve.keep_close).then_some(target)
    }

    /// The folder's own name.
    pub fn name(&self) -> String {
        last_part(&self.path)
    }

    /// The experiment, which needs the run's brains and games.
    pub fn experiment(&self, registry: &Registry) -> Result<Experiment, Error> {
        let experiment = Source::stored(&self.path.join(layout::EXPERIMENT))?.read(registry)?;
        Ok(experiment.with_tactics(self.summary.as_ref().map(Summary::tactics).unwrap_or_default()))
    }

    /// The versions of the engine that have played it, in order.
    pub fn engines(&self) -> Vec<u32> {
        let of_history = self.history.iter().map(|row| row.engine);
        let mut engines: Vec<_> =
            of_history.chain(self.summary.as_ref().map(|summary| summary.engine)).collect();
        engines.dedup();
        if engines.is_empty() { vec![dainte_sim::ENGINE] } else { engines }
    }

    /// How many generations it has had.
    pub fn generations(&self) -> u32 {
        self.history.last().map_or(0, |row| row.generation)
    }

    /// The names of its populations, as in [`HistoryRow::team`].
    pub fn populations(&self) -> Vec<&str> {
        let firsts = self.history.iter().take_while(|row| row.generation == 1);
        firsts.map(|row| row.team.as_str()).collect()
    }

    /// The result of its first evolving team, once it has finished.
    pub(crate) fn result(&self) -> Option<&TeamResult> {
        self.summary.as_ref()?.first()
    }

    /// The metric that says most about it, once it has finished.
    pub fn leading_metric(&self) -> Option<&str> {
        self.definition.leading_metric(self.summary.as_ref()?.metrics.keys())
    }

    /// The names of its conditions, each with whether it is unseen, once it has finished.
    pub fn conditions(&self) -> Vec<(&str, bool)> {
        let Some(result) = self.result() else { return Vec::new() };
        let of_training = result.conditions.keys().map(|name| (name.as_str(), false));
        of_training.chain(result.unseen.keys().map(|name| (name.as_str(), true))).collect()
    }

    /// The condition that it is shown under unless another is asked for. With none it is shown in its own game.
    pub fn usual_condition(&self) -> Option<&str> {
        let conditions = &self.result()?.conditions;
        let (name, _) = conditions.get_key_value("main").or(conditions.first())?;
        Some(name)
    }

    /// Every champion against every rival's, if it had rivals.
    pub fn matrix(&self) -> &[MatrixRow] {
        &self.test.matrix
    }

    /// The elites of MAP-Elites.
    pub fn archive(&self) -> impl Iterator<Item = &ArchiveRow> {
        self.test.archive.iter().map(|(elite, _)| elite)
    }

    /// The files in its folder of replays.
    pub(crate) fn replays(&self) -> Vec<PathBuf> {
        let entries =
            std::fs::read_dir(self.path.join(layout::REPLAYS)).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|end| end == "replay"))
            .collect()
    }

    /// The first population's fitness in each test match, if the run has finished and has kept them.
    pub(crate) fn test_scores(&self) -> Option<Vec<f64>> {
        if self.held_scores.is_some() {
            return self.held_scores.clone();
        }
        let count = self.summary.as_ref()?.test_matches;
        let record = self.path.join(layout::RECORD);
        let scores = if record.exists() {
            Findings::read_scores(&record, count).ok()?
        } else {
            tables_v1::scores(&self.path, count)?
        };
        // The run may have been taken farther since it was read.
        let mean = scores.iter().copied().collect::<Tally>().mean();
        let claimed = self.result()?.champion.mean;
        let fits = (mean - claimed).abs() <= 1e-9 * claimed.abs().max(1.0);
        (fits && scores.len() == count).then_some(scores)
    }

    /// Has it be as if it had ended after a generation, whose champions have these `scores` and this `summary`.
    #[cfg(feature = "cli")]
    pub(crate) fn hold_to(&mut self, summary: Summary, scores: Vec<f64>) {
        self.history.retain(|row| row.generation <= summary.generations);
        self.summary = Some(summary);
        self.held_scores = Some(scores);
        self.explanation = None;
    }

    /// The bounds of a metric, if it is a built-in one.
    pub(crate) fn metric_bounds(&self, name: &str) -> Bounds {
        Metric::built_in(name)
            .map_or(UNBOUNDED, |metric| metric.range(self.definition.game.duration))
    }

    /// The least and the most that its fitness can be, as far as that is known.
    pub fn fitness_bounds(&self) -> Bounds {
        let stored = self.summary.as_ref().filter(|summary| summary.has_scores);
        if let Some(TeamResult { fitness_bounds: [least, most], .. }) =
            stored.and_then(Summary::first)
        {
            return least.unwrap_or(f64::NEG_INFINITY)..=most.unwrap_or(f64::INFINITY);
        }
        let term = |(metric, goal): (&str, &GoalDefinition)| {
            Term { column: 0, weight: goal.weight, target: goal.target }
                .bounds(&self.metric_bounds(metric))
        };
        let objective = &self.definition.evolve.objective;
        if !objective.is_empty() {
            bounds_of_sum(objective.iter().map(term))
        } else if dainte_sim::Registry::default()
            .rules()
            .contains(&self.definition.game.rules.as_str())
        {
            0.0..=1.0
        } else {
            UNBOUNDED
        }
    }

    /// The stats of a team that evolve, each with the bounds that the experiment gives it. An inner
    /// range has no upper one of its own.
    pub fn evolving_stats(&self, team: &str) -> Vec<(&str, Bounds)> {
        let given = &self.definition;
        let is_own = |stat: &str| given.stat_of(team, stat).is_some();
        // A stat that several teams share is a gene of the first of them.
        let earlier = || self.teams.iter().take_while(|other| *other != team);
        let is_repeat = |stat: &str| {
            earlier().any(|other| given.owner_of(other, stat) == given.owner_of(team, stat))
        };
        let mut stats = Vec::new();
        for (key, gene) in given.evolve.stats.iter().flat_map(Named::iter) {
            let stat =
                key.strip_prefix(team).and_then(|rest| rest.strip_prefix('.')).unwrap_or(key);
            if is_own(stat) && (stat != key || !is_repeat(stat)) {
                stats.push((
                    stat,
                    gene.min.unwrap_or(f64::NEG_INFINITY)..=gene.max.unwrap_or(f64::INFINITY),
                ));
            }
        }
        stats
    }

    /// A team's champion after a generation.
    pub(crate) fn champion(&self, team: &str, generation: u32) -> Option<&TeamStats> {
        let reigns = self.champions.iter().filter(|reign| reign.stats.team == team);
        reigns.rev().find(|reign| reign.since <= generation).map(|reign| &reign.stats)
    }

    /// A stat of a team's champion after each generation. An array has no such history.
    pub fn stat_history(&self, team: &str, stat: &str) -> Vec<f64> {
        let value = |generation| match self.champion(team, generation)?.get(stat)? {
            &[value] => Some(value),
            _ => None,
        };
        (1..=self.generations()).filter_map(value).collect()
    }

    /// Each evolving team's champion of some generation, where 0 is its baseline.
    /// `generations` follows the order of the teams, and its last serves for any more. A league's latest is its mixture.
    pub fn champions(&self, experiment: &Experiment, generations: &[u32]) -> Result<Lineup, Error> {
        let generations = generations.iter().chain(generations.last().into_iter().cycle());
        let mut champions = Vec::new();
        let mut latest = Vec::new();
        for (genome, &generation) in experiment.evolve.genomes.iter().zip(generations) {
            if generation > 0 {
                let team = &experiment.scenario.teams()[genome.team].name;
                let champion = self.champion(team, generation);
                let missing = || {
                    Error::input(
                        &self.path,
                        format!("there is no champion of generation {generation}"),
                    )
                };
                champions.push(champion.ok_or_else(missing)?.clone());
                latest.push(generation == self.generations());
            }
        }
        let mut lineup = self.lineup(experiment, &champions)?;
        for ((_, stats), champion) in lineup
            .iter_mut()
            .zip(&champions)
            .zip(latest)
            .filter_map(|(own, is_latest)| is_latest.then_some(own))
        {
            let mut members = Vec::new();
            for (weight, member) in
                self.mixture.iter().filter(|(_, member)| member.team == champion.team)
            {
                let fitted = self.lineup(experiment, std::slice::from_ref(member))?;
                members.extend(fitted.into_iter().map(|(_, stats)| (*weight, stats)));
            }
            *stats = stats.mixing(members);
        }
        Ok(lineup)
    }

    /// The champions so far, of a run that must have some.
    pub(crate) fn last_champions(&self, experiment: &Experiment) -> Result<Lineup, Error> {
        match self.generations() {
            0 => Err(Error::input(
                &self.path,
                "the run has no champion yet; go on with `dainte resume`",
            )),
            last => self.champions(experiment, &[last]),
        }
    }

    /// Some stored stats as the experiment's teams play with them.
    pub(super) fn lineup(
        &self,
        experiment: &Experiment,
        teams: &[TeamStats],
    ) -> Result<Lineup, Error> {
        let fit = |stats: &TeamStats| {
            let team = experiment.scenario.team_index(&stats.team).ok()?;
            let genome = experiment.evolve.genomes.iter().find(|genome| genome.team == team)?;
            Some((team, stats.for_genome(genome)?))
        };
        let unfit = || {
            Error::input(&self.path, format!("its stored stats do not fit {}", layout::EXPERIMENT))
        };
        let lineup = teams.iter().map(fit).collect::<Option<Lineup>>().ok_or_else(unfit)?;
        experiment
            .fielding(&lineup)
            .check_rules()
            .map_err(|cause| Error::input(&self.path, cause))?;
        Ok(lineup)
    }
}
