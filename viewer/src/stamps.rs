//! Telling, without reading them, whether some files have changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Some files, each with the size and time that it had.
#[derive(Default)]
pub struct Stamps(Vec<(PathBuf, Option<(u64, SystemTime)>)>);

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let found = path.metadata().ok()?;
    Some((found.len(), found.modified().ok()?))
}

impl Stamps {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect())
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, then)| stamp(path) != *then)
    }
}
