//! A team's `route`: the waypoints that its players go through.

use super::base::Base;
use super::places::Places;
use crate::level::{Arena, Landmark};
use crate::math::geometry::Point;
use crate::spec::definition::{BaseDefinition, DefinitionError, WaypointDefinition};
use crate::spec::limits;
use crate::spec::stats::narrowed;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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

/// A waypoint's radius in metres, unless it is given one or has an area.
const USUAL_RADIUS: f64 = 1.0;
/// A thin object of the map, such as a doorway, still gives a circle that a walker cannot miss.
const LEAST_RADIUS: f64 = 0.5;

/// A waypoint of a route, in the field's coordinates.
#[derive(Clone, Debug)]
pub(super) enum Leg {
    /// Any of these, of which there is at least one.
    Places(Arc<[Waypoint]>),
    /// Opposite each player's start across its base.
    Opposite { radius: f32 },
}

impl Leg {
    /// For a team of this `side`. It fills in the radius of a point.
    pub fn compile(
        given: &mut WaypointDefinition,
        named: &Places<'_>,
        side: usize,
    ) -> Result<Self, DefinitionError> {
        let arena = named.arena;
        let has_point = given.x.is_some() || given.y.is_some();
        let forms = [has_point, given.opposite, given.place.is_some(), given.any.is_some()];
        if forms.into_iter().filter(|&form| form).count() > 1 {
            let cause = "a waypoint has either x and y, or opposite = true, or place, or any";
            return Err(DefinitionError::new(cause).at("x").or_at("y"));
        }
        let places = if given.opposite {
            return Ok(Self::Opposite {
                radius: narrowed(*given.radius.get_or_insert(USUAL_RADIUS)),
            });
        } else if let Some(choices) = &mut given.any {
            any_of(choices, given.radius, named, side).map_err(|error| error.at("any"))?
        } else if let Some(name) = &given.place {
            let circle = |landmark: &Landmark| {
                let of_area =
                    landmark.radius().map_or(USUAL_RADIUS, |radius| radius.max(LEAST_RADIUS));
                on_field(landmark.centre(), given.radius.unwrap_or(of_area), arena)
            };
            match named.of_team(&BaseDefinition::Place(name.clone()), side)? {
                BaseDefinition::Place(object) => arena
                    .landmarks_named(object)?
                    .into_iter()
                    .map(circle)
                    .collect::<Result<_, _>>()?,
                zone => {
                    let zone = Base::compile(zone, 1, arena)?;
                    let size = zone.bounds.size();
                    let of_zone = (f64::from(size.x.min(size.y)) / 2.0).max(LEAST_RADIUS);
                    vec![on_field(
                        arena.to_map(zone.centre),
                        given.radius.unwrap_or(of_zone),
                        arena,
                    )?]
                }
            }
        } else {
            let missing = |key| DefinitionError::new(format!("route needs a value for {key}"));
            let point =
                [given.x.ok_or_else(|| missing("x"))?, given.y.ok_or_else(|| missing("y"))?];
            vec![on_field(point, *given.radius.get_or_insert(USUAL_RADIUS), arena)?]
        };
        match (1..=limits::CHOICES).contains(&places.len()) {
            true => Ok(Self::Places(places.into())),
            false => Err(DefinitionError::new(format!(
                "a waypoint must be any of 1 to {} places",
                limits::CHOICES
            ))),
        }
    }

    /// The places that are the same for all players.
    pub fn places(&self) -> &[Waypoint] {
        match self {
            Self::Places(places) => places,
            Self::Opposite { .. } => &[],
        }
    }

    /// The nearest place for a player at `position`, who started at `start` in a base with this `centre`.
    pub fn for_player(&self, position: Point, start: Point, centre: Point) -> Waypoint {
        let nearer = |a: Waypoint, b: &Waypoint| {
            if position.distance(b.position) < position.distance(a.position) { *b } else { a }
        };
        match self {
            Self::Places(places) => places[1..].iter().fold(places[0], nearer),
            Self::Opposite { radius } => Waypoint::new(centre * 2.0 - start, *radius),
        }
    }
}

/// A `radius` is for those that have none of their own.
fn any_of(
    choices: &mut [WaypointDefinition],
    radius: Option<f64>,
    named: &Places<'_>,
    side: usize,
) -> Result<Vec<Waypoint>, DefinitionError> {
    let mut places = Vec::new();
    for (index, choice) in choices.iter_mut().enumerate() {
        choice.radius = choice.radius.or(radius);
        match Leg::compile(choice, named, side).map_err(|error| error.at(index))? {
            Leg::Places(more) => places.extend(more.iter()),
            Leg::Opposite { .. } => {
                return Err(DefinitionError::new(
                    "opposite = true cannot be one of several places",
                )
                .at(index));
            }
        }
    }
    Ok(places)
}

fn on_field([x, y]: [f64; 2], radius: f64, arena: &Arena) -> Result<Waypoint, DefinitionError> {
    let position = arena.to_field([x, y]);
    if f64::from(arena.distance_to_edge(position)) < -radius.min(limits::SIDE) {
        let cause = format!("the waypoint at ({x}, {y}) is off the field; {}", arena.whereabouts());
        return Err(DefinitionError::new(cause));
    }
    Ok(Waypoint::new(position, narrowed(radius)))
}
