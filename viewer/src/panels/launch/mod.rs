//! Choosing what to do with the open document, and starting that or resuming a job.

mod form;
mod gallery;
mod plan;
mod running;

use super::widgets::{self, line};
use super::{Env, style};
use crate::document::Document;
use crate::task::Task;
use dainte::Registry;
use dainte::internal::{Extension, Job};
use eframe::egui::{
    Button, Context, DragValue, Label, Panel, RichText, ScrollArea, Sense, Ui, vec2,
};
use gallery::Gallery;
use plan::{Plan, Prepared};
use running::Running;
use std::path::PathBuf;

pub struct Launch {
    plan: Plan,
    /// The document's path, and the plan that its own `[evolve]` made, when the form was last filled from those.
    filled_from: Option<(PathBuf, Plan)>,
    /// The plan and the revision of the document that `preparing` and `prepared` are of.
    checked: Option<(Plan, u64)>,
    preparing: Task<Prepared>,
    prepared: Option<Result<Prepared, String>>,
    /// The generations that resuming adds to a finished run.
    extra: u32,
    gallery: Gallery,
    running: Running,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            plan: Plan::default(),
            filled_from: None,
            checked: None,
            preparing: Task::default(),
            prepared: None,
            extra: 20,
            gallery: Gallery::default(),
            running: Running::default(),
        }
    }
}

impl Launch {
    /// Keeps up with a run, also while another tab is showing.
    pub fn poll(&mut self, env: &mut Env<'_>) {
        self.running.poll(env);
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_busy()
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        self.keep_up(ui.ctx(), env);
        style::beside(ui, Panel::left("form"), 316.0, |ui| {
            style::strip(ui, Panel::bottom("start"), |ui| self.start(ui, env));
            let Some(game) = env.document.game.clone() else { return };
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let (area, _) =
                    ui.allocate_exact_size(vec2(ui.available_width(), 110.0), Sense::hover());
                gallery::thumbnail(
                    ui,
                    area.shrink2(vec2((area.width() - 190.0) / 2.0, 0.0)),
                    &game.stage,
                    &game.spawn,
                );
                let prepared = self.prepared.as_ref().and_then(|prepared| prepared.as_ref().ok());
                self.plan.show(ui, env, &game, prepared.map(|prepared| &prepared.experiment));
            });
        });
        self.keep_up(ui.ctx(), env);
        if !env.library.folders.is_empty() {
            style::strip(ui, Panel::bottom("resuming"), |ui| self.resuming(ui, env));
        }
        style::rest(ui, |ui| {
            self.running.show(ui, env);
            if let Some(preset) =
                self.gallery.show(ui, env.registry, &env.document.document().name())
            {
                env.document.open(Document::of_preset(preset));
            }
        });
    }

    /// Fills in the form for a new document, and checks the plan whenever it or the document has changed.
    fn keep_up(&mut self, context: &Context, env: &Env<'_>) {
        if let Some(prepared) = self.preparing.poll() {
            self.prepared = Some(prepared.map_err(|error| error.to_string()));
        }
        let Some(game) = env.document.current().cloned() else { return };
        let document = env.document.document();
        if self.checked.as_ref().is_none_or(|(_, revision)| *revision != game.revision) {
            let own = Some((document.path.clone(), Plan::of(&game.experiment)));
            if own != self.filled_from {
                self.plan = Plan::of(&game.experiment);
                self.filled_from = own;
            }
        }
        let wanted = Some((self.plan.clone(), game.revision));
        if self.checked != wanted && !self.preparing.is_busy() {
            self.checked = wanted;
            let plan = self.plan.clone();
            let source = document.source();
            let registry = env.registry.clone();
            self.preparing =
                Task::start(context, move || plan.prepare(source?, &game.experiment, &registry));
        }
    }

    fn start(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let is_checked = !self.preparing.is_busy()
            && self.checked.as_ref().is_some_and(|(plan, revision)| {
                *plan == self.plan && *revision == env.document.revision()
            });
        if let Some(Err(problem)) = &self.prepared
            && env.document.mistakes.is_empty()
        {
            ui.add(Label::new(RichText::new(problem).color(ui.visuals().error_fg_color)).wrap());
        }
        let prepared = self.prepared.as_ref().and_then(|prepared| prepared.as_ref().ok());
        let is_ready = is_checked
            && prepared.is_some()
            && !self.running.is_busy()
            && env.document.clash.is_none();
        if ui.add_enabled(is_ready, widgets::main_button(ui, "Start")).clicked()
            && let Some(prepared) = prepared.cloned()
        {
            let registry = env.registry.clone();
            let results = env.results.to_owned();
            env.document.is_chosen = true;
            self.running.start(ui.ctx(), move || prepared.create(&registry, &results));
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
