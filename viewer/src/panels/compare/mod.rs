//! Comparing runs, and looking into one.

mod curves;
mod front;
mod heat_map;
mod maps;
mod stats;

use super::{Env, style, widgets};
use dainte::internal::Report;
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
    front: Cached<Option<PathBuf>, Option<Report>>,
}

impl Compare {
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
