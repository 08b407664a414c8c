//! Messages along the bottom. Good news fades, and a problem stays until it is dismissed.

use eframe::egui::{Label, Panel, RichText, Ui};
use std::time::Duration;

/// Older messages than the last this many are dropped.
const MOST: usize = 3;
/// Seconds for which good news stands, and then in which it fades.
const STANDING: f64 = 5.0;
const FADING: f64 = 1.0;

struct Notice {
    text: String,
    is_problem: bool,
    /// It is there until it is dismissed.
    stays: bool,
    /// When it was first shown.
    since: Option<f64>,
}

#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: String, is_problem: bool) {
        self.add(Notice { text, is_problem, stays: is_problem, since: None });
    }

    /// Good news that is too long to read before it would fade.
    pub fn tell_for_good(&mut self, text: String) {
        self.add(Notice { text, is_problem: false, stays: true, since: None });
    }

    fn add(&mut self, new: Notice) {
        self.0.retain(|notice| notice.text != new.text);
        self.0.push(new);
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if !self.0.is_empty() {
            Panel::bottom("notices").show(ui, |ui| self.0.retain_mut(|notice| notice.show(ui)));
        }
    }
}

impl Notice {
    /// Gives whether it is to stay.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let now = ui.input(|input| input.time);
        let age = if self.stays { 0.0 } else { now - *self.since.get_or_insert(now) };
        let colour =
            if self.is_problem { ui.visuals().error_fg_color } else { ui.visuals().text_color() };
        let strength = ((STANDING + FADING - age) / FADING).clamp(0.0, 1.0) as f32;
        if !self.stays {
            ui.ctx().request_repaint_after(Duration::from_secs_f64((STANDING - age).max(0.0)));
        }
        let row = ui.horizontal(|ui| {
            let is_dismissed = self.stays && ui.button("Dismiss").clicked();
            ui.add(
                Label::new(RichText::new(&self.text).color(colour.gamma_multiply(strength))).wrap(),
            );
            is_dismissed
        });
        !row.inner && strength > 0.0
    }
}
