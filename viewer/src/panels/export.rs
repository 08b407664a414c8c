//! The format, the size and the stretch of a picture that is to be exported.

use super::widgets;
use eframe::egui::{DragValue, Grid, Ui};
use std::path::Path;

#[derive(Clone, Copy)]
pub struct Export {
    /// In pixels.
    pub width: f32,
    /// Curves have none.
    pub times: Option<Times>,
}

/// Seconds of a match.
#[derive(Clone, Copy)]
pub struct Times {
    /// The moment of a still picture.
    pub still: f64,
    /// The stretch of a film.
    pub from: f64,
    pub to: f64,
    pub end: f64,
}

impl Export {
    /// The ending of the `path` is the format, so choosing one changes that.
    pub fn show(&mut self, ui: &mut Ui, path: &mut String) {
        let before =
            Path::new(path.trim()).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut ending = before.as_str();
        Grid::new("export").num_columns(2).show(ui, |ui| {
            ui.label("Format");
            ui.horizontal(|ui| {
                let formats = [("png", "PNG picture"), ("svg", "SVG drawing"), ("gif", "GIF film")];
                for (value, label) in &formats[..2 + usize::from(self.times.is_some())] {
                    widgets::choice(ui, &mut ending, value, label);
                }
            });
            ui.end_row();
            let mut number = |label: &str, field: DragValue<'_>| {
                let label = ui.label(label);
                ui.add(field).labelled_by(label.id);
                ui.end_row();
            };
            if self.times.is_some() || ending != "svg" {
                number(
                    "Width",
                    DragValue::new(&mut self.width)
                        .range(200.0..=4096.0)
                        .max_decimals(0)
                        .suffix(" pixels"),
                );
            }
            let seconds = |value, range| {
                DragValue::new(value).range(range).speed(0.1).max_decimals(1).suffix(" s")
            };
            match &mut self.times {
                Some(Times { from, to, end, .. }) if ending == "gif" => {
                    let start = *from;
                    number("From", seconds(from, 0.0..=*to));
                    number("To", seconds(to, start..=*end));
                }
                Some(Times { still, end, .. }) => number("Moment", seconds(still, 0.0..=*end)),
                None => {}
            }
        });
        if ending != before {
            *path = Path::new(path.trim()).with_extension(ending).display().to_string();
        }
    }
}
