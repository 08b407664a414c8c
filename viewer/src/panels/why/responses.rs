//! How fitness responds to each stat across its bounds: the curves of `dainte explain`.

use super::explaining::Explaining;
use crate::library::Entry;
use crate::panels::plot::{self, Trace};
use crate::panels::{Env, style, widgets};
use dainte::analysis::Band;
use eframe::egui::Ui;
use egui_plot::{LineStyle, VLine};

pub fn show(ui: &mut Ui, env: &Env<'_>, entry: &Entry, explaining: &mut Explaining) {
    let known = explaining.known(entry).into_iter().flat_map(|explanation| &explanation.stats);
    let effects: Vec<_> = known.filter(|effect| !effect.response.is_empty()).collect();
    if effects.is_empty() {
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
    }
    ui.weak("One stat changes at a time, whatever the budget. The solid line is the champion's value, and the dashed one the baseline's.");
    let means =
        || effects.iter().flat_map(|effect| &effect.response).map(|point| point.fitness.mean);
    let range = [means().reduce(f64::min), means().reduce(f64::max)].map(Option::unwrap_or_default);
    plot::small_multiples(ui, effects.len(), |ui, index, height| {
        let (effect, ink) = (effects[index], ui.visuals().text_color());
        let name = format!("{} of {}", effect.stat, effect.team);
        widgets::line(ui, &name);
        let chart = plot::fixed(
            &name,
            if effect.unit.is_empty() { "value" } else { &effect.unit },
            "fitness",
        );
        let chart = chart.height(height - 24.0).include_y(range[0]).include_y(range[1]);
        let band = Band(effect.response.iter().map(|point| (point.value, point.fitness)).collect());
        plot::show(ui, &format!("Response to {name}"), chart, |plot| {
            Trace::band(&name, entry.colour(), &band).draw(plot);
            for (at, style) in
                [(effect.champion, LineStyle::Solid), (effect.baseline, LineStyle::dashed_dense())]
            {
                at.into_iter().for_each(|at| {
                    plot.vline(
                        VLine::new("", at).color(ink).width(1.0).style(style).allow_hover(false),
                    )
                });
            }
        });
    });
}
