//! Results as text.

use super::output::{count, counted, figure, row, table, this_program, typed};
use crate::analysis::{Comparison, Estimate};
use crate::definition::Over;
use crate::display::setting_text;
use crate::{Ending, Experiment, Genome, Summary, TargetResult, TeamResult, Verdict, layout};
use std::fmt::Write;

/// Differing settings beyond this many are left to `--json`.
const MOST_SETTINGS: usize = 12;
/// About this many points of a front are printed.
const SHOWN_POINTS: usize = 8;

pub(super) fn summary(summary: &Summary, experiment: &Experiment) -> String {
    let rule = match summary.ended_by {
        Ending::Generations => String::new(),
        rule => format!(", ended by evolve.stop.{}", format!("{rule:?}").to_lowercase()),
    };
    let generations = counted(summary.generations.into(), "generation", "generations");
    let (matches, seconds) = (count(summary.matches), summary.seconds);
    let mut text = format!("{generations} and {matches} matches in {seconds:.1} s{rule}\n");
    let (evolve, teams) = (&experiment.evolve, &summary.teams);
    let has_rivals = teams.len() > 1 && !evolve.joint;
    let against = if has_rivals { " against the rivals' last champions" } else { "" };
    let tests = counted(summary.test_matches as u64, "test match", "test matches");
    let tests = match (experiment.training_conditions().len(), evolve.definition().over) {
        (0, _) => tests,
        (_, Some(Over::Worst)) => format!("{tests} of its worst condition"),
        _ => format!("{tests} of each condition"),
    };
    for population in &evolve.populations {
        let (teams, genomes) = (&teams[population.clone()], &evolve.genomes[population.clone()]);
        let names = teams.iter().map(|team| team.0.as_str()).collect::<Vec<_>>().join(" and ");
        let _ = write!(
            text,
            "\nFitness of {names} over {tests}{against}, with 95% intervals:\n{}{}{}",
            fitness(&teams[0].1),
            conditions(&teams[0].1),
            mixture(&teams[0].1)
        );
        for ((team, result), genome) in teams.iter().zip(genomes) {
            let heading = if teams.len() > 1 { format!("stat of {team}") } else { "stat".into() };
            let _ = write!(text, "\n{}", stats(&heading, result, genome));
        }
    }
    let [file, best] =
        [layout::EXPERIMENT, layout::BEST].map(|name| typed(&summary.run.join(name)));
    let advice =
        |matches| format!(":\n  {} play {file} --stats {best} --matches {matches}", this_program());
    format!(
        "{text}\n{}{}{}",
        metrics(summary),
        targets(&summary.targets, &summary.metrics, advice),
        front(summary)
    )
}

fn fitness(result: &TeamResult) -> String {
    let caution = if result.gain.is_clear_of_zero() { "" } else { "which may be chance" };
    table(&[
        row!["baseline", result.baseline],
        row!["champion", result.champion],
        row!["gain", result.gain, caution],
    ])
}

fn conditions(result: &TeamResult) -> String {
    let mut rows = vec![row!["condition", "baseline", "champion", ""]];
    for (champions, baselines, note) in [
        (&result.conditions, &result.baseline_conditions, ""),
        (&result.unseen, &result.baseline_unseen, "unseen"),
    ] {
        rows.extend(
            champions
                .iter()
                .zip(baselines)
                .map(|((name, new), (_, old))| row![name, old, new, note]),
        );
    }
    if rows.len() > 1 { format!("\n{}", table(&rows)) } else { String::new() }
}

fn mixture(result: &TeamResult) -> String {
    let mut rows =
        vec![row!["league member of generation", "weight", "worst fitness in the league"]];
    rows.extend(result.mixture.iter().map(|member| {
        row![member.generation, format!("{:.2}", member.weight), format!("{:.3}", member.worst)]
    }));
    if rows.len() > 1 { format!("\n{}", table(&rows)) } else { String::new() }
}

fn front(summary: &Summary) -> String {
    let Some(first) = summary.front.first() else { return String::new() };
    let (last, steps) = (summary.front.len() - 1, summary.front.len().min(SHOWN_POINTS) - 1);
    let shown = (0..=steps).map(|step| &summary.front[step * last / steps.max(1)]);
    let mut rows = vec![first.metrics.iter().map(|(name, _)| name.clone()).collect()];
    rows.extend(
        shown.map(|point| point.metrics.iter().map(|(_, found)| found.to_string()).collect()),
    );
    let (points, file) =
        (counted(summary.front.len() as u64, "point", "points"), summary.run.join(layout::FRONT));
    format!(
        "\nThe front has {points}, with their stats in {}. From one end to the other:\n{}",
        file.display(),
        table(&rows)
    )
}

fn stats(heading: &str, result: &TeamResult, genome: &Genome) -> String {
    let mut rows = vec![row![heading, "baseline", "champion", ""]];
    for (stat, span) in genome.genes.iter().filter_map(|gene| genome.baseline.find(gene.name).ok())
    {
        let new = result.stats.get(stat.name).and_then(serde_json::Value::as_f64);
        match (genome.baseline.get(stat.name).map(figure), new.map(figure)) {
            (Some(old), Some(new)) if old == new => {}
            (Some(old), Some(new)) => rows.push(row![stat.name, old, new, stat.unit]),
            _ => rows.push(row![stat.name, "", format!("{} numbers", span.len())]),
        }
    }
    if rows.len() == 1 {
        return "No genome beat the baseline, so the champion has its stats.\n".to_owned();
    }
    if genome.genes.iter().any(|gene| gene.cost > 0.0) {
        let [old, new] = [genome.spent(&genome.baseline), result.spent].map(figure);
        rows.push(row!["points spent", old, new, format!("of {}", genome.budget)]);
    }
    table(&rows)
}

fn metrics(summary: &Summary) -> String {
    let both = summary.metrics.iter().zip(&summary.baseline_metrics);
    let rows = both.map(|((name, new), (_, old))| row![name, old, new]);
    table(&[row!["metric", "baseline", "champion"]].into_iter().chain(rows).collect::<Vec<_>>())
}

/// A sentence for each target. `advice` says how to play some number of matches.
pub(super) fn targets(
    targets: &[(String, TargetResult)],
    metrics: &[(String, Estimate)],
    advice: impl Fn(usize) -> String,
) -> String {
    let sentence = |(metric, result): &(String, TargetResult)| {
        let (_, found) = metrics.iter().find(|found| found.0 == *metric)?;
        let TargetResult { target, tolerance, verdict, matches_to_settle, .. } = *result;
        let outcome = match verdict {
            Verdict::Met => "met".to_owned(),
            Verdict::Missed => format!("missed by {:.3}", (found.mean - target).abs()),
            Verdict::Undecided => "undecided".to_owned(),
        };
        let next = match (verdict, matches_to_settle) {
            (Verdict::Met | Verdict::Missed, _) => String::new(),
            (_, Some(matches)) => format!(
                " About {} matches would settle it{}",
                count(matches as u64),
                advice(matches)
            ),
            (_, None) if found.low.is_none() => " One match cannot settle it.".to_owned(),
            (_, None) => {
                " Settling it would take more matches than a test may have; widen the tolerance."
                    .to_owned()
            }
        };
        let tolerance = (tolerance * 1e12).round() / 1e12;
        Some(format!(
            "\nThe target of {target} for {metric} is {outcome}: it is {found}, and the tolerance is {tolerance}.{next}"
        ))
    };
    let sentences: String = targets.iter().filter_map(sentence).collect();
    if sentences.is_empty() { sentences } else { sentences + "\n" }
}

pub(super) fn comparison(comparison: &Comparison) -> String {
    let mut rows = vec![row![
        "group",
        "team",
        "repeats",
        "matches",
        "baseline",
        "champion on test seeds (95% interval)"
    ]];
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
            let value = |value: &Option<String>| setting_text(value.as_deref());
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
        "By Welch's test over repeats and test matches, with Holm's correction:\n"
    };
    format!("{text}\n{method}{}\n", comparison.verdict.join("\n"))
}
