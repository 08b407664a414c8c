//! Making room for others: backing out of a place that fits only one, and moving up for a team-mate behind.

use super::mind::Mind;
use super::refuge::{Pursuit, Scout, Tactics};
use crate::level::paths::Effort;
use crate::math::geometry::Point;
use crate::math::lanes::{Flags, InstructionSet, PointColumn};
use crate::world::{Player, Roster, Slot, World};

/// Two who come towards each other have met when their bodies are within this many metres.
pub(super) const MEETING_RANGE: f32 = 0.5;
/// Two can pass where the ground for their centres is this many body radii and these metres wide.
const PASSING_WIDTH: (f32, f32) = (2.3, 0.05);
/// The width of a place is the least in these directions.
const ACROSS: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 1.0], [0.707, 0.707], [0.707, -0.707]];

/// Seconds after which it tries its own way again.
const LONGEST_WAIT: f32 = 20.0;
/// How one who backs out picks a place to make for.
const RETREAT: Tactics = Tactics { foresight: 10.0, boldness: 0.5, wariness: 0.0, hide: 0.0 };
/// Metres from its body within which a team-mate behind waits for it.
const BEHIND: f32 = 0.5;

impl<S: InstructionSet> Mind<'_, '_, S> {
    /// Those who back out for somebody, in place of any other errand.
    #[inline(always)]
    pub fn give_way(&mut self) -> Flags {
        let involved =
            self.thinkers & (self.plan.yields | self.plan.meets_someone & !self.plan.flees);
        if !involved.any() {
            return involved;
        }
        for lane in involved {
            self.settle_right_of_way(lane);
        }
        self.set_out(self.thinkers & self.plan.yields, Effort::Shortest)
    }

    #[cold]
    fn settle_right_of_way(&mut self, lane: usize) {
        let me = self.world.player_at(self.squad.block, lane);
        let is_new = !self.plan.yields.has(lane);
        let time_left =
            if is_new { LONGEST_WAIT } else { self.plan.yield_time[lane] - self.seconds };
        let other = match is_new {
            true => self
                .world
                .player(self.plan.met[lane])
                .filter(|other| yields_to(self.world, &me, other)),
            false => self
                .world
                .player(self.plan.yields_to[lane])
                .filter(|other| time_left > 0.0 && still_comes(self.world, &me, other)),
        };
        self.plan.yields.set(lane, other.is_some());

        let Some(other) = other else { return };
        self.plan.yields_to[lane] = other.id;
        self.plan.yield_time[lane] = time_left;
        let present =
            (!is_new && self.plan.has_course.has(lane)).then(|| self.plan.place.get(lane));
        let pursuit = Pursuit {
            threat: self.paths.site(other.position),
            hurries: false,
            advantage: 1.0,
            is_new,
        };
        self.places
            .set(lane, Scout { tactics: RETREAT, ..self.scout(lane) }.refuge(&pursuit, present));
    }

    /// Those of some `lanes` who are to go on towards `places` that are near enough, as they hold up a team-mate behind.
    #[inline(always)]
    pub fn making_room(&self, lanes: Flags, places: &PointColumn) -> Flags {
        let may_hold_up = self.squad.roster.waits.any() || self.world.rosters.len() > 1;
        if self.world.physics.body_radius == 0.0 || !may_hold_up {
            return Flags::NONE;
        }
        lanes.only(|lane| {
            holds_up_a_mate(
                self.world,
                &self.world.player_at(self.squad.block, lane),
                places.get(lane),
            )
        })
    }
}

/// Whether a player shows a flag of the roster.
fn shows(world: &World, player: &Player, flags: fn(&Roster) -> Flags) -> bool {
    world.slot(player.id).is_some_and(|slot| flags(&world.rosters[slot.block]).has(slot.lane))
}

/// The direction in which a player means to go. One who is stuck may be facing anywhere.
fn way_of(world: &World, player: &Player) -> Point {
    match world.slot(player.id) {
        Some(Slot { block, lane }) if world.rosters[block].strives.has(lane) => {
            world.rosters[block].way.get(lane)
        }
        _ => player.velocity.unit(),
    }
}

/// One who backs out already goes first, and then one who is in a narrow place.
fn yields_to(world: &World, me: &Player, other: &Player) -> bool {
    let towards = (other.position - me.position).unit();
    if way_of(world, other).dot(towards) > -0.5 || way_of(world, me).dot(towards) < 0.3 {
        return false;
    }
    if shows(world, other, |roster| roster.gives_way) {
        return true;
    }
    is_narrow(world, other) && (comes_second(world, me, other) || !is_narrow(world, me))
}

/// The match draws an order of the teams, and a direction for team-mates, so that a whole file agrees.
fn comes_second(world: &World, me: &Player, other: &Player) -> bool {
    let key = world.key.purpose("right of way");
    if me.team != other.team {
        return key.with(me.team as u64).bits() < key.with(other.team as u64).bits();
    }
    (way_of(world, other) - way_of(world, me)).dot(Point::at_heading(key.uniform() * 360.0)) > 0.0
}

fn still_comes(world: &World, me: &Player, other: &Player) -> bool {
    let has_turned_back = way_of(world, other).dot((other.position - me.position).unit()) > 0.5;
    let is_on_its_way_out =
        shows(world, other, |roster| roster.gives_way) || is_narrow(world, other);
    !has_turned_back && !other.frozen && is_on_its_way_out
}

fn holds_up_a_mate(world: &World, me: &Player, place: Point) -> bool {
    let range = 2.0 * world.physics.body_radius + BEHIND;
    let distance = me.position.distance(place);
    let mut holds_up = false;
    if distance > range {
        world.each_within(me.position, range, |other| {
            let is_behind = other.position.distance(place) > distance;
            holds_up |=
                other.team == me.team && is_behind && shows(world, &other, |roster| roster.waits);
        });
    }
    holds_up
}

/// Whether two bodies cannot pass each other where a player is.
fn is_narrow(world: &World, player: &Player) -> bool {
    let point = player.position;
    let needed = PASSING_WIDTH.0 * world.physics.body_radius + PASSING_WIDTH.1;
    let to_wall = world
        .scenario
        .shut_arena()
        .walls
        .as_ref()
        .map_or(f32::INFINITY, |walls| walls.clearance(point));
    if to_wall.min(world.scenario.arena().distance_to_edge(point))
        > world.physics.body_radius + needed / 2.0
    {
        return false;
    }
    let paths = world
        .slot(player.id)
        .map_or_else(|| world.scenario.paths_for(0), |slot| world.paths_of(slot));
    let Some(spot) = paths.spot_near(point) else { return false };
    let width =
        |across: Point| paths.reach(spot, across, needed) + paths.reach(spot, -across, needed);
    ACROSS.into_iter().any(|across| width(across.into()) < needed)
}
