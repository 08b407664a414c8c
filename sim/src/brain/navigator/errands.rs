//! What navigators set out to do: hunt, flee, free a team-mate, travel, hide or search.

use super::mind::Mind;
use super::refuge::Pursuit;
use crate::brain::target;
use crate::brain::wants::Desires;
use crate::level::paths::Effort;
use crate::math::geometry::ROUNDING_MARGIN;
use crate::math::lanes::{Column, Flags, Floats, InstructionSet};

/// It has come to a place of its own choosing when it is within this many metres.
const THERE: f32 = 0.5;
/// It has searched a place when it is within this many metres.
const SEARCHED: f32 = 2.0;
/// Thoughts between those of a better refuge, and of a better hiding place.
const FLEEING_PERIOD: u32 = 2;
const HIDING_PERIOD: u32 = 4;
/// How far off one who has no role and no goal picks the next place to stroll to.
const STROLL: f32 = 20.0;
/// It makes no more of its speed than this many times its pursuer's.
const GREATEST_ADVANTAGE: f32 = 3.0;

impl<S: InstructionSet> Mind<'_, '_, S> {
    #[inline(always)]
    pub fn pick_errands(&mut self, desires: &Desires) {
        let simd = self.squad.simd();
        let roster = self.squad.roster;
        let goals = self.world.goals.get(self.squad.block);
        let with_goal = goals.map_or(Flags::NONE, |goals| goals.set);
        let on_mission = goals.map_or(Flags::NONE, |goals| goals.set & goals.mission);

        let mut free = self.thinkers & !self.give_way();
        let wanting = free & desires.strongest.lanes & !on_mission;
        let chasing = wanting & desires.chasing;
        self.note_traces(wanting & !chasing);
        let aware = self.plan.trace_time.load(simd).above(0.0).flags();
        let taggers = roster.taggers & !desires.governed;
        let runners = roster.runners & !desires.governed;
        let mut fleeing = wanting & desires.avoiding;
        if wanting.any() {
            self.follow_wants(desires, wanting);
        }

        let hunters =
            free & aware & !on_mission & (taggers | desires.governed & !wanting | chasing);
        let mut hunting = self.pursue(hunters);
        let mut on_trace = hunters & !hunting;
        if on_trace.any() {
            on_trace = self.follow_traces(on_trace);
            hunting |= on_trace;
        }
        if (hunting & taggers).any() {
            self.hurry_within(
                hunting & taggers,
                (self.plan.trace.load(simd) - self.squad.position()).length(),
            );
        }
        free &= !wanting & !hunting;

        let mut rescuing = Flags::NONE;
        if (free & runners).any() {
            let (threatened, rescuers) = self.weigh_danger(free & runners, aware, with_goal);
            fleeing |= threatened;
            rescuing = rescuers;
            free &= !fleeing & !rescuing;
        }
        if fleeing.any() {
            self.flee(fleeing);
        }
        // It carries on to a place of its own choosing, but not to one that it no longer has a reason for.
        self.plan.has_course &= !(free & !with_goal) | self.plan.roams | self.plan.flees;
        self.plan.flees = fleeing.when(self.thinkers, self.plan.flees);

        let mut roaming = Flags::NONE;
        if (free & runners & !with_goal).any() {
            roaming |= self.lie_low(free & runners & !with_goal);
        }
        if (free & !runners & !with_goal).any() {
            roaming |= self.search(free & !runners & !with_goal, taggers | desires.governed);
        }
        self.plan.roams = roaming.when(self.thinkers, self.plan.roams);
        self.set_out(fleeing | rescuing | roaming, Effort::Quick);
        if let (Some(goals), true) = (goals, (free & with_goal).any()) {
            self.travel(free & with_goal, goals);
        }
        if wanting.any() {
            self.close_in(desires, wanting & !fleeing, chasing & !hunting);
        }
    }

    /// A trace lasts for `memory` seconds, except for those who are `distracted` by another want.
    #[inline(always)]
    fn note_traces(&mut self, distracted: Flags) {
        let simd = self.squad.simd();
        let before = self.plan.trace_time.load(simd);
        let whole = self.stats.memory().load(simd) + self.world.physics.tick;
        let now = whole.when(self.plan.has_target.load(simd), (before - self.seconds).max(0.0));
        self.plan.trace_time.set_each(self.thinkers, now.only(!distracted.load(simd)));
    }

    /// Those of some `lanes` for whom a distance is within `medium_range` run.
    #[inline(always)]
    fn hurry_within(&mut self, lanes: Flags, distance: Floats<S>) {
        let range = self.squad.body().medium_range.load(self.squad.simd()) - ROUNDING_MARGIN;
        self.plan.hurries |= lanes & distance.below(range).flags();
    }

    /// Sets the pace of those who follow a want, and sends those off whose want is for an item or a zone.
    #[inline(always)]
    fn follow_wants(&mut self, desires: &Desires, wanting: Flags) {
        let simd = self.squad.simd();
        let strongest = &desires.strongest;
        let places = strongest.places.load(simd);
        let distance = (places - self.squad.position()).length();
        let is_inside = desires.staying & distance.at_most(strongest.depths.load(simd)).flags();
        self.hurry_within(wanting & !is_inside, distance);
        self.plan.trace.set_each(wanting & desires.avoiding, places);

        let going = wanting & !desires.avoiding & !desires.chasing;
        if !going.any() {
            return;
        }
        self.set_places(going, places);
        let staying = self.set_out(going, Effort::Lasting) & desires.staying;
        let staying = staying & strongest.within.load(simd).at_most(0.0).flags();
        if staying.any() {
            self.settle_in(staying, strongest.depths.load(simd));
        }
    }

    /// Those whose want has a `within` stop that far from its place, but only where they have that in
    /// sight. The `stranded` have no way there, and go as near as they can.
    #[inline(always)]
    fn close_in(&mut self, desires: &Desires, lanes: Flags, stranded: Flags) {
        let simd = self.squad.simd();
        let places = desires.strongest.places.load(simd);
        if stranded.any() {
            self.press_towards(stranded, places);
        }
        let within = desires.strongest.within.load(simd) - ROUNDING_MARGIN;
        let mut stopping = lanes & within.above(0.0).flags();
        if !stopping.any() {
            return;
        }
        let distance = (places - self.squad.position()).length();
        let close = stopping & distance.below(within).flags();
        if let Some(walls) = self.world.walls() {
            let may_be_hidden = close.load(simd) & distance.at_least(self.squad.clearance());
            if may_be_hidden.any() {
                stopping &=
                    !walls.between_each(self.squad.position(), places, may_be_hidden).flags();
            }
        }
        stopping &= !self.making_room(stopping & close, &desires.strongest.places);
        self.stop_within(stopping, within);
        self.plan.goes &= !(stopping & close & self.plan.rounds_corner);
    }

    /// Those of the `hunters` who can go straight for their target do so, and it gives them.
    #[inline(always)]
    fn pursue(&mut self, hunters: Flags) -> Flags {
        let simd = self.squad.simd();
        let mut pursuing = hunters & self.plan.has_target & !self.held_by_wall;
        if !pursuing.any() {
            return pursuing;
        }
        let trace = self.plan.trace.load(simd);
        let mut leading = pursuing;
        if !self.paths.is_open() {
            let velocity = self.squad.velocity_of(self.plan.target.load(simd));
            let drift = target::drift(
                self.squad,
                trace - self.squad.position(),
                velocity,
                self.stats.lead().load(simd),
            );
            leading = self.paths.are_in_line(self.here, trace + drift, pursuing);
            pursuing = leading | self.paths.are_in_line(self.here, trace, pursuing & !leading);
        }
        self.go_straight(pursuing, trace, trace);
        self.plan.pursues |= pursuing;
        self.plan.leads |= leading;
        pursuing
    }

    /// Some `hunters` go round the walls to their traces. It gives those whose trace still leads on.
    #[inline(always)]
    fn follow_traces(&mut self, hunters: Flags) -> Flags {
        let simd = self.squad.simd();
        let trace = self.plan.trace.load(simd);
        let has_moved =
            (trace - self.plan.place.load(simd)).length_squared().above(THERE * THERE).flags();
        self.set_places(
            hunters & (has_moved | !(self.plan.has_course & self.plan.rounds_corner)),
            trace,
        );
        let following = self.set_out(hunters, Effort::Quick)
            & (self.plan.has_target | self.on_their_way(THERE));
        let lost = hunters & !following;
        self.plan.has_course &= !lost;
        self.plan.goes &= !lost;
        self.plan.trace_time.set_each(lost, Floats::splat(simd, 0.0));
        following
    }

    /// Those of some `runners` who have to flee, and those who dare to go and free a team-mate.
    #[inline(always)]
    fn weigh_danger(&mut self, runners: Flags, aware: Flags, with_goal: Flags) -> (Flags, Flags) {
        let simd = self.squad.simd();
        let threats = self.paths.sites(self.plan.trace.load(simd), runners & aware);
        let mut danger = Column([f32::INFINITY; _]);
        for lane in runners & aware {
            danger[lane] = self.paths.walk(self.here.get(lane), threats.get(lane)).length;
        }
        let danger = danger.load(simd);
        self.hurry_within(runners, danger);

        let mut rescuing = Flags::NONE;
        if self.world.census().frozen > 0 {
            let to_mate = target::nearest_frozen_mate(self.squad);
            let dares = to_mate.has_length()
                & to_mate.length().below(self.stats.rescue().load(simd) * danger);
            let mates = self.squad.position() + to_mate;
            rescuing = self.paths.are_joined_each(self.here, mates, runners & dares.flags());
            self.set_places(rescuing, mates);
        }
        let threatened = danger.below(f32::INFINITY).flags() & (self.plan.hurries | !with_goal);
        (runners & threatened & !rescuing, rescuing)
    }

    /// Picks a refuge from its trace for each of some `lanes`.
    #[inline(always)]
    fn flee(&mut self, lanes: Flags) {
        let simd = self.squad.simd();
        let on_their_way = self.on_their_way(THERE);
        let new = !(self.plan.flees & on_their_way);
        for lane in lanes & (new | self.due_every(FLEEING_PERIOD)) {
            let pursuit = Pursuit {
                threat: self.paths.site(self.plan.trace.get(lane)),
                hurries: self.plan.hurries.has(lane),
                advantage: self.advantage(lane),
                is_new: new.has(lane),
            };
            let present = on_their_way.has(lane).then(|| self.plan.place.get(lane));
            self.places.set(lane, self.scout(lane).refuge(&pursuit, present));
        }
        self.stop_within(lanes, Floats::splat(simd, THERE));
        self.plan.shuns |= lanes & self.plan.hurries;
    }

    /// How many times as fast as its pursuer a lane can run. It is 1 for one who is no faster, or out of breath.
    #[inline(always)]
    fn advantage(&self, lane: usize) -> f32 {
        let has_breath =
            self.world.poses[self.squad.block].stamina[lane] >= self.world.physics.ticks_per_second;
        match self.world.slot(self.plan.target[lane]) {
            Some(pursuer) if has_breath && self.plan.has_target.has(lane) => {
                let theirs = self.world.bodies[pursuer.block].stats.run_speed[pursuer.lane];
                (self.squad.body().run_speed[lane] / theirs.max(f32::EPSILON))
                    .clamp(1.0, GREATEST_ADVANTAGE)
            }
            _ => 1.0,
        }
    }

    /// Gives those of some `lanes` who have a better place to hide in than where they stand.
    #[inline(always)]
    fn lie_low(&mut self, lanes: Flags) -> Flags {
        let simd = self.squad.simd();
        let mut going = lanes & self.on_their_way(THERE);
        let hiders =
            self.stats.hide().load(simd).above(0.0).flags() & self.due_every(HIDING_PERIOD);
        for lane in if self.paths.is_open() { Flags::NONE } else { lanes & hiders } {
            let present = going.has(lane).then(|| self.plan.place.get(lane));
            if let Some(place) = self.scout(lane).hiding_place(present) {
                self.places.set(lane, place);
                going.set(lane, true);
            }
        }
        self.plan.has_course &= going | !lanes;
        self.stop_within(going, Floats::splat(simd, THERE));
        going
    }

    /// Gives those of some `lanes` who have a place to search. Those who are no `hunters` only stroll.
    #[inline(always)]
    fn search(&mut self, lanes: Flags, hunters: Flags) -> Flags {
        let mut going = lanes & self.on_their_way(SEARCHED);
        for lane in lanes & !going {
            let range = if hunters.has(lane) { self.stats.search_range()[lane] } else { STROLL };
            if let Some(place) = self.scout(lane).place_to_search(range) {
                self.places.set(lane, place);
                going.set(lane, true);
            }
        }
        going
    }
}
