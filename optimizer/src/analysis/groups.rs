//! Runs that differ only by their seeds are repeats of one group.

use crate::store::{Aspect, RunData, Settings, last_part};
use std::collections::BTreeMap;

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

impl<'a> Group<'a> {
    /// Sorts runs into groups. Runs with the same seed too are one run, so only one stays: a finished one if any.
    pub fn of(runs: impl IntoIterator<Item = &'a RunData>) -> Vec<Self> {
        let mut groups = Vec::<Self>::new();
        let mut index_of = BTreeMap::new();
        for run in runs {
            let index = *index_of.entry(run.settings.identity()).or_insert(groups.len());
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
        self.runs[0].settings.get(key)
    }

    /// The settings in which any of the groups differ.
    pub fn differing(groups: &[Self]) -> Vec<&'a str> {
        let settings: Vec<_> = groups.iter().map(|group| &group.runs[0].settings).collect();
        Settings::differences(&settings).into_keys().collect()
    }

    /// Sorts groups by the game that they play, in the order in which the games first come up.
    pub(crate) fn by_game(groups: &[Self]) -> Vec<Vec<Self>> {
        let mut games = indexmap::IndexMap::<_, Vec<Self>>::new();
        for group in groups {
            games.entry(group.runs[0].settings.game()).or_default().push(group.clone());
        }
        games.into_values().collect()
    }

    /// Sorts groups into sets whose curves can share a plot: those of one study, or of one game with one aim.
    /// The sets that have a verdict are first, and then those with the most runs.
    pub fn comparable(groups: &[Self]) -> Vec<Vec<Self>> {
        let study = |group: &Self| group.runs[0].study.as_ref().map(|(folder, _)| folder.clone());
        let mut sets: Vec<Vec<Self>> = Vec::new();
        for group in groups {
            let belongs = |first: &Self| {
                study(first).is_some() && study(first) == study(group)
                    || first.mismatches(group).is_empty()
            };
            match sets.iter_mut().find(|set| belongs(&set[0])) {
                Some(set) => set.push(group.clone()),
                None => sets.push(vec![group.clone()]),
            }
        }
        sets.sort_by_key(|set| {
            let has_verdict = set
                .iter()
                .filter(|group| group.runs.len() > 1 && group.compares_with(&set[0]))
                .count()
                > 1;
            std::cmp::Reverse((
                has_verdict,
                set.iter().map(|group| group.runs.len()).sum::<usize>(),
            ))
        });
        sets
    }

    pub(crate) fn has_rivals(&self) -> bool {
        self.runs[0].populations().len() > 1
    }

    /// The settings for which this group's fitness does not mean the same as another's.
    ///
    /// How a team is searched for, and its own brain and stats, are what one compares. The engine,
    /// the game, the opponents and the objective are the yardstick, and must be the same.
    pub(crate) fn mismatches(&self, other: &Self) -> Vec<&'a str> {
        let is_yardstick = |aspect: &Aspect| match aspect {
            Aspect::Engine | Aspect::Game | Aspect::Objective => true,
            Aspect::Players(team) => !self.runs[0].teams.contains(team),
            Aspect::Incidental | Aspect::Search | Aspect::Gene(_) | Aspect::GeneLimits(_) => false,
        };
        let differences = Settings::differences(&[&self.runs[0].settings, &other.runs[0].settings]);
        differences
            .into_iter()
            .filter(|(_, aspect)| is_yardstick(aspect))
            .map(|(key, _)| key)
            .collect()
    }

    /// Whether its fitness means the same as another's. Where rivals evolved too, each champion met opponents of its own.
    pub(crate) fn compares_with(&self, other: &Self) -> bool {
        !self.has_rivals() && !other.has_rivals() && self.mismatches(other).is_empty()
    }
}
