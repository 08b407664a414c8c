//! The document's text, with its mistakes at their lines.

use crate::document::Open;
use crate::panels::document::TEXT_ID;
use crate::panels::style;
use crate::scene::{EVENT, colour};
use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{
    Align, Align2, Color32, FontId, Id, Label, Margin, Panel, Rect, RichText, ScrollArea, Sense,
    Shape, TextBuffer, TextEdit, Ui, pos2,
};

const FONT: FontId = FontId::monospace(12.0);
/// The pixels that the numbers of the lines have.
const GUTTER: i8 = 34;
/// The list of mistakes is at most this many pixels high.
const MISTAKES_HEIGHT: f32 = 130.0;

#[derive(Default)]
pub struct Text {
    /// Lines count from 1. This is the one that is being typed in.
    pub cursor_line: Option<usize>,
    /// That of the thing under the pointer.
    pub marked_line: Option<usize>,
    /// One to scroll to.
    pub wanted_line: Option<usize>,
    /// The last text with its colours, and whether those are of the dark theme.
    coloured: Option<(bool, LayoutJob)>,
}

/// The first line in which two texts differ.
pub fn first_change(before: &str, after: &str) -> Option<usize> {
    let same = before.lines().zip(after.lines()).take_while(|(old, new)| old == new).count();
    (before != after).then_some(same + 1)
}

/// Comments are faint, and the headings of tables and all text in quotes have colours.
fn coloured(ui: &Ui, text: &str) -> LayoutJob {
    let visuals = ui.visuals();
    let tinted = |tint: Color32| tint.lerp_to_gamma(visuals.text_color(), 0.35);
    let mut job = LayoutJob::default();
    let mut add = |part: &str, ink: Color32| job.append(part, 0.0, TextFormat::simple(FONT, ink));
    for line in text.split_inclusive('\n') {
        let plain = if line.starts_with('[') { tinted(colour(0)) } else { visuals.text_color() };
        let mut rest = line;
        while let Some(start) = rest.find(['"', '\'', '#']) {
            add(&rest[..start], plain);
            let mark = &rest[start..=start];
            let closing = rest[start + 1..].find(mark).filter(|_closing| mark != "#");
            let end = closing.map_or(rest.len(), |length| start + length + 2);
            add(
                &rest[start..end],
                if mark == "#" { visuals.weak_text_color() } else { tinted(EVENT) },
            );
            rest = &rest[end..];
        }
        add(rest, plain);
    }
    job
}

impl Text {
    pub fn show(&mut self, ui: &mut Ui, open: &mut Open) {
        if !open.mistakes.is_empty() {
            style::strip(ui, Panel::bottom("mistakes"), |ui| self.mistakes(ui, open));
        }
        ScrollArea::vertical()
            .id_salt("text")
            .auto_shrink(false)
            .show(ui, |ui| self.lines(ui, open));
    }

    fn mistakes(&mut self, ui: &mut Ui, open: &Open) {
        ScrollArea::vertical()
            .id_salt("mistakes")
            .max_height(MISTAKES_HEIGHT)
            .min_scrolled_height(MISTAKES_HEIGHT)
            .auto_shrink([false, true])
            .show(ui, |ui| {
                for mistake in &open.mistakes {
                    let line = line_of(open, mistake);
                    let text = match (line, mistake.place.column()) {
                        (Some(line), Some(column)) => {
                            format!("Line {line}, column {column}: {}", mistake.cause)
                        }
                        (Some(line), None) => format!("Line {line}: {}", mistake.cause),
                        (None, _) => mistake.to_string(),
                    };
                    let label = Label::new(RichText::new(text).color(ui.visuals().error_fg_color))
                        .wrap()
                        .sense(Sense::click());
                    if ui.add(label).clicked() {
                        self.wanted_line = line;
                    }
                }
            });
    }

    fn lines(&mut self, ui: &mut Ui, open: &mut Open) {
        let is_crlf = open.document().text.contains("\r\n");
        let mut text = open.document().text.replace("\r\n", "\n");
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let is_dark = ui.visuals().dark_mode;
            self.coloured
                .take_if(|(was_dark, job)| *was_dark != is_dark || job.text != text.as_str());
            let (_, job) =
                self.coloured.get_or_insert_with(|| (is_dark, coloured(ui, text.as_str())));
            job.wrap.max_width = width;
            ui.fonts_mut(|fonts| fonts.layout_job(job.clone()))
        };
        let backdrop = ui.painter().add(Shape::Noop);
        let id = Id::unique(TEXT_ID);
        let shown = TextEdit::multiline(&mut text)
            .id(id)
            .code_editor()
            .frame(eframe::egui::Frame::NONE.inner_margin(Margin {
                left: GUTTER,
                right: 12,
                top: 2,
                bottom: 12,
            }))
            .min_size(ui.available_size())
            .desired_width(f32::INFINITY)
            .layouter(&mut layouter)
            .show(ui);
        let response = shown.response.response.accessible_name("The experiment's text");
        let typed_in = shown.cursor_range.filter(|_range| response.has_focus());
        // A long line takes several rows.
        let lines: Vec<_> =
            shown.galley.rows.split_inclusive(|row| row.ends_with_newline).collect();
        self.cursor_line = typed_in.map(|range| {
            let above = &shown.galley.rows[..shown.galley.layout_from_cursor(range.primary).row];
            1 + above.iter().filter(|row| row.ends_with_newline).count()
        });
        let band = |line: usize| {
            let rows = lines.get(line - 1)?;
            let area = rows
                .first()?
                .rect()
                .union(rows.last()?.rect())
                .translate(shown.galley_pos.to_vec2());
            Some(Rect::from_x_y_ranges(response.rect.x_range(), area.y_range()))
        };
        let visuals = ui.visuals();
        let faulty = open.mistakes.iter().filter_map(|mistake| {
            Some((line_of(open, mistake)?, visuals.error_fg_color.gamma_multiply(0.22)))
        });
        let marked =
            self.marked_line.map(|line| (line, visuals.selection.bg_fill.gamma_multiply(0.6)));
        let bands = faulty
            .chain(marked)
            .filter_map(|(line, tint)| Some(Shape::rect_filled(band(line)?, 0.0, tint)));
        ui.painter().set(backdrop, Shape::Vec(bands.collect()));
        for (line, area) in (1..)
            .map_while(|line| Some((line, band(line)?)))
            .filter(|(_, area)| ui.is_rect_visible(*area))
        {
            let place = pos2(shown.galley_pos.x - 8.0, area.top());
            ui.painter().text(
                place,
                Align2::RIGHT_TOP,
                line,
                FONT,
                visuals.weak_text_color().gamma_multiply(0.6),
            );
        }
        if let Some(area) = self.wanted_line.take_if(|_line| !response.changed()).and_then(band) {
            ui.scroll_to_rect(area.with_max_x(area.left() + 1.0), Some(Align::Center));
        }
        if response.changed() {
            open.change(if is_crlf { text.replace('\n', "\r\n") } else { text }, Some(id));
        }
    }
}

/// Nothing for a mistake in another file, such as a map.
fn line_of(open: &Open, mistake: &dainte_sim::InputError) -> Option<usize> {
    mistake
        .place
        .line()
        .filter(|_line| mistake.place.source() == open.document().path.display().to_string())
}
