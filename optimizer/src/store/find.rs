//! Looking for the folders of jobs.

use crate::Error;
use crate::layout::{self, Kind};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Jobs are looked for this many folders down, which reaches the runs of a study in `results/showcase`.
const SEARCH_DEPTH: usize = 3;

/// The run folders at or under a path, in the order of [`find_jobs`].
pub fn find_runs(path: &Path) -> Vec<PathBuf> {
    let runs = find_jobs(path).into_iter().filter(|(_, kind)| *kind == Kind::Run);
    runs.map(|(path, _)| path).collect()
}

/// The jobs at or under a path. Each comes before its own runs, and `run-2` before `run-10`.
pub fn find_jobs(path: &Path) -> Vec<(PathBuf, Kind)> {
    let mut found = Vec::new();
    visit(path, SEARCH_DEPTH, &mut found);
    found
}

fn visit(path: &Path, depth: usize, found: &mut Vec<(PathBuf, Kind)>) {
    let kind = Kind::at(path);
    if let Some(kind) = kind {
        found.push((path.to_owned(), kind));
    }
    if depth == 0 || kind == Some(Kind::Run) {
        return;
    }
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_by_cached_key(natural_order);
    for name in names {
        visit(&path.join(name), depth - 1, found);
    }
}

/// A key by which a shorter number comes before a longer one.
fn natural_order(name: &OsString) -> Vec<(usize, Vec<u8>)> {
    let parts = name.as_encoded_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    parts
        .map(|part| (if part[0].is_ascii_digit() { part.len() } else { usize::MAX }, part.to_vec()))
        .collect()
}

/// The name of a file or folder, also where its path is `.`.
pub(crate) fn last_part(path: &Path) -> String {
    let full = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    path.file_name().or(full.file_name()).unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Says that `path` is not the folder that was wanted, and where the one that was meant may be.
pub(crate) fn no_job_at(path: &Path) -> Error {
    let usual = Path::new("results").join(path);
    let cause = match (path.exists(), find_runs(path).first()) {
        (true, Some(run)) => {
            format!("this is not one run, but holds some; did you mean {}?", run.display())
        }
        (true, None) if let Some(kind) = Kind::at(path) => {
            format!("this {} holds no run", kind.name())
        }
        (true, None) if path.join(layout::GROUPS).is_dir() => {
            "this study was stopped before it began; give its `dainte evolve` command again"
                .to_owned()
        }
        (true, None) => "there is no run or study here".to_owned(),
        (false, _) if usual.is_dir() => {
            format!("there is no such folder; did you mean {}?", usual.display())
        }
        (false, _) => "there is no such folder".to_owned(),
    };
    Error::input(path, cause)
}
