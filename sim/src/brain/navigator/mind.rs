//! A squad of navigators while they think, and how they keep to their courses.
//!
//! An errand only names a place for each of its lanes. Those who have no course to that place yet
//! then get one, each by itself.

use super::refuge::{Scout, Tactics};
use super::stats::Stats;
use crate::brain::Squad;
use crate::level::paths::{Detour, Effort, Paths, Sites, Way};
use crate::math::geometry::Point;
use crate::math::lanes::{Flags, Floats, InstructionSet, Lanewise, PointColumn, Vectors};
use crate::world::World;
use crate::world::plan::Plan;

/// One who meets a wall and goes at less than this share of its walking speed is held up by it.
const HELD_UP: f32 = 0.5;
/// Thoughts between checks of a course whose destination stays the same, unless a wall holds it up.
const CHECKING_PERIOD: u32 = 4;

/// New courses whose corners have yet to be looked up.
///
/// The atlas is larger than the cache. When a whole batch looks its corners up together, all the
/// reads wait at once.
#[derive(Default)]
pub(super) struct Detours {
    lanes: Flags,
    each: Lanewise<Detour>,
}

impl Detours {
    #[inline(always)]
    pub fn find_first_corners(&self, paths: &Paths, plan: &mut Plan) {
        for lane in self.lanes & plan.rounds_corner {
            plan.course[lane] = paths.course_of(self.each[lane]);
        }
    }

    /// It comes after [`Self::find_first_corners`].
    #[inline(always)]
    pub fn take(&self, paths: &Paths, plan: &mut Plan) {
        for lane in self.lanes & plan.rounds_corner {
            plan.take_course(lane, paths, plan.course[lane]);
        }
    }
}

pub(super) struct Mind<'s, 'a, S: InstructionSet> {
    pub squad: &'s Squad<'a, S>,
    pub world: &'a World,
    pub paths: &'a Paths,
    pub stats: Stats<'a>,
    pub plan: &'s mut Plan,
    pub here: &'s Sites,
    detours: &'s mut Detours,
    pub thinkers: Flags,
    /// Since they last thought.
    pub seconds: f32,
    /// Those whom a wall holds up. The atlas is right only to within a cell, which may be the cause.
    pub held_by_wall: Flags,
    /// Where their errands lead.
    pub places: PointColumn,
}

impl<'s, 'a, S: InstructionSet> Mind<'s, 'a, S> {
    /// The `thinkers` stand, until their errands say otherwise.
    #[inline(always)]
    pub fn new(
        squad: &'s Squad<'a, S>,
        plan: &'s mut Plan,
        paths: &'a Paths,
        here: &'s Sites,
        detours: &'s mut Detours,
        thinkers: Flags,
        seconds: f32,
    ) -> Self {
        let simd = squad.simd();
        let crawl = squad.body().walk_speed.load(simd) * HELD_UP;
        let held_by_wall =
            plan.has_met_wall & squad.velocity().length_squared().below(crawl.squared()).flags();
        plan.has_course &= !squad.roster.disturbed;
        for flags in [
            &mut plan.goes,
            &mut plan.hurries,
            &mut plan.pursues,
            &mut plan.leads,
            &mut plan.shuns,
            &mut plan.may_settle,
            &mut plan.keeps_corner,
            &mut plan.has_met_wall,
        ] {
            *flags &= !thinkers;
        }
        plan.stop_within.set_each(thinkers, Floats::splat(simd, 0.0));
        let world = squad.world();
        let places = plan.place;
        let stats = Stats::of(squad.stats());
        Self {
            squad,
            world,
            paths,
            stats,
            plan,
            here,
            detours,
            thinkers,
            seconds,
            held_by_wall,
            places,
        }
    }

    /// Those whose turn it is, once in so many `thoughts`, which must be a power of 2. They take
    /// turns so that they do not all change their minds at once.
    #[inline(always)]
    pub fn due_every(&self, thoughts: u32) -> Flags {
        let thought = self.world.tick / self.world.physics.ticks_per_thought;
        ((self.squad.ids() + thought) & (thoughts - 1)).is(0).flags()
    }

    /// Those who have a course, and have not come within some `metres` of its end.
    #[inline(always)]
    pub fn on_their_way(&self, metres: f32) -> Flags {
        let to_end = self.plan.course_end.load(self.squad.simd()) - self.squad.position();
        self.plan.has_course
            & (self.plan.rounds_corner | to_end.length_squared().at_least(metres * metres).flags())
    }

    #[inline(always)]
    pub fn set_places(&mut self, lanes: Flags, places: Vectors<S>) {
        self.places.set_each(lanes, places);
    }

    #[inline(always)]
    pub fn stop_within(&mut self, lanes: Flags, metres: Floats<S>) {
        self.plan.stop_within.set_each(lanes, metres);
    }

    /// Sends some `lanes` to their places, each by the course that it has if that leads there. It
    /// gives those who have a way.
    #[inline(always)]
    pub fn set_out(&mut self, lanes: Flags, effort: Effort) -> Flags {
        if !lanes.any() {
            return lanes;
        }
        let simd = self.squad.simd();
        let places = self.places.load(simd);
        if self.paths.is_open() {
            self.go_straight(lanes, places, places.clamp(self.paths.field()));
            return lanes;
        }
        let old_places = self.plan.place.load(simd);
        let keeping = lanes
            & self.plan.has_course
            & (places.x.is(old_places.x) & places.y.is(old_places.y)).flags();
        let by_atlas = if self.paths.has_atlas() && effort != Effort::Shortest {
            !self.held_by_wall
        } else {
            Flags::NONE
        };
        let checking = keeping & (self.due_every(CHECKING_PERIOD) | self.held_by_wall);
        let mut replanning = lanes & !keeping | checking & by_atlas;
        for lane in keeping & !by_atlas {
            let is_stale = self.plan.course_of(lane).is_running_out()
                || checking.has(lane) && has_strayed(self.paths, self.plan, self.here, lane);
            replanning |= Flags::of(lane, is_stale);
        }
        for lane in replanning {
            let effort = if self.held_by_wall.has(lane) { Effort::Shortest } else { effort };
            plan_course(
                self.paths,
                self.plan,
                self.detours,
                self.here,
                lane,
                self.places.get(lane),
                effort,
            );
        }
        let going = lanes & self.plan.has_course;
        self.plan.goes |= going;
        self.plan.end.set_each(going, self.plan.course_end.load(simd));
        going
    }

    /// Puts some `lanes` on a straight course to their `places`, which ends at the `ends`.
    #[inline(always)]
    pub fn go_straight(&mut self, lanes: Flags, places: Vectors<S>, ends: Vectors<S>) {
        self.plan.place.set_each(lanes, places);
        self.plan.course_end.set_each(lanes, ends);
        self.plan.has_course |= lanes;
        self.press_towards(lanes, ends);
    }

    /// Some `lanes` go as near to their `ends` as a straight line takes them.
    #[inline(always)]
    pub fn press_towards(&mut self, lanes: Flags, ends: Vectors<S>) {
        self.plan.end.set_each(lanes, ends);
        self.plan.rounds_corner &= !lanes;
        self.plan.goes |= lanes;
    }

    #[inline(always)]
    pub fn scout(&self, lane: usize) -> Scout<'a> {
        let id = self.squad.roster.id[lane];
        Scout {
            world: self.world,
            paths: self.paths,
            here: self.here.get(lane),
            heading: self.world.poses[self.squad.block].heading.get(lane),
            tactics: Tactics {
                foresight: self.stats.foresight()[lane],
                boldness: self.stats.boldness()[lane],
                wariness: self.stats.wariness()[lane],
                hide: self.stats.hide()[lane],
            },
            key: self
                .world
                .key
                .with(u64::from(self.world.tick) << 32 | u64::from(id))
                .purpose("scouting"),
        }
    }
}

/// Whether a lane can no longer go straight to where its course leads first.
fn has_strayed(paths: &Paths, plan: &Plan, here: &Sites, lane: usize) -> bool {
    let mark = paths.mark(&plan.course_of(lane), plan.course_end.get(lane));
    !paths.is_straight(paths.spot(here.get(lane)), mark)
}

fn plan_course(
    paths: &Paths,
    plan: &mut Plan,
    detours: &mut Detours,
    here: &Sites,
    lane: usize,
    place: Point,
    effort: Effort,
) {
    let way = paths.way_to(here.get(lane), place, effort);
    plan.place.set(lane, place);
    plan.has_course.set(lane, way.is_some());
    detours.lanes.set(lane, matches!(way, Some(Way::Round(_))));
    match way {
        Some(Way::Known(course, end)) => {
            plan.course_end.set(lane, end);
            plan.take_course(lane, paths, course);
        }
        Some(Way::Round(detour)) => {
            plan.course_end.set(lane, place);
            plan.rounds_corner.set(lane, true);
            detours.each[lane] = detour;
        }
        None => {}
    }
}
