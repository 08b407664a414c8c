//! A study's own files: `study.toml`, each group's experiment, and `runs.csv`.

use super::tables::Table;
use super::{Folder, folder_name};
use crate::Error;
use crate::files::{parse_file, read_json};
use crate::layout;
use crate::report::Summary;
use crate::report::{text_cell, value_cell};
use dainte_sim::definition::check::whole;
use dainte_sim::settings::{Setting, number_text, quoted};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

const VERSION: u32 = 1;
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

/// What version 1 of `study.toml` has besides its version.
#[derive(Deserialize)]
struct StoredV1 {
    repeats: u32,
    keys: Vec<String>,
    groups: Vec<Vec<String>>,
}

pub(crate) fn last_part(path: &Path) -> String {
    let full = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    path.file_name().or(full.file_name()).unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Reads the plan of a `kind` of folder, which states its version.
pub(crate) fn read_versioned<T: DeserializeOwned>(path: &Path, kind: &str) -> Result<T, Error> {
    of_version_1(&parse_file(path)?, kind)
}

fn of_version_1<T: DeserializeOwned>(file: &Setting, kind: &str) -> Result<T, Error> {
    let version = file.need("version")?;
    match version.read::<u32>()? {
        1 => Ok(file.read()?),
        0 => Err(version.error("there is no version 0").into()),
        _ => Err(version
            .error(format!(
                "this {kind} is from a newer Dainte; this one reads version {VERSION}, so upgrade"
            ))
            .into()),
    }
}

impl Design {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let file = parse_file(&folder.join(layout::STUDY))?;
        let StoredV1 { repeats, keys, groups } = of_version_1(&file, "study")?;
        if groups.is_empty() || groups.iter().any(|group| group.len() != keys.len()) {
            let cause = "there must be a group, and each needs a value for each key";
            return Err(file.need("groups")?.error(cause).into());
        }
        let is_within_limit = whole(1..=(MOST_RUNS / groups.len()) as u64);
        is_within_limit(&repeats).map_err(|error| file.locate(error.at("repeats")))?;
        Ok(Self { repeats, keys, groups })
    }

    pub fn write(&self, folder: &Folder) -> Result<(), Error> {
        let list = |texts: &Vec<String>| {
            format!("[{}]", texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "))
        };
        let groups: String =
            self.groups.iter().map(|group| format!("    {},\n", list(group))).collect();
        let (repeats, keys) = (self.repeats, list(&self.keys));
        folder.write(
            layout::STUDY,
            format!(
                "version = {VERSION}\nrepeats = {repeats}\nkeys = {keys}\ngroups = [\n{groups}]\n"
            ),
        )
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

    /// The summary of each of [`Self::runs`] that has finished.
    pub fn summaries(&self, study: &Path) -> Vec<Option<Summary>> {
        self.runs()
            .map(|(group, repeat)| {
                read_json(&study.join(self.run_name(group, repeat)).join(layout::SUMMARY)).ok()?
            })
            .collect()
    }

    pub fn write_runs(
        &self,
        folder: &Folder,
        seed_of: impl Fn(usize, u32) -> u64,
        summaries: &[Option<Summary>],
    ) -> Result<(), Error> {
        let columns = [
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
        let swept = self.keys.iter().map(|key| if key == "seed" { "first_seed" } else { key });
        let mut table = Table::new(columns.into_iter().chain(swept));
        for ((group, repeat), summary) in self.runs().zip(summaries) {
            let result =
                summary.as_ref().and_then(|summary| Some((summary, summary.teams.first()?)));
            let result = result.map_or_else(Default::default, |(summary, (team, result))| {
                let figures = [
                    Some(result.champion.mean),
                    result.champion.low,
                    result.champion.high,
                    Some(result.baseline.mean),
                ];
                let [mean, low, high, baseline] =
                    figures.map(|figure| figure.map_or(String::new(), number_text));
                [
                    text_cell(team),
                    summary.generations.to_string(),
                    summary.matches.to_string(),
                    mean,
                    low,
                    high,
                    baseline,
                ]
            });
            let who = [
                text_cell(&self.run_name(group, repeat)),
                text_cell(&self.label(group)),
                repeat.to_string(),
                seed_of(group, repeat).to_string(),
            ];
            table.row(
                who.into_iter()
                    .chain(result)
                    .chain(self.groups[group].iter().map(|value| value_cell(value))),
            );
        }
        folder.write(layout::RUNS, table.bytes())
    }
}

/// The study that a run folder is part of, and the label of its group there.
pub(super) fn group_of(run: &Path) -> Option<(PathBuf, String)> {
    let study = run.parent().filter(|parent| parent.join(layout::STUDY).is_file())?;
    let (design, name) = (Design::read(study).ok()?, last_part(run));
    let repeat = name.rsplit('-').next()?.parse().ok()?;
    let group = (0..design.groups.len()).find(|&group| design.run_name(group, repeat) == name)?;
    Some((study.to_owned(), design.label(group)))
}
