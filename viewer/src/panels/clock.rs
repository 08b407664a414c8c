//! The time that is showing, with its keys and buttons.

use super::widgets;
use crate::clip::Clip;
use eframe::egui::{Button, Key, Modifiers, Response, Shape, Stroke, Ui, vec2};

const SPEEDS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// Seconds that Shift and an arrow key jump.
const JUMP: f64 = 5.0;

pub struct Clock {
    pub time: f64,
    pub end: f64,
    playing: bool,
    reversed: bool,
    looping: bool,
    /// An index into `SPEEDS`.
    speed: usize,
}

impl Default for Clock {
    fn default() -> Self {
        Self { time: 0.0, end: 0.0, playing: false, reversed: false, looping: false, speed: 3 }
    }
}

impl Clock {
    pub fn restart(&mut self, end: f64) {
        self.time = 0.0;
        self.end = end;
        self.playing = true;
        self.reversed = false;
    }

    pub fn seek(&mut self, time: f64) {
        self.time = time.clamp(0.0, self.end);
    }

    pub fn pause_at(&mut self, time: f64) {
        self.playing = false;
        self.seek(time);
    }

    fn toggle(&mut self) {
        self.playing = !self.playing;
        if self.playing && self.time == if self.reversed { 0.0 } else { self.end } {
            self.time = self.end - self.time;
        }
    }

    /// Pauses on the next stored frame, or the one before.
    fn step(&mut self, clip: &Clip, forward: bool) {
        let interval = clip.time_of(1).max(clip.stage.header.tick);
        let frames = self.time / interval;
        self.seek(
            interval
                * if forward {
                    (frames + 1e-6).floor() + 1.0
                } else {
                    (frames - 1e-6).ceil() - 1.0
                },
        );
        self.playing = false;
    }

    /// Heeds the keys and lets time pass. Only a running clock asks for another frame.
    pub fn advance(&mut self, ui: &Ui, clip: &Clip) {
        if !ui.ctx().text_edit_focused() {
            let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
            let jumps = [
                (Modifiers::SHIFT, Key::ArrowLeft, -JUMP),
                (Modifiers::SHIFT, Key::ArrowRight, JUMP),
                (Modifiers::NONE, Key::Home, -self.end),
                (Modifiers::NONE, Key::End, self.end),
            ];
            jumps
                .into_iter()
                .filter(|jump| pressed(jump.0, jump.1))
                .for_each(|jump| self.seek(self.time + jump.2));
            for key in [
                Key::Space,
                Key::ArrowLeft,
                Key::ArrowRight,
                Key::ArrowUp,
                Key::ArrowDown,
                Key::R,
                Key::L,
            ]
            .into_iter()
            .filter(|&key| pressed(Modifiers::NONE, key))
            {
                match key {
                    Key::Space => self.toggle(),
                    Key::ArrowUp => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
                    Key::ArrowDown => self.speed = self.speed.saturating_sub(1),
                    Key::R => self.reversed = !self.reversed,
                    Key::L => self.looping = !self.looping,
                    arrow => self.step(clip, arrow == Key::ArrowRight),
                }
                // Otherwise egui would also move its focus, and Space would then press some button.
                ui.memory_mut(|memory| memory.move_focus(eframe::egui::FocusDirection::None));
            }
        }
        if self.playing {
            let passed =
                f64::from(ui.input(|input| input.stable_dt).min(0.25)) * SPEEDS[self.speed];
            let time = self.time + if self.reversed { -passed } else { passed };
            self.playing = self.end > 0.0 && (self.looping || (0.0..=self.end).contains(&time));
            self.seek(if self.playing && self.looping { time.rem_euclid(self.end) } else { time });
            ui.ctx().request_repaint();
        }
    }

    pub fn controls(&mut self, ui: &mut Ui, clip: &Clip) {
        const BAR: [(f32, f32); 4] = [(3.0, -5.0), (5.0, -5.0), (5.0, 5.0), (3.0, 5.0)];
        const ARROW: [(f32, f32); 3] = [(-4.0, -5.0), (3.0, 0.0), (-4.0, 5.0)];
        const PAUSE: [&[(f32, f32)]; 2] = [
            &[(-4.5, -5.5), (-1.5, -5.5), (-1.5, 5.5), (-4.5, 5.5)],
            &[(1.5, -5.5), (4.5, -5.5), (4.5, 5.5), (1.5, 5.5)],
        ];
        if icon_button(ui, "Step back", "Left arrow", &[&ARROW, &BAR], -1.0).clicked() {
            self.step(clip, false);
        }
        let (name, icon): (_, &[&[_]]) = if self.playing {
            ("Pause", &PAUSE)
        } else {
            ("Play", &[&[(-4.0, -6.0), (6.0, 0.0), (-4.0, 6.0)]])
        };
        if icon_button(ui, name, "Space", icon, 1.0).clicked() {
            self.toggle();
        }
        if icon_button(ui, "Step forward", "Right arrow", &[&ARROW, &BAR], 1.0).clicked() {
            self.step(clip, true);
        }
        ui.add_sized(
            [104.0, 20.0],
            eframe::egui::Label::new(format!("{:.1} of {:.1} s", self.time, self.end)),
        );
        widgets::list(ui, "Speed", 70.0, &mut self.speed, &SPEEDS.map(|speed| format!("{speed}×")));
    }

    pub fn switches(&mut self, ui: &mut Ui) {
        widgets::toggle(ui, &mut self.reversed, "Reverse").on_hover_text("R");
        widgets::toggle(ui, &mut self.looping, "Loop").on_hover_text("L");
    }
}

/// The default font has no such glyphs, so they are painted: convex parts, perhaps mirrored.
fn icon_button(
    ui: &mut Ui,
    name: &str,
    key: &str,
    parts: &[&[(f32, f32)]],
    mirror: f32,
) -> Response {
    let button = ui
        .add(Button::new("").min_size(vec2(30.0, 22.0)))
        .accessible_name(name)
        .on_hover_text(format!("{name} ({key})"));
    for part in parts {
        let corners =
            part.iter().map(|&(x, y)| button.rect.center() + vec2(x, y) * mirror).collect();
        ui.painter().add(Shape::convex_polygon(corners, ui.visuals().text_color(), Stroke::NONE));
    }
    button
}
