//! The report of some matches that were played without evolving.

use super::metrics::{clause, in_order, is_minor, name_cell, value_cell, verdicts};
use super::{Block, Cell, Report, Section, Table, Topic};
use crate::definition::ExperimentDefinition;
use crate::evaluate::{PlayReport, Spending};
use crate::experiment::Experiment;
use crate::words::{capitalised, count, counted, figure, listed, metric_text, wins_text};
use indexmap::IndexSet;

/// A headline has room for this many sides.
const MOST_SIDES: usize = 3;

impl Report {
    /// The states of a custom game are many and mostly timers, so minor metrics are listed only if it `is_whole`.
    pub fn of_play(played: &PlayReport, experiment: &Experiment, is_whole: bool) -> Self {
        let given = experiment.definition();
        let leading = given.leading_metric(played.metrics.keys());
        let mut report = Self::new(experiment.name(), headline(played, &given, leading));
        let matches = counted(played.matches, "match", "matches");
        let speed = figure(played.agent_steps as f64 / played.seconds / 1e6);
        report.lead.push(format!(
            "That is from {matches} in {:.2} s, at {speed} million agent-steps a second.",
            played.seconds
        ));

        let mut table = Table::default();
        let (shown, hidden): (Vec<_>, Vec<_>) = in_order(&played.metrics, None)
            .into_iter()
            .partition(|metric| is_whole || !is_minor(&given, metric, &[played.metrics[*metric]]));
        for metric in shown {
            table.add([name_cell(&given, metric), value_cell(metric, &played.metrics[metric])]);
        }
        let mut blocks = if played.matches > 1 {
            table.with_note("Means with 95% intervals:")
        } else {
            vec![Block::Table(table)]
        };
        if !hidden.is_empty() {
            blocks.push(Block::Note(
                "--behaviour lists the rest, such as any states of the players, and how each team plays.".into(),
            ));
        }
        for (index, (team, Spending { spent, budget })) in played.teams.iter().enumerate() {
            if experiment.has_given_stats(index) {
                let caution =
                    if spent > budget { ", which evolution could not afford" } else { "" };
                blocks.push(Block::Paragraph(format!(
                    "The stats of {team} would spend {} of {budget} points{caution}.",
                    figure(*spent)
                )));
            }
        }
        blocks.extend(verdicts(&played.targets, &played.metrics).into_iter().map(Block::Paragraph));
        report.add(Section::new(Topic::Figures, "", blocks));
        report
    }
}

impl Report {
    /// A row for each value of a `key`. `experiment` has the first of them.
    pub fn of_sweep(key: &str, rows: &[(&str, PlayReport)], experiment: &Experiment) -> Self {
        let given = experiment.definition();
        let first = &rows[0].1;
        let leading = given.leading_metric(first.metrics.keys());
        let wins =
            first.metrics.keys().map(String::as_str).filter(|metric| metric.ends_with(".wins"));
        // Of two sides, the one's share says the other's.
        let sides = wins.clone().count();
        let wins = wins.filter(|metric| {
            sides != 2
                || leading.is_none_or(|leading| !leading.ends_with(".wins") || leading == *metric)
        });
        let targets = first.targets.keys().map(String::as_str);
        let shown: IndexSet<_> = leading
            .into_iter()
            .chain(targets)
            .chain(wins.take(if sides == 2 { 1 } else { MOST_SIDES }))
            .chain(["duration"])
            .collect();

        let verdict_column = (!first.targets.is_empty()).then_some("Targets");
        let mut table = Table::new(
            [key].into_iter().chain(shown.iter().copied()).chain(["Matches"]).chain(verdict_column),
        );
        for (value, played) in rows {
            let figure = |metric: &&str| {
                played.metrics.get(*metric).map_or("".into(), |found| value_cell(metric, found))
            };
            let mut cells: Vec<Cell> =
                [(*value).into()].into_iter().chain(shown.iter().map(figure)).collect();
            cells.push(count(played.matches).into());
            let verdicts = played
                .targets
                .values()
                .map(|target| format!("{:?}", target.verdict).to_lowercase());
            cells.extend(verdict_column.map(|_| verdicts.collect::<Vec<_>>().join(", ").into()));
            table.add(cells);
        }
        let mut report = Self::new(experiment.name(), format!("The game with each value of {key}"));
        report.add(Section::new(
            Topic::Figures,
            "",
            table.with_note("Means with 95% intervals, on the same seeds:"),
        ));
        report
    }
}

/// Who wins, or in a game that nobody wins, its `leading` metric.
fn headline(played: &PlayReport, given: &ExperimentDefinition, leading: Option<&str>) -> String {
    let shares = played
        .metrics
        .iter()
        .filter_map(|(metric, found)| Some((metric.strip_suffix(".wins")?, found.mean)));
    let is_line_up = |name: &str| {
        name.split('+').all(|class| given.classes.get(class).is_some())
            && given.teams.names().all(|team| given.side_of(team) != name)
    };
    let mut shares: Vec<_> = shares.filter(|(name, _)| !is_line_up(name)).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let percent = |share: f64| metric_text("side.wins", share);
    match &shares[..] {
        [] => leading.map_or(String::new(), |metric| {
            let (_, text) =
                clause(given, metric, &metric_text(metric, played.metrics[metric].mean));
            // A metric's name stays as it is typed.
            if text.starts_with(&format!("{metric} is ")) { text } else { capitalised(&text) }
        }),
        [(side, share), ..] if played.matches == 1 && *share == 1.0 => wins_text(side),
        [(_, share), ..] if played.matches == 1 && *share == 0.0 => "Nobody wins".to_owned(),
        _ if played.matches == 1 => "A draw".to_owned(),
        [(side, share), others @ ..] => {
            let mut parts = vec![format!("{} {} of matches", wins_text(side), percent(*share))];
            parts.extend(
                others
                    .iter()
                    .take(MOST_SIDES - 1)
                    .map(|(side, share)| format!("{side} {}", percent(*share))),
            );
            if parts.len() == 2 { parts.join(", and ") } else { listed(&parts) }
        }
    }
}
