//! Progress: a bar with the time left on a terminal, and plain lines in a log.

use super::output::note;
use crate::Progress;
use crate::job::Size;
use crate::report::Report;
use crate::store::RunData;
use crate::words::count;
use dainte_sim::Scenario;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::time::Duration;

/// From this many corners on, making paths takes long enough to be noticed.
const SLOW_TO_PATH: usize = 20_000;

pub(super) struct Meter {
    /// Only on a terminal.
    bar: Option<ProgressBar>,
    quiet: bool,
    /// The generations of the study's runs before this one, and this run's total.
    earlier: u64,
    total: u32,
    /// In a study: how many runs have finished, and how many there are.
    runs: Option<(usize, usize)>,
    /// Each run of a study has the same warnings, which are worth reading once.
    warned: BTreeSet<String>,
}

impl Meter {
    /// With no `length`, it only counts.
    pub fn new(quiet: bool, length: Option<u64>, unit: &str) -> Self {
        let bar = (!quiet && std::io::stderr().is_terminal()).then(|| {
            let template = match length {
                Some(_) => format!(
                    "{{bar:24.cyan/blue}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left  {{msg}}"
                ),
                None => format!("{{spinner:.cyan}} {{human_pos}} {unit} in {{elapsed}}  {{msg}}"),
            };
            let style = ProgressStyle::with_template(&template)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar =
                length.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style);
            bar.enable_steady_tick(Duration::from_millis(250));
            bar
        });
        Self { bar, quiet, earlier: 0, total: 0, runs: None, warned: BTreeSet::new() }
    }

    /// Where a job holds runs, its log has a line for each run and not for each generation.
    pub fn of_job(quiet: bool, size: Size) -> Self {
        let mut meter = Self::new(quiet, size.steps, size.unit);
        meter.runs = size.runs.map(|runs| (0, runs));
        meter
    }

    pub fn advance(&self, done: u64, total: u64) {
        if let Some(bar) = &self.bar {
            bar.set_length(total);
            bar.set_position(done);
        }
    }

    pub fn line(&self, text: String) {
        match &self.bar {
            Some(bar) => bar.suspend(|| note(text)),
            None => note(text),
        }
    }

    pub fn hear(&mut self, progress: Progress<'_>) {
        match progress {
            Progress::Warning(warning) => {
                if self.warned.insert(warning.to_owned()) {
                    self.line(format!("warning: {warning}"));
                }
            }
            _ if self.quiet => {}
            Progress::Started { run, done, total } => {
                self.total = total;
                if self.runs.is_none() {
                    let of_total = if total > 0 { format!(" of {total}") } else { String::new() };
                    self.line(format!(
                        "Evolving in {}, from generation {done}{of_total}",
                        run.display()
                    ));
                }
                if let Some(bar) = &self.bar
                    && done > 0
                {
                    bar.set_position(self.earlier + u64::from(done));
                    bar.reset_eta();
                }
            }
            Progress::Generation(rows) => {
                let scores = rows.iter().map(|row| {
                    format!("{} champion {:.3}, mean {:.3}", row.team, row.validated, row.mean)
                });
                let scores = scores.collect::<Vec<_>>().join("; ");
                let row = &rows[0];
                if let Some(bar) = &self.bar {
                    bar.set_position(self.earlier + u64::from(row.generation));
                    bar.set_message(scores);
                } else if self.runs.is_none() {
                    let of_total =
                        if self.total > 0 { format!("/{}", self.total) } else { String::new() };
                    note(format!(
                        "generation {}{of_total}: {scores} ({} matches, {:.1} s)",
                        row.generation,
                        count(row.matches),
                        row.seconds
                    ));
                }
            }
            Progress::Rows(done) => {
                if let Some(bar) = &self.bar {
                    bar.set_position(done as u64);
                }
            }
            Progress::Answered { question, answer, findings } => {
                self.line(format!("{question} {answer}"));
                findings.iter().for_each(|finding| self.line(format!("  Finding: {finding}")));
            }
            Progress::Testing if self.runs.is_some() => {}
            Progress::Testing => {
                self.line("Testing the champion on matches that it has not seen".to_owned())
            }
            Progress::Finished(summary) => {
                self.earlier += u64::from(std::mem::take(&mut self.total).max(summary.generations));
                let result = RunData::read(&summary.run)
                    .map_or(String::new(), |run| Report::headline_of(&run));
                let place = self.runs.as_mut().map_or(String::new(), |(finished, runs)| {
                    *finished += 1;
                    format!("run {finished}/{runs}, ")
                });
                self.line(format!("{place}{}: {result}", summary.run.display()));
            }
        }
    }
}

/// Makes a scenario's paths if it needs them, and shows how far that has got on a large map.
pub(super) fn make_paths(scenario: &Scenario, quiet: bool) {
    let corners = scenario.arena().corners();
    if scenario.needs_paths() && corners >= SLOW_TO_PATH && !quiet {
        note(format!("Finding the paths round {} corners", count(corners as u64)));
        let meter = Meter::new(quiet, Some(100), "percent");
        scenario.make_paths(|share| meter.advance((share * 100.0) as u64, 100));
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
