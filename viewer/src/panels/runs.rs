//! The list of runs: tick them to compare, and click one to look at it.

use super::{Env, Request, style};
use crate::library::Entry;
use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{Align, Button, Checkbox, Layout, RichText, ScrollArea, Ui};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

pub fn show(ui: &mut Ui, env: &mut Env<'_>) {
    let library = &mut *env.library;
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.heading("Runs");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.small_button("None").on_hover_text("Compare no run").clicked() {
                library.ticked.clear();
            }
            if ui.small_button("All").on_hover_text("Compare every run").clicked() {
                library.ticked.extend(library.entries.iter().map(|entry| entry.run.path.clone()));
            }
        });
    });
    if library.entries.is_empty() {
        ui.weak("None yet. Runs appear here as they start.");
    }
    let shared = shared_names(&library.entries);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for entries in library.entries.chunk_by(|a, b| a.study() == b.study()) {
            let Some(study) = entries[0].study() else {
                for entry in entries {
                    let name = own_name(entry, &shared);
                    row(ui, entry, &name, &mut library.ticked, &library.focus, env.requests);
                }
                continue;
            };
            let name = format!(
                "{} ({} runs)",
                study.file_name().unwrap_or_default().to_string_lossy(),
                entries.len()
            );
            CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with(study), false)
                .show_header(ui, |ui| {
                    tick_box(ui, &name, entries, &mut library.ticked);
                    ui.add(eframe::egui::Label::new(&name).truncate());
                })
                .body(|ui| {
                    entries.iter().for_each(|entry| {
                        row(
                            ui,
                            entry,
                            &entry.run.name(),
                            &mut library.ticked,
                            &library.focus,
                            env.requests,
                        )
                    })
                })
                .0
                .accessible_name(format!("Runs of {name}"));
        }
    });
}

/// The names that several runs outside any study have.
fn shared_names(entries: &[Entry]) -> BTreeSet<&OsStr> {
    let mut seen = BTreeSet::new();
    let lone = entries.iter().filter(|entry| entry.study().is_none());
    lone.filter_map(|entry| entry.run.path.file_name()).filter(|&name| !seen.insert(name)).collect()
}

/// With its folder's name in front, if its own is among the `shared`.
fn own_name(entry: &Entry, shared: &BTreeSet<&OsStr>) -> String {
    let path = &entry.run.path;
    let is_shared = path.file_name().is_some_and(|name| shared.contains(name));
    match path.parent().and_then(Path::file_name).filter(|_| is_shared) {
        Some(folder) => format!("{}/{}", folder.to_string_lossy(), entry.run.name()),
        None => entry.run.name(),
    }
}

fn tick_box(ui: &mut Ui, name: &str, entries: &[Entry], ticked: &mut BTreeSet<PathBuf>) {
    let paths = || entries.iter().map(|entry| &entry.run.path);
    let mut all = paths().all(|path| ticked.contains(path));
    let some = !all && paths().any(|path| ticked.contains(path));
    if ui
        .add(Checkbox::without_text(&mut all).indeterminate(some))
        .accessible_name(format!("Compare {name}"))
        .changed()
    {
        for path in paths() {
            if all {
                ticked.insert(path.clone())
            } else {
                ticked.remove(path)
            };
        }
    }
}

fn row(
    ui: &mut Ui,
    entry: &Entry,
    name: &str,
    ticked: &mut BTreeSet<PathBuf>,
    focus: &Option<PathBuf>,
    requests: &mut Vec<Request>,
) {
    let run = &entry.run;
    let state = match run.summary.as_ref().and_then(|summary| summary.teams.first()) {
        Some((_, result)) => format!("{:.3}", result.champion.mean),
        None if entry.live => format!("running {}", run.generations()),
        None => "stopped".to_owned(),
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        tick_box(ui, name, std::slice::from_ref(entry), ticked);
        style::swatch(ui, entry.colour());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(state).small().weak())
                .on_hover_text("The champion's fitness on test seeds, once the run has finished");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let button = Button::selectable(focus.as_ref() == Some(&run.path), name).truncate();
                if ui.add(button).on_hover_text(run.path.display().to_string()).clicked() {
                    requests.push(Request::Focus(run.clone()));
                }
            });
        });
    });
}
