//! The stats that matter, ranked by what is lost without each.

use super::explaining::Explaining;
use crate::library::Entry;
use crate::panels::Env;
use crate::scene::BASELINE;
use dainte::analysis::StatEffect;
use eframe::egui::{
    CollapsingHeader, Color32, Label, Rect, RichText, Role, ScrollArea, Sense, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};

pub fn show(ui: &mut Ui, env: &Env<'_>, entry: &Entry, explaining: &mut Explaining) {
    ui.heading("What matters");
    ui.label(RichText::new("The fitness that is lost when one stat goes back to the baseline's value, with its 95% interval.").small().weak());
    explaining
        .failure
        .iter()
        .for_each(|failure| drop(ui.colored_label(ui.visuals().error_fg_color, failure)));
    if explaining.is_busy() {
        ui.weak("Measuring…");
    } else if explaining.known(entry).is_none()
        && ui
            .button("Find out")
            .on_hover_text("It plays the champion with each stat changed")
            .clicked()
    {
        explaining.begin(ui.ctx(), env, entry, true);
    }
    let Some(explanation) = explaining.known(entry) else { return };
    let ends = || {
        explanation
            .stats
            .iter()
            .flat_map(|effect| [effect.loss.low, Some(effect.loss.mean), effect.loss.high])
            .flatten()
    };
    let range = [ends().fold(0.0, f64::min), ends().fold(f64::MIN_POSITIVE, f64::max)];
    let (clear, unclear): (Vec<_>, Vec<_>) = explanation
        .stats
        .iter()
        .partition(|effect| effect.loss.is_clear_of_zero() && shown(effect) != 0.0);
    let has_teams = entry.run.teams.len() > 1;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for effect in &clear {
            bar(
                ui,
                effect,
                has_teams,
                range,
                if effect.loss.mean > 0.0 { entry.colour() } else { BASELINE },
            );
        }
        if !unclear.is_empty() {
            let rest = CollapsingHeader::new(format!("{} with no clear effect", unclear.len()))
                .id_salt("unclear")
                .default_open(clear.is_empty());
            rest.show_unindented(ui, |ui| {
                unclear.iter().for_each(|effect| bar(ui, effect, has_teams, range, BASELINE))
            });
        }
    });
}

/// The loss as it is printed. Adding zero keeps a tiny gain from showing as -0.000.
fn shown(effect: &StatEffect) -> f64 {
    (effect.loss.mean * 1000.0).round() / 1000.0 + 0.0
}

fn bar(
    ui: &mut Ui,
    effect: &StatEffect,
    has_teams: bool,
    [least, most]: [f64; 2],
    colour: Color32,
) {
    ui.add(Label::new(RichText::new(effect.change(has_teams)).size(13.0)).wrap());
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let told = format!("Resetting {} loses {}", effect.stat, effect.loss);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &told));
    response.on_hover_text(told);
    let x_of = |value: f64| {
        area.left() + ((value - least) / (most - least)) as f32 * (area.width() - 50.0)
    };
    let (painter, ink) = (ui.painter(), ui.visuals().text_color());
    painter.rect_filled(
        Rect::from_two_pos(
            pos2(x_of(0.0), area.top()),
            pos2(x_of(effect.loss.mean), area.bottom()),
        ),
        2.0,
        colour,
    );
    let [low, high] =
        [effect.loss.low, effect.loss.high].map(|end| x_of(end.unwrap_or(effect.loss.mean)));
    painter.hline(low..=high, area.center().y, Stroke::new(1.5, ink));
    let font = eframe::egui::TextStyle::Small.resolve(ui.style());
    painter.text(
        pos2(high.max(x_of(0.0)) + 5.0, area.center().y),
        eframe::egui::Align2::LEFT_CENTER,
        format!("{:.3}", shown(effect)),
        font,
        ink,
    );
    ui.add_space(6.0);
}
