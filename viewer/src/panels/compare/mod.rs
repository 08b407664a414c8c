//! Comparing runs, and looking into one.

mod curves;
mod front;
mod heat_map;
mod maps;
mod stats;

use super::{Env, style, widgets};
use crate::library::Library;
use dainte::internal::{Group, Report};
use eframe::egui::{RichText, Ui};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Curves,
    Stats,
    Maps,
    Front,
}

/// A value that is worked out again only when the runs, the ticks or its own `K` change.
struct Cached<K, T>(Option<(Inputs<K>, T)>);

/// The library's version, the runs that it compares, and a key.
type Inputs<K> = (u64, BTreeSet<PathBuf>, K);

impl<K, T> Default for Cached<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Cached<K, T> {
    fn get(&mut self, library: &Library, key: K, make: impl FnOnce() -> T) -> &T {
        self.0.take_if(|((version, ticked, old), _)| {
            *version != library.version || *ticked != library.compared || *old != key
        });
        &self.0.get_or_insert_with(|| ((library.version, library.compared.clone(), key), make())).1
    }
}

#[derive(Default)]
pub struct Compare {
    page: Page,
    /// The ticked runs in sets that compare, each with its name, and the ticks that they are from.
    games: Cached<BTreeSet<PathBuf>, Vec<(String, BTreeSet<PathBuf>)>>,
    /// A run of the set that the user has chosen.
    chosen: Option<PathBuf>,
    curves: curves::Curves,
    stats: stats::Stats,
    front: Cached<Option<PathBuf>, Option<Report>>,
}

fn games(library: &Library) -> Vec<(String, BTreeSet<PathBuf>)> {
    let groups = Group::of(library.ticked().map(|entry| &*entry.run));
    let named = |set: Vec<Group<'_>>| {
        let runs = set.iter().flat_map(|group| group.runs.iter().chain(&group.twins));
        let paths: BTreeSet<_> = runs.map(|run| run.path.clone()).collect();
        let first = set[0].runs[0];
        let folder = first.study.as_ref().map_or(&first.path, |(study, _)| study);
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        (
            if paths.len() == 1 {
                name.into_owned()
            } else {
                format!("{name}, {} runs", paths.len())
            },
            paths,
        )
    };
    Group::comparable(&groups).into_iter().map(named).collect()
}

impl Compare {
    /// Curves of different games would mislead, so one game is shown at a time.
    fn choose_game(&mut self, ui: &mut Ui, library: &mut Library) {
        let games = self.games.get(library, library.ticked.clone(), || games(library));
        let is_chosen = |(_, runs): &(String, BTreeSet<PathBuf>)| {
            self.chosen.as_ref().is_some_and(|run| runs.contains(run))
        };
        let mut index = games.iter().position(is_chosen).unwrap_or(0);
        if games.len() > 1 && matches!(self.page, Page::Curves | Page::Stats) {
            ui.separator();
            let names: Vec<_> = games.iter().map(|(name, _)| name).collect();
            if widgets::list(ui, "The game to compare", 200.0, &mut index, &names) {
                self.chosen = games[index].1.first().cloned();
            }
            widgets::line(
                ui,
                RichText::new(format!("one of {} sets that compare", games.len())).weak(),
            );
        }
        let compared = games.get(index).map(|(_, runs)| runs);
        if compared != Some(&library.compared) {
            library.compared = compared.cloned().unwrap_or_default();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        ui.horizontal(|ui| {
            for (page, name) in [
                (Page::Curves, "Curves"),
                (Page::Stats, "Stats"),
                (Page::Maps, "Styles and rivals"),
                (Page::Front, "Front"),
            ] {
                widgets::choice(ui, &mut self.page, page, name);
            }
            self.choose_game(ui, env.library);
        });
        ui.separator();
        match (self.page, env.library.focused().cloned()) {
            (Page::Curves | Page::Stats, _) if env.library.ticked().next().is_none() => {
                style::advice(
                    ui,
                    "No run is ticked",
                    "Tick runs in the list on the left, or start some in Launch.",
                );
            }
            (Page::Curves, _) => self.curves.show(ui, env),
            (Page::Stats, _) => self.stats.show(ui, env),

            (_, None) => {
                style::advice(ui, "No run is chosen", "Click a run's name in the list on the left.")
            }

            (Page::Front, Some(entry)) => {
                let has_front =
                    entry.run.summary.as_ref().is_some_and(|summary| !summary.front.is_empty());
                let report = self.front.get(env.library, env.library.focus.clone(), || {
                    has_front.then(|| Report::of_run(&entry.run, None))
                });
                front::show(ui, env, &entry, report.as_ref());
            }
            (Page::Maps, Some(entry)) => maps::show(ui, env, &entry),
        }
    }
}
