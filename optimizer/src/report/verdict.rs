//! What a comparison of groups shows, what it cannot tell, and why.

use crate::analysis::compare::{LEAST_REPEATS, pairs};
use crate::analysis::{Comparison, Contrast, Group, GroupResult};
use crate::words::listed;

/// Groups whose matches differ by more than this factor did not get the same chance.
const EQUAL_EFFORT: f64 = 1.15;
/// A sentence names at most this many settings.
const MOST_KEYS: usize = 3;
pub(super) const ONLY_ONE: &str =
    "There is only one group, so there is nothing to compare it with.";

/// The verdict in one sentence, for two or more groups of one game. There is none if no two compare.
pub(super) fn headline(groups: &[Group<'_>], comparison: &Comparison) -> Option<String> {
    let Comparison { groups: results, contrasts } = comparison;
    if contrasts.is_empty() {
        let some_compare = pairs(groups.len()).any(|[a, b]| groups[a].compares_with(&groups[b]));
        return some_compare.then(|| "Too few repeats to tell which is better".to_owned());
    }
    let beaten_by = |result: &GroupResult| -> Vec<&str> {
        let clear = contrasts
            .iter()
            .filter(|contrast| contrast.significant && contrast.ahead == result.group);
        clear.map(|contrast| contrast.behind.as_str()).collect()
    };
    let mean = |result: &GroupResult| result.champion.map_or(f64::MIN, |champion| champion.mean);
    let best = results.iter().max_by(|a, b| {
        beaten_by(a).len().cmp(&beaten_by(b).len()).then(mean(a).total_cmp(&mean(b)))
    });
    let best = best?;
    Some(match &beaten_by(best)[..] {
        [] if let [only] = &contrasts[..] => {
            format!("No clear difference between {} and {}", only.ahead, only.behind)
        }
        [] => "No clear difference between the groups".to_owned(),
        all @ [_, _, _, ..] if all.len() + 1 == results.len() => {
            format!("{} is better than all {} others", best.group, all.len())
        }
        some @ [_, _, _, _, ..] => {
            format!("{} is clearly better than {} of the others", best.group, some.len())
        }
        few => format!("{} is better than {}", best.group, listed(few)),
    })
}

/// A sentence for each pair that was tested, and then any on what was not.
pub(super) fn sentences(groups: &[Group<'_>], comparison: &Comparison) -> Vec<String> {
    let mut sentences: Vec<_> = comparison.contrasts.iter().map(contrast).collect();
    sentences.extend(incomparable(groups));
    sentences.extend(too_few(groups, &comparison.groups));
    sentences.extend(comparison.groups.iter().filter_map(doubt));
    if groups.len() == 1 {
        sentences.push(ONLY_ONE.into());
    }
    sentences.extend(left_out(groups));
    sentences
}

fn contrast(
    Contrast { ahead, behind, difference, corrected_p, significant, effort, .. }: &Contrast,
) -> String {
    let p =
        if *corrected_p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {corrected_p:.3}") };
    let claim = match significant {
        true => format!("{ahead} is better than {behind}, by {difference}; {p}."),
        false => format!(
            "No clear difference between {ahead} and {behind}: the first leads by {difference}; {p}."
        ),
    };
    match (1.0 / EQUAL_EFFORT..=EQUAL_EFFORT).contains(effort) {
        true => claim,
        false => format!("{claim} The first spent {effort:.2} times the matches."),
    }
}

/// One sentence for all the pairs whose yardsticks differ. A group with rivals gets a sentence of its own.
pub(super) fn incomparable(groups: &[Group<'_>]) -> Option<String> {
    let all = pairs(groups.len()).map(|pair| pair.map(|index| &groups[index]));
    let mut unlike = all.filter(|[a, b]| !a.has_rivals() && !b.has_rivals() && !a.compares_with(b));
    let [a, b] = unlike.next()?;
    let keys = a.mismatches(b);
    let mut reason = keys[..keys.len().min(MOST_KEYS)].join(", ");
    if keys.len() > MOST_KEYS {
        reason += &format!(" and {} more", keys.len() - MOST_KEYS);
    }
    let others = match unlike.count() {
        0 => String::new(),
        1 => " Nor do those of one more pair.".to_owned(),
        count => format!(" Nor do those of {count} more pairs."),
    };
    Some(format!(
        "The fitnesses of {} and {} do not mean the same thing: they differ in {reason}.{others}",
        a.label, b.label
    ))
}

fn too_few(groups: &[Group<'_>], results: &[GroupResult]) -> Option<String> {
    let has_peer = |index: usize| {
        (0..groups.len()).any(|other| other != index && groups[index].compares_with(&groups[other]))
    };
    let few = results
        .iter()
        .enumerate()
        .filter(|&(index, result)| result.repeats < LEAST_REPEATS && has_peer(index));
    let few: Vec<_> =
        few.map(|(_, result)| format!("{} has {}", result.group, result.repeats)).collect();
    if few.is_empty() {
        return None;
    }
    Some(format!(
        "Too few repeats to tell: {}. It takes {LEAST_REPEATS} finished runs, and 10 are better; use `evolve --repeats 10`.",
        few.join(", ")
    ))
}

/// Why a group's interval is missing or too wide.
fn doubt(result: &GroupResult) -> Option<String> {
    let label = &result.group;
    if result.repeats > 1 && result.champion.is_some_and(|champion| champion.low.is_none()) {
        Some(format!(
            "One test match says nothing of its own luck, so {label} has no interval and gets no verdict; raise evolve.test."
        ))
    } else if !result.has_scores {
        Some(format!(
            "Some runs of {label} lack the scores of their test matches, so its intervals assume the worst and may be too wide."
        ))
    } else {
        None
    }
}

/// What has no part in any test, and why.
fn left_out(groups: &[Group<'_>]) -> Vec<String> {
    let mut sentences = Vec::new();
    for group in groups.iter().filter(|group| groups.len() > 1 && group.has_rivals()) {
        sentences.push(format!("The fitness of {} compares with no other: its rivals evolved too, so its champions met opponents of their own.", group.label));
    }
    let twins: Vec<_> = groups.iter().flat_map(|group| &group.twins).collect();
    if let [first, more @ ..] = &twins[..] {
        let more =
            if more.is_empty() { String::new() } else { format!(", like {} more", more.len()) };
        sentences.push(format!("{} is left out{more}: another run has its settings and its seed, so it is no new evidence. A repeat needs another --seed.", first.path.display()));
    }
    let unfinished =
        groups.iter().flat_map(|group| &group.runs).filter(|run| run.summary.is_none()).count();
    if unfinished > 0 {
        sentences.push(format!("Unfinished runs are left out of the figures: {unfinished}."));
    }
    sentences
}
