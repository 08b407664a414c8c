//! The strip that the tabs for making a game share: the open document, its undo, and its figures as they come.

use super::widgets::{self, line};
use super::{Dialog, Env, Request};
use crate::document::{Document, Open, Resolution, Sample};
use dainte::analysis::Estimate;
use dainte::internal::{counted, figure, metric_text, wins_text};
use eframe::egui::{
    Align, Button, Id, Key, Label, Layout, Modal, Modifiers, Panel, RichText, Ui, ViewportCommand,
};

/// Of the box with the document's text, whose own undo gives way to the document's.
pub const TEXT_ID: &str = "the document's text";

pub fn show(ui: &mut Ui, env: &mut Env<'_>) {
    Panel::top("document").resizable(false).show(ui, |ui| {
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui, env);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let document = env.document.document();
                    let state = if document.is_changed() { ", not saved" } else { "" };
                    line(ui, RichText::new(format!("{}{state}", document.name())).heading());
                });
            });
        });
        ui.horizontal(|ui| {
            ui.set_min_height(widgets::ROW);
            figures(ui, env.document);
        });
    });
}

/// From right to left.
fn buttons(ui: &mut Ui, env: &mut Env<'_>) {
    let is_ours =
        !ui.ctx().text_edit_focused() || ui.memory(|memory| memory.has_focus(Id::unique(TEXT_ID)));
    let pressed =
        |modifiers, key| is_ours && ui.input_mut(|input| input.consume_key(modifiers, key));
    let redoes = pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
        || pressed(Modifiers::COMMAND, Key::Y);
    let undoes = pressed(Modifiers::COMMAND, Key::Z);
    let saves = pressed(Modifiers::COMMAND, Key::S);
    if ui.button("New level").clicked() {
        env.document.open(Document::new_level());
    }
    if ui.button("Save as…").clicked() {
        env.requests.push(Request::Ask(Dialog::save_document(env.document.document())));
    }
    if ui.button("Save the game").on_hover_text("Ctrl+S").clicked() || saves {
        env.requests.push(saving(env.document.document()));
    }
    if ui
        .add_enabled(env.document.can_redo(), Button::new("Redo"))
        .on_hover_text("Ctrl+Shift+Z")
        .clicked()
        || redoes
    {
        env.document.redo();
    }
    if ui
        .add_enabled(env.document.can_undo(), Button::new("Undo"))
        .on_hover_text("Ctrl+Z")
        .clicked()
        || undoes
    {
        env.document.undo();
    }
}

fn saving(document: &Document) -> Request {
    match document.on_disk {
        Some(_) => Request::Save(document.path.clone()),
        None => Request::Ask(Dialog::save_document(document)),
    }
}

/// Such as `Red wins 62% ± 2, was 50%`.
fn told(metric: &str, found: &Estimate, before: Option<&Sample>) -> (String, bool) {
    let is_share = metric_text(metric, 0.5) == "50%";
    let name = metric
        .strip_suffix(".wins")
        .map_or_else(|| metric.replace("duration", "A match lasts"), wins_text);
    // Near a bound an interval is lopsided, and its longer arm is the one to know.
    let longer_arm = |(low, high): (f64, f64)| (found.mean - low).max(high - found.mean);
    let margin = found.low.zip(found.high).map(longer_arm);
    let margin = margin.map_or(String::new(), |margin| match is_share {
        true => format!(" ± {:.0}", (100.0 * margin).max(1.0)),
        false => format!(" ± {}", figure(margin)),
    });
    let earlier = before
        .and_then(|sample| sample.metrics.iter().find(|(name, _)| name == metric))
        .map(|(_, earlier)| earlier);
    let was = earlier
        .map_or(String::new(), |earlier| format!(", was {}", metric_text(metric, earlier.mean)));
    let has_moved = earlier.is_some_and(|earlier| {
        found.low > earlier.high || found.high.is_some() && found.high < earlier.low
    });
    (format!("{name} {}{margin}{was}", metric_text(metric, found.mean)), has_moved)
}

fn figures(ui: &mut Ui, open: &Open) {
    let problem = |ui: &mut Ui, text: &str| {
        drop(line(ui, RichText::new(text).color(ui.visuals().error_fg_color)))
    };
    match (open.mistakes.first(), open.figures.of(open.revision())) {
        (Some(first), _) => problem(ui, &first.to_string()),
        (None, Some(Err(cause))) => problem(ui, cause),
        (None, None) => drop(ui.weak("No figures yet")),
        (None, Some(Ok(sample))) => {
            let room = (ui.available_width() - 130.0) / sample.metrics.len() as f32;
            for (metric, found) in &sample.metrics {
                let (text, has_moved) = told(metric, found, open.figures.before.as_ref());
                let text = if has_moved {
                    RichText::new(text).strong().background_color(ui.visuals().selection.bg_fill)
                } else {
                    RichText::new(text)
                };
                widgets::cell(ui, room.min(270.0) - 8.0, |ui| {
                    ui.label(text).on_hover_text(
                        "With its 95% interval, beside the figure before your last edit",
                    )
                });
            }
            line(ui, RichText::new(counted(sample.matches, "match", "matches")).weak());
        }
    }
}

/// On any tab, asks what to keep if the file and the window have both changed.
pub fn clash(ui: &mut Ui, open: &mut Open) {
    let Some(new) = open.clash.clone() else { return };
    Panel::top("clash").resizable(false).show(ui, |ui| {
        let name = open.document().name();
        let news = format!("Another program has changed {name}, and there are changes here too.");
        let text = format!("{news} Undo brings back whichever you do not keep.");
        ui.add(Label::new(RichText::new(text).color(ui.visuals().error_fg_color)).wrap());
        ui.horizontal(|ui| {
            let can_merge = open.document().merged(&new).is_some();
            let both = ui.add_enabled(can_merge, widgets::main_button(ui, "Keep both"));
            let buttons = [
                (both.on_disabled_hover_text("Both have changed the same lines"), Resolution::Both),
                (ui.button("Keep mine"), Resolution::Mine),
                (ui.button("Take the file's"), Resolution::Theirs),
            ];
            for (button, resolution) in buttons {
                if button.clicked() {
                    open.resolve(resolution);
                }
            }
        });
    });
}

/// Keeps the window from closing on changes that no file holds.
#[derive(Default)]
pub struct Closing {
    is_asked: bool,
    is_allowed: bool,
}

impl Closing {
    pub fn show(&mut self, ui: &Ui, env: &mut Env<'_>) {
        if ui.input(|input| input.viewport().close_requested())
            && !self.is_allowed
            && !env.document.unsaved().is_empty()
        {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            self.is_asked = true;
        }
        if !self.is_asked {
            return;
        }
        let unsaved: Vec<_> = env.document.unsaved().into_iter().cloned().collect();
        Modal::new(Id::unique("closing")).show(ui.ctx(), |ui| {
            let names: Vec<_> = unsaved.iter().map(Document::name).collect();
            ui.heading(format!("Your changes to {} are not saved", names.join(" and ")));
            ui.horizontal(|ui| {
                if let Some(first) = unsaved.first()
                    && ui.add(widgets::main_button(ui, "Save them")).clicked()
                {
                    env.document.open(first.clone());
                    env.requests.push(saving(first));
                    self.is_asked = false;
                }
                if ui.button("Close without saving").clicked() {
                    self.is_allowed = true;
                    ui.send_viewport_cmd(ViewportCommand::Close);
                }
                self.is_asked &= !ui.button("Stay").clicked();
            });
        });
    }
}
