//! What each of a game's wants is about, and which of them a navigator follows.
//!
//! A want pulls by its weight over 1 + distance / 10 m, and the strongest is followed. Zones, items
//! and friends are known wherever they are. Any other player must be seen, heard or called.

mod behind;
mod places;

use super::squad::Weighing;
use super::target::Target;
use super::{NOBODY, Squad};
use crate::level::paths::{Paths, Sites};
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, Ints, Mask, PointColumn, Vectors, dispatch,
};
use crate::perception::{Eyes, Pair, Search, Sought};
use crate::scenario::script::parts::{Manner, Want};
use crate::scenario::script::program::{Thing, Whom};
use crate::world::{NoNumber, Slip, Viewpoint};

/// At this many metres, a want pulls half as hard as close by.
const HALF_PULL: f32 = 10.0;
/// No field is this wide.
const EVERYWHERE: f32 = 1e5;
/// In a large match, the search for a friend widens by this factor until it finds one.
const WIDENING: f32 = 4.0;

/// What a want is about, for each lane that it is about something for.
#[derive(Clone, Copy, Default)]
pub(super) struct Attraction {
    pub lanes: Flags,
    pub places: PointColumn,
    /// In a straight line to a player, and otherwise by the walk.
    distances: Column,
    /// The player that it is about, or [`NOBODY`].
    pub targets: IntColumn,
    /// It sees or hears that player itself, and is not its friend.
    pub sightings: Flags,
    /// Metres within which it need go no nearer.
    pub within: Column,
    /// For a zone, the metres round the place that are all within it.
    pub depths: Column,
}

impl Attraction {
    #[inline(always)]
    fn pull<S: InstructionSet>(&self, weight: Floats<S>) -> Floats<S> {
        weight / (self.distances.load(weight.simd()) * (1.0 / HALF_PULL) + 1.0)
    }
}

/// The strongest want of each lane.
#[derive(Clone, Copy, Default)]
pub(super) struct Desires {
    /// Those who go by wants, and not by their role.
    pub governed: Flags,
    /// Those whose strongest is to keep from something, to go to a player, and to be in a zone.
    pub avoiding: Flags,
    pub chasing: Flags,
    pub staying: Flags,
    pub strongest: Attraction,
}

pub(super) struct Wanting<'s, 'a, S: InstructionSet> {
    pub squad: &'s Squad<'a, S>,
    pub paths: &'a Paths,
    pub eyes: Eyes<'a, S>,
    pub here: &'s Sites,
    /// Where each has been going.
    pub last_places: Option<&'s PointColumn>,
}

impl<S: InstructionSet> Wanting<'_, '_, S> {
    /// An error is the index of a want whose formula gave no number.
    #[inline(always)]
    pub fn choose(&self, among: Flags, desires: &mut Desires) -> Result<(), u32> {
        let simd = self.squad.simd();
        let world = self.squad.world();
        let script = world.scenario.script();
        let roster = &world.rosters[self.squad.block];
        let weights =
            &world.board.columns.of_block(self.squad.block)[script.names.first_weight()..];
        let mut strongest = Floats::splat(simd, 0.0);
        let view = Viewpoint::of_block(world, self.squad.block);
        let mut found = Attraction::default();
        for &index in &script.wants_by_weight {
            let want = &script.wants[index];
            let own = among & roster.on_teams(simd, &want.trigger.teams);
            desires.governed |= own;
            // No want pulls harder than its weight.
            let mut may_win = own & weights[index].load(simd).above(strongest).flags();
            if world.physics.has_clumsy {
                may_win &= !world.slips(simd, self.squad.block, Slip::Oversight, index);
            }
            let blame = |NoNumber| index as u32;
            let lanes = view.all_hold(simd, &want.trigger.clauses.own, may_win).map_err(blame)?;
            if !lanes.any() {
                continue;
            }
            self.look_for(want, lanes, &mut found).map_err(blame)?;
            if !found.lanes.any() {
                continue;
            }
            let pull = found.pull(weights[index].load(simd));
            let wins = found.lanes & pull.above(strongest).flags();
            if wins.any() {
                strongest = pull.when(wins.load(simd), strongest);
                desires.take(simd, wins, want, &found);
            }
        }
        Ok(())
    }

    /// Every want, also those that cannot win, for someone who is looking.
    #[inline(never)]
    pub fn weigh_all(&self, among: Flags) -> Vec<Weighing> {
        let simd = self.squad.simd();
        let world = self.squad.world();
        let script = world.scenario.script();
        let weights =
            &world.board.columns.of_block(self.squad.block)[script.names.first_weight()..];
        let view = Viewpoint::of_block(world, self.squad.block);
        let mut weighings = Vec::new();
        for &index in &script.wants_by_weight {
            let want = &script.wants[index];
            let lanes = among & world.rosters[self.squad.block].on_teams(simd, &want.trigger.teams);
            let holds =
                view.all_hold(simd, &want.trigger.clauses.own, lanes).unwrap_or(Flags::NONE);
            let mut found = Attraction::default();
            if self.look_for(want, holds, &mut found).is_ok() {
                let pulls =
                    found.pull(weights[index].load(simd)).only(found.lanes.load(simd)).column();
                weighings.push(Weighing { want: index, lanes, holds, pulls });
            }
        }
        weighings
    }

    /// Finds what a want is about for some `lanes`, which it must [concern](crate::perception::concerned).
    #[inline(never)]
    pub fn look_for(
        &self,
        want: &Want,
        lanes: Flags,
        found: &mut Attraction,
    ) -> Result<(), NoNumber> {
        let simd = self.squad.simd();
        dispatch!(@on simd, {
            let world = self.squad.world();
            let trigger = &want.trigger;
            found.lanes = Flags::NONE;
            let view = Viewpoint::of_block(world, self.squad.block);

            let (Some(thing), true) = (&trigger.thing, lanes.any()) else { return Ok(()) };
            let body = self.squad.body();
            let within = match (&trigger.within, thing) {
                (Some(within), _) => view.value(simd, within, lanes)?,
                (None, Thing::Players(_)) if want.is_aversion() => body.long_range.load(simd),
                (None, _) if want.is_aversion() => body.medium_range.load(simd),
                (None, _) => Floats::splat(simd, 0.0),
            };
            found.within = within.column();
            let range = if want.is_aversion() { within } else { Floats::splat(simd, EVERYWHERE) };
            if let Manner::Behind(goal) = want.manner {
                return self.find_place_behind(want, goal, lanes, found);
            }
            match thing {
                Thing::Players(whom) => self.find_player(want, whom, lanes.load(simd), range, found),
                _ => self.find_place(want, thing, lanes, range, found),
            }
        })
    }

    #[inline(always)]
    fn find_player(
        &self,
        want: &Want,
        whom: &Whom,
        askers: Mask<S>,
        range: Floats<S>,
        found: &mut Attraction,
    ) -> Result<(), NoNumber> {
        let squad = self.squad;
        let simd = squad.simd();
        let world = squad.world();
        let sides = world.rosters[squad.block].side.load(simd);
        // Whoever keeps a distance may mean to do so across a net or a moat.
        let needs_no_way =
            Mask::splat(simd, want.is_aversion()) | found.within.load(simd).above(0.0);
        let mut sought = Sought::new(simd, world, squad.block, &want.trigger, whom);
        let mut search = Search { is_sparse: want.is_aversion(), ..self.eyes.search(askers) };
        if want.may_be_friend && world.grid.is_none() {
            search.range = range;
        }
        let mut id = Ints::splat(simd, NOBODY);
        loop {
            let nearest = Search { range: search.range.min(range), ..search }.nearest(
                &mut sought,
                #[inline(always)]
                |pair, lanes| {
                    let friends = match want.may_be_friend {
                        true => lanes & sides.is(pair.other.side()),
                        false => Mask::splat(simd, false),
                    };
                    let strangers = lanes & !friends;
                    let known = if strangers.any() {
                        friends | self.eyes.notice(pair, strangers)
                    } else {
                        friends
                    };
                    within_reach(self.paths, &self.eyes, self.here, pair, known, needs_no_way)
                },
            );
            id = nearest.id.when(search.askers, id);
            let widest = range.min(2.0 * world.scenario.arena().longer_side());
            search.askers &= id.is(NOBODY) & search.range.below(widest);
            if !want.may_be_friend || !search.askers.any() {
                break;
            }
            search.range = search.range.max(1.0) * WIDENING;
        }

        found.sightings = id.is_not(NOBODY).flags();
        if want.may_be_friend {
            let [side] = world.gather(
                id,
                found.sightings,
                #[inline(always)]
                |block| [world.rosters[block].side.load(simd).to_floats()],
            );
            found.sightings &= !side.is(sides.to_floats()).flags();
        }
        if !id.is_not(NOBODY).any() && squad.messages().is_empty() {
            return sought.soundness;
        }
        let target = Target::of(squad, id).or_called(squad, askers, &mut sought);
        let distances = target.offset.length();
        found.lanes = (target.id.is_not(NOBODY) & distances.at_most(range)).flags();
        let called = found.lanes & (id.is(NOBODY) & !needs_no_way).flags();
        found.lanes &= !called
            | self.paths.are_joined_each(self.here, squad.position() + target.offset, called);
        found.targets = target.id.column();
        found.places = (squad.position() + target.offset).column();
        found.distances = distances.column();
        sought.soundness
    }
}

impl Desires {
    /// Makes a want the strongest of some `lanes`, with what it has `found`.
    #[inline(always)]
    fn take<S: InstructionSet>(&mut self, simd: S, lanes: Flags, want: &Want, found: &Attraction) {
        self.avoiding &= !lanes;
        self.chasing &= !lanes;
        self.staying &= !lanes;
        match want.trigger.thing {
            _ if want.is_aversion() => self.avoiding |= lanes,
            _ if want.manner != Manner::To => {}
            Some(Thing::Players(_)) => self.chasing |= lanes,
            Some(Thing::Zone(_)) => self.staying |= lanes,
            _ => {}
        }

        let own = &mut self.strongest;
        own.lanes |= lanes;
        own.sightings = found.sightings.when(lanes, own.sightings);
        own.places.set_each(lanes, found.places.load(simd));
        own.targets.set_each(lanes, found.targets.load(simd));
        own.within.set_each(lanes, found.within.load(simd));
        own.depths.set_each(lanes, found.depths.load(simd));
    }
}

/// Those of some `lanes` that have a way to another player, or that need none and see it.
#[inline(always)]
pub(super) fn within_reach<S: InstructionSet>(
    paths: &Paths,
    eyes: &Eyes<'_, S>,
    here: &Sites,
    pair: &Pair<'_, S>,
    lanes: Mask<S>,
    needs_no_way: Mask<S>,
) -> Mask<S> {
    if !paths.has_regions() || !lanes.any() {
        return lanes;
    }
    let simd = pair.squared.simd();
    let there = Vectors::splat(simd, pair.other.position());
    let joined = paths.are_joined_each(here, there, lanes.flags()).load(simd);
    joined | eyes.have_in_sight(pair, lanes & !joined & needs_no_way)
}
