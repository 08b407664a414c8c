//! The report of a ladder: a run for each of several targets, side by side.

use super::metrics::{self, exact_text, value_cell, verdicts};
use super::{Block, Cell, Example, Report, Section, Table, Topic, game, glossary, stats};
use crate::results::Summary;
use crate::store::{Pick, RunData};
use crate::target::Verdict;
use crate::words::{figure, listed};
use dainte_sim::definition::StatValue;
use std::sync::Arc;

/// This many rungs can be watched in a report.
const MOST_EXAMPLES: usize = 8;

/// There is at least one run, and all have finished.
pub(super) fn report(title: &str, runs: &[Arc<RunData>], metric: &str) -> Report {
    let rungs: Vec<&Summary> = runs.iter().filter_map(|run| run.summary.as_ref()).collect();
    let results: Vec<_> = rungs.iter().filter_map(|rung| rung.targets.get(metric)).collect();
    let targets: Vec<_> = results.iter().map(|result| exact_text(metric, result.target)).collect();
    let with = |verdict| results.iter().filter(|result| result.verdict == verdict).count();
    let outcome = match [with(Verdict::Met), with(Verdict::Missed), with(Verdict::Undecided)] {
        [_, 0, 0] => "every target is met".to_owned(),
        [met, missed, undecided] => {
            let counts = [(met, "met"), (missed, "missed"), (undecided, "undecided")];
            let counts: Vec<_> = counts
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, verdict)| format!("{count} {verdict}"))
                .collect();
            listed(&counts)
        }
    };
    let mut report =
        Report::new(title, format!("A ladder for {metric} of {}: {outcome}", listed(&targets)));

    let given = &runs[0].definition;
    let mut table = Table::new(
        ["Stat".to_owned(), "Baseline".to_owned()]
            .into_iter()
            .chain(targets.iter().map(|target| format!("For {target}"))),
    );
    for (index, team) in runs[0].teams.iter().enumerate() {
        for (stat, _) in runs[0].evolving_stats(team) {
            let Some(StatValue::Number(baseline)) = given.stat_of(team, stat) else {
                continue;
            };
            let tuned =
                |rung: &&Summary| rung.teams.get(index)?.1.stats.get(stat)?.as_f64().map(figure);
            let name = stats::name_cell(given, team, stat, runs[0].teams.len() > 1);
            table.add(
                [name, figure(baseline).into()]
                    .into_iter()
                    .chain(rungs.iter().map(|rung| tuned(rung).unwrap_or_default().into())),
            );
        }
    }
    let found =
        [&rungs[0].baseline_metrics].into_iter().chain(rungs.iter().map(|rung| &rung.metrics));
    let cells = found.map(|metrics| {
        metrics.get(metric).map(|found| value_cell(metric, found)).unwrap_or_default().marked(true)
    });
    table.add([metrics::name_cell(given, metric)].into_iter().chain(cells).collect::<Vec<Cell>>());
    let mut blocks = table.with_note("The stats that were tuned for each target, and what they come to in test matches, with 95% intervals.");
    blocks.extend(
        rungs.iter().flat_map(|rung| verdicts(&rung.targets, &rung.metrics)).map(Block::Paragraph),
    );
    report.add(Section::new(Topic::Verdict, "The rungs", blocks));
    report.add(game::section(given));

    let example = |(run, target): (&Arc<RunData>, &String)| {
        let matches = [("Baseline", 0), ("Tuned", run.generations())]
            .map(|(title, generation)| (title.to_owned(), Pick::generation(run, generation)));
        Example { name: format!("for {target}"), matches: matches.into() }
    };
    report.add(Section::new(
        Topic::Example,
        "One example",
        [Block::Examples(runs.iter().zip(&targets).take(MOST_EXAMPLES).map(example).collect())],
    ));
    report.add(glossary::section(given, &[glossary::POINT]));
    report
}
