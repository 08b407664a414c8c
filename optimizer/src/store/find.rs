//! Looking for run folders.

use crate::{Error, layout};
use std::path::{Path, PathBuf};

/// Runs are looked for this many folders down, which reaches those of a study in `results/showcase`.
const SEARCH_DEPTH: usize = 3;

/// The run folders at or under a path, in a natural order: `run-2` before `run-10`.
pub fn find_runs(path: &Path) -> Vec<PathBuf> {
    folders_with(path, layout::EXPERIMENT)
}

/// The same for the folders of tournaments.
pub fn find_tournaments(path: &Path) -> Vec<PathBuf> {
    folders_with(path, layout::TOURNAMENT)
}

fn folders_with(path: &Path, mark: &str) -> Vec<PathBuf> {
    fn visit(path: &Path, mark: &str, depth: usize, found: &mut Vec<PathBuf>) {
        if path.join(mark).is_file() {
            found.push(path.to_owned());
        } else if depth > 0 && !path.join(layout::EXPERIMENT).is_file() {
            let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
            let mut names: Vec<_> = entries
                .map(|entry| entry.file_name())
                .filter(|name| !name.as_encoded_bytes().starts_with(b"."))
                .collect();
            names.sort_by_cached_key(|name| {
                let runs = name
                    .as_encoded_bytes()
                    .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
                runs.map(|run| {
                    (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_vec())
                })
                .collect::<Vec<_>>()
            });
            names.into_iter().for_each(|name| visit(&path.join(name), mark, depth - 1, found));
        }
    }
    let mut found = Vec::new();
    visit(path, mark, SEARCH_DEPTH, &mut found);
    found
}

/// Says that `path` is no run's folder, and where the one that was meant may be.
pub(crate) fn no_run_at(path: &Path) -> Error {
    let (usual, within) = (Path::new("results").join(path), find_runs(path));
    let cause = match (path.exists(), within.first()) {
        (true, Some(run)) => {
            format!("this is not one run, but holds some; did you mean {}?", run.display())
        }
        (true, None) if path.join(layout::GROUPS).is_dir() => {
            "this study was stopped before it began; give its `dainte evolve` command again"
                .to_owned()
        }
        (true, None) if path.join(layout::TOURNAMENT).is_file() => {
            "this is a tournament, which holds no run".to_owned()
        }
        (true, None) => "there is no run or study here".to_owned(),
        (false, _) if usual.is_dir() => {
            format!("there is no such folder; did you mean {}?", usual.display())
        }
        (false, _) => "there is no such folder".to_owned(),
    };
    Error::input(path, cause)
}
