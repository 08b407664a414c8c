//! The bar that shows where events lie, and seeks when it is clicked or dragged.

use super::clock::Clock;
use crate::clip::Clip;
use dainte_sim::EventKind;
use eframe::egui::{Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

pub fn show(ui: &mut Ui, clock: &mut Clock, clips: &[Clip]) {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::click_and_drag());
    let bar = area.shrink2(vec2(6.0, 4.0));
    if let Some(pointer) = response.interact_pointer_pos() {
        clock.seek(f64::from((pointer.x - bar.left()) / bar.width()) * clock.end);
        ui.ctx().request_repaint();
    }
    response.widget_info(|| WidgetInfo::slider(true, clock.time, "Timeline"));
    let (painter, visuals, end) = (ui.painter(), ui.visuals(), clock.end.max(f64::EPSILON));
    let x_of = |time: f64| bar.left() + (time / end).min(1.0) as f32 * bar.width();
    painter.rect_filled(bar, 4.0, visuals.widgets.inactive.bg_fill);
    painter.rect_filled(
        Rect::from_min_max(bar.min, pos2(x_of(clock.time), bar.bottom())),
        4.0,
        visuals.selection.bg_fill.gamma_multiply(0.45),
    );
    let lane_height = (bar.height() - 4.0) / clips.len() as f32;
    for (lane, clip) in clips.iter().enumerate() {
        let top = bar.top() + 2.0 + lane as f32 * lane_height;
        let mut last_x = f32::MIN;
        for event in clip.replay.events() {
            let x = x_of(f64::from(event.tick) * clip.stage.header.tick);
            // Tags are tall, and the other events short.
            let (colour, share) = if event.kind == EventKind::Tag {
                (crate::scene::colour(1), 0.0)
            } else {
                (crate::scene::colour(2), 0.5)
            };
            if x - last_x >= 1.5 {
                painter.vline(
                    x,
                    top + share * lane_height..=top + lane_height - 1.0,
                    Stroke::new(1.5, colour),
                );
                last_x = x;
            }
        }
    }
    painter.rect_filled(
        Rect::from_center_size(
            pos2(x_of(clock.time), bar.center().y),
            vec2(4.0, area.height() - 2.0),
        ),
        2.0,
        visuals.strong_text_color(),
    );
}
