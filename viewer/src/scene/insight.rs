//! Why one player acts as it does: what it senses, where it means to go, and the forces on it.

use super::{Scene, Shape, sight};
use dainte_sim::{Convert, Match, Point};
use eframe::egui::{Color32, emath::Rot2};

/// Pixels that a force of 1 is long.
const ARROW: f32 = 42.0;

#[derive(Clone, Default)]
pub struct Insight {
    pub player: u32,
    pub stats: Vec<(String, f32)>,
    pub forces: Vec<(&'static str, Point)>,
    /// Each want with its pull, or with nothing if its condition does not hold. The strongest is first.
    pub wants: Vec<(String, Option<f32>)>,
    /// A network's inputs, and then its outputs.
    pub network: Vec<(String, f32)>,
    pub goal: Option<Point>,
    /// The path that it means to take, if its brain finds paths.
    pub path: Vec<Point>,
    /// Why the stats are only the team's, and there are no forces.
    pub lack: Option<String>,
}

pub fn force_colour(index: usize) -> Color32 {
    crate::scene::colour(index)
}

impl Insight {
    pub fn of(game: &Match, player: u32) -> Self {
        let world = game.world();
        let scenario = game.world().scenario();
        let team = world.player(player).map_or(0, |own| {
            if scenario.game().convert == Convert::Keep { own.origin } else { own.team }
        });
        let idle = scenario.idle_stats(team);
        let matters = |name: &str| {
            !scenario.teams()[team].stats.ignores(name)
                && idle.iter().all(|(stat, _)| *stat != name)
        };
        let stats = world
            .stats_of(player)
            .filter(|(name, _)| matters(name))
            .map(|(name, value)| (name.to_owned(), value))
            .collect();
        Self {
            player,
            stats,
            forces: game.forces(player),
            wants: game
                .wants(player)
                .into_iter()
                .map(|(name, pull)| (name.to_owned(), pull))
                .collect(),
            network: game
                .network_values(player)
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value))
                .collect(),
            goal: game.world().goal_of(player).map(|goal| goal.position),
            path: game.path(player),
            lack: None,
        }
    }

    pub fn stat(&self, name: &str) -> Option<f32> {
        self.stats.iter().find(|stat| stat.0 == name).map(|stat| stat.1)
    }
}

impl Scene<'_> {
    pub(super) fn senses(&mut self, insight: &Insight) {
        let Some(player) = self.moment.player(insight.player) else { return };
        let lens = self.lens;
        let colour = self.stage.colour(player.team);
        let here = self.lens.flat(player.position);
        let view = insight.stat("view_angle").unwrap_or(360.0).min(360.0);
        let range = |name| {
            insight.stat(name).map(|metres| metres.min(2.0 * self.stage.header.size.length()))
        };
        if let Some(long) = range("long_range") {
            let seen = sight::edge(
                &self.stage.header.obstacles,
                player.position,
                long,
                player.heading_degrees,
                view,
            );
            let size = self.stage.header.size;
            let on_field =
                |at: Point| lens.flat(Point::new(at.x.clamp(0.0, size.x), at.y.clamp(0.0, size.y)));
            let mut edge: Vec<_> = seen.into_iter().map(on_field).collect();
            let rim = edge.iter().zip(&edge[1..]);
            self.shapes.push(Shape::Triangles(
                rim.flat_map(|(&a, &b)| [here, a, b]).collect(),
                colour.gamma_multiply(0.13),
            ));
            edge.extend((view < 360.0).then_some(here));
            self.shapes.push(Shape::Outline(edge, 1.0, colour.gamma_multiply(0.5)));
        }
        let rings = [
            ("medium_range", colour.gamma_multiply(0.5)),
            ("close_range", colour.gamma_multiply(0.8)),
            ("hearing_range", self.palette.ink.gamma_multiply(0.25)),
        ];
        let rings: Vec<_> = rings
            .into_iter()
            .filter_map(|(name, colour)| {
                Some(Shape::Outline(lens.circle(player.position, range(name)?), 1.0, colour))
            })
            .collect();
        self.shapes.extend(rings);
        let target =
            player.target.and_then(|id| self.moment.player(id)).map(|target| target.position);
        if let [_, onwards @ .., end] = &insight.path[..] {
            let bends = onwards.iter().chain([end]).map(|&point| lens.flat(point));
            self.shapes.push(Shape::Line([here].into_iter().chain(bends).collect(), 2.5, colour));
            self.shapes.push(Shape::Outline(lens.circle(*end, 5.0 / lens.scale), 2.0, colour));
        }
        let goal = if insight.path.is_empty() { insight.goal } else { None };
        for place in target.into_iter().chain(goal) {
            self.shapes.push(Shape::Line(
                vec![here, lens.flat(place)],
                1.2,
                self.palette.ink.gamma_multiply(0.6),
            ));
        }
    }

    pub(super) fn forces(&mut self, insight: &Insight) {
        let Some(player) = self.moment.player(insight.player) else { return };
        self.shapes.push(Shape::Outline(
            self.lens.circle(player.position, 2.2 * self.player_radius()),
            1.5,
            self.palette.ink,
        ));
        for (index, (_, force)) in insight
            .forces
            .iter()
            .enumerate()
            .filter(|(_, force)| (0.05..1e6).contains(&force.1.length()))
        {
            let from = self.lens.flat(player.position);
            let to = self.lens.flat(player.position + *force * (ARROW / self.lens.scale));
            let barb = |angle: f32| to - Rot2::from_angle(angle) * (to - from).normalized() * 8.0;
            self.shapes.extend([
                Shape::Line(vec![from, to], 2.0, force_colour(index)),
                Shape::Fill(vec![to, barb(0.45), barb(-0.45)], force_colour(index)),
            ]);
        }
    }
}
