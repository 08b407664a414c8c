//! The ground and what lies on it.

use super::moment::is_walk;
use super::{Scene, Shape};
use dainte_sim::internal::replay::{Frame, Header, TeamInfo};
use dainte_sim::internal::settings::Setting;
use dainte_sim::{EventKind, Point, Role};
use eframe::egui::{Color32, Pos2, Rect, vec2};
use std::collections::BTreeSet;

/// Seconds for which an event flashes.
const FLASH: f32 = 1.0;
const MOST_MESSAGES: usize = 100;

/// What does not change in a match, prepared for drawing.
pub struct Stage {
    pub header: Header,
    /// The obstacles' corners in threes, as the painter can only fill what is convex.
    pub(super) triangles: Vec<Point>,
    /// The triangles of each zone of a custom game.
    pub(super) zone_triangles: Vec<Vec<Point>>,
    pub(super) door_triangles: Vec<Vec<Point>>,
    /// The obstacles and the doors that hide what is behind them, if any team has a cone of sight.
    pub(super) opaque: Vec<Vec<Vec<Point>>>,
    /// For each team and each place of its route, the number of that waypoint. Places that are `any` of one share it.
    waypoint_numbers: Vec<Vec<usize>>,
    /// For each team, the value at which a player's bar is full.
    pub(super) full_bars: Vec<f32>,
}

/// A header lists only places, so which waypoint each belongs to is read from its scenario. Where that
/// does not tell, as when one name stands for several objects, each place counts as a waypoint.
fn waypoint_numbers(header: &Header) -> Vec<Vec<usize>> {
    let has_routes = header.teams.iter().any(|team| team.route.len() > 1);
    let file = has_routes.then(|| Setting::parse("", &header.scenario).ok()).flatten();
    let numbers = |team: &TeamInfo| {
        let legs = file
            .as_ref()
            .and_then(|file| file.get("teams")?.get(&team.name)?.get("route")?.list().ok())
            .unwrap_or_default();
        let places =
            |leg: &Setting| leg.get("any").and_then(|any| any.list().ok()).map_or(1, <[_]>::len);
        let numbers: Vec<_> = (1..)
            .zip(legs)
            .flat_map(|(number, leg)| std::iter::repeat_n(number, places(leg)))
            .collect();
        match legs.len() {
            _ if numbers.len() == team.route.len() => numbers,
            1 => vec![1; team.route.len()],
            _ => (1..=team.route.len()).collect(),
        }
    };
    header.teams.iter().map(numbers).collect()
}

impl Stage {
    pub fn new(header: Header) -> Self {
        let triangulate = |rings: &Vec<Vec<Point>>| {
            let corners = rings.concat();
            let ends =
                rings.iter().scan(0, |end, ring| Some(std::mem::replace(end, *end + ring.len())));
            let flat: Vec<f64> =
                corners.iter().flat_map(|corner| [corner.x.into(), corner.y.into()]).collect();
            let indices =
                earcutr::earcut(&flat, &ends.skip(1).collect::<Vec<_>>(), 2).unwrap_or_default();
            indices.into_iter().map(move |index| corners[index])
        };
        let zones = header.board.iter().flat_map(|board| &board.zones);
        let doors = || header.action.iter().flat_map(|action| &action.doors);
        let has_cones = (0..header.teams.len()).any(|team| header.cone_of(team).is_some());
        let opaque = header
            .obstacles
            .iter()
            .chain(doors().filter(|door| !door.is_clear).map(|door| &door.outline));
        Self {
            door_triangles: doors().map(|door| triangulate(&door.outline).collect()).collect(),
            opaque: if has_cones { opaque.cloned().collect() } else { Vec::new() },
            triangles: header.obstacles.iter().flat_map(triangulate).collect(),
            zone_triangles: zones.map(|(_, rings)| triangulate(rings).collect()).collect(),
            waypoint_numbers: waypoint_numbers(&header),
            full_bars: vec![1.0; header.teams.len()],
            header,
        }
    }

    /// Makes each team's bars full at the most that one of its players starts with, if that is above 0.
    pub(crate) fn starting_with(mut self, first: &Frame) -> Self {
        let Some(bar) = self.header.board.as_ref().and_then(|board| board.bar) else { return self };
        for (team, full) in self.full_bars.iter_mut().enumerate() {
            let members = first.players.iter().filter(|player| player.team == team);
            let starts = members.filter_map(|player| first.states_of(player.id).get(bar).copied());
            *full = starts.filter(|&start| start > 0.0).reduce(f32::max).unwrap_or(*full);
        }
        self
    }

    pub fn colour(&self, team: usize) -> Color32 {
        let [red, green, blue] = self.header.teams[team].colour;
        Color32::from_rgb(red, green, blue)
    }

    /// Taggers' teams are pointed and the others blunt, and no two of a kind are alike while shapes last.
    pub(super) fn shape(&self, team: usize) -> &'static [(f32, f32)] {
        const POINTED: [&[(f32, f32)]; 2] = [
            &[(1.5, 0.0), (-1.0, 1.0), (-1.0, -1.0)],
            &[(1.6, 0.0), (-0.3, 0.9), (-1.3, 0.0), (-0.3, -0.9)],
        ];
        const BLUNT: [&[(f32, f32)]; 3] = [
            &[
                (1.45, 0.0),
                (0.45, 0.72),
                (0.0, 0.85),
                (-0.5, 0.7),
                (-0.81, 0.27),
                (-0.81, -0.27),
                (-0.5, -0.7),
                (0.0, -0.85),
                (0.45, -0.72),
            ],
            &[(1.4, 0.0), (0.6, 0.8), (-0.9, 0.8), (-0.9, -0.8), (0.6, -0.8)],
            &[(1.2, 0.35), (-0.9, 1.0), (-0.9, -1.0), (1.2, -0.35)],
        ];
        // A class has one shape on every side.
        if let Some(classes) = self.header.action.as_ref().map(|action| &action.classes)
            && classes.iter().all(Option::is_some)
        {
            let earlier: BTreeSet<_> =
                classes.iter().filter(|class| **class < classes[team]).collect();
            return [BLUNT[0], POINTED[0], BLUNT[1], POINTED[1], BLUNT[2]][earlier.len() % 5];
        }
        let is_tagger = |team: usize| self.header.teams[team].role == Role::Tagger;
        let earlier = (0..team).filter(|&other| is_tagger(other) == is_tagger(team)).count();
        if is_tagger(team) {
            POINTED[earlier % POINTED.len()]
        } else {
            BLUNT[earlier % BLUNT.len()]
        }
    }

    /// A team's shape for a legend.
    pub fn emblem(&self, team: usize, centre: Pos2) -> Shape {
        Shape::Fill(
            self.shape(team).iter().map(|&(x, y)| centre + vec2(x, y) * 5.0).collect(),
            self.colour(team),
        )
    }
}

impl Scene<'_> {
    /// In metres.
    fn grid_spacing(&self) -> f32 {
        let steps = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0];
        steps.into_iter().find(|metres| metres * self.lens.scale > 50.0).unwrap_or(1000.0)
    }

    /// It is drawn last and on a card, so that it shows against walls.
    pub(super) fn scale_bar(&mut self) {
        let lens = self.lens;
        let spacing = self.grid_spacing();
        let ink = self.palette.ink.gamma_multiply(0.8);
        let shown = Rect::from_two_pos(lens.flat(Point::ZERO), lens.flat(self.stage.header.size))
            .intersect(lens.area);
        let length = spacing * lens.scale;
        if lens.is_tilted() || length > shown.width() / 2.0 || shown.height() < 140.0 {
            return;
        }
        let card =
            Rect::from_min_size(shown.left_bottom() + vec2(3.0, -23.0), vec2(length + 10.0, 20.0));
        let corners =
            vec![card.left_top(), card.right_top(), card.right_bottom(), card.left_bottom()];
        let start = card.left_bottom() + vec2(5.0, -4.0);
        self.shapes.extend([
            Shape::Fill(corners, self.palette.paper.gamma_multiply(0.75)),
            Shape::Line(vec![start, start + vec2(length, 0.0)], 2.0, ink),
            Shape::Text(start + vec2(length / 2.0, -9.0), format!("{spacing} m"), ink),
        ]);
    }

    pub(super) fn ground(&mut self) {
        let header = &self.stage.header;
        let lens = self.lens;
        let palette = self.palette;
        let Point { x: width, y: height } = header.size;
        let corners: Vec<_> = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]
            .map(|(x, y)| lens.flat(Point::new(x, y)))
            .into();
        self.shapes.push(Shape::Fill(corners.clone(), palette.ground));
        let spacing = self.grid_spacing();
        let marks = |side: f32| {
            (1..).map(move |index| index as f32 * spacing).take_while(move |&at| at < side)
        };
        let lines = marks(width)
            .map(|x| [(x, 0.0), (x, height)])
            .chain(marks(height).map(|y| [(0.0, y), (width, y)]));
        self.shapes.extend(lines.map(|ends| {
            Shape::Line(ends.map(|(x, y)| lens.flat(Point::new(x, y))).into(), 1.0, palette.grid)
        }));
        self.shapes.push(Shape::Outline(corners, 1.5, palette.wall));
        let with_bases = if self.layers.bases { &header.teams[..] } else { &[] };
        for (index, team) in with_bases.iter().enumerate() {
            let colour = self.stage.colour(index);
            self.shapes.extend(team.base.iter().map(|ring| {
                Shape::Outline(
                    ring.iter().map(|&corner| lens.flat(corner)).collect(),
                    1.0,
                    colour.gamma_multiply(0.45),
                )
            }));
            for (waypoint, number) in team.route.iter().zip(&self.stage.waypoint_numbers[index]) {
                // A zone shows by itself, with its name.
                let mut zones = header
                    .board
                    .iter()
                    .flat_map(|board| &board.zones)
                    .filter_map(|(_, rings)| rings.first());
                let centre_of = |ring: &[Point]| {
                    ring.iter().fold(Point::ZERO, |sum, &corner| sum + corner) / ring.len() as f32
                };
                if zones.any(|ring| centre_of(ring).distance(waypoint.position) < 0.01) {
                    continue;
                }
                self.shapes.push(Shape::Fill(
                    lens.circle(waypoint.position, waypoint.radius),
                    colour.gamma_multiply(0.25),
                ));
                self.shapes.push(Shape::Text(
                    lens.flat(waypoint.position),
                    number.to_string(),
                    palette.ink,
                ));
            }
        }
    }

    /// Where tags fell, where players have just been, and what they are calling out.
    pub(super) fn traces(&mut self) {
        let moment = self.moment;
        let lens = self.lens;
        for (event, _) in moment
            .events
            .iter()
            .filter(|(event, _)| self.layers.tags && event.kind == EventKind::Tag)
        {
            let at = lens.flat(event.position);
            let strokes = [vec2(1.0, 1.0), vec2(1.0, -1.0)]
                .map(|arm| arm * (0.6 * self.player_radius() * lens.scale).clamp(2.0, 4.5))
                .map(|arm| {
                    Shape::Line(
                        vec![at - arm, at + arm],
                        1.6,
                        self.palette.ink.gamma_multiply(0.65),
                    )
                });
            self.shapes.extend(strokes);
        }
        let has_trails = self.layers.trails && moment.past.len() > 1;
        let with_trails = if has_trails { &moment.players[..] } else { &[] };
        for player in with_trails {
            let mut later = player;
            let mut trail = vec![lens.flat(player.position)];
            for earlier in moment.past.iter().rev().map_while(|frame| frame.player(player.id)) {
                if !is_walk(earlier, later) {
                    break;
                }
                trail.push(lens.flat(earlier.position));
                later = earlier;
            }
            trail.dedup_by(|a, b| a.distance(*b) < 1.5);
            let colour = self.stage.colour(player.team);
            let middle = trail.len() / 2;
            self.shapes.push(Shape::Line(
                trail[middle..].to_vec(),
                1.2,
                colour.gamma_multiply(0.16),
            ));
            trail.truncate(middle + 1);
            self.shapes.push(Shape::Line(trail, 1.6, colour.gamma_multiply(0.36)));
        }
        let messages = match moment.past.last() {
            Some(frame) if self.layers.messages => &frame.messages[..],
            _ => &[],
        };
        for (message, sender) in messages
            .iter()
            .take(MOST_MESSAGES)
            .filter_map(|message| Some((message, moment.player(message.from)?)))
        {
            let colour = self.stage.colour(sender.team).gamma_multiply(0.4);
            let from = lens.flat(sender.position);
            let to = lens.flat(message.position);
            let dashes = (from.distance(to) / 9.0).clamp(1.0, 60.0) as u16;
            let along =
                |dash: u16, part: f32| from.lerp(to, (f32::from(dash) + part) / f32::from(dashes));
            self.shapes
                .extend((0..dashes).map(|dash| {
                    Shape::Line(vec![along(dash, 0.0), along(dash, 0.5)], 1.0, colour)
                }));
            self.shapes.push(Shape::Outline(
                lens.circle(message.position, 11.0 / lens.scale),
                1.0,
                colour,
            ));
        }
    }

    /// A ring spreads from each tag, and a fainter one from anything else that happens.
    pub(super) fn flashes(&mut self) {
        let has_own_mark = |kind| matches!(kind, EventKind::Act | EventKind::Hit);
        for (event, age) in
            self.moment.events.iter().filter(|event| event.1 < FLASH && !has_own_mark(event.0.kind))
        {
            let fade = 1.0 - age / FLASH;
            let is_tag = event.kind == EventKind::Tag;
            let colour = event
                .by
                .and_then(|id| self.moment.player(id))
                .map_or(self.palette.ink, |tagger| self.stage.colour(tagger.team));
            let ring = self.lens.circle(
                event.position,
                self.player_radius() * (1.5 + if is_tag { 4.0 } else { 1.5 } * age / FLASH),
            );
            if is_tag {
                self.shapes.push(Shape::Fill(ring.clone(), colour.gamma_multiply(0.3 * fade)));
            }
            self.shapes.push(Shape::Outline(
                ring,
                if is_tag { 2.5 } else { 1.0 },
                colour.gamma_multiply(if is_tag { fade } else { 0.4 * fade }),
            ));
        }
    }
}
