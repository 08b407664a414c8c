//! The bar that shows where events lie, and seeks when it is clicked or dragged.

use super::clock::Clock;
use super::{style, widgets};
use crate::clip::Clip;
use dainte_sim::{Event, EventKind};
use eframe::egui::{Button, Key, Modifiers, Pos2, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

/// Pointing at the bar names at most this many events.
const MOST_TOLD: usize = 6;
/// Seconds within which two times are the same.
const INSTANT: f64 = 1e-6;

fn time_of(clip: &Clip, event: &Event) -> f64 {
    f64::from(event.tick) * clip.stage.header.tick
}

/// Buttons that step from event to event, and the latest one in words.
pub fn events(ui: &mut Ui, clock: &mut Clock, clips: &[Clip]) {
    let now = clock.time;
    let until = |clip: &Clip, time: f64| {
        clip.replay.events().partition_point(|event| time_of(clip, event) < time)
    };
    let last_before = |time: f64| {
        let lasts = clips
            .iter()
            .filter_map(|clip| Some((clip, clip.replay.events()[..until(clip, time)].last()?)));
        lasts.max_by(|a, b| time_of(a.0, a.1).total_cmp(&time_of(b.0, b.1)))
    };
    let earlier = last_before(now - INSTANT).map(|(clip, event)| time_of(clip, event));
    let firsts = clips.iter().filter_map(|clip| {
        Some(time_of(clip, clip.replay.events().get(until(clip, now + INSTANT))?))
    });
    ui.horizontal(|ui| {
        for (label, key, time) in
            [("Last event", Key::P, earlier), ("Next event", Key::N, firsts.reduce(f64::min))]
        {
            let is_pressed = !ui.ctx().text_edit_focused()
                && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            let is_clicked = ui
                .add_enabled(time.is_some(), Button::new(label).small())
                .on_hover_text(key.name())
                .clicked();
            if let Some(time) = time
                && (is_pressed || is_clicked)
            {
                clock.pause_at(time);
                ui.ctx().request_repaint();
            }
        }
        if let Some((clip, event)) = last_before(now + INSTANT) {
            let whose = if clips.len() > 1 { format!(" ({})", clip.title) } else { String::new() };
            style::swatch(ui, clip.stage.event_colour(event));
            widgets::line(ui, clip.stage.told(event) + &whose);
        }
    });
}

pub fn show(ui: &mut Ui, clock: &mut Clock, clips: &[Clip]) {
    let (area, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::click_and_drag());
    let bar = area.shrink2(vec2(6.0, 4.0));
    if let Some(pointer) = response.interact_pointer_pos() {
        clock.seek(f64::from((pointer.x - bar.left()) / bar.width()) * clock.end);
        ui.ctx().request_repaint();
    }
    response.widget_info(|| WidgetInfo::slider(true, clock.time, "Timeline"));
    let painter = ui.painter();
    let visuals = ui.visuals();
    let end = clock.end.max(f64::EPSILON);
    let x_of = |time: f64| bar.left() + (time / end).min(1.0) as f32 * bar.width();
    painter.rect_filled(bar, 4.0, visuals.widgets.inactive.bg_fill);
    painter.rect_filled(
        Rect::from_min_max(bar.min, pos2(x_of(clock.time), bar.bottom())),
        4.0,
        visuals.selection.bg_fill.gamma_multiply(0.45),
    );
    let mut pointed_at = Vec::new();
    let lane_height = (bar.height() - 4.0) / clips.len() as f32;
    for (lane, clip) in clips.iter().enumerate() {
        let top = bar.top() + 2.0 + lane as f32 * lane_height;
        let mut last_x = f32::MIN;
        // Actions and hits are so many that they would hide the rest.
        for event in clip
            .replay
            .events()
            .iter()
            .filter(|event| !matches!(event.kind, EventKind::Act | EventKind::Hit))
        {
            let x = x_of(time_of(clip, event));
            let is_pointed_at = |pointer: &Pos2| {
                (pointer.x - x).abs() < 4.0 && (top - 2.0..top + lane_height).contains(&pointer.y)
            };
            if pointed_at.len() < MOST_TOLD
                && response.hover_pos().as_ref().is_some_and(is_pointed_at)
            {
                pointed_at.push(clip.stage.told(event));
            }
            // Tags are tall, and the other events short.
            let share = if event.kind == EventKind::Tag { 0.0 } else { 0.4 };
            if x - last_x >= 1.5 {
                painter.vline(
                    x,
                    top + share * lane_height..=top + lane_height - 1.0,
                    Stroke::new(2.0, clip.stage.event_colour(event)),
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
    if !pointed_at.is_empty() {
        response.on_hover_text_at_pointer(pointed_at.join("\n"));
    }
}
