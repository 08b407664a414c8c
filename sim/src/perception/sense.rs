//! The first stage of a tick: whom each player has nearest, which brains and rules both need.

use super::company::find_company;
use crate::level::Footing;
use crate::math::lanes::{
    Flags, Floats, InstructionSet, Ints, Mask, PointColumn, Vectors, dispatch,
};
use crate::spec::definition::Role;
use crate::world::Slot;
use crate::world::work::Block;
use crate::world::{NOBODY, Patch, Physics, Stride, World, steppable_radius};

/// `world` is that of any block of the batch.
pub(crate) fn sense(world: &World, batch: &mut [Block<'_>]) {
    let Physics { sight, reach, .. } = world.physics;
    if world.physics.solid {
        dispatch!(world.isa, simd => {
            let walls = world.walls();
            for block in &mut *batch {
                if let Some(walls) = walls {
                    block.work.sensed.footing = walls.footing(block.pose.position.load(simd));
                }
                if block.world.has_company() {
                    find_company(simd, block);
                }
            }
        });
    }
    if sight || reach.is_some() {
        let by_id = batch.iter().all(|block| block.world.grid.is_none());
        // Each case is compiled apart, as an untaken test in the loop over pairs slows that down.
        match (by_id, world.has_cover()) {
            (true, false) => scan::<true, false>(world, batch),
            (true, true) => scan::<true, true>(world, batch),
            (false, false) => scan::<false, false>(world, batch),
            (false, true) => scan::<false, true>(world, batch),
        }
    }
    if batch.iter().any(|block| !block.world.goals.is_empty()) {
        dispatch!(world.isa, simd => {
            for block in batch {
                note_arrivals(simd, block);
            }
        });
    }
}

/// `BY_ID` says that players come in order of their ids, so that a tie needs no breaking.
fn scan<const BY_ID: bool, const WALLS: bool>(world: &World, batch: &mut [Block<'_>]) {
    dispatch!(world.isa, simd => {
        let sight = world.physics.sight;
        let reach = world.physics.reach.unwrap_or(0.0);
        let closing = 2.0 * world.physics.longest_step;
        let is_swept = world.physics.reach.is_some() && reach < steppable_radius(closing);
        let tag_range = if is_swept { reach + closing } else { reach };
        for block in batch {
            if !sight && block.world.has_company() {
                let is_close = block.work.sensed.company.least_squared.load(simd).below(tag_range * tag_range);
                if !(is_close.flags() & block.roster.runners & block.roster.present).any() {
                    block.noted.caught = Flags::NONE;
                    block.noted.nearly_caught = Flags::NONE;
                    continue;
                }
            }
            let long = block.body.stats.long_range.load(simd);
            let range = if sight { long.max(tag_range) } else { Floats::splat(simd, tag_range) };
            let mut squared = Floats::splat(simd, 0.0);
            if !WALLS || !sight {
                squared = find_nearest::<_, BY_ID, false>(block, range);
            }
            // Where only tags matter, walls do only when an enemy is within reach.
            if WALLS && (sight || squared.below(tag_range * tag_range).any()) {
                squared = find_nearest::<_, BY_ID, true>(block, range);
            }
            let free_runners = block.roster.runners & block.roster.present;
            let caught = squared.below(reach * reach).flags() & free_runners;
            block.noted.caught = caught;
            block.noted.nearly_caught =
                squared.below(tag_range * tag_range).flags() & free_runners & !caught;
        }
    });
}

#[inline(always)]
fn note_arrivals<S: InstructionSet>(simd: S, block: &mut Block<'_>) {
    if let Some(goals) = block.world.goals.get(block.index) {
        let to_goal = goals.point.load(simd) - block.pose.position.load(simd);
        let within = to_goal.length_squared().at_most(goals.radius.load(simd).squared());
        let mut at_goal = within.flags() & goals.set & block.roster.present;
        if let Some(walls) = block.world.walls() {
            for lane in at_goal {
                let position = block.pose.position.get(lane);
                let goal = goals.point.get(lane);
                at_goal.set(lane, !walls.is_beyond(simd, position, goal));
            }
        }
        let step = block.world.physics.longest_step;
        let is_close = to_goal.length_squared().below((goals.radius.load(simd) + step).squared());
        for lane in is_close.flags() & goals.set & block.roster.present & !at_goal {
            let radius = goals.radius[lane];
            if radius < steppable_radius(step) {
                let stride = block.world.stride(Slot { block: block.index, lane });
                let goal = Stride::at_rest(goals.point.get(lane));
                at_goal.set(lane, block.world.passing_distance(stride, goal, radius).is_some());
            }
        }
        let mut choosers = goals.one_of_several & block.roster.present;
        while let Some(first) = choosers.into_iter().next() {
            let on_team = block.roster.team.load(simd).is(block.roster.team[first]);
            let alike = choosers & (on_team & goals.leg.load(simd).is(goals.leg[first])).flags();
            for place in block.world.choices(Slot { block: block.index, lane: first }) {
                let offset = Vectors::splat(simd, place.position) - block.pose.position.load(simd);
                for lane in alike & offset.length().at_most(place.radius).flags() {
                    let position = block.pose.position.get(lane);
                    let is_beyond = match block.world.walls() {
                        Some(walls) => walls.is_beyond(simd, position, place.position),
                        None => false,
                    };
                    at_goal |= Flags::of(lane, !is_beyond);
                }
            }
            choosers &= !alike;
        }
        block.noted.at_goal = at_goal;
    }
}

/// The nearest enemy and the nearest player of any team, within `range` and in sight.
/// Gives the squared distance to that enemy. Where no brain asks, only taggers are looked for.
#[inline(always)]
fn find_nearest<S: InstructionSet, const BY_ID: bool, const WALLS: bool>(
    block: &mut Block<'_>,
    range: Floats<S>,
) -> Floats<S> {
    let simd = range.simd();
    let world = block.world;
    let roster = block.roster;
    let sensed = &mut block.work.sensed;
    let position = block.pose.position.load(simd);
    let present = roster.present.load(simd);
    let eyes = Eyes {
        world,
        block: block.index,
        positions: &block.pose.position,
        position,
        present,
        range,
        footing: &sensed.footing,
    };
    let nobody = Closest {
        id: Ints::splat(simd, NOBODY),
        away: Vectors::zero(simd),
        squared: Floats::splat(simd, f32::INFINITY),
    };
    // Taking the roles one at a time spares asking of every pair whether they are enemies.
    let mut tagger = nobody;
    let mut runner = nobody;
    let mut neutral = nobody;
    let patches = if BY_ID {
        world.everyone(simd, block.index)
    } else {
        world.near(block.index, range, present)
    };
    for patch in patches {
        tagger = eyes.closest::<BY_ID, WALLS>(patch.in_role(Role::Tagger), tagger);
        // Tags alone need only each runner's nearest tagger.
        if world.physics.sight {
            runner = eyes.closest::<BY_ID, WALLS>(patch.in_role(Role::Runner), runner);
            neutral = eyes.closest::<BY_ID, WALLS>(patch.in_role(Role::Neutral), neutral);
        }
    }
    let role = roster.role.load(simd);
    let enemy = runner.when(role.is(Role::Tagger as u32), tagger);
    sensed.enemy = enemy.id.column();
    // Among few players, finding the enemy again is quicker than carrying its offset through the loop.
    let offset = if BY_ID {
        world.positions_by_id(enemy.id) - position
    } else {
        Vectors::zero(simd) - enemy.away
    };
    sensed.enemy_offset = offset.column();
    sensed.enemy_squared =
        enemy.squared.when(role.is_not(Role::Neutral as u32), f32::INFINITY).column();
    sensed.anyone_squared = tagger.squared.min(runner.squared).min(neutral.squared).column();
    sensed.enemy_squared.load(simd)
}

#[derive(Clone, Copy)]
struct Closest<S: InstructionSet> {
    id: Ints<S>,
    /// From that player to each lane.
    away: Vectors<S>,
    squared: Floats<S>,
}

impl<S: InstructionSet> Closest<S> {
    #[inline(always)]
    fn when(self, mask: Mask<S>, otherwise: Self) -> Self {
        Self {
            id: self.id.when(mask, otherwise.id),
            away: self.away.when(mask, otherwise.away),
            squared: self.squared.when(mask, otherwise.squared),
        }
    }
}

struct Eyes<'a, S: InstructionSet> {
    world: &'a World,
    position: Vectors<S>,
    present: Mask<S>,
    range: Floats<S>,
    block: usize,
    positions: &'a PointColumn,
    footing: &'a Footing,
}

impl<S: InstructionSet> Eyes<'_, S> {
    /// The closest of some players, or `best` where none of them is closer.
    #[inline(always)]
    fn closest<const BY_ID: bool, const WALLS: bool>(
        &self,
        others: Patch<'_>,
        mut best: Closest<S>,
    ) -> Closest<S> {
        let simd = self.range.simd();
        for other in others {
            let away = self.position - Vectors::splat(simd, other.position());
            let squared = other.unless_itself(away.length_squared());
            let seen = Closest { id: Ints::splat(simd, other.id()), away, squared };
            let mut wins = squared.below(best.squared);
            if !BY_ID {
                wins |= squared.is(best.squared) & best.id.above(other.id());
            }
            best = if WALLS {
                let wins = wins & self.present & squared.at_most(self.range.squared());
                seen.when(
                    self.world.in_sight(
                        simd,
                        self.block,
                        self.positions,
                        self.footing,
                        other.position(),
                        wins,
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
