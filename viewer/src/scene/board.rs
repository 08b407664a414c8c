//! What a custom game adds to the field: zones, items, bars and the score.

use super::{Scene, Shape, Stage, rgb};
use dainte::internal::{figure, item_colour, zone_colour};
use dainte_sim::Point;
use dainte_sim::internal::replay::Frame;
use eframe::egui::{Pos2, Rect, Vec2, vec2};

/// A flying item leaves a streak as long as it goes in this many seconds.
const STREAK: f32 = 0.06;
/// In pixels.
const ITEM_RADIUS: f32 = 7.0;
/// About the width of a letter, and the height of a line of text.
pub(super) const LETTER: f32 = 7.5;
pub(super) const LINE: f32 = 14.0;
const BAR: (f32, f32) = (20.0, 3.0);
/// With more players than this, bars would hide them.
const MOST_BARS: usize = 300;
impl Stage {
    /// Such as `score: blue 2, red 3`. Any score but the first is left out while no side has any.
    pub fn scoreboard(&self, frame: &Frame) -> Option<String> {
        let board = self.header.board.as_ref()?;
        if frame.scores.is_empty() {
            return None;
        }
        let mut parts = Vec::new();
        for (index, score) in board.scores.iter().enumerate() {
            let values = frame.scores.iter().skip(index).step_by(board.scores.len());
            if index == 0 || values.clone().any(|&value| value != 0.0) {
                let of_side = |(side, &value)| format!("{side} {}", plain(value));
                let of_sides: Vec<_> = board.sides.iter().zip(values).map(of_side).collect();
                parts.push(format!("{score}: {}", of_sides.join(", ")));
            }
        }
        Some(parts.join(" · "))
    }

    fn has_wall_at(&self, point: Point) -> bool {
        self.triangles.as_chunks().0.iter().any(|&[a, b, c]| {
            let turns = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).cross(point - from));
            turns.iter().all(|&turn| turn >= 0.0) || turns.iter().all(|&turn| turn <= 0.0)
        })
    }
}

/// A whole number has no decimals.
pub fn plain(value: f32) -> String {
    if value.fract() == 0.0 { value.to_string() } else { figure(value.into()) }
}

pub(super) fn disc(centre: Pos2, radius: f32) -> Vec<Pos2> {
    (0..12)
        .map(|corner| centre + Vec2::angled(corner as f32 * std::f32::consts::TAU / 12.0) * radius)
        .collect()
}

fn diamond(centre: Pos2, radius: f32) -> Vec<Pos2> {
    [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
        .map(|(x, y)| centre + vec2(x, y) * radius)
        .into()
}

impl Scene<'_> {
    pub(super) fn zones(&mut self) {
        let stage = self.stage;
        let lens = self.lens;
        let Some(board) = &stage.header.board else { return };
        for ((name, rings), triangles) in board.zones.iter().zip(&stage.zone_triangles) {
            let tint = rgb(zone_colour(&stage.header, name));
            self.shapes.push(Shape::Triangles(
                triangles.iter().map(|&corner| lens.flat(corner)).collect(),
                tint.gamma_multiply(0.13),
            ));
            for ring in rings {
                self.shapes.push(Shape::Outline(
                    ring.iter().map(|&corner| lens.flat(corner)).collect(),
                    1.2,
                    tint.gamma_multiply(0.6),
                ));
            }
            let corners = rings.first().into_iter().flatten();
            if let Some(top) = corners.clone().map(|corner| corner.y).reduce(f32::max) {
                let bottom = corners.clone().map(|corner| corner.y).fold(top, f32::min);
                let middle =
                    corners.clone().map(|corner| corner.x).sum::<f32>() / corners.count() as f32;
                // A small zone's name stands above it, clear of what lies in it, unless a wall is there. It is always on the field.
                let above = Point::new(middle, top + 0.6 * LINE / lens.scale);
                let is_small =
                    (top - bottom) * lens.scale < 4.0 * LINE && !stage.has_wall_at(above);
                let half = name.chars().count() as f32 * LETTER / 2.0;
                let room = Rect::from_two_pos(lens.flat(Point::ZERO), lens.flat(stage.header.size))
                    .shrink2(vec2(half, LINE / 2.0));
                let mut label = lens.flat(Point::new(middle, top));
                label.y += if is_small { -0.6 * LINE } else { 0.9 * LINE };
                if room.is_positive() && !lens.is_tilted() {
                    label = room.clamp(label);
                }
                self.shapes.push(Shape::Text(
                    label,
                    name.clone(),
                    self.palette.ink.gamma_multiply(0.55),
                ));
            }
        }
    }

    /// The items that lie on the ground or fly over it.
    pub(super) fn loose_items(&mut self) {
        for item in self.moment.items.iter().filter(|item| item.carrier.is_none()) {
            let centre = self.lens.flat(item.position);
            if item.velocity != Point::ZERO {
                let tail = self.lens.flat(item.position - item.velocity * STREAK);
                let tint = rgb(item_colour(&self.stage.header, item.kind));
                self.shapes.push(Shape::Line(vec![tail, centre], 3.0, tint.gamma_multiply(0.5)));
            }
            self.item(centre, item.kind);
        }
    }

    /// One that is ever launched is round, and any other a diamond.
    fn item(&mut self, centre: Pos2, kind: usize) {
        let tint = rgb(item_colour(&self.stage.header, kind));
        let largest = ITEM_RADIUS.min(self.lens.area.size().max_elem() / 55.0);
        let corners = match self.stage.header.launched_radius(kind) {
            Some(metres) => disc(centre, (metres * self.lens.scale).max(0.55 * largest)),
            None => diamond(centre, largest),
        };
        self.shapes.push(Shape::Fill(corners.clone(), tint));
        self.shapes.push(Shape::Outline(corners, 1.0, self.palette.ink.gamma_multiply(0.7)));
    }

    /// What is drawn over the players.
    pub(super) fn badges(&mut self) {
        let stage = self.stage;
        let moment = self.moment;
        let lens = self.lens;
        let Some((board, frame)) = stage.header.board.as_ref().zip(moment.past.last()) else {
            return;
        };
        let height = self.player_radius() * lens.scale * 1.5 + 4.0;
        for item in &frame.items {
            if let Some(carrier) = item.carrier.and_then(|id| moment.player(id)) {
                let hand = vec2(0.9, -0.5) * self.player_radius() * lens.scale;
                self.item(lens.flat(carrier.position) + hand, item.kind);
            }
        }
        let with_bars = if moment.players.len() <= MOST_BARS { &moment.players[..] } else { &[] };
        // Those who are spawned later may start with more than the first.
        let mut full_bars = stage.full_bars.clone();
        for player in with_bars {
            let value = board.bar.and_then(|bar| frame.states_of(player.id).get(bar));
            full_bars[player.team] = full_bars[player.team].max(value.copied().unwrap_or(0.0));
        }
        for player in with_bars {
            let Some(&value) = board.bar.and_then(|bar| frame.states_of(player.id).get(bar)) else {
                continue;
            };
            if value <= 0.0 {
                continue;
            }
            let share = (value / full_bars[player.team].max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            let length = BAR.0.min(3.0 * self.player_radius() * lens.scale);
            let start = lens.flat(player.position) - vec2(length / 2.0, height);
            for (share, tint) in
                [(1.0, self.palette.ink.gamma_multiply(0.2)), (share, stage.colour(player.team))]
            {
                self.shapes.push(Shape::Line(
                    vec![start, start + vec2(length * share, 0.0)],
                    BAR.1,
                    tint,
                ));
            }
        }
        if let Some(score) = stage.scoreboard(frame) {
            let top = lens.flat(Point::new(stage.header.size.x / 2.0, stage.header.size.y));
            let at = Pos2::new(lens.area.center().x, (top.y - 10.0).max(lens.area.top() + 8.0));
            self.shapes.push(Shape::Text(at, score, self.palette.ink));
        }
        self.announcements(height);
    }
}
