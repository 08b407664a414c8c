//! Is A better than B? That takes repeats of whole runs, and counts the luck of their test too.

use super::{Estimate, Group, Repeats, Welch, holm};
use crate::statistics::bounds_of_difference;
use crate::store::RunData;
use serde::Serialize;

/// With fewer finished repeats than this, a variance is hardly more than a guess.
const LEAST_REPEATS: usize = 3;
const SIGNIFICANCE: f64 = 0.05;
/// Groups whose matches differ by more than this factor did not get the same chance.
const EQUAL_EFFORT: f64 = 1.15;

/// How one group did.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupResult {
    /// What it is called.
    pub group: String,
    /// Its first evolving team, whose fitness this is.
    pub team: String,
    /// Its finished runs.
    pub repeats: usize,
    /// The champions' fitness on test seeds. The interval counts the luck of the repeats and of
    /// the test matches. For one run it counts only the latter, and says nothing of another seed.
    pub champion: Option<Estimate>,
    /// The mean fitness of the baseline.
    pub baseline: Option<f64>,
    /// The mean number of matches that a run spent.
    pub matches: f64,
    /// Its value of each setting in which the groups differ.
    #[serde(with = "crate::json::as_map")]
    pub settings: Vec<(String, Option<String>)>,
}

/// The test of two groups against each other.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// The group with the higher mean.
    pub ahead: String,
    /// The other.
    pub behind: String,
    /// By how much, with an interval that is not corrected.
    pub difference: Estimate,
    /// By Welch's test, with the luck of the shared test matches as a third source of error.
    pub p: f64,
    /// After Holm's correction over all the contrasts.
    pub corrected_p: f64,
    /// Whether that is below 0.05.
    pub significant: bool,
}

/// What `dainte compare` reports.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// One for each group.
    pub groups: Vec<GroupResult>,
    /// One for each pair of groups that can be tested.
    pub contrasts: Vec<Contrast>,
    /// The same in plain words, with what cannot be told and why.
    pub verdict: Vec<String>,
}

fn result(run: &RunData) -> Option<&crate::TeamResult> {
    Some(&run.summary.as_ref()?.teams.first()?.1)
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
        let finished = || group.runs.iter().filter(|run| result(run).is_some());
        let champions: Vec<_> = finished().filter_map(|run| Some(result(run)?.champion)).collect();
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
        let is_enough = self.champions.len().min(other.champions.len()) >= LEAST_REPEATS;
        self.repeats.as_ref().filter(|_| is_enough)?.against(other.repeats.as_ref()?)
    }

    fn caveat(&self, group: &Group<'_>) -> Option<String> {
        let label = &group.label;
        if self.repeats.is_none() && self.champions.len() > 1 {
            Some(format!(
                "One test match says nothing of its own luck, so {label} has no interval and gets no verdict; raise evolve.test."
            ))
        } else {
            (!self.has_scores).then(|| format!(
                "Some runs of {label} lack the scores of their test matches, so its intervals assume the worst and may be too wide."
            ))
        }
    }
}

impl Comparison {
    /// Compares the finished runs of some groups.
    pub fn of(groups: &[Group<'_>]) -> Self {
        let differing = Group::differing(groups);
        let repeats: Vec<_> = groups.iter().map(Evidence::of).collect();
        let results: Vec<_> = groups
            .iter()
            .zip(&repeats)
            .map(|(group, evidence)| group_result(group, evidence, &differing))
            .collect();
        let (mut tests, mut caveats) = (Vec::new(), Vec::new());
        let (mut comparable, mut mismatches) = (vec![false; groups.len()], Vec::new());
        for (a, b) in (0..groups.len()).flat_map(|a| (a + 1..groups.len()).map(move |b| (a, b))) {
            let mean = |group: usize| results[group].champion.map(|champion| champion.mean);
            let (a, b) = if mean(a) >= mean(b) { (a, b) } else { (b, a) };
            match groups[a].mismatch(&groups[b]) {
                // That is said once for such a group, and not for each of its pairs.
                Some(_) if groups[a].has_rivals() || groups[b].has_rivals() => {}
                Some(reason) => mismatches.push((a, b, reason)),
                None => {
                    (comparable[a], comparable[b]) = (true, true);
                    tests.extend(repeats[a].against(&repeats[b]).map(|test| (a, b, test)));
                }
            }
        }
        let comparable =
            results.iter().zip(comparable).filter_map(|(result, is)| is.then_some(result));
        caveats.extend(incomparable(groups, &mismatches));
        caveats.extend(too_few(comparable));
        caveats.extend(
            groups.iter().zip(&repeats).filter_map(|(group, evidence)| evidence.caveat(group)),
        );
        caveats.extend(left_out(groups));

        let corrected = holm(&tests.iter().map(|test| test.2.p).collect::<Vec<_>>());
        let (mut contrasts, mut verdict) = (Vec::new(), Vec::new());
        for ((a, b, Welch { difference, p }), corrected_p) in tests.into_iter().zip(corrected) {
            let (ahead, behind) = (groups[a].label.clone(), groups[b].label.clone());
            let contrast = Contrast {
                ahead,
                behind,
                difference: difference
                    .within(&bounds_of_difference(&groups[a].runs[0].fitness_bounds())),
                p,
                corrected_p,
                significant: corrected_p < SIGNIFICANCE,
            };
            verdict.push(contrast.sentence(results[a].matches / results[b].matches));
            contrasts.push(contrast);
        }
        Self { groups: results, contrasts, verdict: [verdict, caveats].concat() }
    }
}

/// One sentence for all the pairs of groups, each with its reason, whose yardsticks differ.
fn incomparable(groups: &[Group<'_>], pairs: &[(usize, usize, String)]) -> Option<String> {
    let ((a, b, reason), more) = pairs.split_first()?;
    let (a, b) = (&groups[*a].label, &groups[*b].label);
    let others = match more.len() {
        0 => String::new(),
        1 => " Nor do those of one more pair.".to_owned(),
        count => format!(" Nor do those of {count} more pairs."),
    };
    Some(format!("The fitnesses of {a} and {b} do not mean the same thing: {reason}.{others}"))
}

fn too_few<'a>(results: impl Iterator<Item = &'a GroupResult>) -> Option<String> {
    let few = results.filter(|result| result.repeats < LEAST_REPEATS);
    let few: Vec<_> =
        few.map(|result| format!("{} has {}", result.group, result.repeats)).collect();
    (!few.is_empty()).then(|| {
        format!(
            "Too few repeats to tell: {}. It takes {LEAST_REPEATS} finished runs, and 10 are \
             better; use `evolve --repeats 10`.",
            few.join(", ")
        )
    })
}

/// What has no part in any test, and why.
fn left_out(groups: &[Group<'_>]) -> Vec<String> {
    let mut sentences = Vec::new();
    if groups.len() == 1 {
        sentences.push("There is only one group, so there is nothing to compare it with.".into());
    }
    for group in groups.iter().filter(|group| groups.len() > 1 && group.has_rivals()) {
        sentences.push(format!(
            "The fitness of {} compares with no other: its rivals evolved too, so its champions met opponents of their own.",
            group.label
        ));
    }
    let twins: Vec<_> = groups.iter().flat_map(|group| &group.twins).collect();
    if let [first, more @ ..] = &twins[..] {
        let more =
            if more.is_empty() { String::new() } else { format!(", like {} more", more.len()) };
        sentences.push(format!(
            "{} is left out{more}: another run has its settings and its seed, so it is no new evidence. A repeat needs another --seed.",
            first.path.display()
        ));
    }
    let runs = groups.iter().flat_map(|group| &group.runs);
    match runs.filter(|run| result(run).is_none()).count() {
        0 => {}
        unfinished => {
            sentences.push(format!("Unfinished runs are left out of the figures: {unfinished}."))
        }
    }
    sentences
}

fn group_result(group: &Group<'_>, evidence: &Evidence, differing: &[&str]) -> GroupResult {
    let finished =
        || group.runs.iter().filter_map(|run| Some((run.summary.as_ref()?, result(run)?)));
    GroupResult {
        group: group.label.clone(),
        team: group.runs[0].teams.first().cloned().unwrap_or_default(),
        repeats: evidence.champions.len(),
        champion: evidence
            .estimate()
            .map(|estimate| estimate.within(&group.runs[0].fitness_bounds())),
        baseline: finished()
            .next()
            .map(|_| Estimate::of(finished().map(|run| run.1.baseline.mean)).mean),
        matches: Estimate::of(finished().map(|run| run.0.matches as f64)).mean,
        settings: differing
            .iter()
            .map(|&key| {
                (key.to_owned(), group.setting(key).map(|value| value.trim_matches('"').to_owned()))
            })
            .collect(),
    }
}

impl Contrast {
    fn sentence(&self, effort: f64) -> String {
        let Self { ahead, behind, difference, corrected_p, .. } = self;
        let p = if *corrected_p < 0.001 {
            "p < 0.001".to_owned()
        } else {
            format!("p = {corrected_p:.3}")
        };
        let claim = match self.significant {
            true => format!("{ahead} is better than {behind}, by {difference}; {p}."),
            false => {
                format!(
                    "No clear difference between {ahead} and {behind}: the first leads by {difference}; {p}."
                )
            }
        };
        match (1.0 / EQUAL_EFFORT..=EQUAL_EFFORT).contains(&effort) {
            true => claim,
            false => format!("{claim} The first spent {effort:.2} times the matches."),
        }
    }
}
