//! Taking up a run again, from whatever its folder still holds.

use super::{Run, audit};
use crate::experiment::{Experiment, Source};
use crate::layout;
use crate::store::Folder;
use crate::store::checkpoint::{Checkpoint, NEWEST, OLDER};
use crate::{Error, Registry};
use dainte_sim::Place;
use dainte_sim::container::FormatError;
use dainte_sim::settings::Setting;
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
    /// Drop the rules for stopping that it has, before any `stop_rules` are added.
    pub lifts_stop_rules: bool,
}

impl Extension {
    pub(super) fn read(&self, file: &Path, registry: &Registry) -> Result<Experiment, Error> {
        let mut source = Source::stored(file)?;
        if self.lifts_stop_rules {
            source.remove(&["evolve"], "stop");
        }
        for assignment in &self.stop_rules {
            let (mut path, setting) =
                Setting::parse_assignment(Source::place_of_set(assignment), assignment)?;
            path.push(setting.key().to_owned());
            if !matches!(&path[..], [table, key, ..] if table == "evolve" && (key == "stop" || key == "generations"))
            {
                let cause = "only a rule for stopping can change in mid-run, such as evolve.stop.matches; for anything else start a new run";
                return Err(setting.error(cause).into());
            }
            source.set(assignment)?;
        }
        if let Some(total) = self.generations {
            source.set_at(Place::new("--generations"), &format!("evolve.generations={total}"))?;
        }
        Ok(source.read(registry)?)
    }

    pub(crate) fn changes_runs(&self) -> bool {
        self.generations.is_some() || !self.stop_rules.is_empty() || self.lifts_stop_rules
    }
}

impl Run {
    /// Opens a run folder at its newest sound checkpoint, or at its start if it has none.
    pub fn open(path: &Path, registry: &Registry, extension: &Extension) -> Result<Self, Error> {
        let file = path.join(layout::EXPERIMENT);
        if !path.exists() || path.join(layout::GROUPS).is_dir() {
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
                    audit::check_checkpoint(path, run.experiment(), &checkpoint, registry)?;
                    run.evolution.restore(checkpoint.state, &checkpoint.searches).map_err(
                        |cause| {
                            Error::input(
                                &path.join(name),
                                format!("the search cannot read its state: {cause}"),
                            )
                        },
                    )?;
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
        let (done, total) =
            (run.evolution.generations().max(written), run.experiment().evolve.generations);
        if done > total {
            return Err(Error::input(
                path,
                format!(
                    "the run has had {done} generations already, so the new total cannot be {total}"
                ),
            ));
        }
        if extension.changes_runs() {
            run.save_experiment()?;
        }
        Ok(run)
    }
}
