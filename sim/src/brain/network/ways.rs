//! The way by path to a player's goal, and to what each want of a custom game is about.

use super::Values;
use crate::brain::squad::Parts;
use crate::brain::steering::Wanting;
use crate::level::paths::Effort;
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Flags, LANES};
use crate::world::World;

/// A place at this many metres has a nearness of a half.
const HALF_NEAR: f32 = 10.0;
/// Metres that the way leaves between a body and a corner.
const BERTH: f32 = 0.2;

/// Adds three inputs for each place: forward, left and near.
pub(super) fn add(
    Parts { world, block, pose, faulty_want, .. }: Parts<'_>,
    members: Flags,
    inputs: &mut Values,
) {
    let note = |columns: &mut [Column; 3], lane: usize, place: Point| {
        if let Some((way, length)) = way_to(world, pose.position.get(lane), place) {
            let heading = pose.heading.get(lane);
            let values = [heading.dot(way), heading.cross(way), 1.0 / (1.0 + length / HALF_NEAR)];
            columns.iter_mut().zip(values).for_each(|(column, value)| column.0[lane] = value);
        }
    };
    let mut to_goal = Default::default();
    if let Some(goals) = world.goals.get(block) {
        (goals.set & members)
            .into_iter()
            .for_each(|lane| note(&mut to_goal, lane, goals.point.get(lane)));
    }
    inputs.extend(to_goal);
    let Some(game) = world.scenario.custom() else { return };
    // A network sees all round, hears nothing through walls, and has no target to be loyal to.
    let (view_cos, hearing, loyalty) =
        (Column([-2.0; LANES]), Column::default(), Column::default());
    let wanting = Wanting { world, block, members, view_cos, hearing, loyalty };
    for (index, want) in (0..).zip(&game.wants) {
        let mut to_want = Default::default();
        if wanting.each_place(want, &mut |lane, place| note(&mut to_want, lane, place)).is_err() {
            faulty_want.get_or_insert(index);
        }
        inputs.extend(to_want);
    }
}

/// The direction to set off in, and the length of the path, if there is one.
fn way_to(world: &World, position: Point, place: Point) -> Option<(Point, f32)> {
    if world.walls().is_none() {
        return Some(((place - position).unit(), position.distance(place)));
    }
    let paths = world.scenario.paths();
    let (here, end) = (paths.spot_near(position)?, paths.spot_near(place)?.point);
    let (course, length) = paths.plan(here, place, Effort::Quick)?;
    let course = paths.advanced(course, here, end).unwrap_or(course);
    Some((paths.direction(course, here.point, end, BERTH), length))
}
