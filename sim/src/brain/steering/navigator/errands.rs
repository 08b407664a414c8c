//! What one navigator sets out to do: hunt, flee, free a team-mate, travel, hide or search.

use super::plan::Plan;
use super::refuge::Scout;
use super::tactics::Tactics;
use super::wants::{Desire, Urge};
use crate::level::paths::{Course, Effort, Paths, Spot};
use crate::math::geometry::{Point, ROUNDING_MARGIN};
use crate::math::random::Key;
use crate::scenario::Waypoint;
use crate::spec::definition::Role;
use crate::world::Slot;
use crate::world::World;

/// Metres that it leaves between itself and a corner when it walks freely, and in a crowd, which
/// would otherwise use only the sides of a wide door.
const BERTH: f32 = 0.02;
const BERTH_IN_CROWD: f32 = 1.0;
/// A crowd is this many players, itself included, within this many metres.
const CROWD: (u32, f32) = (3, 1.2);
/// It has come to a place of its own choosing when it is within this many metres.
const THERE: f32 = 0.5;
/// Seconds between thoughts of a better refuge, of a better hiding place, and of a better way to its goal.
const FLEEING_PERIOD: f32 = 0.4;
const HIDING_PERIOD: f32 = 1.5;
const TRAVEL_PERIOD: f32 = 2.0;
/// Within this many metres, the push straight away from a pursuer outweighs the way to a refuge.
const SHYNESS: f32 = 3.5;
/// It changes to another of a waypoint's places only if that costs less than this share.
const WORTH_CHANGING: f32 = 0.85;
/// A queue is counted within this many metres of a corner or a goal.
const QUEUE_RANGE: f32 = 6.0;
/// It looks for queues at this many of the corners ahead.
const QUEUE_CORNERS: usize = 24;
/// A crowd that has come to rest reaches this many body radii times the root of its size from its goal.
const CROWD_REACH: f32 = 3.5;
/// How far off one who has no role and no goal picks the next place to stroll to.
const STROLL: f32 = 20.0;

/// What its other equipment has found. Each leads from the player.
pub(super) struct Sense {
    pub to_target: Option<Point>,
    pub to_predicted: Point,
    /// Zero if it sees none.
    pub to_frozen_mate: Point,
}

/// One lane of a [`Bearing`](super::pathfinder::Bearing).
#[derive(Default)]
pub(super) struct Step {
    pub way: Point,
    pub left: f32,
    pub is_hurried: bool,
    pub may_settle: bool,
}

pub(super) struct Traveller<'a> {
    pub plan: Plan,
    world: &'a World,
    paths: &'a Paths,
    slot: Slot,
    tactics: Tactics,
    position: Point,
    /// The nearest point of the ground, which a player who brushes a wall is just off.
    here: Spot,
}

impl<'a> Traveller<'a> {
    /// Nothing on a field with no room for a body to move.
    pub fn new(
        world: &'a World,
        slot @ Slot { block, lane }: Slot,
        tactics: Tactics,
        plan: Plan,
    ) -> Option<Self> {
        let (paths, position) = (world.scenario.paths(), world.poses[block].position.get(lane));
        Some(Self { plan, world, paths, slot, tactics, position, here: paths.spot_near(position)? })
    }

    pub fn decide(&mut self, sense: &Sense) -> Step {
        let (Slot { block, lane }, world) = (self.slot, self.world);
        let role = Role::from_code(world.rosters[block].role.0[lane]);
        let goals = world.goals.get(block).filter(|goals| goals.set.has(lane));
        let is_startled = self.note_trace(sense);
        let is_aware = self.plan.trace_time > 0.0;
        let running_range = world.bodies[block].stats.medium_range.0[lane] - ROUNDING_MARGIN;

        if role == Role::Tagger && is_aware && !goals.is_some_and(|goals| goals.mission.has(lane)) {
            if let Some(step) = self.hunt(sense) {
                return Step {
                    is_hurried: self.position.distance(self.plan.trace) < running_range,
                    ..step
                };
            }
        } else if role == Role::Runner {
            let threat = is_aware.then(|| self.reachable(self.plan.trace)).flatten();
            let danger = threat.map_or(f32::INFINITY, |threat| self.paths.way(self.here, threat).0);
            let (is_hurried, to_mate) = (danger < running_range, sense.to_frozen_mate);
            if to_mate != Point::ZERO && to_mate.length() < self.tactics.rescue * danger {
                self.head_for(self.position + to_mate, Effort::Quick);
                return Step { is_hurried, ..self.follow(0.0) };
            } else if let Some(threat) = threat.filter(|_| is_hurried || goals.is_none()) {
                return Step { is_hurried, ..self.flee(threat, is_startled, is_hurried) };
            }
        }
        match (goals, role) {
            (Some(goals), _) => self.travel(
                Waypoint::new(goals.point.get(lane), goals.radius.0[lane]),
                goals.last.has(lane),
            ),
            (None, Role::Runner) => self.lie_low(),
            (None, Role::Tagger) => self.search(self.tactics.search_range),
            (None, _) => self.search(STROLL),
        }
    }

    /// The same for one who goes by the wants of a custom game. A mission still comes first.
    pub fn act_on(&mut self, desire: Option<Desire>, sense: &Sense) -> Step {
        let (Slot { block, lane }, world) = (self.slot, self.world);
        let goals = world.goals.get(block).filter(|goals| goals.set.has(lane));
        let is_free = !goals.is_some_and(|goals| goals.mission.has(lane));
        let running_range = world.bodies[block].stats.medium_range.0[lane] - ROUNDING_MARGIN;
        let was_fleeing = self.plan.trace_time < 0.0;
        self.note_trace(sense);
        let Some(Desire { urge, position, within, .. }) = desire.filter(|_| is_free) else {
            let hunt = (is_free && self.plan.trace_time > 0.0).then(|| self.hunt(sense)).flatten();
            return hunt.unwrap_or_else(|| match goals {
                Some(goals) => self.travel(
                    Waypoint::new(goals.point.get(lane), goals.radius.0[lane]),
                    goals.last.has(lane),
                ),
                None => self.search(self.tactics.search_range),
            });
        };
        let distance = self.position.distance(position);
        let is_hurried = distance < running_range;
        match urge {
            Urge::Avoid => {
                // It has no trace to follow while it flees, so a time below 0 can say that it does.
                self.plan.trace_time = -1.0;
                let step = self
                    .reachable(position)
                    .map(|threat| self.flee(threat, !was_fleeing, is_hurried));
                Step { is_hurried, ..step.unwrap_or_default() }
            }
            _ if distance < within - ROUNDING_MARGIN
                && !world.scenario.arena().is_blocked(self.position, position) =>
            {
                Step::default()
            }
            Urge::Chase => Step { is_hurried, ..self.hunt(sense).unwrap_or_default() },
            Urge::Fetch => Step { is_hurried, ..self.go_to(position) },
            Urge::Stay(radius) => {
                let step = self.go_to(position);
                Step {
                    is_hurried: is_hurried && distance > radius,
                    ..self.settle_in(Waypoint::new(position, radius), step)
                }
            }
        }
    }

    fn go_to(&mut self, place: Point) -> Step {
        self.plan.trace_time = 0.0;
        if self.plan.course.is_none() || self.plan.place != place {
            self.head_for(place, Effort::Shortest);
        }
        self.follow_with(Effort::Shortest, 0.0)
    }

    /// Gives whether the enemy is news to it.
    fn note_trace(&mut self, sense: &Sense) -> bool {
        let (tick, was_calm) = (self.world.physics.tick, self.plan.trace_time <= 0.0);
        match sense.to_target {
            Some(offset) => {
                (self.plan.trace, self.plan.trace_time) =
                    (self.position + offset, self.tactics.memory + tick)
            }
            None => self.plan.trace_time = (self.plan.trace_time - tick).max(0.0),
        }
        was_calm && sense.to_target.is_some()
    }

    /// Nothing once the trace leads no farther.
    fn hunt(&mut self, sense: &Sense) -> Option<Step> {
        let (trace, is_seen) = (self.plan.trace, sense.to_target.is_some());
        let mut aims = [self.position + sense.to_predicted, trace]
            .into_iter()
            .filter(|_| is_seen)
            .filter_map(|aim| Some(self.paths.spot_near(aim)?.point));
        if let Some(aim) = aims.find(|&aim| self.paths.is_straight(self.here, aim)) {
            (self.plan.place, self.plan.course) = (aim, Some(Course::Straight));
            return Some(Step {
                way: (aim - self.position).unit(),
                left: f32::INFINITY,
                ..Step::default()
            });
        }
        if self.plan.course.is_none_or(|course| course == Course::Straight)
            || self.plan.place.distance(trace) > THERE
        {
            self.head_for(trace, Effort::Quick);
        }
        let step = self.follow(if is_seen { 0.0 } else { THERE });
        if self.plan.course.is_none() {
            self.plan.trace_time = 0.0;
        }
        self.plan.course.map(|_| step)
    }

    fn flee(&mut self, threat: Spot, is_startled: bool, is_hurried: bool) -> Step {
        if is_startled || self.is_due(FLEEING_PERIOD) {
            let refuge = self.scout().refuge(
                threat,
                self.destination(),
                is_startled || self.plan.course.is_none(),
                is_hurried,
            );
            self.change_to(refuge);
        }
        let step = self.follow(THERE);
        let away = self.position - threat.point;
        let shy = if is_hurried && step.left.is_finite() {
            SHYNESS / away.length().max(1.0)
        } else {
            0.0
        };
        Step {
            way: (step.way + away.unit() * shy).unit(),
            left: if is_hurried { f32::INFINITY } else { step.left },
            ..step
        }
    }

    fn lie_low(&mut self) -> Step {
        if self.tactics.hide > 0.0 && self.world.walls().is_some() && self.is_due(HIDING_PERIOD) {
            self.change_to(self.scout().hiding_place(self.destination()));
        }
        self.follow(THERE)
    }

    fn search(&mut self, range: f32) -> Step {
        if self.plan.course.is_none() {
            self.scout().place_to_search(range).into_iter().for_each(|spot| self.change_to(spot));
        }
        self.follow(4.0 * THERE)
    }

    fn travel(&mut self, goal: Waypoint, is_last: bool) -> Step {
        let choices = self.world.choices(self.slot);
        let places = if choices.is_empty() { std::slice::from_ref(&goal) } else { choices };
        let present = |plan: &Plan| {
            places
                .iter()
                .find(|place| place.position == plan.place)
                .filter(|_| plan.course.is_some())
        };
        if present(&self.plan).is_none() || self.is_due(TRAVEL_PERIOD) {
            self.choose(places);
        }
        let Some(goal) = present(&self.plan) else {
            // With no way there, it goes as near as a straight line takes it.
            return Step {
                way: (goal.position - self.position).unit(),
                left: f32::INFINITY,
                ..Step::default()
            };
        };
        let step = self.follow_with(Effort::Shortest, 0.0);
        if is_last { self.settle_in(*goal, step) } else { step }
    }

    /// The step of one whose `goal` is where it stays. Each has a seat of its own in the circle, or
    /// the first to come would block the way in.
    fn settle_in(&self, goal: Waypoint, step: Step) -> Step {
        if step.left > goal.radius || self.position.distance(goal.position) > goal.radius {
            let players = self.world.census().players() as f32;
            let crowd = CROWD_REACH * self.world.physics.body_radius * players.sqrt();
            return Step { may_settle: step.left < goal.radius + crowd, ..step };
        }
        let key = self.world.key.purpose("seat").with(self.id().into());
        let offset = Point::new(key.for_player(0) - 0.5, key.for_player(1) - 0.5) * goal.radius;
        let seat = goal.position + offset;
        let to_seat = match self.paths.is_straight(self.here, seat) {
            true => seat - self.position,
            false => step.way * step.left,
        };
        match to_seat.length() {
            left if left < 0.2 * goal.radius => Step::default(),
            left => Step { way: to_seat.unit(), left, may_settle: true, ..Step::default() },
        }
    }

    /// Plans for the best of some places, by the length of the way and the queue on it.
    fn choose(&mut self, places: &[Waypoint]) {
        let (present, mut least) =
            (self.plan.course.take().map(|_| self.plan.place), f32::INFINITY);
        let minds_queues = places.len() > 1 && self.tactics.queue_aversion != 0.0;
        for place in places {
            let cost_of = |length: f32, queue: u32| {
                let cost =
                    (length - place.radius).max(0.0) + self.tactics.queue_aversion * queue as f32;
                if present == Some(place.position) { cost * WORTH_CHANGING } else { cost }
            };
            let Some(end) = self.reachable(place.position) else { continue };
            if cost_of(self.here.least_way_to(end), 0) >= least {
                continue;
            }
            let Some((course, length)) =
                self.paths.plan(self.here, place.position, Effort::Shortest)
            else {
                continue;
            };
            let queue = if minds_queues { self.queue_on(course, place.position) } else { 0 };
            let cost = cost_of(length, queue);
            if cost < least {
                (self.plan.place, self.plan.course, least) = (place.position, Some(course), cost);
            }
        }
    }

    /// The most who dawdle at any one point of a course, and are nearer to it than this player.
    fn queue_on(&self, course: Course, end: Point) -> u32 {
        let dawdling = 0.6 * self.world.bodies[self.slot.block].stats.walk_speed.0[self.slot.lane];
        let (mut longest, mut last_counted) = (0, None);
        for mark in self.paths.marks(course, end).take(QUEUE_CORNERS) {
            if last_counted.is_none_or(|last| mark.distance(last) > QUEUE_RANGE / 3.0) {
                let range = mark.distance(self.position).min(QUEUE_RANGE);
                longest = longest.max(self.world.count_slower_within(mark, range, dawdling));
                last_counted = Some(mark);
            }
        }
        longest
    }

    /// The step along its course, which ends when it is within `near` metres of the place.
    fn follow(&mut self, near: f32) -> Step {
        let is_searched = matches!(self.plan.course, Some(Course::Searched { .. }));
        self.follow_with(if is_searched { Effort::Shortest } else { Effort::Quick }, near)
    }

    /// The same, with the effort to make if it has strayed from that course.
    fn follow_with(&mut self, effort: Effort, near: f32) -> Step {
        let Some((course, end)) = self.plan.course.zip(self.destination()) else {
            return Step::default();
        };
        self.plan.course = self.paths.advanced(course, self.here, end.point).or_else(|| {
            self.paths.plan(self.here, self.plan.place, effort).map(|(course, _)| course)
        });
        let distance = self.position.distance(end.point);
        let left =
            if self.plan.course == Some(Course::Straight) { distance } else { f32::INFINITY };
        self.plan.course.take_if(|_| left < near);
        let Some(course) = self.plan.course else { return Step::default() };
        let berth = if course == Course::Straight { 0.0 } else { self.berth() };
        Step {
            way: self.paths.direction(course, self.here.point, end.point, berth),
            left,
            ..Step::default()
        }
    }

    /// Only one who is held back looks whether that is by a crowd.
    fn berth(&self) -> f32 {
        let Slot { block, lane } = self.slot;
        let walk_speed = self.world.bodies[block].stats.walk_speed.0[lane].max(f32::EPSILON);
        let shortfall = 0.8 - self.world.poses[block].velocity.get(lane).length() / walk_speed;
        let is_in_crowd = shortfall > 0.0
            && self.world.physics.body_radius > 0.0
            && self.world.has_slower_round(self.slot, CROWD.0, CROWD.1, walk_speed);
        if is_in_crowd { BERTH + BERTH_IN_CROWD * (2.0 * shortfall).min(1.0) } else { BERTH }
    }

    fn head_for(&mut self, place: Point, effort: Effort) {
        (self.plan.place, self.plan.course) =
            (place, self.paths.plan(self.here, place, effort).map(|(course, _)| course));
    }

    fn change_to(&mut self, spot: Spot) {
        if self.plan.course.is_none() || spot.point != self.plan.place {
            self.head_for(spot.point, Effort::Quick);
        }
    }

    fn destination(&self) -> Option<Spot> {
        self.plan.course.and_then(|_| self.paths.spot_near(self.plan.place))
    }

    fn reachable(&self, point: Point) -> Option<Spot> {
        self.paths
            .spot_near(point)
            .filter(|&spot| self.paths.region(spot) == self.paths.region(self.here))
    }

    fn id(&self) -> u32 {
        self.world.rosters[self.slot.block].id.0[self.slot.lane]
    }

    /// True once in each `period` of seconds. Players take turns, so that they do not all change their minds at once.
    fn is_due(&self, period: f32) -> bool {
        let ticks = ((period * self.world.physics.ticks_per_second + 0.5) as u32).max(1);
        (self.world.tick + self.id()).is_multiple_of(ticks)
    }

    fn scout(&self) -> Scout<'a> {
        let key: Key =
            self.world.key.purpose("scouting").with(self.world.tick.into()).with(self.id().into());
        let (heading, field) = (
            self.world.poses[self.slot.block].heading.get(self.slot.lane),
            self.world.scenario.arena().size(),
        );
        Scout { paths: self.paths, here: self.here, heading, field, tactics: self.tactics, key }
    }

    /// From where it stands to where it is going, or nothing if it stays.
    pub fn path(&self) -> Vec<Point> {
        let Some((course, end)) = self.plan.course.zip(self.destination()) else {
            return Vec::new();
        };
        match course {
            Course::Searched { .. } => {
                self.paths.shortest(self.position, end.point).unwrap_or_default()
            }
            _ => [self.position].into_iter().chain(self.paths.marks(course, end.point)).collect(),
        }
    }
}
