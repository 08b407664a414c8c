//! Looking at folders again and again, and reading the runs that have changed.

use super::{Entry, Folder, News};
use dainte::internal::{Kind, RunData, find_jobs, is_live};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

/// The folders are looked at this often, or less if that would take over one part in `SCAN_ONE_IN` of a core.
const SCAN_EVERY: Duration = Duration::from_millis(700);
const SCAN_ONE_IN: u32 = 300;

/// Publishes each change under the `roots`, until nobody is left to send `new_roots`.
pub(super) fn watch(
    mut roots: Vec<PathBuf>,
    new_roots: &Receiver<PathBuf>,
    publish: impl Fn(News),
) {
    let mut reader = Reader::default();
    let mut last_seen = None;
    loop {
        let started = Instant::now();
        let folders = look(&roots);
        let cost = started.elapsed();
        if last_seen.as_ref() != Some(&folders) {
            publish(reader.news(&folders));
        }
        last_seen = Some(folders);
        match new_roots.recv_timeout(SCAN_EVERY.max(cost * SCAN_ONE_IN)) {
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {}
            Ok(root) => {
                if !roots.contains(&root) {
                    roots.push(root);
                }
                last_seen = None;
            }
        }
    }
}

fn look(roots: &[PathBuf]) -> Vec<Folder> {
    let mut seen = BTreeSet::new();
    let mut folders = Vec::new();
    for (path, kind) in roots.iter().flat_map(|root| find_jobs(root)) {
        if seen.insert(path.canonicalize().unwrap_or_default()) {
            // Every file is replaced by renaming, which touches its folder.
            let changed = path.metadata().and_then(|found| found.modified());
            folders.push(Folder {
                kind,
                live: is_live(&path),
                changed: changed.unwrap_or(SystemTime::UNIX_EPOCH),
                path,
            });
        }
    }
    folders
}

#[derive(Default)]
struct Reader {
    /// For each run: its folder when it was last read, and what was read then.
    known: BTreeMap<PathBuf, (Folder, Option<Entry>)>,
    /// By the settings that repeats share.
    colours: BTreeMap<String, usize>,
}

impl Reader {
    fn news(&mut self, folders: &[Folder]) -> News {
        let mut news =
            News { folders: folders.to_vec(), entries: Vec::new(), problems: Vec::new() };
        for folder in folders.iter().filter(|folder| folder.kind == Kind::Run) {
            if self.known.get(&folder.path).is_none_or(|(then, _)| then != folder) {
                let entry =
                    self.read(folder).inspect_err(|error| news.problems.push(error.to_string()));
                self.known.insert(folder.path.clone(), (folder.clone(), entry.ok()));
            }
            news.entries.extend(self.known[&folder.path].1.clone());
        }
        news
    }

    fn read(&mut self, folder: &Folder) -> Result<Entry, dainte::Error> {
        let run = RunData::read(&folder.path)?;
        let next = self.colours.len();
        let colour = *self.colours.entry(format!("{:?}", run.settings.identity())).or_insert(next);
        Ok(Entry { run: Arc::new(run), live: folder.live, colour, changed: folder.changed })
    }
}
