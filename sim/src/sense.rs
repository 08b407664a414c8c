//! The first stage of a tick: whom each player has nearest, which brains and rules both need.

use crate::arena::Walls;
use crate::lanes::{Column, Floats, Ints, Vectors, Width, dispatch};
use crate::scenario::Role;
use crate::work::{Part, Sensed};
use crate::world::{NOBODY, Pose, Roster, World};

/// What this match needs to be sensed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    /// Some brain wants the nearest players within `long_range`.
    pub sight: bool,
    /// The tag reach, if the rules have tags.
    pub reach: Option<f32>,
}

pub(crate) fn sense(world: &World, needs: Needs, part: &mut Part<'_>) {
    dispatch!(world.isa, simd => {
        for (block, (work, noted)) in (part.first..).zip(part.work.iter_mut().zip(&mut *part.noted)) {
            let (pose, roster) = (&world.poses[block], &world.rosters[block]);
            if let Some(walls) = world.walls() {
                work.sensed.clearance = clearances(walls, pose);
            }
            if needs.sight || needs.reach.is_some() {
                let reach = needs.reach.unwrap_or(0.0);
                let sight = world.bodies[block].stats.long_range.load(simd);
                let range = if needs.sight { sight.max(reach) } else { Floats::splat(simd, reach) };
                match world.grid.is_none() && world.walls().is_none() {
                    true => find_nearest::<_, true>(world, pose, roster, range, &mut work.sensed),
                    false => find_nearest::<_, false>(world, pose, roster, range, &mut work.sensed),
                }
                let free_runner = roster.shown_role.load(simd).is(Role::Runner as u32);
                let within_reach = work.sensed.enemy_squared.load(simd).below(reach * reach);
                noted.caught = (free_runner & within_reach).flags() & roster.present;
            }
            if let Some(goals) = world.goals.get(block) {
                let to_goal = goals.point.load(simd) - pose.position.load(simd);
                let within = to_goal.length_squared().at_most(goals.radius.load(simd).squared());
                noted.at_goal = within.flags() & goals.set & roster.present;
            }
        }
    });
}

#[inline(always)]
fn clearances(walls: &Walls, pose: &Pose) -> Column {
    Column(std::array::from_fn(|lane| walls.clearance(pose.position.get(lane))))
}

/// The nearest enemy and the nearest player of any team, within `range` and in sight.
///
/// `OPEN` says that there are no walls and that players come in order of their ids, so that the
/// first of two equally near enemies is the one with the lower id.
#[inline(always)]
fn find_nearest<S: Width, const OPEN: bool>(
    world: &World,
    pose: &Pose,
    roster: &Roster,
    range: Floats<S>,
    sensed: &mut Sensed,
) {
    let simd = range.simd();
    let (position, ids) = (pose.position.load(simd), roster.id.load(simd));
    let enemy_role = roster.role.load(simd) ^ Role::OPPOSITE;
    let (present, clearance) = (roster.present.load(simd), sensed.clearance.load(simd));
    let mut enemy = Ints::splat(simd, NOBODY);
    let mut enemy_offset = Vectors::zero(simd);
    let mut enemy_squared = Floats::splat(simd, f32::INFINITY);
    let mut anyone_squared = enemy_squared;
    for patch in world.near(position, range, present) {
        for other in patch {
            let offset = Vectors::splat(simd, other.position()) - position;
            let squared = offset.length_squared();
            let mut is_other = ids.is_not(other.id());
            let mut is_enemy = enemy_role.is(other.shown_role());
            let mut nearer = squared.below(enemy_squared);
            if !OPEN {
                nearer = nearer | squared.is(enemy_squared) & enemy.above(other.id());
                let matters = is_enemy & nearer | is_other & squared.below(anyone_squared);
                let in_range = present & squared.at_most(range.squared());
                let seen =
                    world.in_sight(position, clearance, other.position(), matters & in_range);
                (is_other, is_enemy) = (is_other & seen, is_enemy & seen);
            }
            anyone_squared = anyone_squared.min(squared.when(is_other, f32::INFINITY));
            enemy = Ints::splat(simd, other.id()).when(is_enemy & nearer, enemy);
            enemy_offset = offset.when(is_enemy & nearer, enemy_offset);
            enemy_squared = enemy_squared.min(squared.when(is_enemy, f32::INFINITY));
        }
    }
    sensed.enemy = enemy.column();
    sensed.enemy_offset = enemy_offset.column();
    sensed.enemy_squared = enemy_squared.column();
    sensed.anyone_squared = anyone_squared.column();
}
