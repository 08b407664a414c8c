//! The way by path to a player's goal, and to what each want of the game is about.

use super::Values;
use crate::brain::Squad;
use crate::brain::squad::Parts;
use crate::brain::wants::{Attraction, Wanting};
use crate::level::paths::{Paths, Sites};
use crate::math::lanes::{Column, Flags, InstructionSet, PointColumn, dispatch};
use crate::perception::concerned;
use crate::world::Viewpoint;

/// A place at this many metres has a nearness of a half.
const HALF_NEAR: f32 = 10.0;
/// Metres that the way leaves between a body and a corner.
const BERTH: f32 = 0.2;

/// Adds three inputs for each place: forward, left and near.
pub(super) fn add(parts: Parts<'_>, members: Flags, inputs: &mut Values) {
    let world = parts.world;
    let wants = &world.scenario.script().wants;
    let goals = world.goals.get(parts.block);
    if goals.is_none() && wants.is_empty() {
        return inputs.extend([Column::default(); 3]);
    }
    dispatch!(world.isa, simd => {
        let squad = &mut Squad::new(members.load(simd), simd, parts);
        let first = inputs.len();
        inputs.extend(std::iter::repeat_n(Column::default(), 3 * (1 + wants.len())));
        let (of_goal, of_wants) = inputs[first..].split_at_mut(3);
        let view = Viewpoint::of_block(world, squad.block);
        let mut faulty_want = None;
        let mut left = members;
        while let Some((alike, paths)) = world.take_alike_in_keys(squad.block, &mut left) {
            let here = paths.sites(squad.position(), alike);
            if let Some(goals) = goals {
                write_ways(squad, paths, &here, goals.set & alike, &goals.point, of_goal);
            }
            let wanting = Wanting { squad, paths, eyes: squad.plain_eyes(), here: &here, last_places: None };
            for ((index, want), inputs) in (0..).zip(wants).zip(of_wants.chunks_mut(3)) {
                let mut found = Attraction::default();
                let lanes = concerned(simd, &view, squad.roster, &want.trigger, alike);
                if lanes.and_then(|lanes| wanting.look_for(want, lanes, &mut found)).is_err() {
                    faulty_want.get_or_insert(index);
                }
                write_ways(squad, paths, &here, found.lanes, &found.places, inputs);
            }
        }
        *squad.faulty_want = squad.faulty_want.or(faulty_want);
    });
}

#[inline(always)]
fn write_ways<S: InstructionSet>(
    squad: &Squad<'_, S>,
    paths: &Paths,
    here: &Sites,
    lanes: Flags,
    places: &PointColumn,
    inputs: &mut [Column],
) {
    let simd = squad.simd();
    let offsets = places.load(simd) - squad.position();
    let mut ways = offsets.unit().column();
    let mut lengths = offsets.length().column();
    let mut has_way = lanes;
    for lane in if paths.is_open() { Flags::NONE } else { lanes } {
        match paths.setting_off(here.get(lane), places.get(lane), BERTH) {
            Some((way, length)) => {
                ways.set(lane, way);
                lengths[lane] = length;
            }
            None => has_way.set(lane, false),
        }
    }
    let way = ways.load(simd);
    inputs[0].set_each(has_way, squad.heading().dot(way));
    inputs[1].set_each(has_way, squad.heading().cross(way));
    inputs[2].set_each(has_way, (lengths.load(simd) + HALF_NEAR).reciprocal() * HALF_NEAR);
}
