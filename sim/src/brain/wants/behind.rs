//! Getting behind a thing, as a footballer does behind the ball and a dog behind the flock.

use super::{Attraction, EVERYWHERE, Wanting};
use crate::brain::NOBODY;
use crate::math::geometry::Point;
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, Mask, PointColumn, dispatch,
};
use crate::perception::Sought;
use crate::scenario::script::parts::Want;
use crate::scenario::script::program::{Thing, Whom, Zone};
use crate::world::NoNumber;

/// The metres that it stays behind an item and behind a player, unless the want has a `within`.
const USUAL_GAP: (f32, f32) = (0.5, 2.0);
/// It goes straight to its place once it is within this cosine of being behind the thing.
const ALMOST_BEHIND: f32 = 0.7;
/// Until then it makes for a point that is this cosine and sine farther round the thing.
const ROUND_BY: (f32, f32) = (0.5, 0.866);
/// That point is at least this many times the gap, and this many metres, from the thing.
const BERTH: (f32, f32) = (1.5, 1.2);
/// It stops this many metres from its place, as it would otherwise circle that for ever.
const NEAR_ENOUGH: f32 = 0.25;
/// The metres by which the thing is meant to clear a corner on its way.
const CLEARANCE: f32 = 1.5;

impl<S: InstructionSet> Wanting<'_, '_, S> {
    #[inline(never)]
    pub(super) fn find_place_behind(
        &self,
        want: &Want,
        goal: Option<Zone>,
        lanes: Flags,
        found: &mut Attraction,
    ) -> Result<(), NoNumber> {
        let simd = self.squad.simd();
        let script = self.squad.world().scenario.script();
        let goal_of =
            |lane: usize| Some(script.area(goal?, self.squad.roster.team[lane] as usize)?.heart);
        let mut backs = PointColumn::default();
        let usual_gap = dispatch!(@on simd, match &want.trigger.thing {
            Some(Thing::Players(whom)) => self.find_hindmost(want, whom, lanes, goal_of, found, &mut backs).map(|()| USUAL_GAP.1),
            Some(thing) => self.find_place(want, thing, lanes, Floats::splat(simd, EVERYWHERE), found).map(|()| USUAL_GAP.0),
            None => Ok(0.0),
        })?;
        for lane in found.lanes {
            let thing = found.places.get(lane);
            let back = goal_of(lane).map_or(backs.get(lane), |goal| -self.way_from(thing, goal));
            let gap = if want.trigger.within.is_some() { found.within[lane] } else { usual_gap };
            let position = self.squad.world().poses[self.squad.block].position.get(lane);
            found.places.set(lane, self.on_field(thing + next_offset(position - thing, back, gap)));
        }
        found.within = Column([NEAR_ENOUGH; _]);
        found.targets = IntColumn([NOBODY; _]);
        found.sightings = Flags::NONE;
        Ok(())
    }

    /// The direction in which the way from a `place` to a `goal` sets off.
    fn way_from(&self, place: Point, goal: Point) -> Point {
        let round_walls = if self.paths.is_open() {
            None
        } else {
            self.paths.setting_off(self.paths.site(place), goal, CLEARANCE)
        };
        round_walls.map_or((goal - place).unit(), |(way, _)| way)
    }

    /// Of the players whom each lane knows of, the one who has farthest to go to its goal or, with
    /// no goal, the nearest. It notes the directions of their `backs`.
    #[inline(always)]
    fn find_hindmost(
        &self,
        want: &Want,
        whom: &Whom,
        lanes: Flags,
        goal_of: impl Fn(usize) -> Option<Point>,
        found: &mut Attraction,
        backs: &mut PointColumn,
    ) -> Result<(), NoNumber> {
        let simd = self.squad.simd();
        let mut sought =
            Sought::new(simd, self.squad.world(), self.squad.block, &want.trigger, whom);
        let mut greatest = Column([f32::NEG_INFINITY; _]);
        self.eyes.search(lanes.load(simd)).nearest(&mut sought, |pair, admitted| {
            let place = pair.other.position();
            let distances = pair.squared.sqrt().column();
            for lane in self.eyes.notice(pair, admitted).flags() {
                let to_go = goal_of(lane).map(|goal| {
                    self.paths.walk(self.paths.site(place), self.paths.site(goal)).length
                });
                // The one nearer to it counts for a little more, so that several share the work.
                let need = to_go.map_or(-distances[lane], |to_go| to_go - 0.1 * distances[lane]);
                if need > greatest[lane] && need.is_finite() {
                    greatest[lane] = need;
                    found.lanes.set(lane, true);
                    found.places.set(lane, place);
                    found.distances[lane] = distances[lane];
                    backs.set(lane, -pair.other.heading());
                }
            }
            // Taking nobody has the search go on through everyone.
            Mask::splat(simd, false)
        });
        sought.soundness
    }
}

/// Where, from a thing, one who is now at `offset` goes next, in order to end up a `gap` behind it.
fn next_offset(offset: Point, back: Point, gap: f32) -> Point {
    let bearing = offset.unit();
    if bearing.dot(back) >= ALMOST_BEHIND {
        return back * gap;
    }
    let sin = if bearing.cross(back) < 0.0 { -ROUND_BY.1 } else { ROUND_BY.1 };
    (bearing * ROUND_BY.0 + bearing.left() * sin) * (gap * BERTH.0).max(BERTH.1)
}
