//! Picking places of its own: to flee to, to hide in, and to search.
//!
//! Each time, a few random places are weighed against the one that it has. So a choice gets better
//! as it goes, at a small and even cost. Few players choose at once, so here the lanes are places.

use crate::level::paths::{Paths, Site, Sites};
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Flags, Floats, InstructionSet, Ints, Vectors, dispatch};
use crate::math::random::Key;
use crate::world::World;

/// Places that are weighed when it is startled or looks for a hiding place, while it flees, and to search.
const MANY_TRIES: usize = 8;
const FEW_TRIES: usize = 5;
const SEARCH_TRIES: usize = 2;
/// The lane of the place that it has, and of the one straight away from its pursuer.
const PRESENT: usize = 0;
const STRAIGHT_AWAY: usize = 1;
/// Deeper than this many metres, all dead ends are alike.
const DEEPEST: f32 = 10.0;
/// The share of the walk to a hiding place that counts against it.
const RESTLESSNESS: f32 = 0.05;
/// Within this many metres of the field's edge, each metre nearer counts as this share of one into a dead end.
const EDGE_MARGIN: f32 = 6.0;
const EDGE_SHARE: f32 = 0.7;
/// Only a corner can trap one who is faster than its pursuer. At twice the speed, each metre into
/// one counts as this many into a dead end.
const CORNER_DREAD: f32 = 3.5;
/// One who is chased in sight gains nothing by a refuge nearer than this many metres, where it would halt.
const LEAST_RUN: f32 = 4.0;
/// The metres of its lead that such a one loses in turning through a right angle.
const TURNING_LOSS: f32 = 1.5;

/// A player's stats of those names.
#[derive(Clone, Copy)]
pub(super) struct Tactics {
    pub foresight: f32,
    pub boldness: f32,
    pub wariness: f32,
    pub hide: f32,
}

pub(super) struct Pursuit {
    pub threat: Site,
    pub hurries: bool,
    /// How many times as fast as the threat it is, and at least 1.
    pub advantage: f32,
    /// It has no refuge from this threat yet.
    pub is_new: bool,
}

pub(super) struct Scout<'a> {
    pub world: &'a World,
    pub paths: &'a Paths,
    pub here: Site,
    pub heading: Point,
    pub tactics: Tactics,
    pub key: Key,
}

impl Scout<'_> {
    /// Without an atlas, each place has to be found among the triangles, so fewer are tried.
    #[inline(always)]
    fn affordable(&self, tries: usize) -> usize {
        if self.paths.is_open() || self.paths.has_atlas() { tries } else { tries / 2 }
    }

    /// Random points of the field within a square round it.
    #[inline(always)]
    fn random_points<S: InstructionSet>(&self, simd: S, range: f32) -> Vectors<S> {
        let [low, high] = self.world.physics.field;
        let Point { x, y } = self.here.point;
        let low = Point::new((x - range).max(low.x), (y - range).max(low.y));
        let size = Point::new((x + range).min(high.x), (y + range).min(high.y)) - low;
        let lanes = Ints::lane_numbers(simd) * 2;
        Vectors {
            x: self.key.for_players(lanes) * size.x + low.x,
            y: self.key.for_players(lanes + 1) * size.y + low.y,
        }
    }

    /// Its lead is how much nearer it is to a place than its pursuer. If it has one at the end of a
    /// shortest path, it has one all along it, so a place is all that needs to be judged.
    pub fn refuge(&self, pursuit: &Pursuit, present: Option<Point>) -> Point {
        dispatch!(self.world.isa, simd => {
                    let Pursuit { threat, advantage, .. } = *pursuit;
                    let Tactics { foresight, boldness, hide, .. } = self.tactics;
                    let present = present.unwrap_or(self.here.point);
                    let is_away = Flags::of(STRAIGHT_AWAY, true).load(simd);
                    let points = Vectors::splat(simd, self.straight_away(threat.point))
                        .when(is_away, self.random_points(simd, foresight));
                    let tries = 1 + self.affordable(if pursuit.is_new { MANY_TRIES } else { FEW_TRIES });
                    let (places, tried) = self.with_present(points, tries, present);

                    let own = self.paths.walks(simd, self.here, &places, tried).lengths;
                    let offsets = places.points.load(simd) - Vectors::splat(simd, self.here.point);
                    let from_threat = self.paths.walks(simd, threat, &places, tried);
                    // One who has no way to it can only shoot.
                    let as_the_crow_flies = (places.points.load(simd) - Vectors::splat(simd, threat.point)).length();
                    let theirs = from_threat.lengths.when(from_threat.lengths.below(f32::INFINITY), as_the_crow_flies);

                    let lead = theirs - own * (1.0 / advantage);
                    let mut worth = lead + theirs.min(2.0 * foresight) * boldness - self.entrapment(simd, &places, tried);
                    let hemmed = self.hemmed_in(places.points.load(simd));
                    worth = worth - hemmed.x.min(hemmed.y) * (CORNER_DREAD * (advantage - 1.0) * self.tactics.wariness);
        if pursuit.hurries && self.paths.is_in_line(self.here, threat) {
                        // One who is run down in sight is followed round any corner, and gains nothing by cover.
                        let turning = (-offsets.unit().dot(Vectors::splat(simd, self.heading)) + 1.0) * TURNING_LOSS;
                        worth = worth - turning - (-own + LEAST_RUN).max(0.0);
                    } else {
                        worth += Floats::splat(simd, hide).only(!from_threat.straight.load(simd));
                    }
                    match best(worth, tried) {
                        None | Some(PRESENT) => present,
                        Some(lane) => places.points.get(lane),
                    }
                })
    }

    /// Nearly as far from a threat as it looks ahead, or as the field goes.
    #[inline(always)]
    fn straight_away(&self, threat: Point) -> Point {
        let here = self.here.point;
        let away = (here - threat).unit();
        let [low, high] = self.world.physics.field;
        let room = |at: f32, way: f32, low: f32, high: f32| {
            (if way > 0.0 { high - at } else { at - low }) / way.abs().max(f32::EPSILON)
        };
        let reach = room(here.x, away.x, low.x, high.x).min(room(here.y, away.y, low.y, high.y));
        here + away * (0.95 * reach.min(self.tactics.foresight))
    }

    /// The `present` place, and standing places at so many of some points.
    #[inline(always)]
    fn with_present<S: InstructionSet>(
        &self,
        points: Vectors<S>,
        tries: usize,
        present: Point,
    ) -> (Sites, Flags) {
        let is_present = Flags::of(PRESENT, true);
        let (mut places, tried) = self.paths.standing_places(points, !is_present, tries);
        places.set(PRESENT, self.paths.site(present));
        (places, tried | is_present)
    }

    /// The place that it has, a better one, or nothing if it is best where it stands.
    pub fn hiding_place(&self, present: Option<Point>) -> Option<Point> {
        dispatch!(self.world.isa, simd => {
            let points = self.random_points(simd, self.tactics.foresight);
            let (places, tried) = self.with_present(points, self.affordable(MANY_TRIES), present.unwrap_or(self.here.point));
            let mut exposures = Column::default();
            for lane in tried {
                exposures[lane] = self.paths.exposure(places.get(lane));
            }
            let safety = exposures.load(simd) * -self.tactics.hide - self.entrapment(simd, &places, tried);
            // A walk only counts against a place, so none is measured that cannot beat the present one.
            let to_beat = safety.column()[PRESENT] - RESTLESSNESS * self.paths.walk(self.here, places.get(PRESENT)).length;
            let least_walks = (places.points.load(simd) - Vectors::splat(simd, self.here.point)).length();
            let rivals = tried & !Flags::of(PRESENT, true) & (safety - least_walks * RESTLESSNESS).above(to_beat).flags();
            let worth = safety - self.paths.walks(simd, self.here, &places, rivals).lengths * RESTLESSNESS;
            best(worth, rivals & worth.above(to_beat).flags()).map(|lane| places.points.get(lane)).or(present)
        })
    }

    /// How many metres some points lie within the margins of the field, across and up.
    #[inline(always)]
    fn hemmed_in<S: InstructionSet>(&self, points: Vectors<S>) -> Vectors<S> {
        let beyond = Vectors::splat(points.x.simd(), self.world.scenario.arena().size()) - points;
        Vectors {
            x: (-points.x.min(beyond.x) + EDGE_MARGIN).max(0.0),
            y: (-points.y.min(beyond.y) + EDGE_MARGIN).max(0.0),
        }
    }

    #[inline(always)]
    fn entrapment<S: InstructionSet>(&self, simd: S, places: &Sites, among: Flags) -> Floats<S> {
        let hemmed = self.hemmed_in(places.points.load(simd));
        let mut dead_ends = Column::default();
        if !self.paths.is_open() {
            for lane in among {
                dead_ends[lane] = self.paths.dead_end(places.get(lane));
            }
        }
        (dead_ends.load(simd).min(DEEPEST) + (hemmed.x + hemmed.y) * EDGE_SHARE)
            * self.tactics.wariness
    }

    /// Far off and ahead is best, as it has just seen what is behind it.
    pub fn place_to_search(&self, range: f32) -> Option<Point> {
        dispatch!(self.world.isa, simd => {
            let (places, tried) = self.paths.standing_places(self.random_points(simd, range), Flags::ALL, SEARCH_TRIES);
            let offsets = places.points.load(simd) - Vectors::splat(simd, self.here.point);
            let worth = offsets.length() + offsets.dot(Vectors::splat(simd, self.heading));
            let reachable = tried.only(|lane| self.paths.are_joined(self.here, places.get(lane)));
            best(worth, reachable).map(|lane| places.points.get(lane))
        })
    }
}

/// The first of the lanes `among` with the greatest worth. A place with no way to it has none.
#[inline(always)]
fn best<S: InstructionSet>(worth: Floats<S>, among: Flags) -> Option<usize> {
    let has_worth = among.load(worth.simd()) & worth.above(f32::NEG_INFINITY);
    let worth = worth.when(has_worth, f32::NEG_INFINITY);
    (has_worth & worth.is(worth.greatest())).flags().pop()
}
