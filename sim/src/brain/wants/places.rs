//! Wants that are about an item or a zone.

use super::{Attraction, Wanting};
use crate::brain::NOBODY;
use crate::math::geometry::Point;
use crate::math::lanes::{Flags, Floats, InstructionSet, IntColumn, Ints, Vectors};
use crate::scenario::script::parts::Want;
use crate::scenario::script::program::{Thing, Zone};
use crate::world::{BySide, Item, Nearby, NoNumber, Viewpoint};

/// The place that a player is going to counts as this many metres nearer. Walks are known only to
/// within a cell, so it could otherwise turn back and forth between two.
const RESOLVE: f32 = 0.5;
/// The most seconds ahead that a player looks to meet an item that moves.
const LONGEST_LEAD: f32 = 1.0;
/// A player steps out of the way of a flying item that would pass within this many metres of its body.
const NEAR_MISS: f32 = 1.0;

/// An item or a zone that a want may be about.
#[derive(Clone, Copy)]
struct Candidate {
    place: Point,
    /// For a zone, the metres round the place that are all within it.
    depth: f32,
    piece: u32,
    /// It comes to the player, in a straight line.
    is_airborne: bool,
}

impl<S: InstructionSet> Wanting<'_, '_, S> {
    /// The item or the zone that is the shortest walk away. Going by straight lines, a player could
    /// turn back and forth for ever between two that lie behind walls.
    #[inline(always)]
    pub(super) fn find_place(
        &self,
        want: &Want,
        thing: &Thing,
        lanes: Flags,
        range: Floats<S>,
        found: &mut Attraction,
    ) -> Result<(), NoNumber> {
        let simd = self.squad.simd();
        let world = self.squad.world();
        let script = world.scenario.script();
        let sides = &self.squad.roster.side;
        found.distances = range.column();
        found.targets = Ints::splat(simd, NOBODY).column();
        found.sightings = Flags::NONE;
        match *thing {
            Thing::Items(which) => {
                for (kind, alike) in (BySide { which, sides, lanes }) {
                    for (piece, item) in world.lying(kind) {
                        let moves = item.velocity != Point::ZERO;
                        let is_airborne = moves && want.is_aversion();
                        let concerned =
                            if is_airborne { self.in_way_of(piece, item, alike) } else { alike };
                        let candidate = Candidate {
                            place: item.position,
                            depth: 0.0,
                            piece: piece as u32,
                            is_airborne,
                        };
                        let taken = self.consider(want, candidate, concerned, found)?;
                        if moves {
                            self.allow_for_motion(want, item, taken, found);
                        }
                    }
                }
            }
            Thing::Zone(zone) => {
                let teams = &self.squad.roster.team;
                let mut left = lanes;
                while let Some(lane) = left.into_iter().next() {
                    let alike = match zone {
                        Zone::Base => left & teams.load(simd).is(teams[lane]).flags(),
                        Zone::Named(which) => BySide { which, sides, lanes: left }
                            .next()
                            .map_or(left, |first| first.1),
                    };
                    if let Some(area) = script.area(zone, teams[lane] as usize) {
                        self.consider(
                            want,
                            Candidate {
                                place: area.heart,
                                depth: area.depth,
                                piece: 0,
                                is_airborne: false,
                            },
                            alike,
                            found,
                        )?;
                    }
                    left &= !alike;
                }
            }
            Thing::Players(_) => {}
        }
        Ok(())
    }

    /// Those of some `lanes` whom a flying item is coming at, unless one of their own side launched it.
    fn in_way_of(&self, piece: usize, item: &Item, lanes: Flags) -> Flags {
        let world = self.squad.world();
        let launching_side = world.flight_of(piece).map(|flight| flight.side as u32);
        let heading = item.velocity.unit();
        lanes.only(|lane| {
            let offset = world.poses[self.squad.block].position.get(lane) - item.position;
            let is_in_line = heading.dot(offset) > 0.0
                && heading.cross(offset).abs() < world.physics.body_radius + NEAR_MISS;
            is_in_line && launching_side != Some(self.squad.roster.side[lane])
        })
    }

    /// A player goes to where a moving item will be, and keeps from where that will pass it.
    fn allow_for_motion(&self, want: &Want, item: &Item, lanes: Flags, found: &mut Attraction) {
        let world = self.squad.world();
        for lane in lanes {
            let position = world.poses[self.squad.block].position.get(lane);
            let heading = item.velocity.unit();
            let place = if want.is_aversion() {
                let offset = position - item.position;
                let side =
                    if heading.cross(offset) < 0.0 { -heading.left() } else { heading.left() };
                position - side * NEAR_MISS
            } else {
                let seconds = position.distance(item.position)
                    / self.squad.body().run_speed[lane].max(f32::EPSILON);
                self.place_after(item, seconds.min(LONGEST_LEAD))
            };
            found.places.set(lane, self.on_field(place));
        }
    }

    /// Where an item will be after some `seconds`, if nothing is in its way.
    pub(super) fn place_after(&self, item: &Item, seconds: f32) -> Point {
        let friction = self.squad.world().scenario.script().items[item.kind].ballistics.friction;
        let speed = item.velocity.length();
        let rolling = if friction > 0.0 { seconds.min(speed / friction) } else { seconds };
        item.position + item.velocity.unit() * ((speed - 0.5 * friction * rolling) * rolling)
    }

    pub(super) fn on_field(&self, point: Point) -> Point {
        let [low, high] = self.paths.field();
        Point::new(point.x.max(low.x).min(high.x), point.y.max(low.y).min(high.y))
    }

    /// Makes a candidate the one that is `found` for those of some `lanes` whom it is the nearest yet for, and gives them.
    #[inline(always)]
    fn consider(
        &self,
        want: &Want,
        candidate: Candidate,
        lanes: Flags,
        found: &mut Attraction,
    ) -> Result<Flags, NoNumber> {
        let Candidate { place, depth, piece, is_airborne } = candidate;
        let simd = self.squad.simd();
        let paths = self.paths;
        let places = Vectors::splat(simd, place);
        let mut saved = Floats::splat(simd, depth);
        if let Some(last) = self.last_places {
            saved += Floats::splat(simd, RESOLVE)
                .only(last.x.load(simd).is(place.x) & last.y.load(simd).is(place.y));
        }
        let least = found.distances.load(simd) + saved;
        let mut walks = (places - self.squad.position()).length();
        let mut nearer = lanes & walks.below(least).flags();
        if nearer.any() && !paths.is_open() && !is_airborne {
            walks = paths.walks(simd, paths.site(place), self.here, nearer).lengths;
            nearer &= walks.below(least).flags();
        }
        let pair_clauses = &want.trigger.clauses.pair;
        if !pair_clauses.is_empty() {
            let nearby = Nearby {
                others: IntColumn([piece; _]),
                distances: (walks - depth).max(0.0).column(),
                are_items: true,
            };
            let view = Viewpoint::of_block(self.squad.world(), self.squad.block).near(&nearby);
            nearer = view.all_hold(simd, pair_clauses, nearer)?;
        }
        if nearer.any() {
            found.lanes |= nearer;
            found.distances.set_each(nearer, (walks - saved).max(0.0));
            found.places.set_each(nearer, places);
            found.depths.set_each(nearer, Floats::splat(simd, depth));
        }
        Ok(nearer)
    }
}
