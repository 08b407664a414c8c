//! What `dainte compare` says: each group's result, the settings that differ, and the verdict.

use crate::panels::style::swatch;
use crate::panels::widgets::cell;
use crate::scene::colour;
use dainte::analysis::Comparison;
use dainte::display::setting_text;
use eframe::egui::{RichText, ScrollArea, Ui};

/// More sentences than these are left to `dainte compare`.
const MOST_SENTENCES: usize = 6;
/// The widths of the group's name, its repeats, its result, and each setting.
const WIDTHS: [f32; 4] = [190.0, 56.0, 170.0, 130.0];
/// The shares of the page that the table and the verdict take at most, before they scroll.
const SHARES: [f32; 2] = [0.26, 0.14];

pub fn show(ui: &mut Ui, comparison: &Comparison, colours: &[usize]) {
    let (room, gap) = (ui.available_size(), ui.spacing().item_spacing.x);
    let keys = comparison.groups.first().map_or(&[][..], |group| &group.settings);
    let fitting = ((room.x - WIDTHS[..3].iter().sum::<f32>() - 3.0 * gap - 18.0)
        / (WIDTHS[3] + gap)) as usize;
    let row = |ui: &mut Ui, colour, cells: Vec<RichText>| {
        ui.horizontal(|ui| {
            swatch(ui, colour);
            for (column, text) in cells.into_iter().take(3 + fitting).enumerate() {
                cell(ui, WIDTHS[column.min(3)], |ui| ui.label(text));
            }
        });
    };
    let headings = ["group", "repeats", "champion on test seeds"]
        .into_iter()
        .chain(keys.iter().map(|key| key.0.as_str()));
    row(ui, Default::default(), headings.map(|heading| RichText::new(heading).weak()).collect());
    ScrollArea::vertical()
        .id_salt("groups")
        .auto_shrink([false, true])
        .max_height(SHARES[0] * room.y)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (group, &index) in comparison.groups.iter().zip(colours) {
                let champion =
                    group.champion.map_or("unfinished".to_owned(), |champion| champion.to_string());
                let settings = group
                    .settings
                    .iter()
                    .take(fitting)
                    .map(|(_, value)| setting_text(value.as_deref()));
                row(
                    ui,
                    colour(index),
                    [group.group.clone(), group.repeats.to_string(), champion]
                        .into_iter()
                        .chain(settings)
                        .map(RichText::new)
                        .collect(),
                );
            }
        });
    ScrollArea::vertical()
        .id_salt("verdict")
        .auto_shrink([false, true])
        .min_scrolled_height(0.0)
        .max_height(SHARES[1] * room.y)
        .show(ui, |ui| {
            comparison
                .verdict
                .iter()
                .take(MOST_SENTENCES)
                .for_each(|sentence| drop(ui.label(sentence)));
            if comparison.verdict.len() > MOST_SENTENCES || keys.len() > fitting {
                ui.weak(
                    "`dainte compare` prints all of the verdict, and of the settings that differ.",
                );
            }
        });
}
