//! The jobs under some folders, kept up to date by a thread that wakes the window only for news.

mod scanner;

use crate::scene::colour;
use dainte::internal::{Group, Kind, RunData};
use eframe::egui::{Color32, Context};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, SystemTime};

/// Folders that changed this close together were copied or checked out together.
const SAME_TIME: Duration = Duration::from_secs(2);

/// A run, by itself or within another job.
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

/// The folder of a job of any kind, as it was last seen.
#[derive(Clone, PartialEq)]
pub struct Folder {
    pub path: PathBuf,
    pub kind: Kind,
    pub live: bool,
    pub changed: SystemTime,
}

struct News {
    folders: Vec<Folder>,
    entries: Vec<Entry>,
    problems: Vec<String>,
}

pub struct Library {
    /// Every job. Each comes before its own runs.
    pub folders: Vec<Folder>,
    /// Those that are runs, and can be read.
    pub entries: Vec<Entry>,
    /// The runs to compare.
    pub ticked: BTreeSet<PathBuf>,
    /// Those of them whose curves are drawn together. They are of one game.
    pub compared: BTreeSet<PathBuf>,
    /// The job that views of one job show.
    pub focus: Option<PathBuf>,
    /// It changes whenever the jobs do. It is 0 until the folders have been looked at.
    pub version: u64,
    roots: Sender<PathBuf>,
    news: Receiver<News>,
}

impl Library {
    pub fn new(context: &Context, folders: Vec<PathBuf>) -> Self {
        let (roots, new_roots) = channel();
        let (publish, news) = channel();
        let window = context.clone();
        std::thread::spawn(move || {
            scanner::watch(folders, &new_roots, |news| {
                let _ = publish.send(news);
                window.request_repaint();
            });
        });
        Self {
            folders: Vec::new(),
            entries: Vec::new(),
            ticked: BTreeSet::new(),
            compared: BTreeSet::new(),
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
            self.folders = news.folders;
            self.entries = news.entries;
            self.version += 1;
            problems.extend(news.problems);
        }
        problems
    }

    /// The job that has the focus, whatever its kind.
    pub fn focused_job(&self) -> Option<&Folder> {
        self.folders.iter().find(|folder| Some(&folder.path) == self.focus.as_ref())
    }

    /// The run that has the focus.
    pub fn focused(&self) -> Option<&Entry> {
        self.entry(self.focus.as_ref()?)
    }

    pub fn ticked(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| self.ticked.contains(&entry.run.path))
    }

    pub fn compared(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| self.compared.contains(&entry.run.path))
    }

    pub fn entry(&self, path: &Path) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.run.path == path)
    }

    /// The compared runs as groups, each in its runs' colour.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut groups = Group::of(self.compared().map(|entry| &*entry.run));
        for group in &mut groups {
            group.colour = self.entry(&group.runs[0].path).map_or(0, |entry| entry.colour);
        }
        groups
    }
}
