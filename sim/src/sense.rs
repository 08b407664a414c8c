//! The first stage of a tick: whom each player has nearest, which brains and rules both need.

use crate::arena::Walls;
use crate::lanes::{Column, Floats, Ints, Mask, Vectors, Width, dispatch};
use crate::scenario::Role;
use crate::work::{Part, Sensed};
use crate::world::{NOBODY, Patch, Pose, World};

/// What this match needs to be sensed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    /// Some brain wants the nearest players within `long_range`.
    pub sight: bool,
    /// The tag reach, if the rules have tags.
    pub reach: Option<f32>,
}

#[inline(always)]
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
                let sensed = &mut work.sensed;
                match (&world.grid, world.walls()) {
                    (None, None) => find_nearest::<_, true, false>(world, block, range, sensed),
                    (Some(_), None) => find_nearest::<_, false, false>(world, block, range, sensed),
                    (_, Some(_)) => find_nearest::<_, false, true>(world, block, range, sensed),
                }
                let within_reach = work.sensed.enemy_squared.load(simd).below(reach * reach);
                noted.caught = within_reach.flags() & roster.runners & roster.present;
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
    let mut clearances = Column::default();
    for (lane, clearance) in clearances.0.iter_mut().enumerate() {
        *clearance = walls.clearance(pose.position.get(lane));
    }
    clearances
}

/// The nearest enemy and the nearest player of any team, within `range` and in sight.
///
/// It is compiled apart for each case, as an untaken test in the loop over pairs slows that down.
/// `BY_ID` says that players come in order of their ids, so that a tie needs no breaking.
#[inline(always)]
fn find_nearest<S: Width, const BY_ID: bool, const WALLS: bool>(
    world: &World,
    block: usize,
    range: Floats<S>,
    sensed: &mut Sensed,
) {
    let (simd, roster) = (range.simd(), &world.rosters[block]);
    let (position, present) = (world.poses[block].position.load(simd), roster.present.load(simd));
    let eyes = Eyes { world, position, present, range, clearance: sensed.clearance.load(simd) };
    let nobody = Closest {
        id: Ints::splat(simd, NOBODY),
        offset: Vectors::zero(simd),
        squared: Floats::splat(simd, f32::INFINITY),
    };
    // Taking the roles one at a time spares asking of every pair whether they are enemies.
    let (mut tagger, mut runner, mut neutral) = (nobody, nobody, nobody);
    for patch in world.near(block, range, present) {
        tagger = eyes.closest::<BY_ID, WALLS>(patch.in_role(Role::Tagger), tagger);
        runner = eyes.closest::<BY_ID, WALLS>(patch.in_role(Role::Runner), runner);
        neutral = eyes.closest::<BY_ID, WALLS>(patch.in_role(Role::Neutral), neutral);
    }
    let role = roster.role.load(simd);
    let enemy = runner.when(role.is(Role::Tagger as u32), tagger);
    sensed.enemy = enemy.id.column();
    sensed.enemy_offset = enemy.offset.column();
    sensed.enemy_squared =
        enemy.squared.when(role.is_not(Role::Neutral as u32), f32::INFINITY).column();
    sensed.anyone_squared = tagger.squared.min(runner.squared).min(neutral.squared).column();
}

#[derive(Clone, Copy)]
struct Closest<S: Width> {
    id: Ints<S>,
    offset: Vectors<S>,
    squared: Floats<S>,
}

impl<S: Width> Closest<S> {
    #[inline(always)]
    fn when(self, mask: Mask<S>, otherwise: Self) -> Self {
        Self {
            id: self.id.when(mask, otherwise.id),
            offset: self.offset.when(mask, otherwise.offset),
            squared: self.squared.when(mask, otherwise.squared),
        }
    }
}

struct Eyes<'a, S: Width> {
    world: &'a World,
    position: Vectors<S>,
    present: Mask<S>,
    range: Floats<S>,
    clearance: Floats<S>,
}

impl<S: Width> Eyes<'_, S> {
    /// The closest of some players, or `best` where none of them is closer.
    #[inline(always)]
    fn closest<const BY_ID: bool, const WALLS: bool>(
        &self,
        others: Patch<'_>,
        mut best: Closest<S>,
    ) -> Closest<S> {
        let simd = self.range.simd();
        for other in others {
            let offset = Vectors::splat(simd, other.position()) - self.position;
            let squared = other.unless_itself(offset.length_squared());
            let (seen, nearer) = (
                Closest { id: Ints::splat(simd, other.id()), offset, squared },
                squared.below(best.squared),
            );
            let mut wins = nearer;
            if !BY_ID {
                wins = wins | squared.is(best.squared) & best.id.above(other.id());
            }
            best = if WALLS {
                let in_range = self.present & squared.at_most(self.range.squared());
                seen.when(
                    self.world.in_sight(
                        self.position,
                        self.clearance,
                        other.position(),
                        wins & in_range,
                    ),
                    best,
                )
            } else {
                // A minimum is ready sooner than a choice by the mask, and the next pair waits for it.
                Closest { squared: squared.min(best.squared), ..seen.when(wins, best) }
            };
        }
        best
    }
}
