//! The look of the window, and small pieces that several panels draw.

use crate::scene::Palette;
use dainte::analysis::Theme;
use eframe::egui::{
    self, Color32, Context, CornerRadius, FontId, RichText, Sense, Stroke, TextStyle, Ui, vec2,
};

pub fn apply(context: &Context) {
    for (theme, palette) in [
        (egui::Theme::Light, Palette::of(Theme::Light)),
        (egui::Theme::Dark, Palette::of(Theme::Dark)),
    ] {
        context.style_mut_of(theme, |style| {
            let sizes = [
                (TextStyle::Body, 14.0),
                (TextStyle::Button, 14.0),
                (TextStyle::Small, 11.5),
                (TextStyle::Heading, 17.0),
            ];
            style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
            (style.spacing.item_spacing, style.spacing.button_padding) =
                (vec2(8.0, 5.0), vec2(8.0, 3.0));
            style.interaction.selectable_labels = false;
            let visuals = &mut style.visuals;
            (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
                (palette.paper, palette.paper, palette.ground);
            visuals.faint_bg_color = palette.ground;
            visuals.widgets.noninteractive.fg_stroke.color = palette.ink;
            visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.grid);
            visuals.widgets.inactive.fg_stroke.color = palette.ink;
            (visuals.widgets.inactive.weak_bg_fill, visuals.widgets.inactive.bg_fill) =
                (palette.grid, palette.grid);
            visuals.error_fg_color = if visuals.dark_mode {
                Color32::from_rgb(255, 150, 100)
            } else {
                Color32::from_rgb(175, 60, 0)
            };
            for widget in [
                &mut visuals.widgets.inactive,
                &mut visuals.widgets.hovered,
                &mut visuals.widgets.active,
            ] {
                widget.corner_radius = CornerRadius::same(4);
            }
        });
    }
}

pub fn theme(ui: &Ui) -> Theme {
    if ui.visuals().dark_mode { Theme::Dark } else { Theme::Light }
}

pub fn swatch(ui: &mut Ui, colour: Color32) {
    let (area, _) = ui.allocate_exact_size(vec2(10.0, 14.0), Sense::hover());
    ui.painter().circle_filled(area.center(), 5.0, colour);
}

/// A short line, as the key to the lines of that colour in a plot.
pub fn dash(ui: &mut Ui, colour: Color32) {
    let (area, _) = ui.allocate_exact_size(vec2(16.0, 14.0), Sense::hover());
    ui.painter().hline(area.x_range(), area.center().y, Stroke::new(3.0, colour));
}

/// What to do, in the middle of a view that has nothing to show.
pub fn advice(ui: &mut Ui, heading: &str, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        ui.label(RichText::new(heading).size(20.0));
        ui.add_space(4.0);
        ui.weak(text);
    });
}

/// Keeps what follows off the edge of a panel on the left, which brings no margin of its own.
pub fn gutter(ui: &mut Ui) {
    let panel = egui::Panel::left("gutter").exact_size(8.0).resizable(false);
    panel.frame(egui::Frame::NONE).show_separator_line(false).show(ui, |_| {});
}
