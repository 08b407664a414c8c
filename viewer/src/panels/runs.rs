//! The list of jobs: click one to look at it, and tick runs to compare them.

use super::{Env, Request, style};
use crate::library::{Entry, Folder};
use dainte::internal::{Kind, Report};
use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{Align, Button, Checkbox, Layout, RichText, ScrollArea, Ui};
use std::collections::{BTreeMap, BTreeSet};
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
    if library.folders.is_empty() {
        ui.weak("None yet. Runs appear here as they start.");
    }
    let entries: BTreeMap<_, _> =
        library.entries.iter().map(|entry| (&entry.run.path, entry)).collect();
    let jobs = with_their_runs(&library.folders);
    let names = names(jobs.iter().map(|job| job[0].path.as_path()).collect());
    let mut list = List {
        ticked: &mut library.ticked,
        focus: library.focus.as_deref(),
        requests: env.requests,
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (job, name) in jobs.iter().zip(names) {
            let runs: Vec<_> =
                job.iter().filter_map(|folder| entries.get(&folder.path).copied()).collect();
            match (job[0].kind, &runs[..]) {
                (Kind::Run, [entry]) => list.run(ui, entry, &name),
                (Kind::Run, _) => {}
                _ => list.job(ui, &job[0], &name, &runs),
            }
        }
    });
}

/// Each job that is within no other, followed by those that are within it.
fn with_their_runs(mut folders: &[Folder]) -> Vec<&[Folder]> {
    let mut jobs = Vec::new();
    while let [first, later @ ..] = folders {
        let within = later.iter().take_while(|folder| folder.path.starts_with(&first.path)).count();
        let (job, rest) = folders.split_at(1 + within);
        jobs.push(job);
        folders = rest;
    }
    jobs
}

/// The name of each folder, with that of the folder above it in front if another has the same.
fn names(paths: Vec<&Path>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let shared: BTreeSet<_> =
        paths.iter().map(|path| path.file_name()).filter(|&name| !seen.insert(name)).collect();
    let name = |path: &&Path| {
        let own = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        match path.parent().and_then(Path::file_name) {
            Some(above) if shared.contains(&path.file_name()) => {
                format!("{}/{own}", above.to_string_lossy())
            }
            _ => own.into_owned(),
        }
    };
    paths.iter().map(name).collect()
}

struct List<'a> {
    ticked: &'a mut BTreeSet<PathBuf>,
    focus: Option<&'a Path>,
    requests: &'a mut Vec<Request>,
}

impl List<'_> {
    /// A job of another kind than a run. Any runs that it has fold out below it.
    fn job(&mut self, ui: &mut Ui, job: &Folder, name: &str, runs: &[&Entry]) {
        if runs.is_empty() {
            ui.horizontal(|ui| self.name(ui, &job.path, name, job.kind.name(), ""));
            return;
        }
        let count = format!("{} run{}", runs.len(), if runs.len() == 1 { "" } else { "s" });
        let header =
            CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with(&job.path), false)
                .show_header(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 3.0;
                    self.tick_box(ui, name, runs);
                    self.name(ui, &job.path, name, &count, job.kind.name());
                });
        let (arrow, ..) = header.body(|ui| {
            for entry in runs {
                let name = entry
                    .run
                    .rung()
                    .map_or_else(|| entry.run.name(), |target| format!("for {target}"));
                self.run(ui, entry, &name);
            }
        });
        arrow.accessible_name(format!("Runs of {name}"));
    }

    fn run(&mut self, ui: &mut Ui, entry: &Entry, name: &str) {
        let run = &entry.run;
        let state = match Report::figure_of(run) {
            Some(figure) => figure,
            None if entry.live => format!("running {}", run.generations()),
            None => "stopped".to_owned(),
        };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            self.tick_box(ui, name, &[entry]);
            style::swatch(ui, entry.colour());
            self.name(ui, &run.path, name, &state, &Report::headline_of(run));
        });
    }

    /// A job's name, with a word on its `state` and what that `means`.
    fn name(&mut self, ui: &mut Ui, path: &Path, name: &str, state: &str, means: &str) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let state = ui.label(RichText::new(state).small().weak());
            if !means.is_empty() {
                state.on_hover_text(means);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let button = Button::selectable(self.focus == Some(path), name).truncate();
                if ui.add(button).on_hover_text(path.display().to_string()).clicked() {
                    self.requests.push(Request::Focus(path.to_owned()));
                }
            });
        });
    }

    fn tick_box(&mut self, ui: &mut Ui, name: &str, runs: &[&Entry]) {
        let paths = || runs.iter().map(|entry| &entry.run.path);
        let mut all = paths().all(|path| self.ticked.contains(path));
        let some = !all && paths().any(|path| self.ticked.contains(path));
        let tick = ui.add(Checkbox::without_text(&mut all).indeterminate(some));
        if tick.accessible_name(format!("Compare {name}")).changed() {
            for path in paths() {
                if all {
                    self.ticked.insert(path.clone())
                } else {
                    self.ticked.remove(path)
                };
            }
        }
    }
}
