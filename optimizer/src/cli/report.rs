//! Results as text.

use super::output::{count, counted, figure, row, table};
use crate::analysis::Comparison;
use crate::{Ending, Experiment, Summary};
use std::fmt::Write;

/// Differing settings beyond this many, and a value's characters beyond that many, are left to `--json`.
const MOST_SETTINGS: usize = 12;
const LONGEST_VALUE: usize = 28;

pub(super) fn summary(summary: &Summary, experiment: &Experiment) -> String {
    let rule = match summary.ended_by {
        Ending::Generations => String::new(),
        rule => format!(", ended by evolve.stop.{}", format!("{rule:?}").to_lowercase()),
    };
    let generations = counted(summary.generations.into(), "generation", "generations");
    let mut text = format!(
        "{generations} and {} matches in {:.1} s{rule}\n",
        count(summary.matches),
        summary.seconds
    );
    let against = if summary.teams.len() > 1 && !experiment.evolve.joint {
        " against the rivals' last champions"
    } else {
        ""
    };
    let tests = counted(summary.test_matches as u64, "test match", "test matches");
    for ((team, result), genome) in summary.teams.iter().zip(&experiment.evolve.genomes) {
        let caution = if result.gain.is_clear_of_zero() { "" } else { "which may be chance" };
        let fitness = [
            row!["baseline", result.baseline],
            row!["champion", result.champion],
            row!["gain", result.gain, caution],
        ];
        let _ = write!(
            text,
            "\nFitness of {team} over {tests}{against}, with 95% intervals:\n{}\n",
            table(&fitness)
        );
        let mut rows = vec![row!["stat", "baseline", "champion", ""]];
        for (stat, span) in genome
            .baseline
            .layout()
            .filter(|(stat, _)| genome.genes.iter().any(|gene| gene.name == stat.name))
        {
            match (
                genome.baseline.get(stat.name),
                result.stats.get(stat.name).and_then(serde_json::Value::as_f64),
            ) {
                (Some(old), Some(new)) if figure(old) == figure(new) => {}
                (Some(old), Some(new)) => {
                    rows.push(row![stat.name, figure(old), figure(new), stat.unit])
                }
                _ => rows.push(row![stat.name, "", format!("{} numbers", span.len())]),
            }
        }
        if genome.genes.iter().any(|gene| gene.cost > 0.0) {
            rows.push(row![
                "points spent",
                figure(genome.spent(&genome.baseline)),
                figure(result.spent),
                format!("of {}", genome.budget)
            ]);
        }
        text += &table(&rows);
    }
    let metrics = summary
        .metrics
        .iter()
        .zip(&summary.baseline_metrics)
        .map(|((name, new), (_, old))| row![name, old, new]);
    format!(
        "{text}\n{}",
        table(
            &[row!["metric", "baseline", "champion"]]
                .into_iter()
                .chain(metrics)
                .collect::<Vec<_>>()
        )
    )
}

pub(super) fn comparison(comparison: &Comparison) -> String {
    let mut rows =
        vec![row!["group", "team", "repeats", "matches", "baseline", "champion (95% interval)"]];
    for group in &comparison.groups {
        let champion =
            group.champion.map_or("unfinished".to_owned(), |champion| champion.to_string());
        let baseline = group.baseline.map_or(String::new(), |mean| format!("{mean:.3}"));
        let caution = if group.repeats == 1 { "over test matches only" } else { "" };
        rows.push(row![
            group.group,
            group.team,
            group.repeats,
            count(group.matches.round() as u64),
            baseline,
            champion,
            caution
        ]);
    }
    let mut text = table(&rows);
    let keys = comparison.groups.first().map_or(&[][..], |group| &group.settings);
    if !keys.is_empty() {
        let mut rows = vec![
            [row!["setting"], comparison.groups.iter().map(|group| group.group.clone()).collect()]
                .concat(),
        ];
        for (index, (key, _)) in keys.iter().enumerate().take(MOST_SETTINGS) {
            let value = |value: &Option<String>| match value.as_deref() {
                Some(long) if long.chars().count() > LONGEST_VALUE => {
                    long.chars().take(LONGEST_VALUE - 3).chain("...".chars()).collect()
                }
                other => other.unwrap_or("-").to_owned(),
            };
            rows.push(
                [
                    row![key],
                    comparison.groups.iter().map(|group| value(&group.settings[index].1)).collect(),
                ]
                .concat(),
            );
        }
        text += &format!("\n{}", table(&rows));
        if keys.len() > MOST_SETTINGS {
            let _ = writeln!(text, "  and {} more, which --json lists", keys.len() - MOST_SETTINGS);
        }
    }
    let method = if comparison.contrasts.is_empty() {
        ""
    } else {
        "By Welch's test over repeats, with Holm's correction:\n"
    };
    format!("{text}\n{method}{}\n", comparison.verdict.join("\n"))
}
