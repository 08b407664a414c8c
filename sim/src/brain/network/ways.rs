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
        let paths = world.scenario.paths();
        let here = paths.sites(squad.position(), members);
        inputs.extend(match goals {
            Some(goals) => ways_to(squad, paths, &here, goals.set & members, &goals.point),
            None => Default::default(),
        });
        let wanting = Wanting { squad, paths, eyes: squad.plain_eyes(), here: &here, last_places: None };
        let mut faulty_want = None;
        let view = Viewpoint::of_block(world, squad.block);
        for (index, want) in (0..).zip(wants) {
            let mut found = Attraction::default();
            let lanes = concerned(simd, &view, squad.roster, &want.trigger, members);
            if lanes.and_then(|lanes| wanting.look_for(want, lanes, &mut found)).is_err() {
                faulty_want.get_or_insert(index);
            }
            inputs.extend(ways_to(squad, paths, &here, found.lanes, &found.places));
        }
        *squad.faulty_want = squad.faulty_want.or(faulty_want);
    });
}

#[inline(always)]
fn ways_to<S: InstructionSet>(
    squad: &Squad<'_, S>,
    paths: &Paths,
    here: &Sites,
    lanes: Flags,
    places: &PointColumn,
) -> [Column; 3] {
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
    let has_way = has_way.load(simd);
    let way = ways.load(simd).only(has_way);
    let nearness = (lengths.load(simd) + HALF_NEAR).reciprocal() * HALF_NEAR;
    [
        squad.heading().dot(way).column(),
        squad.heading().cross(way).column(),
        nearness.only(has_way).column(),
    ]
}
