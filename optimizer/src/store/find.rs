//! Looking for run folders.

use crate::{Error, layout};
use std::path::{Path, PathBuf};

/// Runs are looked for this many folders down, which reaches those of a study in `results/showcase`.
const SEARCH_DEPTH: usize = 3;

/// The run folders at or under a path, in a natural order: `run-2` before `run-10`.
pub fn find_runs(path: &Path) -> Vec<PathBuf> {
    fn visit(path: &Path, depth: usize, found: &mut Vec<PathBuf>) {
        if path.join(layout::EXPERIMENT).is_file() {
            found.push(path.to_owned());
        } else if depth > 0 {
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
            names.into_iter().for_each(|name| visit(&path.join(name), depth - 1, found));
        }
    }
    let mut found = Vec::new();
    visit(path, SEARCH_DEPTH, &mut found);
    found
}

/// Says that `path` is no run's folder, and where the one that was meant may be.
pub(crate) fn no_run_at(path: &Path) -> Error {
    let cause =
        if path.exists() { "there is no run or study here" } else { "there is no such folder" };
    let usual = Path::new("results").join(path);
    match !path.exists() && usual.is_dir() {
        true => Error::input(path, format!("{cause}; did you mean {}?", usual.display())),
        false => Error::input(path, cause),
    }
}
