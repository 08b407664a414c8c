//! A finished run's result in one sentence, and how sure that is. Every word is chosen by a measured figure.

use super::metrics::{clause, from_baseline, value_cell, verdicts};
use crate::analysis::Estimate;
use crate::results::{HistoryRow, Summary};
use crate::store::RunData;
use crate::target::{TargetResult, Verdict};
use crate::words::{counted, does, listed, metric_text};
use indexmap::IndexMap;

/// A headline has room for this many targets.
const MOST_TARGETS: usize = 2;

/// Who evolved: their side if that is all of it, and otherwise the teams.
pub(super) fn evolved(run: &RunData) -> String {
    let given = &run.definition;
    let side = given.side_of(run.teams.first().map_or("", String::as_str));
    let is_whole_side = given
        .teams
        .names()
        .all(|team| (given.side_of(team) == side) == run.teams.iter().any(|own| own == team));
    if is_whole_side { side.to_owned() } else { listed(&run.teams) }
}

pub(super) fn headline(run: &RunData, summary: &Summary, metric: &str) -> String {
    let clause_of = |metric: &str| {
        clause(&run.definition, metric, &metric_text(metric, summary.metrics[metric].mean))
    };
    let (subject, result) = clause_of(metric);
    let baseline = summary.baseline_metrics.get(metric).map_or(f64::NAN, |found| found.mean);
    let before = from_baseline(metric, summary.metrics[metric].mean, baseline);
    let is_of_design =
        !summary.targets.is_empty() && super::game::evolves_only_design(&run.definition);
    let who = if is_of_design { "the design".to_owned() } else { evolved(run) };
    if summary.targets.len() > 1 {
        let measured =
            summary.targets.keys().filter(|metric| summary.metrics.contains_key(*metric));
        let results: Vec<_> =
            measured.take(MOST_TARGETS).map(|metric| clause_of(metric).1).collect();
        format!("With {who} tuned, {}", listed(&results))
    } else if !summary.targets.is_empty() {
        format!("With {who} tuned, {result}, {before}")
    } else if run.populations().len() > 1 {
        format!("With {who} evolved against each other, {result}, {before}")
    } else if !summary.first().is_some_and(|result| result.gain.is_clearly_positive()) {
        format!("Evolving {who} brought no clear gain: {result}")
    } else if subject.as_ref() == Some(&who) {
        format!("Evolved {result}, {before}")
    } else {
        format!("With evolved {who}, {result}, {before}")
    }
}

/// What the headline's figure rests on, and how it stands to any targets.
pub(super) fn certainty(run: &RunData, summary: &Summary, metric: &str) -> Vec<String> {
    let matches = counted(summary.test_matches as u64, "test match", "test matches");
    let is_under_conditions = run.usual_condition().is_some();
    let each = if is_under_conditions { " under each condition of training" } else { "" };
    let found = summary.metrics[metric];
    let text = |value| metric_text(metric, value);
    let interval = match found.low.map(text).zip(found.high.map(text)) {
        Some(_) if !summary.targets.is_empty() => String::new(),
        Some((low, high)) if low == high => format!(", and its whole 95% interval rounds to {low}"),
        Some((low, high)) => format!(", with a 95% interval from {low} to {high}"),
        None => String::new(),
    };
    [
        vec![format!("That is the mean of {matches}{each}{interval}.")],
        verdicts(&summary.targets, &summary.metrics),
    ]
    .concat()
}

/// Each target's metric with the tactics as written, and after they adapt.
pub(super) fn adaptation(summary: &Summary) -> Vec<String> {
    let Some(found) = &summary.adaptation else { return Vec::new() };
    let who = listed(&found.sides);
    let figures = |metrics: &IndexMap<String, Estimate>| {
        let clause = |(metric, found): (&String, &Estimate)| {
            format!("{metric} is {}", value_cell(metric, found).in_a_line())
        };
        listed(&metrics.iter().map(clause).collect::<Vec<_>>())
    };
    if found.is_tuned_for {
        return vec![
            format!("That is after the tactics of {who} have adapted."),
            format!("With the tactics as written, {}.", figures(&found.as_written)),
        ];
    }
    let mut sentences = vec![
        "That is with the tactics as written.".to_owned(),
        format!("Once {}, {}.", does(&who, "adapt"), figures(&found.adapted)),
    ];
    let has_moved = |(metric, adapted): (&String, &Estimate)| {
        summary.targets.get(metric).is_some_and(|own| {
            TargetResult::of_interval(own.target, own.tolerance, *adapted).verdict
                == Verdict::Missed
        })
    };
    if found.adapted.iter().any(has_moved) {
        sentences
            .push(format!("To tune for players who adapt, set evolve.adapt = {:?}.", found.sides));
    }
    sentences
}

/// A sentence for each time that a run was carried on by another engine.
pub(super) fn engine_changes(history: &[HistoryRow]) -> impl Iterator<Item = String> {
    let changes = history.array_windows().filter(|[before, after]| before.engine != after.engine);
    changes.map(|[before, after]| {
        format!(
            "Engine {} played up to generation {}, and engine {} after that.",
            before.engine, before.generation, after.engine
        )
    })
}
