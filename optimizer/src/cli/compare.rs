//! `dainte compare`.

use super::Context;
use crate::analysis::equal_effort::hold_to;
use crate::analysis::{Along, Group, Measure};
use crate::files::table::{Number, Text, Value, write_table};
use crate::files::{Output, write_file};
use crate::report::{Report, Theme, charts, comparison_json};
use crate::store::RunData;
use crate::words::count;
use crate::{Error, HistoryRow};
use clap::Args;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Compare runs and studies, and say whether their differences are more than chance
#[derive(Args)]
#[command(
    after_help = "Example:\n  dainte evolve --repeats 5 --sweep evolve.algorithm=ga,random --out results/searches\n  dainte compare results/searches --plot curves.svg"
)]
pub(super) struct Compare {
    /// Runs that differ only by their seeds count as repeats
    #[arg(required = true, value_name = "RUN_OR_STUDY")]
    paths: Vec<PathBuf>,
    /// Hold the runs to equal effort: test the champion that each had after this many matches
    #[arg(long, value_name = "N")]
    matches: Option<u64>,
    /// Draw the curves with 95% bands, against matches spent
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Write one table with a row for each run, generation and population
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl Compare {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        if let Some(path) = self
            .plot
            .as_ref()
            .filter(|path| path.extension().is_some_and(|end| !end.eq_ignore_ascii_case("svg")))
        {
            return Err(Error::input(
                path,
                "a plot is written as .svg; for a PNG use `dainte-viewer render`",
            ));
        }
        self.plot.iter().try_for_each(|path| Output::Picture.check(path, &[]))?;
        self.csv.iter().try_for_each(|path| Output::Table.check(path, &[]))?;
        let mut runs = RunData::read_all(&self.paths)?;
        if let Some(matches) = self.matches {
            for run in &mut runs {
                hold_to(Arc::make_mut(run), matches, context.registry, &mut context.evaluator)?;
            }
        }
        let groups = Group::of(runs.iter().map(|run| &**run));
        if let Some(path) = &self.plot {
            let chart = charts::curves(&groups, Along::Matches, Measure::Validated, 0.0);
            write_file(path, chart.to_svg(Theme::Light).as_bytes())?;
        }
        if let Some(path) = &self.csv {
            write_histories(path, &groups)?;
        }
        context.report(&comparison_json(&runs), || {
            let mut report = Report::of_comparison(&runs);
            let held = |matches| {
                format!(
                    "Each run counts with the champion that it had after at most {} matches.",
                    count(matches)
                )
            };
            report.lead.extend(self.matches.map(held));
            report.to_text()
        })
    }
}

/// The history of every run. `tested` is the champion's fitness on test seeds, in a run's last rows.
fn write_histories(path: &Path, groups: &[Group<'_>]) -> Result<(), Error> {
    let mut differing = Group::differing(groups);
    differing.retain(|key| !HistoryRow::COLUMNS.contains(key));
    let columns =
        [&["group", "run", "seed"][..], &HistoryRow::COLUMNS, &["tested"], &differing].concat();
    write_table(path, columns, |table| {
        for (group, run) in
            groups.iter().flat_map(|group| group.runs.iter().map(move |run| (group, run)))
        {
            let setting = |key: &str| {
                Value(run.settings.get(key).map_or("", |value| value.trim_matches('"')))
            };
            let settings: Vec<_> = differing.iter().map(|key| setting(key)).collect();
            let folder = run.path.to_string_lossy();
            for row in &run.history {
                let summary =
                    run.summary.as_ref().filter(|summary| summary.generations == row.generation);
                let result = summary.and_then(|summary| {
                    summary.teams.iter().find(|team| team.0 == row.team).or(summary.teams.first())
                });
                let tested = result.map(|(_, result)| Number(result.champion.mean));
                table.row((
                    Text(&group.label),
                    Text(&folder),
                    setting("seed"),
                    row.cells(),
                    tested,
                    &settings,
                ))?;
            }
        }
        Ok(())
    })
}
