//! Is A better than B? That takes repeats of whole runs, and counts the chance in their test too.

use super::{Estimate, Group};
use crate::statistics::{Repeats, Welch, bounds_of_difference, holm};
use indexmap::IndexMap;
use serde::Serialize;

/// With fewer finished repeats than this, a variance is hardly more than a guess.
pub(crate) const LEAST_REPEATS: usize = 3;
const SIGNIFICANCE: f64 = 0.05;

/// How one group did.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct GroupResult {
    /// What it is called.
    pub group: String,
    /// Its first evolving team, whose fitness this is.
    pub team: String,
    /// Its finished runs.
    pub repeats: usize,
    /// The champions' fitness on test seeds. The interval counts the chance in the repeats and in
    /// the test matches. For one run it counts only the latter, and says nothing of another seed.
    pub champion: Option<Estimate>,
    /// The mean fitness of the baseline.
    pub baseline: Option<f64>,
    /// The mean number of matches that a run spent.
    pub matches: f64,
    /// Its value of each setting in which the groups differ.
    pub settings: IndexMap<String, Option<String>>,
    /// Whether all its runs have kept the score of each test match.
    #[serde(skip)]
    pub has_scores: bool,
}

/// The test of two groups against each other.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Contrast {
    /// The group with the higher mean.
    pub ahead: String,
    pub behind: String,
    /// By how much, with an interval that is not corrected.
    pub difference: Estimate,
    /// By Welch's test, with the shared test matches as a third source of error.
    pub p: f64,
    /// After Holm's correction over all the contrasts.
    pub corrected_p: f64,
    /// Whether that is below 0.05.
    pub significant: bool,
    /// The matches that the one ahead spent, for each that the other did.
    #[serde(skip)]
    pub effort: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Comparison {
    /// One for each group.
    pub groups: Vec<GroupResult>,
    /// One for each pair of groups that can be tested.
    pub contrasts: Vec<Contrast>,
}

/// What the finished runs of a group show.
struct Evidence {
    champions: Vec<Estimate>,
    /// Nothing with one run, or with one test match.
    repeats: Option<Repeats>,
    has_scores: bool,
}

impl Evidence {
    fn of(group: &Group<'_>) -> Self {
        let finished = || group.runs.iter().filter(|run| run.result().is_some());
        let champions: Vec<_> = finished().filter_map(|run| Some(run.result()?.champion)).collect();
        let matches =
            finished().find_map(|run| run.summary.as_ref()).map_or(0, |first| first.test_matches);
        let scores: Option<Vec<_>> = match champions.len() {
            0 | 1 => Some(Vec::new()),
            _ => finished().map(|run| run.test_scores()).collect(),
        };
        let repeats = match &scores {
            Some(scores) => Repeats::of_scores(scores),
            None => Repeats::of_estimates(&champions, matches),
        };
        Self { champions, repeats, has_scores: scores.is_some() }
    }

    fn estimate(&self) -> Option<Estimate> {
        match (&self.repeats, &self.champions[..]) {
            (Some(repeats), _) => Some(repeats.estimate()),
            (None, []) => None,
            (None, [only]) => Some(*only),
            (None, several) => {
                Some(Estimate::around(Estimate::of(several.iter().map(|run| run.mean)).mean, None))
            }
        }
    }

    fn against(&self, other: &Self) -> Option<Welch> {
        if self.champions.len().min(other.champions.len()) < LEAST_REPEATS {
            return None;
        }
        self.repeats.as_ref()?.against(other.repeats.as_ref()?)
    }
}

/// Every pair of so many things, each once.
pub(crate) fn pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..count).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
}

impl Comparison {
    /// Compares the finished runs of some groups.
    pub fn of(groups: &[Group<'_>]) -> Self {
        let differing = Group::differing(groups);
        let evidence: Vec<_> = groups.iter().map(Evidence::of).collect();
        let results: Vec<_> = groups
            .iter()
            .zip(&evidence)
            .map(|(group, evidence)| group_result(group, evidence, &differing))
            .collect();
        let mean = |group: usize| results[group].champion.map(|champion| champion.mean);

        let mut contrasts = Vec::new();
        for [first, second] in pairs(groups.len()) {
            let [ahead, behind] =
                if mean(first) >= mean(second) { [first, second] } else { [second, first] };
            if let Some(Welch { difference, p }) = evidence[ahead].against(&evidence[behind])
                && groups[ahead].compares_with(&groups[behind])
            {
                contrasts.push(Contrast {
                    ahead: groups[ahead].label.clone(),
                    behind: groups[behind].label.clone(),
                    difference: difference
                        .within(&bounds_of_difference(&groups[ahead].runs[0].fitness_bounds())),
                    p,
                    corrected_p: p,
                    significant: false,
                    effort: results[ahead].matches / results[behind].matches,
                });
            }
        }
        let corrected = holm(&contrasts.iter().map(|contrast| contrast.p).collect::<Vec<_>>());
        for (contrast, corrected_p) in contrasts.iter_mut().zip(corrected) {
            contrast.corrected_p = corrected_p;
            contrast.significant = corrected_p < SIGNIFICANCE;
        }
        Self { groups: results, contrasts }
    }
}

fn group_result(group: &Group<'_>, evidence: &Evidence, differing: &[&str]) -> GroupResult {
    let summaries = group.runs.iter().filter_map(|run| run.summary.as_ref());
    let baselines: Vec<_> =
        group.runs.iter().filter_map(|run| Some(run.result()?.baseline.mean)).collect();
    let setting = |key: &str| group.setting(key).map(|value| value.trim_matches('"').to_owned());
    GroupResult {
        group: group.label.clone(),
        team: group.runs[0].teams.first().cloned().unwrap_or_default(),
        repeats: evidence.champions.len(),
        champion: evidence
            .estimate()
            .map(|estimate| estimate.within(&group.runs[0].fitness_bounds())),
        baseline: (!baselines.is_empty()).then(|| Estimate::of(baselines).mean),
        matches: Estimate::of(summaries.map(|summary| summary.matches as f64)).mean,
        settings: differing.iter().map(|&key| (key.to_owned(), setting(key))).collect(),
        has_scores: evidence.has_scores,
    }
}
