//! What a result says. It is worded here once, as a [`Report`] of blocks, which the terminal, the page and the window each draw.
//!
//! To say something new of a result, add a block in the file for its kind. No renderer has to change.

mod application;
mod audit;
mod blocks;
pub(crate) mod charts;
mod comparison;
mod exploit;
mod front;
mod game;
mod glossary;
mod headline;
mod ladder;
mod metrics;
mod play;
pub(crate) mod render;
mod run;
mod stats;
mod tournament;
mod verdict;

pub use blocks::{Bar, Block, Cell, Chart, Example, Panel, Report, Section, Series, Table, Topic};
pub use render::Theme;

use crate::Error;
use crate::analysis::{Comparison, Group};
use crate::files::is_replay;
use crate::layout::Kind;
use crate::store::{Pick, Record, RunData, last_part};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// More matches than this cannot be followed side by side.
const MOST_REPLAYS: usize = 4;

impl Report {
    /// The report of any job, finished or not.
    pub fn of(record: &Record) -> Self {
        let name = last_part(record.path());
        match record {
            Record::Run(run) => Self::of_run(run, run.explanation.as_ref()),
            Record::Study(study)
                if record.is_finished()
                    && let Some(metric) = study.ladder_metric() =>
            {
                ladder::report(&name, &study.runs, metric)
            }
            Record::Study(study) => comparison::report(&name, &study.runs),
            Record::Tournament(tournament) => tournament::report(&name, tournament),
            Record::Exploit(exploit) => exploit::report(&name, exploit),
            Record::Audit(audit) => audit::report(&name, audit),
        }
    }

    /// The report of a job, of all the runs under some paths together, or of some replays.
    pub fn at(paths: &[PathBuf]) -> Result<Self, Error> {
        if let [path] = paths
            && Kind::at(path).is_some()
        {
            return Ok(Self::of(&Record::read(path)?));
        }
        if paths.iter().all(|path| is_replay(path)) {
            return Self::of_replays(paths);
        }
        let runs = RunData::read_all(paths)?;
        let names: Vec<_> = paths.iter().map(|path| last_part(path)).collect();
        Ok(match &runs[..] {
            [run] => Self::of_run(run, run.explanation.as_ref()),
            runs => comparison::report(&names.join(", "), runs),
        })
    }

    /// Some runs against each other.
    pub fn of_comparison(runs: &[Arc<RunData>]) -> Self {
        comparison::report("", runs)
    }

    /// A run's example, and nothing else.
    pub fn of_example(run: &Arc<RunData>) -> Result<Self, Error> {
        let mut report = Self::new(&run.name(), "");
        report.add(Section {
            heading: String::new(),
            ..run::examples(run, ["Baseline", "Champion"])
        });
        if report.sections.is_empty() {
            return Err(Error::input(
                &run.path,
                "the run has no replays yet; go on with `dainte resume`",
            ));
        }
        Ok(report)
    }

    fn of_replays(paths: &[PathBuf]) -> Result<Self, Error> {
        if !(1..=MOST_REPLAYS).contains(&paths.len()) {
            return Err(Error::Failed(format!(
                "a page plays from 1 to {MOST_REPLAYS} replays, not {}",
                paths.len()
            )));
        }
        let name_of =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let matches = paths.iter().map(|path| (name_of(path), Pick::File(path.clone()))).collect();
        let mut report = Self::new("Replay", "");
        report.add(Section::new(
            Topic::Example,
            "",
            [Block::Examples(vec![Example { name: String::new(), matches }])],
        ));
        Ok(report)
    }
}

/// What `dainte compare --json` prints of some runs.
pub fn comparison_json(runs: &[Arc<RunData>]) -> Value {
    let groups = Group::of(runs.iter().map(|run| &**run));
    let comparison = Comparison::of(&groups);
    json!({ "groups": comparison.groups, "contrasts": comparison.contrasts, "verdict": verdict::sentences(&groups, &comparison) })
}

/// What `--json` prints of a job, once it has finished.
pub fn result_json(record: &Record) -> Result<Value, Error> {
    if !record.is_finished() {
        return Err(Error::input(
            record.path(),
            format!("the {} has not finished; go on with `dainte resume`", record.kind().name()),
        ));
    }
    Ok(match record {
        Record::Run(run) => json!(run.summary),
        Record::Study(study) => {
            let summaries: Vec<_> =
                study.runs.iter().filter_map(|run| run.summary.as_ref()).collect();
            let engine = summaries.iter().map(|summary| summary.engine).max();
            json!({ "study": study.path.to_string_lossy(), "engine": engine, "runs": summaries, "comparison": comparison_json(&study.runs) })
        }
        Record::Tournament(tournament) => json!(tournament.standings),
        Record::Exploit(exploit) => json!(exploit.result),
        Record::Audit(audit) => json!(audit.result()),
    })
}
