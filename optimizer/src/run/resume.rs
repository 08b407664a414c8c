//! Taking up a run again, from whatever its folder still holds.

use super::Run;
use crate::experiment::{Experiment, Source, StopRules};
use crate::layout;
use crate::store::Folder;
use crate::store::checkpoint::{Checkpoint, NEWEST, OLDER};
use crate::{Error, Registry};
use dainte_sim::container::FormatError;
use dainte_sim::random::Key;
use dainte_sim::settings::{Place, Setting};
use std::path::Path;

/// How much farther a run or study is to go than it was first told.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Extension {
    /// The new total of generations.
    pub generations: Option<u32>,
    /// The new total of repeats, for a study.
    pub repeats: Option<u32>,
    /// Rules for stopping, as `evolve.stop.KEY=VALUE`. Nothing else can change in mid-run.
    pub stop_rules: Vec<String>,
}

impl Extension {
    pub(super) fn read(&self, file: &Path, registry: &Registry) -> Result<Experiment, Error> {
        let mut source = Source::open(file)?;
        for assignment in &self.stop_rules {
            let origin = format!("--set {assignment}");
            let (mut path, setting) = Setting::parse_assignment(&origin, assignment)?;
            path.push(setting.key().to_owned());
            if !matches!(&path[..], [table, key, ..] if table == "evolve" && (key == "stop" || key == "generations"))
            {
                let cause = "only a rule for stopping can change in mid-run, such as evolve.stop.matches; for anything else start a new run";
                return Err(Place::new(&origin).error(cause).into());
            }
            source.set(assignment)?;
        }
        if let Some(total) = self.generations {
            source.set_from("--generations", &format!("evolve.generations={total}"))?;
        }
        Ok(source.read(registry)?)
    }

    pub(super) fn changes_runs(&self) -> bool {
        self.generations.is_some() || !self.stop_rules.is_empty()
    }
}

/// Only the genes of a start count, so a stat that a later release adds leaves the digest as it is.
pub(super) fn digest_of_attachments(experiment: &Experiment) -> u64 {
    let (map, evolve) =
        (experiment.scenario.arena().map().map_or("", |map| map.1), &experiment.evolve);
    let genes = evolve.start.iter().flat_map(|(team, stats)| {
        let genome = evolve.genomes.iter().filter(move |genome| genome.team == *team);
        genome.flat_map(|genome| genome.point(stats))
    });
    genes.map(f64::to_bits).fold(Key::new(0).purpose(map), Key::with).bits()
}

/// The settings that a run's course depends on.
fn course(mut experiment: Experiment) -> String {
    (experiment.evolve.generations, experiment.evolve.stop) = (1, StopRules::default());
    (experiment.name, experiment.replay_every) = (String::new(), 1);
    experiment.to_toml()
}

impl Run {
    /// Opens a run folder at its newest sound checkpoint, or at its start if it has none.
    pub fn open(path: &Path, registry: &Registry, extension: &Extension) -> Result<Self, Error> {
        let file = path.join(layout::EXPERIMENT);
        if !path.exists() {
            return Err(crate::store::no_run_at(path));
        } else if !file.is_file() {
            return Err(Error::input(
                path,
                format!("this is no run or study: it has no {}", layout::EXPERIMENT),
            ));
        } else if extension.repeats.is_some() {
            return Err(Error::input(
                path,
                "this is a single run, and only a study has repeats; start one with `evolve --repeats`",
            ));
        }
        let mut run = Self::fresh(Folder::open(path)?, extension.read(&file, registry)?)?;
        for name in [NEWEST, OLDER] {
            match Checkpoint::open(&path.join(name)) {
                Ok(Some(checkpoint)) => {
                    run.check_unedited(&checkpoint, registry)?;
                    let searches = checkpoint
                        .searches
                        .iter()
                        .map(|bytes| (run.experiment.evolve.search.restore)(bytes));
                    let unreadable = |cause| {
                        Error::input(
                            &path.join(name),
                            format!("the search cannot read its state: {cause}"),
                        )
                    };
                    run.searches = searches.collect::<Result<_, _>>().map_err(unreadable)?;
                    run.state = checkpoint;
                    break;
                }
                Ok(None) => {}
                Err(error @ (FormatError::Newer { .. } | FormatError::Io(_))) => {
                    return Err(Error::input(&path.join(name), error));
                }
                Err(error) => {
                    run.warnings.push(format!("{}: {error}; the generations since the last sound checkpoint are played again", path.join(name).display()));
                    run.folder.remove(name)?;
                }
            }
        }
        // The history may have outlived the checkpoints, and must not be cut back either.
        let written = crate::RunData::read(path).map_or(0, |data| data.generations());
        let (done, total) = (run.state.generation.max(written), run.experiment.evolve.generations);
        if done > total {
            return Err(Error::input(
                path,
                format!(
                    "the run has had {done} generations already, so the new total cannot be {total}"
                ),
            ));
        }
        if extension.changes_runs() {
            run.experiment.save(&file)?;
        }
        Ok(run)
    }

    fn check_unedited(&self, checkpoint: &Checkpoint, registry: &Registry) -> Result<(), Error> {
        let mut files = self.experiment.files();
        files.pop();
        files.push((layout::EXPERIMENT.to_owned(), checkpoint.experiment.clone()));
        let then = Source::from_files(files)
            .and_then(|source| source.read(registry))
            .map(course)
            .unwrap_or_default();
        let now = course(self.experiment.clone());
        if then == now
            && checkpoint.attachments == self.state.attachments
            && checkpoint.lineages.len() == self.populations.len()
        {
            return Ok(());
        }
        let change = then.lines().zip(now.lines()).find(|(then, now)| then != now);
        let change = change.map_or("or a file beside it has changed".to_owned(), |(then, now)| {
            format!("has `{now}` in place of `{then}`")
        });
        Err(Error::input(
            &self.path().join(layout::EXPERIMENT),
            format!("the file {change} since the run began; undo that, or start a new run"),
        ))
    }
}
