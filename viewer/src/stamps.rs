//! Telling, without reading them, whether some files have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Some files, each with the size and time that it had.
#[derive(Clone, Default)]
pub struct Stamps(BTreeMap<PathBuf, Option<(u64, SystemTime)>>);

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let found = path.metadata().ok()?;
    Some((found.len(), found.modified().ok()?))
}

impl Stamps {
    /// Those of some files. Any that it has already stay as they are.
    pub fn of(&self, paths: Vec<PathBuf>) -> Self {
        let stamped = |path: PathBuf| {
            let known = self.0.get(&path).copied().unwrap_or_else(|| stamp(&path));
            (path, known)
        };
        Self(paths.into_iter().map(stamped).collect())
    }

    /// Brings them up to date, and gives the files that had changed.
    pub fn refresh(&mut self) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for (path, then) in &mut self.0 {
            let now = stamp(path);
            if std::mem::replace(then, now) != now {
                changed.push(path.clone());
            }
        }
        changed
    }
}
