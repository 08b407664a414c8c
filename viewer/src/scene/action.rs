//! What a game's actions and doors add to the field: cones of sight, areas, strikes, doors and cooldowns.

use super::board::disc;
use super::{Scene, Shape, sight};
use dainte_sim::{Event, EventKind};
use eframe::egui::{Color32, Vec2, vec2};

/// Seconds for which a strike or a hit shows, and an area.
const STRIKE: f32 = 0.35;
const AREA: f32 = 0.7;
/// With more players than this, cones and cooldowns would hide them.
const MOST_ADORNED: usize = 60;
/// In pixels.
const PIP_RADIUS: f32 = 2.0;
/// A picture that is no wider than this has no room for cooldowns.
const THUMBNAIL: f32 = 240.0;
const DOOR: Color32 = Color32::from_rgb(176, 122, 60);

impl<'a> Scene<'a> {
    /// The colour of whoever did what an event tells of.
    fn colour_of_doer(&self, event: &Event) -> Color32 {
        let doer = self.moment.player(event.by.unwrap_or(event.player));
        doer.map_or(self.palette.ink, |doer| self.stage.colour(doer.team))
    }

    /// The events of the last so many `seconds`, each with the share of that time that is left to it.
    fn fading(&self, seconds: f32) -> impl Iterator<Item = (&'a Event, f32)> + use<'a> {
        let recent = self.moment.events.iter().rev().take_while(move |(_, age)| *age < seconds);
        recent.map(move |(event, age)| (event, 1.0 - age / seconds))
    }

    pub(super) fn cones(&mut self) {
        let header = &self.stage.header;
        let lookers = self
            .moment
            .players
            .iter()
            .filter_map(|player| Some((player, header.cone_of(player.team)?)));
        for (player, (degrees, range)) in lookers.take(MOST_ADORNED) {
            let eye = self.lens.flat(player.position);
            let edge = sight::edge(
                &self.stage.opaque,
                player.position,
                range,
                player.heading_degrees,
                degrees,
            );
            let fan = edge
                .array_windows()
                .flat_map(|&[left, right]| [eye, self.lens.flat(left), self.lens.flat(right)]);
            self.shapes.push(Shape::Triangles(
                fan.collect(),
                self.stage.colour(player.team).gamma_multiply(0.16),
            ));
        }
    }

    /// Where actions have just reached everyone.
    pub(super) fn areas(&mut self) {
        for (event, fade) in self.fading(AREA).filter(|(event, _)| event.reach > 0.0) {
            let colour = self.colour_of_doer(event);
            let rim = self.lens.circle(event.position, event.reach);
            self.shapes.push(Shape::Fill(rim.clone(), colour.gamma_multiply(0.25 * fade)));
            self.shapes.push(Shape::Outline(rim, 2.0, colour.gamma_multiply(fade)));
        }
    }

    /// A line from whoever has just struck to whom it struck, and a spark on whoever was struck or hit.
    pub(super) fn strikes(&mut self) {
        let is_blow = |event: &Event| {
            matches!(event.kind, EventKind::Act | EventKind::Hit) && event.by.is_some()
        };
        for (event, fade) in self.fading(STRIKE).filter(|(event, _)| is_blow(event)) {
            let colour = self.colour_of_doer(event).gamma_multiply(fade);
            let place_of =
                |id: u32| self.moment.player(id).map(|player| self.lens.flat(player.position));
            let struck = place_of(event.player).unwrap_or(self.lens.flat(event.position));
            if let (EventKind::Act, Some(striker)) = (event.kind, event.by.and_then(place_of)) {
                self.shapes.push(Shape::Line(vec![striker, struck], 2.5, colour));
            }
            let radius = self.player_radius() * self.lens.scale;
            for ray in 0..6 {
                let along = Vec2::angled(ray as f32 * std::f32::consts::TAU / 6.0) * radius;
                self.shapes.push(Shape::Line(
                    vec![struck + along * 1.3, struck + along * (2.4 - 0.6 * fade)],
                    1.5,
                    colour,
                ));
            }
        }
    }

    /// A door is solid while it is shut to all, and fades as it opens to more. A clear one is only an outline.
    pub(super) fn doors(&mut self) {
        let Some((action, frame)) = self.stage.header.action.as_ref().zip(self.moment.past.last())
        else {
            return;
        };
        for (index, (door, triangles)) in
            action.doors.iter().zip(&self.stage.door_triangles).enumerate()
        {
            let solidity = match frame.doors.get(index).copied().unwrap_or(0.0) {
                _ if door.is_clear => 0.2,
                0.0 => 1.0,
                1.0 => 0.08,
                _ => 0.4,
            };
            let corners = triangles.iter().map(|&corner| self.lens.flat(corner));
            self.shapes.push(Shape::Triangles(corners.collect(), DOOR.gamma_multiply(solidity)));
            for ring in &door.outline {
                self.shapes.push(Shape::Outline(
                    ring.iter().map(|&corner| self.lens.flat(corner)).collect(),
                    1.2,
                    DOOR,
                ));
            }
        }
    }

    /// Under each player, a dot for each of its actions, which is faint while that cools down.
    pub(super) fn cooldowns(&mut self) {
        let Some(frame) = self.moment.past.last().filter(|frame| {
            frame.players.len() <= MOST_ADORNED && self.lens.area.width() > THUMBNAIL
        }) else {
            return;
        };
        let depth = self.player_radius() * self.lens.scale * 1.5 + 4.0;
        for player in &self.moment.players {
            let cooldowns: Vec<_> = frame.cooldowns_of(player.id).iter().flatten().collect();
            for (index, &&left) in cooldowns.iter().enumerate() {
                let across = (index as f32 - (cooldowns.len() - 1) as f32 / 2.0) * 3.0 * PIP_RADIUS;
                let pip = disc(self.lens.flat(player.position) + vec2(across, depth), PIP_RADIUS);
                self.shapes.push(Shape::Fill(
                    pip,
                    self.palette.ink.gamma_multiply(if left > 0.0 { 0.2 } else { 0.85 }),
                ));
            }
        }
    }
}
