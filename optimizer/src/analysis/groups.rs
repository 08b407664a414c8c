//! Runs that differ only by their seeds are repeats of one group.

use crate::store::RunData;
use crate::store::study::last_part;
use dainte_sim::settings::key_text;
use std::collections::{BTreeMap, BTreeSet};

/// Repeats of one experiment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group<'a> {
    /// What to call it. No two groups have the same.
    pub label: String,
    /// Its runs, each with a seed of its own. There is at least one.
    pub runs: Vec<&'a RunData>,
    /// Runs that were left out, as they have the seed of one of those too.
    pub twins: Vec<&'a RunData>,
    /// The number of its colour in plots.
    pub colour: usize,
}

/// Whether a setting bears on a run's results, apart from by chance.
fn matters(key: &str) -> bool {
    !(key == "name"
        || key == "seed"
        || key == "replay.every"
        || key.starts_with("unseen.")
        || key.starts_with("evolve.objective.") && key.ends_with(".tolerance")
        || key.starts_with("teams.") && key.ends_with(".colour"))
}

impl<'a> Group<'a> {
    /// The settings that a run shares with its repeats.
    pub fn identity(run: &RunData) -> Vec<(&String, &String)> {
        run.settings.iter().filter(|setting| matters(setting.0)).collect()
    }

    /// Sorts runs into groups. Runs with the same seed too are one run, so only one stays: a finished one if any.
    pub fn of(runs: impl IntoIterator<Item = &'a RunData>) -> Vec<Self> {
        let (mut groups, mut index_of) = (Vec::<Self>::new(), BTreeMap::new());
        for run in runs {
            let index = *index_of.entry(Self::identity(run)).or_insert(groups.len());
            let Some(group) = groups.get_mut(index) else {
                groups.push(Self {
                    label: String::new(),
                    runs: vec![run],
                    twins: Vec::new(),
                    colour: index,
                });
                continue;
            };
            match group
                .runs
                .iter_mut()
                .find(|other| other.settings.get("seed") == run.settings.get("seed"))
            {
                Some(twin) if twin.summary.is_none() && run.summary.is_some() => {
                    group.twins.push(std::mem::replace(twin, run))
                }
                Some(_) => group.twins.push(run),
                None => group.runs.push(run),
            }
        }
        let mut candidates: Vec<_> = groups.iter().map(Self::labels).collect();
        if Self::differing(&groups).contains(&"engine") {
            for (group, labels) in groups.iter().zip(&mut candidates) {
                for label in labels.iter_mut().filter(|label| !label.is_empty()) {
                    *label += &format!(" (engine {})", group.setting("engine").unwrap_or_default());
                }
            }
        }
        for (index, group) in groups.iter_mut().enumerate() {
            let is_own = |label: &&String| {
                !label.is_empty()
                    && candidates.iter().filter(|other| other.contains(label)).count() == 1
            };
            group.label =
                candidates[index].iter().find(is_own).unwrap_or(&candidates[index][2]).clone();
        }
        groups
    }

    /// Names for it, shortest first.
    fn labels(&self) -> [String; 3] {
        let run = self.runs[0];
        let (short, long) = match &run.study {
            Some((study, group)) => {
                // A sweep of seeds makes repeats, which no one of its values names.
                let mut studies = self.runs.iter().filter_map(|run| run.study.as_ref());
                let is_shared = studies.all(|other| other.0 != *study || other.1 == *group);
                let group = if is_shared { group } else { "" };
                (group.to_owned(), format!("{} {group}", last_part(study)).trim_end().to_owned())
            }
            None => (String::new(), run.name()),
        };
        [short, long, run.path.display().to_string()]
    }

    /// The value of a setting, as in [`RunData::settings`].
    pub fn setting(&self, key: &str) -> Option<&'a str> {
        self.runs[0].settings.get(key).map(String::as_str)
    }

    /// The settings in which any of the groups differ.
    pub fn differing(groups: &[Self]) -> Vec<&'a str> {
        let keys: BTreeSet<&str> = groups
            .iter()
            .flat_map(|group| group.runs[0].settings.keys())
            .map(String::as_str)
            .collect();
        let differs = |key: &&str| {
            let concerned = groups.iter().filter(|group| group.is_concerned_by(key));
            concerned.map(|group| group.setting(key)).collect::<BTreeSet<_>>().len() > 1
        };
        keys.into_iter().filter(|key| matters(key)).filter(differs).collect()
    }

    /// Bounds and costs concern only the groups that evolve their stat, and whether a stat evolves
    /// only those that have it.
    fn is_concerned_by(&self, key: &str) -> bool {
        let Some(rest) = key.strip_prefix("evolve.stats.") else { return true };
        match [".min", ".max", ".cost"].iter().find_map(|part| rest.strip_suffix(part)) {
            Some(stat) => self.setting(&format!("evolve.stats.{stat}")).is_some(),
            None => {
                // That of one team is named `"TEAM.STAT"`.
                let stat = rest.trim_matches('"').rsplit('.').next().unwrap_or(rest);
                let ending = format!(".stats.{stat}");
                self.runs[0].settings.keys().any(|key| key.ends_with(&ending))
            }
        }
    }

    pub(super) fn has_rivals(&self) -> bool {
        self.runs[0].populations().len() > 1
    }

    /// Why this group's fitness does not mean the same as another's, if it does not.
    ///
    /// How a team is searched for, and its own brain and stats, are what one compares. The field,
    /// the game, the opponents and the objective are the yardstick, and must be the same.
    pub fn mismatch(&self, other: &Self) -> Option<String> {
        if self.has_rivals() || other.has_rivals() {
            return Some(
                "rivals evolved too, so each champion was tested against other opponents".into(),
            );
        }
        let is_contestant = |key: &str| {
            let own = |team: &String| {
                key.strip_prefix(&format!("teams.{}.", key_text(team))).is_some_and(|rest| {
                    rest == "brain" || rest.starts_with("stats.") || rest.starts_with("network")
                })
            };
            self.runs[0].teams.iter().any(own)
        };
        let is_yardstick = |key: &&str| match key.strip_prefix("evolve.") {
            Some(rest) => rest == "teams" || rest == "over" || rest.starts_with("objective."),
            None => !is_contestant(key),
        };
        let keys: Vec<_> = Self::differing(&[self.clone(), other.clone()])
            .into_iter()
            .filter(is_yardstick)
            .collect();
        let more =
            if keys.len() > 3 { format!(" and {} more", keys.len() - 3) } else { String::new() };
        (!keys.is_empty())
            .then(|| format!("they differ in {}{more}", keys[..keys.len().min(3)].join(", ")))
    }
}
