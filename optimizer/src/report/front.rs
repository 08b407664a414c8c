//! A run that trades some aims against each other, whose result is a front and not one champion.

use super::charts::better;
use super::metrics::{clause, name_cell, range_text, value_cell};
use super::{Block, Cell, Report, Section, Table, Topic, charts, headline};
use crate::analysis::Estimate;
use crate::results::Summary;
use crate::store::{Pick, RunData};
use crate::words::{capitalised, counted};
use indexmap::IndexMap;
use std::sync::Arc;

/// Of a longer front, about this many points are listed, evenly spread.
const MOST_LISTED: usize = 50;

fn aims(summary: &Summary) -> Vec<&str> {
    summary
        .front
        .iter()
        .take(1)
        .flat_map(|first| &first.metrics)
        .map(|(name, _)| name.as_str())
        .collect()
}

/// How far the front reaches in each aim.
pub(super) fn headline(run: &RunData, summary: &Summary) -> String {
    let span = |(axis, metric): (usize, &&str)| {
        let means = summary.front.iter().filter_map(|point| Some(point.metrics.get(axis)?.1.mean));
        clause(&run.definition, metric, &range_text(metric, means)).1
    };
    let spans: Vec<_> = aims(summary).iter().enumerate().map(span).collect();
    format!("A trade-off: {}", spans.join(", and "))
}

/// Gives a report its lead and its first section.
pub(super) fn begin(report: &mut Report, run: &Arc<RunData>, summary: &Summary) {
    let given = &run.definition;
    let aims = aims(summary);

    let ways: Vec<_> =
        aims.iter().map(|metric| format!("{metric}, where {}", better(given, metric))).collect();
    report.lead.push(format!(
        "{} had {} aims: {}.",
        capitalised(&headline::evolved(run)),
        aims.len(),
        ways.join(", and ")
    ));
    let points = counted(summary.front.len() as u64, "set", "sets");
    report.lead.push(format!("The front has {points} of stats, none of which can gain in one aim without losing in another."));

    let champions: Vec<_> =
        run.teams.iter().filter_map(|team| run.champion(team, summary.generations)).collect();
    let champion =
        run.test.front.iter().position(|point| point.iter().eq(champions.iter().copied()));
    report.lead.push(match champion {
        Some(index) => format!("The champion, which did best at the sum of the aims, is point {}.", index + 1),
        None => "The champion did best at the sum of the aims. In the test matches another set beats it, so it is not on the front.".to_owned(),
    });

    let mut table = Table::new(["Point"].into_iter().chain(aims.iter().copied()));
    let mut add_row = |name: Cell, found: Vec<Option<&Estimate>>| {
        let is_marked = name.is_marked;
        let cells = aims.iter().zip(found).map(|(metric, found)| {
            found.map(|found| value_cell(metric, found)).unwrap_or_default().marked(is_marked)
        });
        table.add([name].into_iter().chain(cells));
    };
    let every = summary.front.len().div_ceil(MOST_LISTED);
    for (index, point) in summary.front.iter().enumerate() {
        let is_champion = Some(index) == champion;
        if index % every == 0 || is_champion || index + 1 == summary.front.len() {
            let name = Cell::from((index + 1).to_string()).with_detail(if is_champion {
                "champion"
            } else {
                ""
            });
            add_row(
                name.marked(is_champion).watching(Pick::Point(run.clone(), index)),
                point.metrics.iter().map(|(_, found)| Some(found)).collect(),
            );
        }
    }
    if champion.is_none() {
        add_row(Cell::from("champion").marked(true), of_aims(&aims, &summary.metrics));
    }
    add_row("baseline".into(), of_aims(&aims, &summary.baseline_metrics));

    let meanings: Vec<_> = aims
        .iter()
        .map(|metric| name_cell(given, metric))
        .filter(|cell| !cell.hint.is_empty())
        .map(|cell| (cell.text, format!("{}.", cell.hint)))
        .collect();
    let listing =
        if every > 1 { format!("One in {every} points") } else { "Each point".to_owned() };
    let mut blocks = vec![Block::Chart(charts::front(summary, given)), Block::Terms(meanings)];
    blocks.extend(table.with_note(format!(
        "{listing}, on test matches and with 95% intervals. front.csv has the stats of all."
    )));
    report.add(Section::new(Topic::Figures, "The front", blocks));
}

fn of_aims<'a>(
    aims: &[&str],
    metrics: &'a IndexMap<String, Estimate>,
) -> Vec<Option<&'a Estimate>> {
    aims.iter().map(|metric| metrics.get(*metric)).collect()
}
