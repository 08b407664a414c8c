//! `dainte compare`.

use super::{Context, report};
use crate::analysis::{Along, Comparison, Group, Measure, Theme, curves_plot};
use crate::files::{Output, write_file};
use crate::report::{text_cell, value_cell};
use crate::store::tables::Table;
use crate::{Error, HistoryRow, RunData};
use clap::Args;
use dainte_sim::settings::number_text;
use std::path::PathBuf;

/// Compare runs and studies, and say whether their differences are more than chance
#[derive(Args)]
#[command(
    after_help = "Example:\n  dainte evolve --repeats 5 --sweep evolve.algorithm=ga,random --out results/searches\n  dainte compare results/searches --plot curves.svg"
)]
pub(super) struct Compare {
    /// Runs that differ only by their seeds count as repeats
    #[arg(required = true, value_name = "RUN_OR_STUDY")]
    paths: Vec<PathBuf>,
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
        let runs = RunData::read_all(&self.paths)?;
        let groups = Group::of(&runs);
        if let Some(path) = &self.plot {
            write_file(
                path,
                curves_plot(&groups, Along::Matches, Measure::Validated, 0.0, Theme::Light)
                    .as_bytes(),
            )?;
        }
        if let Some(path) = &self.csv {
            write_file(path, &tidy_table(&groups))?;
        }
        let comparison = Comparison::of(&groups);
        context.report(&comparison, || report::comparison(&comparison))
    }
}

/// The history of every run. `tested` is the champion's fitness on test seeds, in a run's last rows.
fn tidy_table(groups: &[Group<'_>]) -> Vec<u8> {
    let mut differing = Group::differing(groups);
    differing.retain(|key| !HistoryRow::COLUMNS.contains(key));
    let mut table = Table::new(
        [&["group", "run", "seed"][..], &HistoryRow::COLUMNS, &["tested"], &differing].concat(),
    );
    for (group, run) in
        groups.iter().flat_map(|group| group.runs.iter().map(move |run| (group, run)))
    {
        let cell = |key: &str| {
            value_cell(run.settings.get(key).map_or("", |value| value.trim_matches('"')))
        };
        let who =
            [text_cell(&group.label), text_cell(&run.path.display().to_string()), cell("seed")];
        for row in &run.history {
            let summary =
                run.summary.as_ref().filter(|summary| summary.generations == row.generation);
            let result = summary.and_then(|summary| {
                summary.teams.iter().find(|team| team.0 == row.team).or(summary.teams.first())
            });
            let tested = result.map_or(String::new(), |team| number_text(team.1.champion.mean));
            table.row(
                who.clone()
                    .into_iter()
                    .chain(row.cells())
                    .chain([tested])
                    .chain(differing.iter().map(|key| cell(key))),
            );
        }
    }
    table.bytes()
}
