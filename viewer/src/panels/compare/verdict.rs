//! What `dainte compare` says: each group's result, the settings that differ, and the verdict.

use crate::panels::style::swatch;
use crate::scene::colour;
use dainte::analysis::Comparison;
use dainte::display::setting_text;
use eframe::egui::{Grid, ScrollArea, Ui};

/// More settings and sentences than these are left to `dainte compare`.
const MOST_SETTINGS: usize = 8;
const MOST_SENTENCES: usize = 6;

pub fn show(ui: &mut Ui, comparison: &Comparison, colours: &[usize]) {
    ui.add_space(4.0);
    ui.weak("Click a curve to watch that generation's champion. Curves are on validation seeds, the figures below on test seeds; 95% over repeats and test matches.");
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        comparison
            .verdict
            .iter()
            .take(MOST_SENTENCES)
            .for_each(|sentence| drop(ui.label(sentence)));
        if comparison.verdict.len() > MOST_SENTENCES {
            ui.weak("Tick fewer runs, or use `dainte compare`, to read the rest of the verdict.");
        }
        ui.add_space(4.0);
        let keys = comparison.groups.first().map_or(&[][..], |group| &group.settings);
        ScrollArea::horizontal().show(ui, |ui| {
            Grid::new("groups").striped(true).min_col_width(10.0).spacing([14.0, 4.0]).show(
                ui,
                |ui| {
                    let headings = ["", "group", "repeats", "champion on test seeds"]
                        .into_iter()
                        .chain(keys.iter().take(MOST_SETTINGS).map(|key| key.0.as_str()));
                    headings.for_each(|heading| drop(ui.strong(heading)));
                    if keys.len() > MOST_SETTINGS {
                        ui.weak(format!("and {} more", keys.len() - MOST_SETTINGS));
                    }
                    ui.end_row();
                    for (group, &index) in comparison.groups.iter().zip(colours) {
                        swatch(ui, colour(index));
                        ui.label(&group.group);
                        ui.label(group.repeats.to_string());
                        ui.label(
                            group
                                .champion
                                .map_or("unfinished".to_owned(), |champion| champion.to_string()),
                        );
                        for (_, value) in group.settings.iter().take(MOST_SETTINGS) {
                            ui.label(setting_text(value.as_deref()));
                        }
                        ui.end_row();
                    }
                },
            );
        });
    });
}
