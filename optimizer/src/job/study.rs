//! A study: every combination of some settings, each run several times.

use super::run::SAVE_ONE_IN;
use super::{Extension, Progress, Run, Sweep};
use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Source};
use crate::files::table::{Number, Text, Value, write_table};
use crate::layout;
use crate::results::Summary;
use crate::statistics::Estimate;
use crate::store::design::{Design, MOST_RUNS};
use crate::store::{Destination, Folder, RunData, StudyData};
use crate::{Error, Registry, seeds};
use dainte_sim::InputError;
use dainte_sim::internal::Place;
use indexmap::IndexMap;
use std::path::Path;
use std::time::Instant;

/// A study folder, locked for this process.
pub struct Study {
    folder: Folder,
    design: Design,
    /// One for each group, with the seed of its first repeat.
    experiments: Vec<Experiment>,
    registry: Registry,
}

fn check_size(groups: usize, repeats: u32) -> Result<(), InputError> {
    match repeats > 0 && groups.saturating_mul(repeats as usize) <= MOST_RUNS {
        true => Ok(()),
        false => Err(Place::new("--repeats and --sweep")
            .error(format!("a study has from 1 to {MOST_RUNS} runs"))),
    }
}

impl Study {
    /// Checks every group's experiment, and then makes a new study folder.
    pub fn create(
        source: &Source,
        sweeps: &[Sweep],
        repeats: u32,
        registry: &Registry,
        destination: Destination<'_>,
    ) -> Result<Self, Error> {
        check_size(
            sweeps.iter().fold(1, |groups, sweep| sweep.values.len().saturating_mul(groups)),
            repeats,
        )?;
        let mut design = Design { repeats, keys: Vec::new(), groups: vec![Vec::new()] };
        for Sweep { key, values } in sweeps {
            if design.keys.contains(key) {
                return Err(Place::new("--sweep")
                    .error(format!("{key} is swept twice; list all its values at once"))
                    .into());
            }
            design.keys.push(key.clone());
            design.groups = design
                .groups
                .iter()
                .flat_map(|group| {
                    values
                        .iter()
                        .map(move |value| [&group[..], std::slice::from_ref(value)].concat())
                })
                .collect();
        }
        let experiment = |values: &Vec<String>| {
            let mut source = source.clone();
            for (key, value) in design.keys.iter().zip(values) {
                source = Sweep::applied(&source, key, value)?;
            }
            source
                .read(registry)
                .and_then(|experiment| experiment.check_evolves().map(|()| experiment))
        };
        let experiments: Vec<_> = design.groups.iter().map(experiment).collect::<Result<_, _>>()?;
        Self::start(design, experiments, registry, destination)
    }

    fn start(
        design: Design,
        experiments: Vec<Experiment>,
        registry: &Registry,
        destination: Destination<'_>,
    ) -> Result<Self, Error> {
        let study = Self {
            folder: Folder::create(destination, &experiments[0].name, &[])?,
            design,
            experiments,
            registry: registry.clone(),
        };
        study.save()?;
        Ok(study)
    }

    /// Opens a study folder.
    pub(super) fn open(
        path: &Path,
        registry: &Registry,
        extension: &Extension,
    ) -> Result<Self, Error> {
        let folder = Folder::open(path)?;
        let mut design = Design::read(path)?;
        let repeats = extension.repeats.unwrap_or(design.repeats);
        if repeats < design.repeats {
            return Err(Error::input(
                path,
                format!(
                    "the study has {} repeats already, so the new total cannot be {repeats}",
                    design.repeats
                ),
            ));
        }
        check_size(design.groups.len(), repeats)?;
        design.repeats = repeats;
        let experiments: Vec<_> = (0..design.groups.len())
            .map(|group| extension.read(&Design::experiment_file(path, group), registry))
            .collect::<Result<_, _>>()?;
        for ((group, _), summary) in design.runs().zip(summaries(&design, path)) {
            let total = experiments[group].evolve.most_generations();
            if let Some(summary) =
                summary.filter(|summary| extension.changes_runs() && summary.generations > total)
            {
                return Err(Error::input(
                    path,
                    format!(
                        "a run has had {} generations already, so the new total cannot be {total}",
                        summary.generations
                    ),
                ));
            }
        }
        let study = Self { folder, design, experiments, registry: registry.clone() };
        if extension.changes_runs() || extension.repeats.is_some() {
            study.save()?;
        }
        Ok(study)
    }

    fn save(&self) -> Result<(), Error> {
        for (group, experiment) in self.experiments.iter().enumerate() {
            self.folder.write_all(&Design::group_folder(group), &experiment.files())?;
        }
        self.design.write(&self.folder)
    }

    /// The folder.
    pub(super) fn path(&self) -> &Path {
        &self.folder.path
    }

    /// How many generations each of its runs is to have.
    pub(super) fn generations(&self) -> Vec<Option<u32>> {
        self.design.runs().map(|(group, _)| self.experiments[group].evolve.generations).collect()
    }

    /// Takes every run to its end.
    pub(super) fn evolve(
        &mut self,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<(), Error> {
        let mut summaries = summaries(&self.design, self.path());
        self.export(&summaries)?;
        let mut due = Instant::now();
        // The rungs of a ladder differ only in their targets, so they can share what they both play.
        let is_target =
            |key: &String| key.starts_with("evolve.objective.") && key.ends_with(".target");
        evaluator.remember(self.design.groups.len() > 1 && self.design.keys.iter().all(is_target));
        let evolved = self.design.runs().enumerate().try_for_each(|(index, (group, repeat))| {
            evaluator.stop().check()?;
            let summary = self.run(group, repeat)?.evolve(evaluator, &mut progress)?;
            progress(Progress::Finished(&summary));
            summaries[index] = Some(summary);
            // The table has a row for every run, so a large study cannot write it after each.
            let started = Instant::now();
            if started >= due {
                self.export(&summaries)?;
                due = Instant::now() + started.elapsed() * SAVE_ONE_IN;
            }
            Ok(())
        });
        evaluator.remember(false);
        evolved.and(self.export(&summaries))?;
        self.export_ladder()
    }

    /// If it is a ladder, writes `ladder.csv`: a row for each number, and a column for each rung.
    fn export_ladder(&self) -> Result<(), Error> {
        let study = StudyData::read(self.path())?;
        let Some(metric) = study.ladder_metric() else { return Ok(()) };
        let mut rungs = Vec::new();
        let mut columns = vec!["number".to_owned(), "baseline".to_owned()];
        for ((run, experiment), values) in
            study.runs.iter().zip(&self.experiments).zip(&self.design.groups)
        {
            rungs.push(experiment.tuned(&run.last_champions(experiment)?));
            columns.push(format!("for {}", values[0]));
        }
        write_table(&self.folder.file(layout::LADDER)?, columns, |table| {
            for (index, number) in rungs[0].iter().enumerate() {
                let values: Vec<_> = rungs.iter().map(|rung| Number(rung[index].value)).collect();
                table.row((Text(&number.place.name), Number(number.baseline), values))?;
            }
            let summaries = || study.runs.iter().filter_map(|run| run.summary.as_ref());
            let mean = |metrics: &IndexMap<String, Estimate>| {
                metrics.get(metric).map(|found| Number(found.mean))
            };
            let baseline = summaries().next().and_then(|summary| mean(&summary.baseline_metrics));
            table.row((
                Text(metric),
                baseline,
                summaries().map(|summary| mean(&summary.metrics)).collect::<Vec<_>>(),
            ))
        })
    }

    /// Writes `runs.csv`.
    fn export(&self, summaries: &[Option<Summary>]) -> Result<(), Error> {
        let design = &self.design;
        let own = [
            "run",
            "group",
            "repeat",
            "seed",
            "team",
            "generations",
            "matches",
            "champion",
            "low",
            "high",
            "baseline",
        ];
        // `seed` is each run's own, and a swept one is that of its group's first repeat.
        let swept = design.keys.iter().map(|key| if key == "seed" { "first_seed" } else { key });
        write_table(&self.folder.file(layout::RUNS)?, own.into_iter().chain(swept), |table| {
            for ((group, repeat), summary) in design.runs().zip(summaries) {
                let seed = seeds::repeat(self.experiments[group].seed, repeat);
                let summary = summary.as_ref();
                let first = summary.and_then(|summary| summary.teams.first());
                let figures = first.map_or([None; 4], |(_, result)| {
                    [
                        Some(result.champion.mean),
                        result.champion.low,
                        result.champion.high,
                        Some(result.baseline.mean),
                    ]
                });
                table.row((
                    (
                        Text(&design.run_name(group, repeat)),
                        Text(&design.label(group)),
                        repeat,
                        seed,
                    ),
                    first.map(|(team, _)| Text(team)),
                    summary.map(|summary| summary.generations),
                    summary.map(|summary| summary.matches),
                    figures.map(|figure| figure.map(Number)),
                    design.groups[group].iter().map(|value| Value(value)).collect::<Vec<_>>(),
                ))?;
            }
            Ok(())
        })
    }

    fn run(&self, group: usize, repeat: u32) -> Result<Run, Error> {
        let path = self.folder.subfolder(self.design.run_name(group, repeat))?;
        let mut experiment = self.experiments[group].clone();
        experiment.seed = seeds::repeat(experiment.seed, repeat);
        let mut run = Run::planned(&path, experiment.clone(), &self.registry)?;
        // The study's own record says how far its runs go, so an extension that was cut short carries on.
        run.set_length(experiment.evolve.generations, experiment.evolve.stop)?;
        Ok(run)
    }
}

/// For each run of a design, its summary if it has finished.
fn summaries(design: &Design, study: &Path) -> Vec<Option<Summary>> {
    let summary =
        |(group, repeat)| RunData::read(&study.join(design.run_name(group, repeat))).ok()?.summary;
    design.runs().map(summary).collect()
}
