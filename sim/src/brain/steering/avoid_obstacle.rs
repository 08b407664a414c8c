//! Steering round walls and the field's edges before reaching them.

use super::travel::is_stuck;
use super::{Carrier, Equipment, Mechanism};
use crate::brain::Squad;
use crate::math::geometry::Point;
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors};
use crate::perception::cos_degrees;
use crate::spec::definition::Role;
use crate::spec::stats::Stat;

const LENGTH: usize = 0;
const ANGLE: usize = 1;
/// Metres by which the box is wider than the body on each side.
const MARGIN: f32 = 0.1;
/// A wall within this many half widths of the box may be what has stopped a player.
const CORNER: f32 = 4.0;

/// Three segments ahead of the player: from its centre and from each shoulder.
pub(super) struct BoxSensor;

pub(super) struct Obstruction<S: InstructionSet> {
    /// The share of the box's length that is free, or 1.
    free: Floats<S>,
    /// Out of the wall, of length 1.
    normal: Vectors<S>,
    /// Those who have come to a stop against an obstacle.
    cornered: Mask<S>,
}

impl Equipment for BoxSensor {
    type Signal<S: InstructionSet> = Obstruction<S>;

    fn stats(&self) -> Vec<Stat> {
        vec![
            Stat::new("sensor_length", 10.0, 0.2, 15.0)
                .unit("m")
                .help("How far ahead it feels for walls"),
            Stat::new("avoid_angle", 40.0, 0.0, 90.0)
                .unit("deg")
                .help("The angle to a wall's normal that it turns off at"),
        ]
    }

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Obstruction<S> {
        let squad = &*carrier.squad;
        // A wall behind the place that it is going to is not in its way.
        let goal = squad.goal();
        let hunting = squad.has_role(Role::Tagger) & carrier.target.offset.has_length();
        let errand = carrier
            .target
            .offset
            .length()
            .when(hunting, goal.offset.length().when(goal.exists, f32::INFINITY));
        let length = carrier.setting(LENGTH).min(errand);
        let half_width = squad.world().scenario().game().body_radius as f32 + MARGIN;
        let edge = nearest_edge(squad, length, half_width);
        let Some(wall) = squad.first_walls(squad.heading(), length, half_width) else {
            return edge;
        };
        let free = wall.distance / length;
        let is_nearer = wall.distance.below(length) & free.below(edge.free);
        Obstruction {
            free: free.when(is_nearer, edge.free),
            normal: wall.normal.when(is_nearer, edge.normal),
            cornered: wall.distance.below(length.min(CORNER * half_width)) & is_stuck(squad),
        }
    }
}

#[inline(always)]
fn nearest_edge<S: InstructionSet>(
    squad: &Squad<'_, S>,
    length: Floats<S>,
    half_width: f32,
) -> Obstruction<S> {
    let simd = squad.simd();
    let position = squad.position();
    let heading = squad.heading();
    let beyond = Vectors::splat(simd, squad.world().scenario().arena().size()) - position;
    let rightwards = heading.x.above(0.0);
    let upwards = heading.y.above(0.0);
    let room_x = beyond.x.when(rightwards, position.x) - heading.y.abs() * half_width;
    let room_y = beyond.y.when(upwards, position.y) - heading.x.abs() * half_width;
    let free_x = room_x.max(f32::EPSILON) / (heading.x.abs() * length).max(f32::MIN_POSITIVE);
    let free_y = room_y.max(f32::EPSILON) / (heading.y.abs() * length).max(f32::MIN_POSITIVE);
    let right = Vectors::splat(simd, Point::new(1.0, 0.0));
    let up = Vectors::splat(simd, Point::new(0.0, 1.0));
    let normal =
        (-right).when(rightwards, right).when(free_x.below(free_y), (-up).when(upwards, up));
    Obstruction { free: free_x.min(free_y).min(1.0), normal, cornered: Mask::splat(simd, false) }
}

pub(super) struct AvoidObstacle;

impl Mechanism<BoxSensor> for AvoidObstacle {
    fn weight(&self) -> Stat {
        Stat::new("avoid_obstacle", 4.0, 0.0, 6.0).help("The push from a wall or edge ahead")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
        &self,
        wall: &Obstruction<S>,
        carrier: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        let angle = carrier.setting(ANGLE).min(90.0);
        let cos = cos_degrees(angle);
        let sin = cos_degrees(-angle + 90.0);
        // It turns off to the side that it is already heading for.
        let sin = sin.when(wall.normal.cross(carrier.squad.heading()).at_least(0.0), -sin);
        // In a corner each wall would turn it back to the other for ever, so there it turns left.
        let way_out =
            carrier.squad.heading().left().when(wall.cornered, wall.normal.turned(cos, sin));
        way_out * (-wall.free + 1.0)
    }
}
