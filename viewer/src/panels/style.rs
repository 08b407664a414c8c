//! The look of the window.

use crate::scene::rgb;
use dainte::internal::Theme;
use eframe::egui::{
    self, Color32, Context, CornerRadius, FontId, RichText, Sense, Stroke, TextStyle, Ui, vec2,
};

/// The pixels that a field's title and legend take.
const CAPTION: f32 = 60.0;

pub fn apply(context: &Context) {
    for (theme, palette) in [
        (egui::Theme::Light, Theme::Light.palette(rgb)),
        (egui::Theme::Dark, Theme::Dark.palette(rgb)),
    ] {
        context.style_mut_of(theme, |style| {
            let sizes = [
                (TextStyle::Body, 14.0),
                (TextStyle::Button, 14.0),
                (TextStyle::Small, 11.5),
                (TextStyle::Heading, 17.0),
            ];
            style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
            style.spacing.item_spacing = vec2(8.0, 5.0);
            style.spacing.button_padding = vec2(8.0, 3.0);
            style.interaction.selectable_labels = false;
            let visuals = &mut style.visuals;
            visuals.panel_fill = palette.paper;
            visuals.window_fill = palette.paper;
            visuals.extreme_bg_color = palette.ground;
            visuals.faint_bg_color = palette.ground;
            visuals.widgets.noninteractive.fg_stroke.color = palette.ink;
            visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, palette.grid);
            visuals.widgets.inactive.fg_stroke.color = palette.ink;
            visuals.widgets.inactive.weak_bg_fill = palette.grid;
            visuals.widgets.inactive.bg_fill = palette.grid;
            (visuals.selection.bg_fill, visuals.selection.stroke.color) = match visuals.dark_mode {
                true => (Color32::from_rgb(58, 78, 112), Color32::WHITE),
                false => (Color32::from_rgb(200, 218, 246), Color32::from_rgb(20, 44, 88)),
            };
            visuals.weak_text_color = Some(palette.ink.lerp_to_gamma(palette.paper, 0.33));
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

/// What to do, in the middle of a view that has nothing to show.
pub fn advice(ui: &mut Ui, heading: &str, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.3);
        ui.add(egui::Label::new(RichText::new(heading).size(20.0)).truncate());
        ui.add_space(4.0);
        ui.weak(text);
    });
}

/// A side panel within a tab. Its margin keeps both its own content and what is beside it off its line.
pub fn beside<R>(
    ui: &mut Ui,
    panel: egui::Panel,
    width: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(8, 0));
    panel.exact_size(width).resizable(false).frame(frame).show(ui, content).inner
}

/// A strip along the top or the bottom of what is left, as high as its content.
pub fn strip<R>(ui: &mut Ui, panel: egui::Panel, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(8, 3));
    panel.resizable(false).frame(frame).show_separator_line(false).show(ui, content).inner
}

/// All that is left of a tab.
pub fn rest<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(8, 0));
    egui::CentralPanel::default().frame(frame).show(ui, content).inner
}

/// What is left, for some fields of a `size`: side by side, or one above another if that shows them larger.
pub fn fields(
    ui: &mut Ui,
    count: usize,
    size: dainte_sim::Point,
    mut content: impl FnMut(&mut Ui, usize),
) {
    let room = ui.available_rect_before_wrap();
    let scale = |across: usize, down: usize| {
        (room.width() / across as f32 / size.x)
            .min((room.height() / down as f32 - CAPTION) / size.y)
    };
    if scale(count, 1) >= scale(1, count) {
        return columns(ui, count, content);
    }
    let height = room.height() / count as f32;
    for index in 0..count {
        let area = egui::Rect::from_min_size(
            room.min + vec2(0.0, index as f32 * height),
            vec2(room.width(), height),
        );
        content(&mut ui.new_child(egui::UiBuilder::new().id_salt(index).max_rect(area)), index);
    }
    ui.advance_cursor_after_rect(room);
}

/// What is left, in columns of one width. Unlike egui's own, none can push the others aside.
pub fn columns(ui: &mut Ui, count: usize, mut content: impl FnMut(&mut Ui, usize)) {
    let room = ui.available_rect_before_wrap();
    let gap = ui.spacing().item_spacing.x;
    let width = (room.width() + gap) / count as f32;
    for index in 0..count {
        let area = egui::Rect::from_min_size(
            room.min + vec2(index as f32 * width, 0.0),
            vec2(width - gap, room.height()),
        );
        content(&mut ui.new_child(egui::UiBuilder::new().id_salt(index).max_rect(area)), index);
    }
    ui.advance_cursor_after_rect(room);
}
