//! Choosing an experiment and changing its settings, to start a run of it or resume one.

mod form;
mod gallery;
mod running;

use super::widgets::{self, cell, line};
use super::{Env, Request, style};
use crate::level::Document;
use crate::live::{Live, Setup};
use crate::stamps::Stamps;
use crate::task::Task;
use dainte::internal::{Extension, Job, Preset, Study};
use dainte::{Destination, Experiment, Registry, Run, Source};
use dainte_sim::internal::{Origin, Place};
use eframe::egui::{
    Button, Context, DragValue, Panel, RichText, ScrollArea, Sense, TextEdit, Ui, vec2,
};
use form::Changes;
use gallery::Gallery;
use running::Running;
use std::path::PathBuf;

pub struct Launch {
    /// A file, or a preset's name.
    chosen: PathBuf,
    /// Its text, if that comes from the editor and not from the file.
    edited: Option<Document>,
    changes: Changes,
    /// Any other settings, typed a line each.
    more: String,
    repeats: u32,
    /// The generations that resuming adds to a finished run.
    extra: u32,
    /// Whether `draft` is out of date.
    stale: bool,
    /// The files that it was last read from.
    inputs: Stamps,
    reading: Task<Draft>,
    draft: Option<Draft>,
    problem: Option<String>,
    gallery: Gallery,
    running: Running,
}

struct Draft {
    experiment: Experiment,
    spawn: Live,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            chosen: Preset::ALL[0].name.into(),
            changes: Changes::default(),
            more: String::new(),
            repeats: 1,
            extra: 20,
            stale: true,
            inputs: Stamps::default(),
            reading: Task::default(),
            draft: None,
            problem: None,
            gallery: Gallery::default(),
            edited: None,
            running: Running::default(),
        }
    }
}

impl Launch {
    pub fn choose(&mut self, experiment: PathBuf) {
        self.chosen = experiment;
        self.changes = Changes::default();
        self.stale = true;
        self.draft = None;
        self.edited = None;
        self.reading = Task::default();
        self.problem = None;
    }

    pub fn take(&mut self, document: Document) {
        self.choose(document.path.clone());
        self.edited = Some(document);
    }

    /// A level that came from the editor goes on changing with it.
    pub fn follow(&mut self, document: &Document) {
        if self.edited.as_ref().is_some_and(|own| own.path == document.path && own != document) {
            self.edited = Some(document.clone());
            self.stale = true;
        }
    }

    /// Keeps up with a run, also while another tab is showing.
    pub fn poll(&mut self, env: &mut Env<'_>) {
        self.running.poll(env);
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        self.stale |= self.inputs.have_changed();
        match self.reading.poll() {
            Some(Ok(draft)) => {
                (self.problem, self.draft) = (
                    draft.experiment.check_evolves().err().map(|error| error.to_string()),
                    Some(draft),
                )
            }
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None => {}
        }
        style::beside(ui, Panel::left("form"), 306.0, |ui| {
            style::strip(ui, Panel::bottom("start"), |ui| {
                self.problem.iter().for_each(|problem| {
                    drop(ui.colored_label(ui.visuals().error_fg_color, problem))
                });
                ui.horizontal_wrapped(|ui| self.actions(ui, env));
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.form(ui, env));
        });
        if self.stale && !self.reading.is_busy() {
            self.read(ui, env);
        }
        style::strip(ui, Panel::bottom("resuming"), |ui| self.resuming(ui, env));
        style::rest(ui, |ui| {
            self.running.show(ui, env);
            ui.horizontal(|ui| {
                ui.heading("Presets");
                if ui.button("From a file…").clicked() {
                    env.requests.push(Request::Ask(super::Dialog::open()));
                }
            });
            if let Some(preset) =
                self.gallery.show(ui, env.registry, &self.chosen.to_string_lossy())
            {
                self.choose(preset.into());
            }
        });
    }

    fn read(&mut self, ui: &Ui, env: &Env<'_>) {
        let registry = env.registry.clone();
        let source = match &self.edited {
            Some(document) => document.up_to_date().and_then(|document| document.source()),
            None => Source::open(&self.chosen).map_err(dainte::Error::from),
        };
        self.inputs =
            Stamps::of(source.iter().flat_map(Source::inputs).chain([self.chosen.clone()]));
        let typed =
            self.more.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned);
        let assignments: Vec<_> = self.changes.assignments().chain(typed).collect();
        self.stale = false;
        self.reading = Task::start(ui.ctx(), move || {
            let mut source = source?;
            for line in &assignments {
                source.set_at(Place::new(line).with_origin(Origin::Typed), line)?;
            }
            let experiment = source.read(&registry)?;
            Ok(Draft { spawn: Live::new(experiment.scenario(), experiment.seed()), experiment })
        });
    }

    fn form(&mut self, ui: &mut Ui, env: &Env<'_>) {
        let name = self.chosen.file_name().unwrap_or_default().to_string_lossy().into_owned();
        line(ui, RichText::new(&name).heading());
        ui.spacing_mut().item_spacing.y = 2.0;
        match (Preset::named(&name), &self.draft) {
            (Some(preset), _) => drop(ui.label(preset.purpose())),
            (None, Some(Draft { spawn, .. })) => {
                let (area, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 130.0), Sense::hover());
                gallery::thumbnail(ui, area, &spawn.stage, &spawn.moment());
            }
            (None, None) => {}
        }
        if let Some(Draft { experiment, .. }) = &self.draft {
            self.stale |= self.changes.show(ui, experiment, env.registry);
        }
        ui.label(RichText::new("Study").weak());
        ui.horizontal(|ui| {
            let label = cell(ui, form::LABEL_WIDTH, |ui| {
                ui.label("Repeats").on_hover_text("Three or more give a verdict in Compare")
            });
            ui.add(DragValue::new(&mut self.repeats).range(1..=1000).speed(0.1))
                .labelled_by(label.id);
        });
        let label = ui.label(RichText::new("Any other settings, one on each line").weak());
        let more = TextEdit::multiline(&mut self.more)
            .desired_rows(2)
            .desired_width(f32::INFINITY)
            .code_editor()
            .hint_text("evolve.budget = 4");
        self.stale |= ui.add(more).labelled_by(label.id).changed();
    }

    fn actions(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let Some(Draft { experiment, .. }) = &self.draft else { return };
        let ready = self.problem.is_none()
            && !self.stale
            && !self.reading.is_busy()
            && !self.running.is_busy();
        if ui.add_enabled(ready, widgets::main_button(ui, "Start")).clicked() {
            let experiment = experiment.clone();
            let repeats = self.repeats;
            let registry = env.registry.clone();
            let results = env.results.to_owned();
            self.running.start(ui.ctx(), move || match repeats {
                1 => Run::create(&experiment, Destination::Under(&results)).map(Job::from),
                _ => {
                    Study::repeating(&experiment, repeats, &registry, Destination::Under(&results))
                        .map(Job::from)
                }
            });
        }
        if ui.button("Edit the level").clicked() {
            let document = self.edited.clone().map_or_else(|| Document::open(&self.chosen), Ok);
            let document = env.accept(Some(document));
            env.requests.extend(document.map(Request::Edit));
        }
        if ui.button("Try it").on_hover_text("Play it in the sandbox").clicked() {
            let experiment = experiment.clone();
            env.requests.push(Request::Sandbox(Box::new(move || Ok(Setup::of(experiment)))));
        }
    }

    /// Goes on with the job in a folder, unless this window is at work already.
    pub fn resume(
        &mut self,
        context: &Context,
        registry: &Registry,
        path: PathBuf,
        extension: Extension,
    ) {
        if !self.running.is_busy() {
            let registry = registry.clone();
            self.running.start(context, move || Job::open(&path, &registry, &extension));
        }
    }

    fn resuming(&mut self, ui: &mut Ui, env: &Env<'_>) {
        let Some(job) = env.library.focused_job().filter(|job| !job.live) else {
            ui.weak("To resume a run, click its name in the list.");
            return;
        };
        let mut path = job.path.clone();
        let mut extension = Extension::default();
        ui.horizontal(|ui| {
            let is_clicked =
                ui.add_enabled(!self.running.is_busy(), Button::new("Resume")).clicked();
            match env.library.focused().map(|entry| &entry.run) {
                None => {
                    drop(line(ui, format!("The {} in {}", job.kind.name(), job.path.display())))
                }
                Some(run) => {
                    if run.summary.is_some() {
                        let more = DragValue::new(&mut self.extra)
                            .range(1..=100_000)
                            .prefix("for ")
                            .suffix(" more");
                        ui.add(more).accessible_name("More generations");
                        extension.generations = Some(run.generations() + self.extra);
                        // A rule that has ended the run would end it again at once.
                        extension.lifts_stop_rules = true;
                    } else if let Some((study, _)) = &run.study {
                        // An unfinished run of a study goes on with the rest of its study.
                        path = study.clone();
                    }
                    line(ui, format!("{} has had {} generations.", run.name(), run.generations()));
                }
            }
            if is_clicked {
                self.resume(ui.ctx(), env.registry, path, extension);
            }
        });
    }
}
