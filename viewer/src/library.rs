//! The runs under some folders, kept up to date by a thread that wakes the window only for news.

use crate::scene::colour;
use dainte::analysis::Group;
use dainte::{RunData, TournamentData, find_runs, find_tournaments, is_live};
use eframe::egui::{Color32, Context};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

/// The folders are looked at this often, or less if that would take over one part in `SCAN_ONE_IN` of a core.
const SCAN_EVERY: Duration = Duration::from_millis(700);
const SCAN_ONE_IN: u32 = 300;
/// Folders that changed this close together were copied or checked out together.
const SAME_TIME: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Entry {
    pub run: Arc<RunData>,
    pub live: bool,
    /// Repeats of one experiment share it.
    pub colour: usize,
    pub changed: SystemTime,
}

impl Entry {
    pub fn study(&self) -> Option<&Path> {
        self.run.study.as_ref().map(|study| study.0.as_path())
    }

    pub fn colour(&self) -> Color32 {
        colour(self.colour)
    }
}

struct News {
    tournaments: Vec<Arc<TournamentData>>,
    entries: Vec<Entry>,
    problems: Vec<String>,
}

pub struct Library {
    pub entries: Vec<Entry>,
    /// Those that have finished.
    pub tournaments: Vec<Arc<TournamentData>>,
    /// The runs to compare.
    pub ticked: BTreeSet<PathBuf>,
    /// The run that views of one run show.
    pub focus: Option<PathBuf>,
    /// It changes whenever the entries do. It is 0 until the folders have been looked at.
    pub version: u64,
    roots: Sender<PathBuf>,
    news: Receiver<News>,
}

impl Library {
    pub fn new(context: &Context, folders: Vec<PathBuf>) -> Self {
        let ((roots, new_roots), (publish, news), context) =
            (channel(), channel(), context.clone());
        std::thread::spawn(move || {
            let mut scanner = Scanner { roots: folders, ..Scanner::default() };
            let mut asked = true;
            loop {
                let (changed, cost) = scanner.scan();
                if changed || asked {
                    let entries = scanner
                        .order
                        .iter()
                        .filter_map(|path| scanner.known[path].1.clone())
                        .collect();
                    let _ = publish.send(News {
                        entries,
                        tournaments: scanner
                            .tournaments
                            .iter()
                            .filter_map(|known| known.2.clone())
                            .collect(),
                        problems: std::mem::take(&mut scanner.problems),
                    });
                    context.request_repaint();
                }
                match new_roots.recv_timeout(SCAN_EVERY.max(cost * SCAN_ONE_IN)) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    root => asked = root.map(|root| scanner.add(root)).is_ok(),
                }
            }
        });
        Self {
            entries: Vec::new(),
            tournaments: Vec::new(),
            ticked: BTreeSet::new(),
            focus: None,
            version: 0,
            roots,
            news,
        }
    }

    /// Also watches this folder, and looks at all of them now.
    pub fn watch(&self, folder: &Path) {
        let _ = self.roots.send(folder.to_owned());
    }

    /// Takes in any news, and gives what could not be read. New runs are ticked.
    pub fn update(&mut self) -> Vec<String> {
        let mut problems = Vec::new();
        for news in self.news.try_iter() {
            let old: BTreeSet<_> = self.entries.iter().map(|entry| &entry.run.path).collect();
            // Of all that a folder has gathered, its newest study and what came after are of interest.
            let studies =
                news.entries.iter().filter(|entry| self.version == 0 && entry.run.study.is_some());
            let newest = studies.max_by_key(|entry| entry.changed);
            let wanted = news.entries.iter().filter(|entry| {
                newest.is_none_or(|newest| {
                    entry.study() == newest.study() || entry.changed > newest.changed + SAME_TIME
                })
            });
            self.ticked.extend(
                wanted.map(|entry| &entry.run.path).filter(|path| !old.contains(path)).cloned(),
            );
            (self.entries, self.version) = (news.entries, self.version + 1);
            self.tournaments = news.tournaments;
            problems.extend(news.problems);
        }
        problems
    }

    pub fn focused(&self) -> Option<&Entry> {
        self.entries.iter().find(|entry| Some(&entry.run.path) == self.focus.as_ref())
    }

    pub fn ticked(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| self.ticked.contains(&entry.run.path))
    }

    pub fn entry(&self, path: &Path) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.run.path == path)
    }

    /// The ticked runs as groups, each in its runs' colour.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut groups = Group::of(self.ticked().map(|entry| &*entry.run));
        groups.iter_mut().for_each(|group| {
            group.colour = self.entry(&group.runs[0].path).map_or(0, |entry| entry.colour)
        });
        groups
    }
}

#[derive(Default)]
struct Scanner {
    roots: Vec<PathBuf>,
    order: Vec<PathBuf>,
    /// For each run: when its folder changed and whether it was live, and what was read then.
    known: BTreeMap<PathBuf, ((SystemTime, bool), Option<Entry>)>,
    /// For each tournament: its folder, when that changed, and what was read then if it had finished.
    tournaments: Vec<(PathBuf, SystemTime, Option<Arc<TournamentData>>)>,
    colours: BTreeMap<String, usize>,
    problems: Vec<String>,
}

impl Scanner {
    fn add(&mut self, root: PathBuf) {
        if !self.roots.contains(&root) {
            self.roots.push(root);
        }
    }

    /// Gives whether any has changed.
    fn scan_tournaments(&mut self) -> bool {
        let mut seen = BTreeSet::new();
        let found = self
            .roots
            .iter()
            .flat_map(|root| find_tournaments(root))
            .filter(|path| seen.insert(path.canonicalize().unwrap_or_default()));
        let stamped: Vec<_> = found.map(|path| (modified(&path), path)).collect();
        if stamped
            .iter()
            .map(|(changed, path)| (path, changed))
            .eq(self.tournaments.iter().map(|known| (&known.0, &known.1)))
        {
            return false;
        }
        let read = |(changed, path): (SystemTime, PathBuf)| {
            let data = TournamentData::read(&path)
                .map_err(|error| self.problems.push(error.to_string()))
                .ok();
            (path, changed, data.filter(|data| data.standings.is_some()).map(Arc::new))
        };
        self.tournaments = stamped.into_iter().map(read).collect();
        true
    }

    /// Gives whether anything has changed, and what it cost to find that out.
    fn scan(&mut self) -> (bool, Duration) {
        let (started, mut seen) = (Instant::now(), BTreeSet::new());
        let found = self.roots.iter().flat_map(|root| find_runs(root));
        let order: Vec<_> =
            found.filter(|path| seen.insert(path.canonicalize().unwrap_or_default())).collect();
        let stamp = |path: &PathBuf| (modified(path), is_live(path));
        let stale: Vec<_> = order
            .iter()
            .map(|path| (path.clone(), stamp(path)))
            .filter(|(path, stamp)| self.known.get(path).is_none_or(|known| known.0 != *stamp))
            .collect();
        let has_news = self.scan_tournaments();
        let outcome = (has_news || !stale.is_empty() || order != self.order, started.elapsed());
        for (path, stamp @ (changed, live)) in stale {
            let entry = RunData::read(&path)
                .map_err(|error| self.problems.push(error.to_string()))
                .ok()
                .map(|run| {
                    let next = self.colours.len();
                    let colour =
                        *self.colours.entry(format!("{:?}", Group::identity(&run))).or_insert(next);
                    Entry { run: Arc::new(run), live, colour, changed }
                });
            self.known.insert(path, (stamp, entry));
        }
        self.order = order;
        outcome
    }
}

/// Every file is replaced by renaming, which touches its folder.
fn modified(folder: &Path) -> SystemTime {
    folder.metadata().and_then(|found| found.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}
