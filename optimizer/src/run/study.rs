//! A study: every combination of some settings, each run several times.

use super::{Extension, Progress, Run, SAVE_ONE_IN, Sweep, audit};
use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Source};
use crate::layout;

use crate::report::Summary;
use crate::store::study::{Design, MOST_RUNS};
use crate::store::{Destination, Folder};
use crate::{Error, Registry, seeds};
use dainte_sim::InputError;
use dainte_sim::settings::quoted;
use dainte_sim::{Origin, Place};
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

/// Checks that the run at `path` is of the experiment that its study has for it.
pub(crate) fn check_membership(
    path: &Path,
    own: &Experiment,
    planned: &Experiment,
) -> Result<(), Error> {
    match audit::course(own) == audit::course(planned) {
        true => Ok(()),
        false => Err(Error::input(
            path,
            "this run has other settings than its study has for it; move it away, and `dainte resume` the study",
        )),
    }
}

impl Study {
    /// Whether a folder holds a study.
    pub fn is_at(path: &Path) -> bool {
        path.join(layout::STUDY).is_file()
    }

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
            for assignment in
                design.keys.iter().zip(values).map(|(key, value)| format!("{key}={value}"))
            {
                let place = Place::new(&format!("--sweep {assignment}")).with_origin(Origin::Swept);
                source.set_at(place, &assignment)?;
            }
            source
                .read(registry)
                .and_then(|experiment| experiment.check_evolves().map(|()| experiment))
        };
        let experiments: Vec<_> = design.groups.iter().map(experiment).collect::<Result<_, _>>()?;
        Self::start(design, experiments, registry, destination)
    }

    /// Makes a new study folder for repeats of one experiment.
    pub fn repeating(
        experiment: &Experiment,
        repeats: u32,
        registry: &Registry,
        destination: Destination<'_>,
    ) -> Result<Self, Error> {
        check_size(1, repeats)?;
        experiment.check_evolves()?;
        let design = Design { repeats, keys: Vec::new(), groups: vec![Vec::new()] };
        Self::start(design, vec![experiment.clone()], registry, destination)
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
    pub fn open(path: &Path, registry: &Registry, extension: &Extension) -> Result<Self, Error> {
        let (folder, mut design) = (Folder::open(path)?, Design::read(path)?);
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
        for ((group, _), summary) in design.runs().zip(design.summaries(path)) {
            let total = experiments[group].evolve.generations;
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
    pub fn path(&self) -> &Path {
        &self.folder.path
    }

    /// How many runs it is to have.
    pub fn runs(&self) -> usize {
        self.design.runs().count()
    }

    /// If it has one run for each target of one metric: the first run's experiment, and that metric.
    pub(crate) fn ladder(&self) -> Option<(&Experiment, &str)> {
        let first = &self.experiments[0];
        let is_swept = |metric: &&str| {
            self.design.keys == [format!("evolve.objective.{}.target", quoted(metric))]
        };
        let metric = first.targets().map(|(metric, _)| metric).find(is_swept)?;
        (self.design.repeats == 1).then_some((first, metric))
    }

    /// How many generations its runs are to have together.
    pub fn generations(&self) -> u64 {
        self.design
            .runs()
            .map(|(group, _)| u64::from(self.experiments[group].evolve.generations))
            .sum()
    }

    /// Takes every run to its end, and gives their summaries.
    pub fn evolve(
        &mut self,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Vec<Summary>, Error> {
        let mut summaries = self.design.summaries(self.path());
        let write_runs = |summaries: &[_]| {
            self.design.write_runs(
                &self.folder,
                |group, repeat| seeds::repeat(self.experiments[group].seed, repeat),
                summaries,
            )
        };
        write_runs(&summaries)?;
        let mut due = Instant::now();
        let evolved = self.design.runs().enumerate().try_for_each(|(index, (group, repeat))| {
            evaluator.stop().check()?;
            let summary = self.run(group, repeat)?.evolve(evaluator, &mut progress)?;
            progress(Progress::Finished(&summary));
            summaries[index] = Some(summary);
            // The table has a row for every run, so a large study cannot write it after each.
            let started = Instant::now();
            if started >= due {
                write_runs(&summaries)?;
                due = Instant::now() + started.elapsed() * SAVE_ONE_IN;
            }
            Ok(())
        });
        evolved.and(write_runs(&summaries))?;
        Ok(summaries.into_iter().flatten().collect())
    }

    fn run(&self, group: usize, repeat: u32) -> Result<Run, Error> {
        let path = self.folder.subfolder(self.design.run_name(group, repeat))?;
        let mut experiment = self.experiments[group].clone();
        experiment.seed = seeds::repeat(experiment.seed, repeat);
        let mut run = Run::planned(&path, experiment.clone(), &self.registry)?;
        // The study's own record says how far its runs go, so an extension that was cut short carries on.
        let generations = experiment.evolve.generations.max(run.evolution.generations());
        let own = &run.experiment().evolve;
        if (own.generations, own.stop) != (generations, experiment.evolve.stop) {
            run.evolution.set_length(generations, experiment.evolve.stop);
            run.save_experiment()?;
        }
        Ok(run)
    }
}
