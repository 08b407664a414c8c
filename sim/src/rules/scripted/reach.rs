//! Finding the player or the item that a rule's `near` is about.

use crate::math::geometry::ROUNDING_MARGIN;
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, Ints, LANES, Mask, Vectors, dispatch,
};
use crate::perception::{Found, Search, Sought};
use crate::scenario::script::program::{Thing, Trigger, Whom};
use crate::world::work::Sensed;
use crate::world::{NOBODY, Nearby, NoNumber, Slot, Stride, Viewpoint, World, steppable_radius};

/// Nobody went farther than this in the last tick.
#[inline(always)]
pub(super) fn longest_step<S: InstructionSet>(simd: S, world: &World) -> f32 {
    let usual = world.physics.longest_step;
    if !world.scenario.script().raises_pace {
        return usual;
    }
    let mut fastest = Floats::splat(simd, 0.0);
    for (pose, roster) in world.poses.iter().zip(world.rosters.iter()) {
        fastest =
            fastest.max(pose.velocity.load(simd).length_squared().only(roster.present.load(simd)));
    }
    let usual_speed = usual * world.physics.ticks_per_second;
    let is_faster = fastest.above(usual_speed * usual_speed).any();
    if is_faster { fastest.greatest().sqrt() * world.physics.tick } else { usual }
}

/// A rule's search round the players of a block.
pub(super) struct Reach<'a> {
    pub world: &'a World,
    pub trigger: &'a Trigger,
    pub block: usize,
    pub sensed: &'a Sensed,
    pub longest_step: f32,
}

impl Reach<'_> {
    /// Those of some `lanes` that have the rule's thing within reach. It notes that in `nearby`.
    #[inline(never)]
    pub fn find<S: InstructionSet>(
        &self,
        simd: S,
        lanes: Flags,
        nearby: &mut Nearby,
    ) -> Result<Flags, NoNumber> {
        dispatch!(@on simd, {
            let Self { world, trigger, block, .. } = *self;
            let within = match &trigger.within {
                Some(within) => Viewpoint::of_block(world, block).value(simd, within, lanes)?,
                None => Floats::splat(simd, world.scenario.game().tag_reach as f32),
            };
            let is_of_players = matches!(trigger.thing, Some(Thing::Players(_)));
            // A tag has exactly the reach that it has in the built-in games.
            let is_tag = is_of_players && trigger.within.is_none();
            let range = within - if is_tag { 0.0 } else { ROUNDING_MARGIN };
            let found = self.nearest::<S, false>(lanes.load(simd), range, range)?;
            let near = found.id.is_not(NOBODY).flags();
            if near.any() {
                *nearby = Nearby { others: found.id.column(), distances: found.rank.sqrt().column() };
            }

            // What is not near now may have been passed since the frame before.
            let closing = if is_of_players { 2.0 * self.longest_step } else { self.longest_step };
            let swept = lanes & !near & within.below(steppable_radius(closing)).flags();
            if !swept.any() {
                return Ok(near);
            }
            Ok(near | self.find_passed(simd, swept, &range.column(), closing, nearby)?)
        })
    }

    #[inline(never)]
    fn find_passed<S: InstructionSet>(
        &self,
        simd: S,
        lanes: Flags,
        reach: &Column,
        closing: f32,
        nearby: &mut Nearby,
    ) -> Result<Flags, NoNumber> {
        dispatch!(@on simd, {
            let found = self.nearest::<S, true>(lanes.load(simd), reach.load(simd) + closing, reach.load(simd))?;
            let passed = found.id.is_not(NOBODY).flags();
            for lane in passed {
                nearby.others[lane] = found.id.column()[lane];
                nearby.distances[lane] = reach[lane];
            }
            Ok(passed)
        })
    }

    /// The nearest within `range` that is in sight or, with `PASSING`, that came within `reach` in the last tick.
    #[inline(always)]
    fn nearest<S: InstructionSet, const PASSING: bool>(
        &self,
        askers: Mask<S>,
        range: Floats<S>,
        reach: Floats<S>,
    ) -> Result<Found<S>, NoNumber> {
        match &self.trigger.thing {
            Some(Thing::Players(whom)) => {
                self.nearest_player::<S, PASSING>(whom, askers, range, reach)
            }
            Some(Thing::Items(kind)) => {
                self.nearest_item::<S, PASSING>(*kind, askers, range, reach)
            }
            _ => unreachable!("a rule is near only players or items"),
        }
    }

    #[inline(always)]
    fn nearest_player<S: InstructionSet, const PASSING: bool>(
        &self,
        whom: &Whom,
        mut askers: Mask<S>,
        range: Floats<S>,
        reach: Floats<S>,
    ) -> Result<Found<S>, NoNumber> {
        let Self { world, trigger, block, .. } = *self;
        let simd = range.simd();
        if world.has_company() {
            askers &= self.sensed.company.least_squared.load(simd).below(range.squared());
            if !askers.any() {
                return Ok(Found { id: Ints::splat(simd, NOBODY), rank: range });
            }
        }
        let mut sought = Sought::new(simd, world, block, trigger, whom);
        let search = Search { world, block, askers, range, favoured: None, is_sparse: true };
        let found = search.nearest(
            &mut sought,
            #[inline(always)]
            |pair, lanes| {
                let to = pair.other.position();
                let stride = Stride { from: to - pair.other.velocity() * world.physics.tick, to };
                self.meets::<S, PASSING>(stride, lanes, reach)
            },
        );
        sought.soundness.map(|()| found)
    }

    #[inline(always)]
    fn nearest_item<S: InstructionSet, const PASSING: bool>(
        &self,
        kind: usize,
        askers: Mask<S>,
        range: Floats<S>,
        reach: Floats<S>,
    ) -> Result<Found<S>, NoNumber> {
        let Self { world, trigger, block, .. } = *self;
        let simd = range.simd();
        let position = world.poses[block].position.load(simd);
        let mut best =
            Found { id: Ints::splat(simd, NOBODY), rank: range.max(0.0).only(askers).squared() };
        let pieces = world.scenario.script().items[kind].pieces.clone();
        for (index, piece) in pieces.clone().zip(&world.board.pieces[pieces]) {
            if !piece.is_lying() {
                continue;
            }
            let squared = (position - Vectors::splat(simd, piece.item.position)).length_squared();
            let nearer = squared.below(best.rank);
            if !nearer.any() {
                continue;
            }
            let nearby = Nearby {
                others: IntColumn([index as u32; LANES]),
                distances: squared.sqrt().column(),
            };
            let view = Viewpoint::of_block(world, block).near(&nearby);
            let admitted = view.all_hold(simd, &trigger.clauses.pair, nearer.flags())?.load(simd);
            let wins =
                self.meets::<S, PASSING>(Stride::at_rest(piece.item.position), admitted, reach);
            best.id = Ints::splat(simd, index as u32).when(wins, best.id);
            best.rank = squared.when(wins, best.rank);
        }
        Ok(best)
    }

    /// Those of some `lanes` that see the end of another's `stride` or, with `PASSING`, that it came within `reach` of.
    #[inline(always)]
    fn meets<S: InstructionSet, const PASSING: bool>(
        &self,
        stride: Stride,
        lanes: Mask<S>,
        reach: Floats<S>,
    ) -> Mask<S> {
        let Self { world, block, .. } = *self;
        let simd = reach.simd();
        if !PASSING {
            return world.in_sight(
                simd,
                &world.poses[block].position,
                &self.sensed.footing,
                stride.to,
                lanes,
            );
        }
        let reach = reach.column();
        let passed = lanes.flags().only(|lane| {
            let own = world.stride(Slot { block, lane });
            world.passing_distance(own, stride, reach[lane]).is_some()
        });
        passed.load(simd)
    }
}
