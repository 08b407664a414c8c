//! Finding the player or the item that a rule's `near` is about.

use crate::math::geometry::ROUNDING_MARGIN;
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, Ints, LANES, Mask, Vectors, dispatch,
};
use crate::perception::{Found, Search, Sought};
use crate::scenario::script::parts::Trigger;
use crate::scenario::script::program::{Thing, Which, Whom};
use crate::world::work::Sensed;
use crate::world::{
    BySide, NOBODY, Nearby, NoNumber, Slot, Stride, Viewpoint, World, steppable_radius,
};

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
    /// What was passed between two frames counts too.
    pub is_swept: bool,
}

/// Hears of each thing in reach: its id or its index, the lanes that reach it, and their distances.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(u32, Flags, &Column);

impl Reach<'_> {
    /// How near the thing must be to each of some `lanes`, as written and with the margin for rounding.
    #[inline(always)]
    fn ranges<S: InstructionSet>(&self, simd: S, lanes: Flags) -> Result<[Floats<S>; 2], NoNumber> {
        let Self { world, trigger, block, .. } = *self;
        let within = match &trigger.within {
            Some(within) => Viewpoint::of_block(world, block).value(simd, within, lanes)?,
            None => Floats::splat(simd, world.scenario.game().tag_reach as f32),
        };
        // A tag has exactly the reach that it has in the built-in games.
        let is_tag = matches!(trigger.thing, Some(Thing::Players(_))) && trigger.within.is_none();
        Ok([within, within - if is_tag { 0.0 } else { ROUNDING_MARGIN }])
    }

    /// Tells `visit` of everything that is within the reach of some `lanes`.
    #[inline(never)]
    pub fn each<S: InstructionSet>(
        &self,
        simd: S,
        lanes: Flags,
        visit: Visitor<'_>,
    ) -> Result<(), NoNumber> {
        dispatch!(@on simd, {
            let [_, range] = self.ranges(simd, lanes)?;
            self.nearest::<S, false>(lanes.load(simd), range, range, Some(visit)).map(drop)
        })
    }

    /// Those of some `lanes` that have the rule's thing within reach. It notes that in `nearby`.
    #[inline(always)]
    pub fn find<S: InstructionSet>(
        &self,
        simd: S,
        lanes: Flags,
        nearby: &mut Nearby,
    ) -> Result<Flags, NoNumber> {
        let Self { world, trigger, .. } = *self;
        let is_of_players = matches!(trigger.thing, Some(Thing::Players(_)));
        let [within, range] = self.ranges(simd, lanes)?;
        let least_squared = self.least_squared(simd);
        let closing = self.longest_step
            + if is_of_players { self.longest_step } else { world.board.longest_flight };
        let lanes = lanes & least_squared.below((range + closing).squared()).flags();
        if !lanes.any() {
            return Ok(lanes);
        }
        nearby.are_items = !is_of_players;
        let mut near = lanes & least_squared.below(range.squared()).flags();
        if near.any() {
            near = self.find_near(simd, near, &range.column(), nearby)?;
        }
        if !self.is_swept || trigger.must_be_seen {
            return Ok(near);
        }

        // What is not near now may have been passed since the frame before.
        let swept = lanes & !near & within.below(steppable_radius(closing)).flags();
        if !swept.any() {
            return Ok(near);
        }
        Ok(near | self.find_passed(simd, swept, &range.column(), closing, nearby)?)
    }

    /// No such thing as the rule's is at a smaller squared distance. In most ticks, that settles it.
    #[inline(always)]
    fn least_squared<S: InstructionSet>(&self, simd: S) -> Floats<S> {
        let world = self.world;
        match self.trigger.thing {
            Some(Thing::Players(_)) if world.has_company() => {
                self.sensed.company.least_squared.load(simd)
            }
            Some(Thing::Items(Which::Fixed(kind))) => {
                let position = world.poses[self.block].position.load(simd);
                let mut least = Floats::splat(simd, f32::INFINITY);
                for (_, item) in world.lying(kind) {
                    least = least
                        .min((position - Vectors::splat(simd, item.position)).length_squared());
                }
                least
            }
            _ => Floats::splat(simd, 0.0),
        }
    }

    #[inline(never)]
    fn find_near<S: InstructionSet>(
        &self,
        simd: S,
        lanes: Flags,
        range: &Column,
        nearby: &mut Nearby,
    ) -> Result<Flags, NoNumber> {
        dispatch!(@on simd, {
            let range = range.load(simd);
            let found = self.nearest::<S, false>(lanes.load(simd), range, range, None)?;
            let near = found.id.is_not(NOBODY).flags();
            if near.any() {
                nearby.others.set_each(near, found.id);
                nearby.distances.set_each(near, found.rank.sqrt());
            }
            Ok(near)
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
            let found = self.nearest::<S, true>(lanes.load(simd), reach.load(simd) + closing, reach.load(simd), None)?;
            let passed = found.id.is_not(NOBODY).flags();
            for lane in passed {
                nearby.others[lane] = found.id.column()[lane];
                nearby.distances[lane] = reach[lane];
            }
            Ok(passed)
        })
    }

    /// The nearest within `range` that is in sight or, with `PASSING`, that came within `reach` in the last tick.
    /// With a `visit`, it tells that of each such one and finds none.
    #[inline(always)]
    fn nearest<S: InstructionSet, const PASSING: bool>(
        &self,
        askers: Mask<S>,
        range: Floats<S>,
        reach: Floats<S>,
        visit: Option<Visitor<'_>>,
    ) -> Result<Found<S>, NoNumber> {
        match &self.trigger.thing {
            Some(Thing::Players(whom)) => {
                self.nearest_player::<S, PASSING>(whom, askers, range, reach, visit)
            }
            Some(Thing::Items(kind)) => {
                self.nearest_item::<S, PASSING>(*kind, askers, range, reach, visit)
            }
            _ => unreachable!("a rule is near only players or items"),
        }
    }

    #[inline(always)]
    fn nearest_player<S: InstructionSet, const PASSING: bool>(
        &self,
        whom: &Whom,
        askers: Mask<S>,
        range: Floats<S>,
        reach: Floats<S>,
        mut visit: Option<Visitor<'_>>,
    ) -> Result<Found<S>, NoNumber> {
        let Self { world, trigger, block, .. } = *self;
        let simd = range.simd();
        let mut sought = Sought::new(simd, world, block, trigger, whom);
        let search = Search { world, block, askers, range, favoured: None, is_sparse: true };
        let found = search.nearest(
            &mut sought,
            #[inline(always)]
            |pair, lanes| {
                let to = pair.other.position();
                let stride = Stride { from: to - pair.other.velocity() * world.physics.tick, to };
                let met = self.meets::<S, PASSING>(stride, lanes, reach);
                let Some(visit) = &mut visit else { return met };
                visit(pair.other.id(), met.flags(), &pair.squared.sqrt().column());
                Mask::splat(simd, false)
            },
        );
        sought.soundness.map(|()| found)
    }

    #[inline(always)]
    fn nearest_item<S: InstructionSet, const PASSING: bool>(
        &self,
        which: Which,
        askers: Mask<S>,
        range: Floats<S>,
        reach: Floats<S>,
        mut visit: Option<Visitor<'_>>,
    ) -> Result<Found<S>, NoNumber> {
        let Self { world, trigger, block, .. } = *self;
        let simd = range.simd();
        let position = world.poses[block].position.load(simd);
        let mut best =
            Found { id: Ints::splat(simd, NOBODY), rank: range.max(0.0).only(askers).squared() };
        for (kind, alike) in
            (BySide { which, sides: &world.rosters[block].side, lanes: askers.flags() })
        {
            for (index, item) in world.lying(kind) {
                let squared = (position - Vectors::splat(simd, item.position)).length_squared();
                let nearer = squared.below(best.rank).flags() & alike;
                if !nearer.any() {
                    continue;
                }
                let nearby = Nearby {
                    others: IntColumn([index as u32; LANES]),
                    distances: squared.sqrt().column(),
                    are_items: true,
                };
                let view = Viewpoint::of_block(world, block).near(&nearby);
                let admitted = view.all_hold(simd, &trigger.clauses.pair, nearer)?.load(simd);
                let wins = self.meets::<S, PASSING>(world.stride_of_piece(index), admitted, reach);
                if let Some(visit) = &mut visit {
                    visit(index as u32, wins.flags(), &nearby.distances);
                    continue;
                }
                best.id = Ints::splat(simd, index as u32).when(wins, best.id);
                best.rank = squared.when(wins, best.rank);
            }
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
            let mut lanes = lanes;
            if self.trigger.must_be_seen {
                lanes &= world.faces(
                    block,
                    Vectors::splat(simd, stride.to) - world.poses[block].position.load(simd),
                );
            }
            return world.in_sight(
                simd,
                block,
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
                && !(world.physics.has_doors
                    && world.is_blocked_for(Slot { block, lane }, own.from, stride.from))
        });
        passed.load(simd)
    }
}
