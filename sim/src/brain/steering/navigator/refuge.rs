//! Picking places of its own: to flee to, to hide in, and to search.
//!
//! Each time, a few random places are weighed against the one that it has. So a choice gets better
//! as it goes, at a small and even cost.

use super::tactics::Tactics;
use crate::level::paths::{Paths, Spot};
use crate::math::geometry::Point;
use crate::math::random::Key;

/// Places that are weighed when it is startled or looks for a hiding place, and otherwise.
const MANY_TRIES: u32 = 8;
const FEW_TRIES: u32 = 2;
/// Deeper than this many metres, all dead ends are alike.
const DEEPEST: f32 = 10.0;
/// How exposed a place is goes by how far can be seen from it in these directions, up to `VIEW` metres.
const COMPASS: [[f32; 2]; 7] = [
    [0.97, 0.24],
    [0.42, 0.91],
    [-0.45, 0.89],
    [-0.98, 0.2],
    [-0.77, -0.64],
    [0.02, -1.0],
    [0.79, -0.61],
];
const VIEW: f32 = 20.0;
/// The share of the walk to a hiding place that counts against it.
const RESTLESSNESS: f32 = 0.05;
/// Within this many metres of the field's edge, each metre nearer counts as this share of one into a dead end.
const EDGE_MARGIN: f32 = 6.0;
const EDGE_SHARE: f32 = 0.7;
/// One who is chased in sight gains nothing by a refuge nearer than this many metres, where it would halt.
const LEAST_RUN: f32 = 4.0;
/// The metres of its lead that such a one loses in turning through a right angle.
const TURNING_LOSS: f32 = 1.5;

pub(super) struct Scout<'a> {
    pub paths: &'a Paths,
    pub here: Spot,
    pub heading: Point,
    /// The field's width and height.
    pub field: Point,
    pub tactics: Tactics,
    pub key: Key,
}

impl Scout<'_> {
    /// Those of some random points within a square that it can get to.
    fn random_spots(&self, range: f32, tries: u32) -> impl Iterator<Item = Spot> {
        let offset = move |index| (self.key.for_player(index) * 2.0 - 1.0) * range;
        // Most tries may fall in walls or off the field.
        let points = (0..4 * tries).map(move |index| {
            self.here.point + Point::new(offset(2 * index), offset(2 * index + 1))
        });
        let spots = points.filter_map(|point| self.paths.spot_at(point));
        spots
            .filter(|&spot| self.paths.region(spot) == self.paths.region(self.here))
            .take(tries as usize)
    }

    /// Its lead is how much nearer it is to a place than its pursuer. If it has one at the end of a
    /// shortest path, it has one all along it, so a place is all that needs to be judged.
    pub fn refuge(
        &self,
        threat: Spot,
        present: Option<Spot>,
        is_new: bool,
        is_hurried: bool,
    ) -> Spot {
        let Tactics { foresight, boldness, hide, .. } = self.tactics;
        let is_chased = is_hurried && self.paths.is_straight(threat, self.here.point);
        let worth = |spot: Spot, to_beat: f32| {
            let (theirs, is_seen) = self.paths.way(threat, spot);
            // One who is run down in sight is followed round any corner, and gains nothing by cover.
            let cover = if is_seen || is_chased { 0.0 } else { hide };
            let offset = spot.point - self.here.point;
            let turning = TURNING_LOSS * (1.0 - offset.unit().dot(self.heading));
            let entrapment = self.entrapment(spot);
            let worth_after = |own: f32, halting: f32| {
                let delay = if is_chased { turning + halting } else { 0.0 };
                let lead = theirs - own - delay;
                lead + boldness * theirs.min(2.0 * foresight) + cover - entrapment
            };
            let at_best = worth_after(self.here.least_way_to(spot), 0.0);
            if at_best <= to_beat {
                return at_best;
            }
            let (own, _) = self.paths.way(self.here, spot);
            worth_after(own, (LEAST_RUN - own).max(0.0))
        };
        let away = (self.here.point - threat.point).unit();
        let straight_away = self.paths.spot_at(
            self.here.point + away * (0.95 * self.paths.reach(self.here, away, foresight)),
        );
        let tried = self.random_spots(foresight, if is_new { MANY_TRIES } else { FEW_TRIES });
        best(present.unwrap_or(self.here), straight_away.into_iter().chain(tried), worth)
    }

    pub fn hiding_place(&self, present: Option<Spot>) -> Spot {
        let worth = |spot: Spot, to_beat: f32| {
            let (mut exposure, entrapment) = (0.0, self.entrapment(spot));
            let safety = |exposure: f32| -self.tactics.hide * exposure - entrapment;
            for direction in COMPASS {
                let share = self.paths.reach(spot, direction.into(), VIEW) / VIEW;
                exposure += share * share;
                if safety(exposure) <= to_beat {
                    return safety(exposure);
                }
            }
            safety(exposure) - RESTLESSNESS * self.paths.way(self.here, spot).0
        };
        best(
            present.unwrap_or(self.here),
            self.random_spots(self.tactics.foresight, MANY_TRIES),
            worth,
        )
    }

    fn entrapment(&self, spot: Spot) -> f32 {
        let hemmed = |at: f32, side: f32| (EDGE_MARGIN - at.min(side - at)).max(0.0);
        let cornered = hemmed(spot.point.x, self.field.x) + hemmed(spot.point.y, self.field.y);
        self.tactics.wariness * (self.paths.dead_end(spot).min(DEEPEST) + EDGE_SHARE * cornered)
    }

    /// Far off and ahead is best, as it has just seen what is behind it.
    pub fn place_to_search(&self, range: f32) -> Option<Spot> {
        let worth = |spot: Spot, _| {
            let offset = spot.point - self.here.point;
            offset.length() + offset.dot(self.heading)
        };
        let mut tried = self.random_spots(range, FEW_TRIES);
        Some(best(tried.next()?, tried, worth))
    }
}

/// The first wins a tie. `worth` is also told the worth to beat, and once it knows that a spot
/// cannot, it may give any number that does not.
fn best(first: Spot, others: impl Iterator<Item = Spot>, worth: impl Fn(Spot, f32) -> f32) -> Spot {
    let mut best = (first, worth(first, f32::NEG_INFINITY));
    for other in others {
        let worth = worth(other, best.1);
        if worth > best.1 {
            best = (other, worth);
        }
    }
    best.0
}
