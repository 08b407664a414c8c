//! How fitness responds to each stat across its bounds: the curves of `dainte explain`.

use super::explaining::Explaining;
use crate::library::Entry;
use crate::panels::{Env, plot, report, style, widgets};
use dainte::internal::responses_chart;
use eframe::egui::Ui;

pub fn show(ui: &mut Ui, env: &Env<'_>, entry: &Entry, explaining: &mut Explaining) {
    let chart =
        explaining.known(entry).map(responses_chart).filter(|chart| !chart.panels.is_empty());
    let Some(chart) = chart else {
        if explaining.is_making_curves() {
            return style::advice(ui, "Playing matches…", "Each curve appears when it is ready.");
        }
        style::advice(
            ui,
            "What would more or less of each stat do?",
            "Each is changed alone, and the champion is tested again. Weights have no such curve.",
        );
        if ui
            .vertical_centered(|ui| ui.add(widgets::main_button(ui, "Explain this run")))
            .inner
            .clicked()
        {
            explaining.begin(ui.ctx(), env, entry, true);
        }
        return;
    };
    ui.weak(chart.notes.join(" "));
    plot::small_multiples(ui, chart.panels.len(), |ui, index, height| {
        report::panel(ui, &chart, index, height - 24.0);
    });
}
