//! A team's `route`: the waypoints that its players go through.

use super::Team;
use crate::arena::Arena;
use crate::arena::polygon::MapPoint;
use crate::geometry::Point;
use crate::limits;
use crate::settings::{InputError, Setting, number_text};
use serde::{Deserialize, Serialize};

/// A place to go to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Waypoint {
    /// Its centre.
    pub position: Point,
    /// A player within this many metres of the centre has reached it.
    pub radius: f32,
}

impl Waypoint {
    /// A place that is reached within `radius` metres of `position`.
    pub fn new(position: Point, radius: f32) -> Self {
        Self { position, radius }
    }
}

/// A waypoint as written. With no point, it lies opposite the player's start across its base.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    point: Option<MapPoint>,
    radius: f64,
}

impl Team {
    /// How many waypoints its route has.
    pub fn route_length(&self) -> usize {
        self.route.len()
    }

    /// A waypoint of the route, for a player who started at `start`.
    pub(crate) fn waypoint(&self, leg: usize, start: Point, arena: &Arena) -> Option<Waypoint> {
        let Leg { point, radius } = *self.route.get(leg)?;
        let point = point.map_or(self.base.centre * 2.0 - start, |point| arena.to_field(point));
        Some(Waypoint::new(point, crate::stats::narrowed(radius)))
    }

    /// The waypoints that are the same for all its players.
    pub(crate) fn fixed_waypoints(&self, arena: &Arena) -> Vec<Waypoint> {
        let fixed = (0..self.route.len()).filter(|&leg| self.route[leg].point.is_some());
        fixed.filter_map(|leg| self.waypoint(leg, Point::ZERO, arena)).collect()
    }

    /// Whether an obstacle may stand within the circle of one of its waypoints.
    pub fn has_wall_in_waypoint(&self, arena: &Arena) -> bool {
        let has_own_goals = self.route.iter().any(|leg| leg.point.is_none());
        let is_cut = |goal: &Waypoint| arena.has_wall_within(goal.position, goal.radius);
        has_own_goals && arena.walls.is_some() || self.fixed_waypoints(arena).iter().any(is_cut)
    }

    pub(super) fn route_warnings(&self, arena: &Arena) -> Vec<String> {
        let mut warnings = Vec::new();
        if !self.route.is_empty() && !self.stats.brain.follows_goals {
            let (name, brain) = (&self.name, self.stats.brain());
            warnings.push(format!("team {name:?} has a route, which the {brain} brain does not follow; use brain = \"steering\""));
        }
        let mut from = self.base.centre;
        for (leg, to) in
            self.fixed_waypoints(arena).into_iter().map(|waypoint| waypoint.position).enumerate()
        {
            if arena.is_blocked(from, to) {
                let ([x, y], name, leg) = (arena.to_map(to), &self.name, leg + 1);
                warnings.push(format!(
                    "leg {leg} of the route of team {name:?}, to ({x:.1}, {y:.1}), is blocked by an obstacle; \
                     players find no path, so add a waypoint that leads round it"
                ));
            }
            from = to;
        }
        warnings
    }
}

pub(super) fn read_leg(setting: &Setting, arena: &Arena) -> Result<Leg, InputError> {
    setting.only_keys(&["x", "y", "radius", "opposite"])?;
    let radius = setting.or("radius", 1.0, Setting::positive)?;
    if setting.or("opposite", false, Setting::truth)? {
        return match setting.get("x").or(setting.get("y")) {
            Some(extra) => Err(extra.error("a waypoint has either x and y, or opposite = true")),
            None => Ok(Leg { point: None, radius }),
        };
    }
    let point @ [x, y] = [setting.need("x")?.number()?, setting.need("y")?.number()?];
    if f64::from(arena.distance_to_edge(arena.to_field(point))) < -radius.min(limits::SIDE) {
        return Err(setting.error(format!(
            "the waypoint at ({x}, {y}) is off the field; {}",
            arena.whereabouts()
        )));
    }
    Ok(Leg { point: Some(point), radius })
}

pub(super) fn leg_toml(leg: &Leg) -> String {
    let place = leg.point.map_or("opposite = true".into(), |[x, y]| {
        format!("x = {}, y = {}", number_text(x), number_text(y))
    });
    format!("{{ {place}, radius = {} }}", number_text(leg.radius))
}
