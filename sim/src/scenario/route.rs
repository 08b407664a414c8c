//! A team's `route`: the waypoints that its players go through.

use crate::arena::Arena;
use crate::definition::{DefinitionError, WaypointDefinition};
use crate::geometry::Point;
use crate::limits;
use crate::stats::narrowed;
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

/// A waypoint of a route, in the field's coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// With none, it lies opposite each player's start across its base.
    position: Option<Point>,
    radius: f32,
}

impl Leg {
    pub fn compile(given: &WaypointDefinition, arena: &Arena) -> Result<Self, DefinitionError> {
        let radius = narrowed(given.radius);
        let (x, y) = match (given.x, given.y, given.opposite) {
            (Some(x), Some(y), false) => (x, y),
            (None, None, true) => return Ok(Self { position: None, radius }),
            (_, _, true) => {
                let cause = "a waypoint has either x and y, or opposite = true";
                return Err(DefinitionError::new(cause).at("x").or_at("y"));
            }
            (x, ..) => {
                let missing = if x.is_none() { "x" } else { "y" };
                return Err(DefinitionError::new(format!("route needs a value for {missing}")));
            }
        };
        let position = arena.to_field([x, y]);
        if f64::from(arena.distance_to_edge(position)) < -given.radius.min(limits::SIDE) {
            let cause =
                format!("the waypoint at ({x}, {y}) is off the field; {}", arena.whereabouts());
            return Err(DefinitionError::new(cause));
        }
        Ok(Self { position: Some(position), radius })
    }

    /// The waypoint, if it is the same for all players.
    pub fn fixed(&self) -> Option<Waypoint> {
        self.position.map(|position| Waypoint::new(position, self.radius))
    }

    /// The waypoint for a player who started at `start`, in a base with this `centre`.
    pub fn for_player(&self, start: Point, centre: Point) -> Waypoint {
        Waypoint::new(self.position.unwrap_or(centre * 2.0 - start), self.radius)
    }
}
