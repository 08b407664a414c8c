//! Comparing runs, and looking into one.

mod curves;
mod front;
mod heat_map;
mod maps;
mod stats;
mod tournament;
mod verdict;

use super::{Env, style, widgets};
use eframe::egui::Ui;
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Curves,
    Stats,
    Maps,
    Front,
    Tournaments,
}

/// A value that is worked out again only when the runs, the ticks or its own `K` change.
struct Cached<K, T>(Option<(Inputs<K>, T)>);

/// The library's version, its ticks, and a key.
type Inputs<K> = (u64, BTreeSet<PathBuf>, K);

impl<K, T> Default for Cached<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Cached<K, T> {
    fn get(&mut self, library: &crate::library::Library, key: K, make: impl FnOnce() -> T) -> &T {
        self.0.take_if(|((version, ticked, old), _)| {
            *version != library.version || *ticked != library.ticked || *old != key
        });
        &self.0.get_or_insert_with(|| ((library.version, library.ticked.clone(), key), make())).1
    }
}

#[derive(Default)]
pub struct Compare {
    page: Page,
    curves: curves::Curves,
    stats: stats::Stats,
    tournaments: tournament::Tournaments,
}

impl Compare {
    pub fn show_tournament(&mut self, folder: PathBuf) {
        (self.page, self.tournaments.chosen) = (Page::Tournaments, folder.canonicalize().ok());
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        ui.horizontal(|ui| {
            for (page, name) in [
                (Page::Curves, "Curves"),
                (Page::Stats, "Stats"),
                (Page::Maps, "Styles and rivals"),
                (Page::Front, "Front"),
                (Page::Tournaments, "Tournaments"),
            ] {
                widgets::choice(ui, &mut self.page, page, name);
            }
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
            (Page::Tournaments, _) => self.tournaments.show(ui, env),
            (_, None) => {
                style::advice(ui, "No run is chosen", "Click a run's name in the list on the left.")
            }

            (Page::Front, Some(entry)) => front::show(ui, env, &entry),
            (Page::Maps, Some(entry)) => maps::show(ui, env, &entry),
        }
    }
}
