//! What stands on the ground: players and obstacles.

use super::{Scene, Shape};
use dainte_sim::internal::replay::PlayerState;
use dainte_sim::{Point, Role};
use eframe::egui::{Color32, Pos2};

/// A player of fewer pixels than this is one plain triangle.
const TINY: f32 = 3.0;
/// The most pixels that a player is enlarged to so that it can be seen.
const COMFORTABLE: f32 = 7.0;
const SMALLEST: f32 = 1.5;
/// A small picture is at least this many radii across, unless bodies are really that large.
const ACROSS: f32 = 52.0;
/// Up to this many players are drawn at the comfortable size.
const FEW: f32 = 48.0;
/// Heights under a tilted camera, in players' radii. Walls are the taller, so their tops hide nobody in front.
const PLAYER_HEIGHT: f32 = 2.0;
const WALL_HEIGHT: f32 = 4.0;

enum Upright<'a> {
    Player(&'a PlayerState),
    Wall(Point, Point),
}

impl Scene<'_> {
    /// In metres: the body's own, or as large as helps and as the crowd leaves room for.
    pub(super) fn player_radius(&self) -> f32 {
        let header = &self.stage.header;
        let players: f32 = header.teams.iter().map(|team| team.players as f32).sum();
        // A crowd bunches up however large its field, so its players shrink with their number.
        let pixels = (COMFORTABLE * (FEW / players.max(FEW)).powf(0.75)).max(SMALLEST);
        let pixels = pixels.min(self.lens.area.size().max_elem() / ACROSS);
        (pixels * self.lens.zoom.max(1.0).sqrt() / self.lens.scale)
            .min(COMFORTABLE / self.lens.scale)
            .max(header.body_radius)
    }

    pub(super) fn standing(&mut self) {
        let lens = self.lens;
        let radius = self.player_radius();
        let moment = self.moment;
        let stage = self.stage;
        let layers = self.layers;
        let obstacles = if layers.obstacles { &stage.header.obstacles[..] } else { &[] };
        let rings = obstacles.iter().flatten();
        let top = if lens.is_tilted() { WALL_HEIGHT * radius } else { 0.0 };
        let near_view = lens.area.expand(4.0 * radius * lens.scale);
        let visible =
            moment.players.iter().filter(|player| near_view.contains(lens.flat(player.position)));
        let mut uprights = Vec::new();
        if radius * lens.scale < TINY {
            self.specks(visible.clone(), radius);
            let taken_over = visible.filter(|player| player.by_hand);
            uprights.extend(taken_over.map(|player| (player.position.y, Upright::Player(player))));
        } else {
            uprights.extend(visible.map(|player| (player.position.y, Upright::Player(player))))
        }
        if lens.is_tilted() {
            let sides = rings.clone().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            uprights.extend(sides.map(|(&a, &b)| (a.y.max(b.y), Upright::Wall(a, b))));
            uprights.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        for (_, upright) in uprights {
            match upright {
                Upright::Player(player) => self.player(player, radius),
                Upright::Wall(a, b) => self.side(a, b, top, self.palette.wall_side),
            }
        }
        if self.layers.obstacles {
            self.shapes.push(Shape::Triangles(
                self.stage.triangles.iter().map(|&corner| lens.raised(corner, top)).collect(),
                self.palette.wall,
            ));
            self.shapes.extend(rings.map(|ring| {
                Shape::Outline(
                    ring.iter().map(|&corner| lens.raised(corner, top)).collect(),
                    1.0,
                    self.palette.wall,
                )
            }));
        }
        let named = moment
            .players
            .iter()
            .filter_map(|player| Some((player, self.stage.header.player_name(player.id)?)));
        for (player, name) in named.take(50) {
            let above = lens.flat(player.position)
                - eframe::egui::vec2(0.0, 10.0 + 2.5 * radius * lens.scale);
            self.shapes.push(Shape::Text(above, name.to_owned(), self.palette.ink));
        }
    }

    /// An upright face, if it is turned to the camera. Its solid is on the left from `a` to `b`.
    fn side(&mut self, a: Point, b: Point, height: f32, colour: Color32) {
        let [p, q, r, s] = [
            self.lens.flat(a),
            self.lens.flat(b),
            self.lens.raised(b, height),
            self.lens.raised(a, height),
        ];
        if (q - p).x * (s - p).y < (q - p).y * (s - p).x {
            let shade = 0.12 * (b - a).unit().y + 0.12;
            self.shapes.push(Shape::Triangles(
                vec![p, q, r, p, r, s],
                colour.lerp_to_gamma(Color32::BLACK, shade),
            ));
        }
    }

    fn specks<'p>(&mut self, players: impl Iterator<Item = &'p PlayerState>, radius: f32) {
        let mut by_team: Vec<Vec<Pos2>> = vec![Vec::new(); self.stage.header.teams.len()];
        for player in players {
            let ahead = Point::at_heading(player.heading_degrees.into()) * radius;
            by_team[player.team].extend(
                [ahead * 1.7, ahead.left() * 1.1 - ahead, -ahead.left() * 1.1 - ahead]
                    .map(|corner| self.lens.flat(player.position + corner)),
            );
        }
        // The smallest team is drawn last, or a crowd would hide it.
        let mut by_team: Vec<_> = by_team.into_iter().enumerate().collect();
        by_team.sort_by_key(|(_, corners)| std::cmp::Reverse(corners.len()));
        self.shapes.extend(
            by_team
                .into_iter()
                .map(|(team, corners)| Shape::Triangles(corners, self.stage.colour(team))),
        );
    }

    fn player(&mut self, player: &PlayerState, radius: f32) {
        let lens = self.lens;
        let team = &self.stage.header.teams[player.team];
        let ahead = Point::at_heading(player.heading_degrees.into()) * radius;
        let outline: Vec<_> = self
            .stage
            .shape(player.team)
            .iter()
            .map(|&(x, y)| player.position + ahead * x + ahead.left() * y)
            .collect();
        let colour = self.stage.colour(player.team);
        let top = if lens.is_tilted() { PLAYER_HEIGHT * radius } else { 0.0 };
        if lens.is_tilted() {
            for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                self.side(a, b, top, colour.lerp_to_gamma(Color32::BLACK, 0.2));
            }
        }
        let cap: Vec<_> = outline.iter().map(|&corner| lens.raised(corner, top)).collect();
        // Hollow is harmless: frozen, or on a team of taggers but not one now.
        if player.frozen || team.role == Role::Tagger && player.role != Role::Tagger {
            self.shapes.extend([
                Shape::Fill(cap.clone(), self.palette.ground),
                Shape::Outline(cap, 1.5, colour),
            ]);
        } else {
            self.shapes.push(Shape::Fill(cap, colour));
        }
        if player.origin != player.team {
            let lift = lens.raised(player.position - ahead * 0.2, top) - lens.flat(player.position);
            self.shapes.push(Shape::Fill(
                lens.circle(player.position, 0.45 * radius)
                    .into_iter()
                    .map(|corner| corner + lift)
                    .collect(),
                self.stage.colour(player.origin),
            ));
        }
        if player.by_hand || player.role == Role::Tagger && team.role != Role::Tagger {
            let ring = if player.by_hand { self.palette.ink } else { super::TAG };
            let least = if player.by_hand { COMFORTABLE / lens.scale } else { 0.0 };
            self.shapes.push(Shape::Outline(
                lens.circle(player.position, 2.0 * radius.max(least)),
                2.0,
                ring,
            ));
        }
    }
}
