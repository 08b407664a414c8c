//! The open document as text and as a level, side by side. Each follows the other.

mod board;
mod text;
mod tools;

use super::{Env, style};
use crate::document::{Edit, Game, Step};
use board::Board;
use eframe::egui::{DragValue, Label, Panel, RichText, Ui};
use std::path::PathBuf;
use text::Text;
use tools::Toolbox;

#[derive(Default)]
pub struct Editor {
    /// That of the document which the rest is for.
    path: PathBuf,
    text: Text,
    toolbox: Toolbox,
    board: Board,
}

impl Editor {
    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        if self.path != env.document.document().path {
            self.path = env.document.document().path.clone();
            self.board = Board::default();
        }
        let width = ui.available_width();
        let text = Panel::left("text").default_size(0.42 * width).size_range(260.0..=width - 480.0);
        text.show(ui, |ui| self.text.show(ui, env.document));
        let Some(game) = env.document.game.clone() else {
            let heading = if env.document.is_reviewed() {
                "This game cannot be played yet"
            } else {
                "Loading…"
            };
            return style::rest(ui, |ui| style::advice(ui, heading, ""));
        };
        // An edit of the level is made by the places that things have in the text, which must be those that are drawn.
        let is_current = env.document.current().is_some();
        let mut edits = Vec::new();
        style::strip(ui, Panel::top("tools"), |ui| {
            edits.extend(self.toolbox.show(ui, &game));
        });
        style::strip(ui, Panel::bottom("level"), |ui| {
            size(ui, env, &game);
            findings(ui, &game, env.document.is_reviewed() && !is_current);
        });
        style::rest(ui, |ui| {
            let marked = game
                .things
                .iter()
                .filter(|thing| thing.line.is_some() && thing.line == self.text.cursor_line);
            let touched = self.board.show(ui, &game, &self.toolbox, &marked.collect::<Vec<_>>());
            self.text.marked_line = touched.line;
            if touched.is_held {
                self.text.wanted_line = touched.line;
            }
            edits.extend(touched.edits);
        });
        if !edits.is_empty() && (is_current || !env.document.is_reviewed()) {
            let before = env.document.document().text.clone();
            env.edit(edits, None);
            self.text.wanted_line = text::first_change(&before, &env.document.document().text);
        }
    }
}

/// A map or a grid has a size of its own.
fn size(ui: &mut Ui, env: &mut Env<'_>, game: &Game) {
    let arena = &game.written["arena"];
    if !arena["map"].is_null() || !arena["grid"].is_null() {
        return;
    }
    let size = game.stage.header.size;
    ui.horizontal(|ui| {
        for (label, key, shown) in [("Width", "width", size.x), ("Height", "height", size.y)] {
            let label = ui.label(label);
            let field = |metres: &mut f64, ui: &mut Ui| {
                ui.add(
                    DragValue::new(metres)
                        .range(1.0..=8000.0)
                        .clamp_existing_to_range(false)
                        .max_decimals(1)
                        .suffix(" m")
                        .update_while_editing(false),
                )
                .labelled_by(label.id)
            };
            if let Some(metres) = super::widgets::on_release(
                ui,
                key,
                arena[key].as_f64().unwrap_or(shown.into()),
                field,
            ) {
                env.edit([Edit::Set(["arena", key].map(Step::from).into(), metres.into())], None);
            }
        }
    });
}

fn findings(ui: &mut Ui, game: &Game, is_behind: bool) {
    let is_cut = game.cut_off.values.iter().any(|&value| value > 0.0);
    let text = match is_cut {
        _ if is_behind => {
            "This is the level as it last could be played. Mend the text to draw on it."
        }
        true => "Red ground is cut off from the rest.",
        false => "Every team can get everywhere.",
    };
    ui.add(Label::new(text).wrap());
    if let Some(first) = game.warnings.first() {
        let warning = RichText::new(first).color(ui.visuals().warn_fg_color);
        ui.add(Label::new(warning).truncate()).on_hover_text(game.warnings.join("\n"));
    }
}
