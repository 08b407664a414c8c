//! Going to a waypoint or a zone: choosing among several, and finding a place to stay in it.

use super::mind::Mind;
use crate::level::paths::{Course, Effort, Paths, Site};
use crate::math::geometry::Point;
use crate::math::lanes::{Flags, Floats, InstructionSet, Vectors};
use crate::scenario::Waypoint;
use crate::world::{Goals, Slot, World};

/// Thoughts between those of a better one among a waypoint's places.
const CHOOSING_PERIOD: u32 = 8;
/// It changes to another of those only if that costs less than this share.
const WORTH_CHANGING: f32 = 0.85;
/// A queue is counted within this many metres of a corner or a goal.
const QUEUE_RANGE: f32 = 6.0;
/// It looks for queues at this many of the corners ahead.
const QUEUE_CORNERS: usize = 24;
/// Those who go at less than this share of its own walking speed are in a queue.
const DAWDLING: f32 = 0.6;
/// A crowd that has come to rest reaches this many body radii times the root of its size from its goal.
const CROWD_REACH: f32 = 3.5;
/// It is at its seat within this share of the goal's radius.
const SEATED: f32 = 0.2;

impl<S: InstructionSet> Mind<'_, '_, S> {
    #[inline(always)]
    pub fn travel(&mut self, lanes: Flags, goals: &Goals) {
        let simd = self.squad.simd();
        self.set_places(lanes, goals.point.load(simd));
        let mut radii = goals.radius;
        let reconsidering = self.due_every(CHOOSING_PERIOD);
        for lane in lanes & goals.one_of_several {
            let places = self.world.choices(Slot { block: self.squad.block, lane });
            let present = self.plan.has_course.has(lane).then(|| self.plan.place.get(lane));
            let mut chosen = places.iter().copied().find(|place| Some(place.position) == present);
            if chosen.is_none() || reconsidering.has(lane) {
                let chooser = Chooser {
                    world: self.world,
                    paths: self.paths,
                    here: self.here.get(lane),
                    present,
                    queue_aversion: self.stats.queue_aversion()[lane],
                    walk_speed: self.squad.body().walk_speed[lane],
                };
                chosen = chooser.best_of(places);
            }
            if let Some(Waypoint { position, radius }) = chosen {
                self.places.set(lane, position);
                radii[lane] = radius;
            }
        }
        let going = self.set_out(lanes, Effort::Shortest);
        self.press_towards(lanes & !going, self.places.load(simd));
        if (going & goals.last).any() {
            self.settle_in(going & goals.last, radii.load(simd));
        }
    }

    /// Each has a seat of its own in the circle of a place where it stays, or the first to come would block the way in.
    #[inline(always)]
    pub fn settle_in(&mut self, lanes: Flags, radius: Floats<S>) {
        let simd = self.squad.simd();
        let lanes = lanes & !self.plan.rounds_corner;
        let centre = self.plan.place.load(simd);
        let left = (self.plan.course_end.load(simd) - self.squad.position()).length();
        let crowd = CROWD_REACH
            * self.world.physics.body_radius
            * (self.world.census().players() as f32).sqrt();
        self.plan.may_settle |= lanes & left.below(radius + crowd).flags();
        let inside = lanes
            & (left.at_most(radius) & (centre - self.squad.position()).length().at_most(radius))
                .flags();
        if !inside.any() {
            return;
        }
        let key = self.world.key.purpose("seat");
        let draws = self.squad.ids() * 2;
        let seats = centre
            + Vectors { x: key.for_players(draws) - 0.5, y: key.for_players(draws + 1) - 0.5 }
                * radius;
        let mut seated = inside & seats.within(self.paths.field()).flags();
        if let Some(walls) = self.world.walls() {
            let points = seats.column();
            seated = seated
                .only(|lane| walls.clearance(points.get(lane)) > self.world.physics.body_radius);
        }
        let seated = self.paths.are_in_line(self.here, seats, seated);
        self.plan.end.set_each(seated, seats);
        self.stop_within(inside, radius * SEATED);
    }
}

/// One who has several places to choose among.
struct Chooser<'a> {
    world: &'a World,
    paths: &'a Paths,
    here: Site,
    /// Where it is going now.
    present: Option<Point>,
    queue_aversion: f32,
    walk_speed: f32,
}

impl Chooser<'_> {
    /// The best of some places, by the length of the way and the queue on it.
    fn best_of(&self, places: &[Waypoint]) -> Option<Waypoint> {
        let mut best = None;
        let mut least = f32::INFINITY;
        for &place in places {
            let share = if self.present == Some(place.position) { WORTH_CHANGING } else { 1.0 };
            let cost_of = |length: f32, queue: u32| {
                ((length - place.radius).max(0.0) + self.queue_aversion * queue as f32) * share
            };
            if cost_of(self.here.point.distance(place.position), 0) >= least {
                continue;
            }
            let Some((course, end, length)) = self.paths.measured_course(self.here, place.position)
            else {
                continue;
            };
            let minds_queue = self.queue_aversion != 0.0 && cost_of(length, 0) < least;
            let cost = cost_of(length, if minds_queue { self.queue_on(course, end) } else { 0 });
            if cost < least {
                best = Some(place);
                least = cost;
            }
        }
        best
    }

    /// The most who dawdle at any one point of a course, and are nearer to it than this player.
    fn queue_on(&self, course: Course, end: Point) -> u32 {
        let mut longest = 0;
        let mut last_counted = None;
        for mark in self.paths.marks(course, end).take(QUEUE_CORNERS) {
            if last_counted.is_none_or(|last| mark.distance(last) > QUEUE_RANGE / 3.0) {
                let range = mark.distance(self.here.point).min(QUEUE_RANGE);
                longest = longest.max(self.world.count_slower_within(
                    mark,
                    range,
                    DAWDLING * self.walk_speed,
                ));
                last_counted = Some(mark);
            }
        }
        longest
    }
}
