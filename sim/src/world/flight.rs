//! Items that have been launched: they fly in straight lines, slow down, and stop at or bounce off
//! walls and bodies.
//!
//! Each tick follows an item from one obstacle to the next, so its path is the same whatever the tick.

use super::in_flight::{Flight, Hit};
use super::items::{Item, Piece};
use super::{Fault, Slot, World};
use crate::level::SKIN;
use crate::math::geometry::Point;
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors, dispatch};
use crate::scenario::doors::is_open;
use crate::scenario::script::parts::Ballistics;
use crate::spec::event::{Event, EventKind};
use crate::spec::limits;
use arrayvec::ArrayVec;

/// Below this many metres a second, an item has stopped.
const STILL: f32 = 1e-3;

/// A player's launch of an item.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Launching {
    pub kind: usize,
    /// With none, a new one is made.
    pub piece: Option<usize>,
    pub launcher: u32,
    pub from: Point,
    pub velocity: Point,
}

/// The first thing in an item's way.
struct Obstacle {
    distance: f32,
    /// Of length 1, pointing out of it.
    normal: Point,
    player: Option<u32>,
}

/// An item's straight way through a part of a tick.
struct Leg {
    from: Point,
    /// Of length 1.
    heading: Point,
    length: f32,
    /// The seconds before the end of the tick at which it starts, and the seconds that it takes.
    time_left: f32,
    duration: f32,
}

/// The speed that is left after some metres, under a constant `friction`.
fn speed_after(speed: f32, friction: f32, metres: f32) -> f32 {
    if friction == 0.0 { speed } else { (speed * speed - 2.0 * friction * metres).max(0.0).sqrt() }
}

/// The seconds that some metres take, between two speeds.
fn time_for(metres: f32, before: f32, after: f32) -> f32 {
    2.0 * metres / (before + after)
}

impl World {
    /// Sets an item off, from the frame before. [`Self::fly`] then takes it to this one.
    pub(crate) fn launch(
        &mut self,
        Launching { kind, piece, launcher, from, velocity }: Launching,
    ) {
        let Some(piece) = piece.or_else(|| self.new_piece(kind)) else {
            self.board.fault = Some(Fault::TooManyItems);
            return;
        };
        self.leave(piece, false);
        self.board.pieces[piece] = Piece {
            item: Item { velocity, ..Item::at_rest(kind, from) },
            is_used_up: false,
            due: None,
        };
        let slot = Slot::numbered(self.slots[launcher as usize]);
        self.board.flights.push(Flight {
            piece,
            launcher,
            side: self.rosters[slot.block].side[slot.lane] as usize,
            keys: self.keys_of(slot),
            has_bounced: false,
            flown: 0.0,
            has_landed: false,
            path: ArrayVec::new(),
        });
    }

    /// The index of a piece that is free for a new item, unless there are too many.
    fn new_piece(&mut self, kind: usize) -> Option<usize> {
        let first = self.first_launched();
        let pieces = &mut self.board.pieces;
        if let Some(spent) = pieces[first..].iter().position(|piece| piece.is_used_up) {
            return Some(first + spent);
        }
        if pieces.len() - first == limits::LAUNCHED {
            return None;
        }
        pieces.push(Piece { item: Item::at_rest(kind, Point::ZERO), is_used_up: true, due: None });
        Some(pieces.len() - 1)
    }

    /// Ends a piece's flight, if it has one.
    pub(super) fn ground(&mut self, piece: usize) {
        self.board.pieces[piece].item.velocity = Point::ZERO;
        self.board.flights.retain(|flight| flight.piece != piece);
    }

    pub(crate) fn flight_of(&self, piece: usize) -> Option<&Flight> {
        self.board.flights.iter().find(|flight| flight.piece == piece)
    }

    /// Moves the launched items through the tick that the players have just moved through.
    pub(crate) fn fly(&mut self, events: &mut Vec<Event>) {
        let mut flights = std::mem::take(&mut self.board.flights);
        flights.retain(|flight| !flight.has_landed);
        self.board.hits.clear();
        self.board.longest_flight = 0.0;
        dispatch!(self.isa, simd => {
            for flight in &mut flights {
                self.fly_one(simd, flight, events);
            }
        });
        for flight in &flights {
            let piece = &mut self.board.pieces[flight.piece];
            let kind = &self.scenario.script().items[piece.item.kind];
            if flight.has_landed {
                piece.is_used_up = kind.ballistics.range.is_some();
                if flight.piece < kind.pieces.end && !kind.pieces.is_empty() {
                    piece.due = kind.returns.map(|ticks| self.tick.saturating_add(ticks));
                    self.board.next_survey = 0;
                }
            }
        }
        self.board.flights = flights;
    }

    #[inline(always)]
    fn fly_one<S: InstructionSet>(
        &mut self,
        simd: S,
        flight: &mut Flight,
        events: &mut Vec<Event>,
    ) {
        let Item { kind, mut position, velocity, .. } = self.board.pieces[flight.piece].item;
        let Ballistics { friction, bounce, range, .. } =
            self.scenario.script().items[kind].ballistics;
        let mut speed = velocity.length();
        let mut heading = velocity.unit();
        let mut time_left = self.physics.tick;
        self.board.longest_flight = self.board.longest_flight.max(speed * time_left);
        flight.path.clear();
        flight.path.push(position);

        while speed > STILL && !flight.path.is_full() {
            let duration = if friction > 0.0 { time_left.min(speed / friction) } else { time_left };
            let unhindered = (speed - 0.5 * friction * duration) * duration;
            let range_left = range.map_or(f32::INFINITY, |range| (range - flight.flown).max(0.0));
            let length = unhindered.min(range_left);
            let duration = time_for(length, speed, speed_after(speed, friction, length));
            let leg = Leg { from: position, heading, length, time_left, duration };
            let obstacle = self.first_obstacle(simd, flight, kind, &leg);

            let metres = obstacle.as_ref().map_or(length, |obstacle| obstacle.distance);
            position += heading * metres;
            flight.flown += metres;
            flight.path.push(position);
            let Some(Obstacle { normal, player, .. }) = obstacle else {
                speed = if unhindered >= range_left {
                    0.0
                } else {
                    (speed - friction * time_left).max(0.0)
                };
                break;
            };
            let arriving = speed_after(speed, friction, metres);
            time_left = (time_left - time_for(metres, speed, arriving)).max(0.0);
            if let Some(player) = player {
                self.board.hits.push(Hit {
                    player,
                    piece: flight.piece,
                    kind,
                    launcher: flight.launcher,
                    flown: flight.flown,
                });
                let event = Event::new(self.tick, EventKind::Hit, player, position);
                events.push(Event { by: Some(flight.launcher), name: Some(kind as u32), ..event });
            }
            let rebound = bounce.map_or(Point::ZERO, |share| {
                heading - normal * ((1.0 + share) * heading.dot(normal))
            });
            speed = arriving * rebound.length();
            // A hair away from the surface, so that one that slides along it does not meet it again.
            heading = (rebound.unit() + normal * 1e-5).unit();
            flight.has_bounced = true;
        }
        flight.has_landed = speed <= STILL;
        let item = &mut self.board.pieces[flight.piece].item;
        item.position = position;
        item.velocity = if flight.has_landed { Point::ZERO } else { heading * speed };
    }

    #[inline(always)]
    fn first_obstacle<S: InstructionSet>(
        &self,
        simd: S,
        flight: &Flight,
        kind: usize,
        leg: &Leg,
    ) -> Option<Obstacle> {
        let barriers = self.scenario.script().doors.barriers.iter();
        let doors = barriers
            .filter(|door| !door.is_clear && !is_open(door.lock, flight.keys))
            .map(|door| door.walls());
        let mut first = self.first_edge(leg);
        for walls in self.walls().into_iter().chain(doors) {
            // It keeps the skin from walls, before it and to both sides, so that rounding never puts it inside one.
            let reach = first.as_ref().map_or(leg.length, |first| first.distance) + SKIN;
            if let Some((distance, normal)) =
                walls.first_hit(simd, leg.from, leg.heading, reach, SKIN / 2.0)
            {
                first =
                    Some(Obstacle { distance: (distance - SKIN).max(0.0), normal, player: None });
            }
        }
        match (self.first_body(simd, flight, kind, leg), first) {
            (Some(body), Some(wall)) if wall.distance < body.distance => Some(wall),
            (body, wall) => body.or(wall),
        }
    }

    #[inline(always)]
    fn first_edge(&self, leg: &Leg) -> Option<Obstacle> {
        let size = self.scenario.arena().size();
        let to_edge = |at: f32, way: f32, side: f32| {
            let room = if way > 0.0 { side - SKIN - at } else { at - SKIN };
            if way == 0.0 { f32::INFINITY } else { room.max(0.0) / way.abs() }
        };
        let across = to_edge(leg.from.x, leg.heading.x, size.x);
        let up = to_edge(leg.from.y, leg.heading.y, size.y);
        let normal = if across < up {
            Point::new(-leg.heading.x.signum(), 0.0)
        } else {
            Point::new(0.0, -leg.heading.y.signum())
        };
        let distance = across.min(up);
        (distance <= leg.length).then_some(Obstacle { distance, normal, player: None })
    }

    /// The first body that an item runs into, as both move through a `leg`.
    #[inline(always)]
    fn first_body<S: InstructionSet>(
        &self,
        simd: S,
        flight: &Flight,
        kind: usize,
        leg: &Leg,
    ) -> Option<Obstacle> {
        let Ballistics { radius, ref through, .. } = self.scenario.script().items[kind].ballistics;
        let contact = radius + self.physics.body_radius;
        let from = Vectors::splat(simd, leg.from);
        let heading = Vectors::splat(simd, leg.heading);
        let longest_step =
            if self.scenario.script().raises_pace { f32::MAX } else { self.physics.longest_step };
        let range = Floats::splat(simd, leg.length + contact + longest_step);
        let mut first: Option<Obstacle> = None;
        for patch in self.near_points(from, range, Mask::splat(simd, true)) {
            let pose = &self.poses[patch.block()];
            let roster = patch.roster();
            let velocity = pose.velocity.load(simd);
            let start = from - (pose.position.load(simd) - velocity * leg.time_left);
            let change = heading * leg.length - velocity * leg.duration;

            // The share of the leg after which the two are `contact` apart solves a quadratic.
            let closing = -start.dot(change);
            let gap = start.length_squared() - contact * contact;
            let discriminant = closing.squared() - change.length_squared() * gap;
            let share = (gap / (closing + discriminant.max(0.0).sqrt())).max(0.0);
            let outwards = start + change * share;
            let meets = closing.above(0.0)
                & discriminant.at_least(0.0)
                & share.at_most(1.0)
                & outwards.dot(heading).below(0.0);
            for lane in meets.flags() & roster.present {
                let id = roster.id[lane];
                let is_let_through = through.as_ref().is_some_and(|whom| {
                    whom.kin.holds(flight.side, roster.side[lane] as usize)
                        && whom.teams.contains(&(roster.team[lane] as usize))
                });
                let distance = share.column()[lane] * leg.length;
                if is_let_through
                    || id == flight.launcher && !flight.has_bounced
                    || first.as_ref().is_some_and(|first| first.distance <= distance)
                {
                    continue;
                }
                // One who has just been hit may go on pressing into the item, which is no new hit.
                if self.board.hits.iter().any(|hit| hit.piece == flight.piece && hit.player == id)
                    && distance < SKIN
                {
                    continue;
                }
                first = Some(Obstacle {
                    distance,
                    normal: outwards.column().get(lane).unit(),
                    player: Some(id),
                });
            }
        }
        first
    }
}
