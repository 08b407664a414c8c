//! Editing an experiment's level on the field.

mod board;
mod tools;

use super::widgets::{self, cell, line};
use super::{Dialog, Env, Request, style};
use crate::level::{Document, Edit, Review, Step, Thing};
use crate::live::Setup;
use crate::task::Task;
use board::Board;
use eframe::egui::{Button, DragValue, Key, Modifiers, Panel, RichText, ScrollArea, Ui};
use serde_json::Value as Json;
use tools::Toolbox;

#[derive(Default)]
pub struct Editor {
    document: Document,
    /// What undoing goes back to, and what redoing goes on to. The nearest is last.
    past: Vec<Document>,
    future: Vec<Document>,
    /// The document that `written`, `things` and any `reviewing` are of.
    read: Option<Document>,
    /// Its definition, without defaults.
    written: Json,
    things: Vec<Thing>,
    reviewing: Task<Review>,
    /// Of the last document that could be played.
    review: Option<Review>,
    problem: Option<String>,
    toolbox: Toolbox,
    board: Board,
}

impl Editor {
    /// Even opening another file can be undone, so no work is lost by it.
    pub fn replace(&mut self, document: Document) {
        if document != self.document {
            self.past.push(std::mem::replace(&mut self.document, document));
            self.future.clear();
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Takes in what another program has changed in the file, so that neither saving nor undoing takes it out.
    pub fn follow_file(&mut self, env: &mut Env<'_>) {
        let Some(new) = self.document.news() else { return };
        let current = self.document.clone();
        let was_saved_here = new == current.text;
        let history = self.past.iter_mut().chain(&mut self.future);
        for document in
            history.chain([&mut self.document]).filter(|document| document.path == current.path)
        {
            if !was_saved_here && let Some(merged) = document.merged(&new) {
                *document = merged;
            }
            document.on_disk = Some(new.clone());
        }
        if current.merged(&new).is_none() {
            self.replace(Document { text: new, ..self.document.clone() });
            env.requests.push(Request::Problem(format!(
"{}: another program has changed lines that were edited here too. The level is now as in the file, and Undo brings back yours.",
current.path.display()
)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        self.keep_up(ui, env);
        let mut edits = Vec::new();
        style::beside(ui, Panel::left("tools"), 290.0, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                line(
                    ui,
                    RichText::new(
                        self.document.path.file_name().unwrap_or_default().to_string_lossy(),
                    )
                    .heading(),
                );
                self.toolbox.show(ui, &self.written);
                ui.separator();
                edits.extend(self.size(ui));
                self.findings(ui);
            });
        });
        style::strip(ui, Panel::top("level buttons"), |ui| {
            ui.horizontal_wrapped(|ui| self.buttons(ui, env))
        });
        style::rest(ui, |ui| match &self.review {
            Some(review) => edits.extend(self.board.show(
                ui,
                review,
                &self.things,
                &self.toolbox,
                &self.written,
            )),
            None => style::advice(
                ui,
                if self.problem.is_some() { "This level cannot be played" } else { "Loading…" },
                "",
            ),
        });
        for edit in edits {
            env.accept(Some(self.document.edited(edit)))
                .into_iter()
                .for_each(|document| self.replace(document));
        }
        if self.read.as_ref() != Some(&self.document) {
            ui.ctx().request_repaint();
        }
    }

    /// Reads the document again if it has changed, and takes in its review when that is ready.
    fn keep_up(&mut self, ui: &Ui, env: &Env<'_>) {
        let has_changed = self.read.as_ref() != Some(&self.document);
        if has_changed {
            let document = self.document.clone();
            let registry = env.registry.clone();
            let definition = document.source().ok().and_then(|source| source.definition().ok());
            self.written = serde_json::to_value(definition).unwrap_or_default();
            if self.read.replace(document.clone()).is_none_or(|before| before.path != document.path)
            {
                self.review = None;
                self.board = Board::default();
            }
            self.reviewing = Task::start(ui.ctx(), move || Review::of(&document, &registry));
        }
        match self.reviewing.poll() {
            Some(Ok(review)) => (self.review, self.problem) = (Some(review), None),
            Some(Err(error)) => self.problem = Some(error.to_string()),
            None if !has_changed => return,
            None => {}
        }
        self.things = Thing::all(
            &self.written,
            self.review.as_ref().map_or(&Json::Null, |review| &review.compiled),
        );
    }

    fn buttons(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let is_sound = self.problem.is_none() && !self.reviewing.is_busy();
        if ui
            .add_enabled(is_sound, widgets::main_button(ui, "Evolve here"))
            .on_hover_text("Take this level to Launch")
            .clicked()
        {
            env.requests.push(Request::Launch(self.document.clone()));
        }
        if let (true, Some(review)) = (
            ui.add_enabled(is_sound, Button::new("Try it"))
                .on_hover_text("Play it in the sandbox")
                .clicked(),
            &self.review,
        ) {
            let experiment = review.experiment.clone();
            env.requests.push(Request::Sandbox(Box::new(move || Ok(Setup::of(experiment)))));
        }
        ui.separator();
        let pressed = |ui: &Ui, modifiers| {
            !ui.ctx().text_edit_focused()
                && ui.input_mut(|input| input.consume_key(modifiers, Key::Z))
        };
        let redo = pressed(ui, Modifiers::COMMAND | Modifiers::SHIFT);
        let undo = pressed(ui, Modifiers::COMMAND);
        if ui
            .add_enabled(!self.past.is_empty(), Button::new("Undo"))
            .on_hover_text("Ctrl+Z")
            .clicked()
            || undo
        {
            self.future.extend(
                self.past.pop().map(|earlier| std::mem::replace(&mut self.document, earlier)),
            );
        }
        if ui
            .add_enabled(!self.future.is_empty(), Button::new("Redo"))
            .on_hover_text("Ctrl+Shift+Z")
            .clicked()
            || redo
        {
            self.past.extend(
                self.future.pop().map(|later| std::mem::replace(&mut self.document, later)),
            );
        }
        ui.separator();
        if ui.button("New level").clicked() {
            self.replace(Document::default());
        }
        if ui.button("Open a file…").clicked() {
            env.requests.push(Request::Ask(Dialog::open()));
        }
        if ui.button("Save…").clicked() {
            let document = self.document.clone();
            env.save_as(
                "Save the level as an experiment file",
                &self.document.path.to_string_lossy(),
                move |path| document.save(path),
            );
        }
    }

    /// A map or a grid has a size of its own.
    fn size(&self, ui: &mut Ui) -> Option<Edit> {
        let arena = &self.written["arena"];
        if !arena["map"].is_null() || !arena["grid"].is_null() {
            return None;
        }
        let size = self.review.as_ref()?.spawn.stage.header.size;
        let mut edit = None;
        for (label, key, shown) in [("Width", "width", size.x), ("Height", "height", size.y)] {
            // While it is dragged the figure lives in egui's memory, so that a whole drag is one step to undo.
            let memory = ui.scope_id().with(key);
            let mut metres = ui
                .data(|data| data.get_temp(memory))
                .or(arena[key].as_f64())
                .unwrap_or(shown.into());
            ui.horizontal(|ui| {
                let label = cell(ui, 60.0, |ui| ui.label(label));
                let field = ui.add(
                    DragValue::new(&mut metres)
                        .range(1.0..=8000.0)
                        .clamp_existing_to_range(false)
                        .max_decimals(1)
                        .suffix(" m")
                        .update_while_editing(false),
                );
                ui.data_mut(|data| {
                    if field.dragged() {
                        data.insert_temp(memory, metres);
                    } else {
                        data.remove::<f64>(memory);
                    }
                });
                if field.drag_stopped() || field.changed() && !field.dragged() {
                    edit = Some(Edit::Set(["arena", key].map(Step::from).into(), metres.into()));
                }
                field.labelled_by(label.id);
            });
        }
        edit
    }

    fn findings(&self, ui: &mut Ui) {
        if let Some(problem) = &self.problem {
            ui.colored_label(ui.visuals().error_fg_color, problem);
        } else if let Some(review) = &self.review {
            let is_cut = review.cut_off.values.iter().any(|&value| value > 0.0);
            ui.label(if is_cut {
                "Red ground is cut off from the rest."
            } else {
                "Every team can get everywhere."
            });
            review
                .warnings
                .iter()
                .for_each(|warning| drop(ui.colored_label(ui.visuals().warn_fg_color, warning)));
        }
    }
}
