//! The names of a game's own events, which rise from where they happened and fade.

use super::board::{LETTER, LINE};
use super::{Scene, Shape};
use dainte_sim::EventKind;
use eframe::egui::{Pos2, Rect, vec2};

/// Seconds for which a name is shown, and the most that are shown at once.
const ANNOUNCEMENT: f32 = 1.5;
const MOST_ANNOUNCED: usize = 12;

impl Scene<'_> {
    /// The newest come first, and start clear of a player's bar, which is `bar_height` pixels above it.
    pub(super) fn announcements(&mut self, bar_height: f32) {
        let stage = self.stage;
        let recent = self.moment.events.iter().rev().take_while(|(_, age)| *age < ANNOUNCEMENT);
        let told = recent.filter(|(event, _)| event.kind == EventKind::Named || event.reach > 0.0);
        let named = told.filter_map(|(event, age)| {
            Some((event, stage.header.name_of(event)?, age / ANNOUNCEMENT))
        });
        for (event, name, age) in named.take(MOST_ANNOUNCED) {
            let rise = bar_height + 10.0 + LINE * age;
            let wished = self.lens.flat(event.position) - vec2(0.0, rise);
            let centre = self.clear_of_text(wished, name);
            let tint = stage.event_colour(event).lerp_to_gamma(self.palette.ink, 0.3);
            let faded = tint.gamma_multiply(1.0 - age * age);
            self.shapes.push(Shape::Text(centre, name.to_owned(), faded));
        }
    }

    /// The lowest place, at or above `wished`, at which a name covers no text that is already drawn.
    fn clear_of_text(&self, wished: Pos2, name: &str) -> Pos2 {
        let mut taken: Vec<_> = self.shapes.iter().filter_map(room_of_text).collect();
        taken.sort_by(|a, b| b.bottom().total_cmp(&a.bottom()));
        let mut centre = wished;
        for other in taken {
            if other.intersects(room_for(centre, name)) {
                centre.y = other.center().y - LINE;
            }
        }
        centre
    }
}

fn room_of_text(shape: &Shape) -> Option<Rect> {
    match shape {
        Shape::Text(centre, text, _) => Some(room_for(*centre, text)),
        _ => None,
    }
}

fn room_for(centre: Pos2, text: &str) -> Rect {
    Rect::from_center_size(centre, vec2(text.chars().count() as f32 * LETTER, LINE))
}
