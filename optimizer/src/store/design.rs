//! `study.toml`: which runs a study is to have, and where they are.

use super::version::{VERSION, read_plan};
use super::{Folder, folder_name, last_part};
use crate::Error;
use crate::files::parse_file;
use crate::layout::{self, Kind};
use dainte_sim::definition::check::whole;
use dainte_sim::internal::settings::to_toml;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
pub(crate) const MOST_RUNS: usize = 100_000;

/// What a study is to consist of.
#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub repeats: u32,
    /// The keys that are swept.
    pub keys: Vec<String>,
    /// For each group, a value for each key.
    pub groups: Vec<Vec<String>>,
}

/// What version 1 of `study.toml` has.
#[derive(Serialize, Deserialize)]
struct Plan {
    version: u32,
    repeats: u32,
    keys: Vec<String>,
    groups: Vec<Vec<String>>,
}

impl Design {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let file = parse_file(&folder.join(layout::STUDY))?;
        let Plan { repeats, keys, groups, .. } = read_plan(&file, Kind::Study)?;
        if groups.is_empty() || groups.iter().any(|group| group.len() != keys.len()) {
            let cause = "there must be a group, and each needs a value for each key";
            return Err(file.need("groups")?.error(cause).into());
        }
        let is_within_limit = whole(1..=(MOST_RUNS / groups.len()) as u64);
        is_within_limit(&repeats).map_err(|error| file.locate(error.at("repeats")))?;
        Ok(Self { repeats, keys, groups })
    }

    pub fn write(&self, folder: &Folder) -> Result<(), Error> {
        let Self { repeats, keys, groups } = self.clone();
        folder.write(layout::STUDY, to_toml(&Plan { version: VERSION, repeats, keys, groups }))
    }

    /// Such as `algorithm=ga`. It is empty if nothing is swept.
    pub fn label(&self, group: usize) -> String {
        let part = |(key, value): (&String, &String)| {
            let last = key.rsplit('.').next().unwrap_or(key);
            let is_clear = self.keys.iter().filter(|other| other.ends_with(last)).count() == 1;
            format!("{}={value}", if is_clear { last } else { key })
        };
        self.keys.iter().zip(&self.groups[group]).map(part).collect::<Vec<_>>().join(", ")
    }

    /// The group's number comes first, as two labels may give one name, or differ only in case.
    pub fn run_name(&self, group: usize, repeat: u32) -> String {
        match self.keys.is_empty() {
            true => format!("repeat-{repeat}"),
            false => format!(
                "{}-{}-repeat-{repeat}",
                group + 1,
                folder_name(&self.groups[group].join("-"))
            ),
        }
    }

    /// Where in the study a group's experiment is.
    pub fn group_folder(group: usize) -> PathBuf {
        Path::new(layout::GROUPS).join((group + 1).to_string())
    }

    pub fn experiment_file(study: &Path, group: usize) -> PathBuf {
        study.join(Self::group_folder(group)).join(layout::EXPERIMENT)
    }

    /// Each group's first repeat, then each group's second, so that an unfinished study is balanced.
    pub fn runs(&self) -> impl Iterator<Item = (usize, u32)> + use<> {
        let groups = self.groups.len();
        (1..=self.repeats).flat_map(move |repeat| (0..groups).map(move |group| (group, repeat)))
    }
}

/// The study that a run folder is part of, and the label of its group there.
pub(super) fn group_of(run: &Path) -> Option<(PathBuf, String)> {
    let study = run.parent().filter(|parent| Kind::at(parent) == Some(Kind::Study))?;
    let design = Design::read(study).ok()?;
    let name = last_part(run);
    let repeat = name.rsplit('-').next()?.parse().ok()?;
    let group = (0..design.groups.len()).find(|&group| design.run_name(group, repeat) == name)?;
    Some((study.to_owned(), design.label(group)))
}
