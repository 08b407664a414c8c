//! Guards the files that users name as outputs: whoever types `--replay mine.toml` means to read
//! that file, and not to lose it.

use super::{has_ending, is_replay, parse_file};
use crate::Error;
use crate::layout::{self, Kind};
use dainte_sim::DaintePlayerStats;
use std::fs;
use std::path::{Path, PathBuf};

/// A kind of file that Dainte writes where a user says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// An experiment file.
    Experiment,
    /// A web page.
    Page,
    /// A GIF, a PNG or an SVG.
    Picture,
    /// A replay.
    Replay,
    /// A file such as `best.toml`.
    Stats,
    /// A CSV table.
    Table,
}

impl Output {
    /// Refuses a path that holds one of the `inputs`, a part of a run, or a file of another kind.
    pub fn check(self, path: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
        let has_content = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0);
        let (true, Ok(real)) = (has_content, path.canonicalize()) else { return Ok(()) };
        let is_input = |input: &PathBuf| same_file::is_same_file(input, path).unwrap_or(false);
        let reason = if inputs.iter().any(is_input) {
            "is one of the inputs".to_owned()
        } else if !self.is_kind_of(&real) {
            format!("is no {}", self.name())
        } else if is_part_of_results(&real) {
            "belongs to the results in its folder".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::input(
            path,
            format!("this file would be overwritten, and {reason}; give another name"),
        ))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Experiment => "experiment",
            Self::Page => ".html",
            Self::Picture => "picture",
            Self::Replay => ".replay",
            Self::Stats => "file of stats",
            Self::Table => ".csv",
        }
    }

    fn is_kind_of(self, file: &Path) -> bool {
        match self {
            Self::Experiment => has_ending(file, "toml") && !holds_only_stats(file),
            Self::Page => has_ending(file, "html"),
            Self::Picture => {
                ["gif", "png", "svg"].into_iter().any(|ending| has_ending(file, ending))
            }
            Self::Replay => is_replay(file),
            Self::Stats => holds_only_stats(file),
            Self::Table => has_ending(file, "csv"),
        }
    }
}

fn holds_only_stats(path: &Path) -> bool {
    let Ok(file) = parse_file(path) else { return false };
    let teams = file.only_keys(&["teams"]).and_then(|file| file.need("teams")?.entries());
    teams.is_ok_and(|teams| {
        teams.iter().all(|team| {
            team.get("stats").is_some() && team.only_keys(DaintePlayerStats::KEYS).is_ok()
        })
    })
}

/// A file that the user has put beside the results is none of theirs.
fn is_part_of_results(file: &Path) -> bool {
    let holds_results = |folder: &Path| match Kind::at(folder) {
        // An experiment.toml with no history beside it may be the user's own.
        Some(Kind::Run) => folder.join(layout::HISTORY).is_file(),
        kind => kind.is_some(),
    };
    match file.parent() {
        Some(folder) if folder.ends_with(layout::REPLAYS) => {
            folder.parent().is_some_and(holds_results)
        }
        Some(folder) => {
            layout::RESULTS.iter().any(|name| file.ends_with(name)) && holds_results(folder)
        }
        None => false,
    }
}
