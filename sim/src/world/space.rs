//! What formulas ask about space: where a player or an item is, and what is round it.

use super::blocks::Pose;
use super::items::BySide;
use super::{NOBODY, Slot, Viewpoint};
use crate::math::geometry::{Point, ROUNDING_MARGIN};
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, Mask, PointColumn, Vectors, dispatch,
};
use crate::scenario::script::Area;
use crate::scenario::script::program::{Kin, Party, Spatial, Spot, Thing, Zone};

/// The distance to a thing of which there is none.
pub(crate) const NOWHERE: f32 = 1000.0;
/// Players who are farther than this many metres are not looked for, which keeps a large match quick.
const HORIZON: f32 = 50.0;
const NO_ONE: IntColumn = IntColumn([NOBODY; _]);

/// For each lane, the player or the item that a formula asks about.
struct Subjects {
    position: PointColumn,
    velocity: PointColumn,
    heading: PointColumn,
    /// The id of a player, or else [`NOBODY`].
    ids: IntColumn,
    /// The index of an item's piece, or else [`NOBODY`].
    pieces: IntColumn,
}

/// The nearest thing of some kind to each lane.
pub(crate) struct Closest {
    /// Its distance, or [`NOWHERE`].
    pub distances: Column,
    pub places: PointColumn,
    pub velocities: PointColumn,
    pub found: Flags,
}

impl Viewpoint<'_> {
    /// What it has for the other lanes means nothing.
    #[inline(always)]
    fn subjects(&self, spot: Spot, lanes: Flags) -> Subjects {
        if !matches!(spot, Spot::Player(Party::Own)) {
            return self.subjects_elsewhere(spot, lanes);
        }
        let block = self.block.unwrap_or_default();
        let Pose { position, velocity, heading, .. } = self.world.poses[block];
        let ids = self.world.rosters[block].id;
        Subjects { position, velocity, heading, ids, pieces: NO_ONE }
    }

    /// Subjects who are not the block's own players, and so are fetched one by one.
    #[inline(never)]
    fn subjects_elsewhere(&self, spot: Spot, lanes: Flags) -> Subjects {
        let world = self.world;
        let mut subjects = Subjects {
            position: PointColumn::default(),
            velocity: PointColumn::default(),
            heading: PointColumn::default(),
            ids: NO_ONE,
            pieces: NO_ONE,
        };
        for lane in lanes {
            let other = || {
                self.nearby.expect("a formula names only what it has near").others[lane] as usize
            };
            let piece = match spot {
                Spot::NearItem => other(),
                Spot::Item(kind) => world.scenario.script().items[kind].pieces.start,
                Spot::Player(_) => {
                    let slot = Slot::numbered(world.slots[other()]);
                    let pose = &world.poses[slot.block];
                    subjects.position.set(lane, pose.position.get(slot.lane));
                    subjects.velocity.set(lane, pose.velocity.get(slot.lane));
                    subjects.heading.set(lane, pose.heading.get(slot.lane));
                    subjects.ids[lane] = world.rosters[slot.block].id[slot.lane];
                    continue;
                }
            };
            let item = world.board.pieces[piece].item;
            subjects.position.set(lane, item.position);
            subjects.velocity.set(lane, item.velocity);
            subjects.heading.set(lane, item.velocity.unit());
            subjects.pieces[lane] = piece as u32;
        }
        subjects
    }

    /// The side of each lane.
    fn side_column(&self) -> IntColumn {
        match self.block {
            Some(block) => self.world.rosters[block].side,
            None => IntColumn(std::array::from_fn(|lane| lane as u32)),
        }
    }

    #[inline(always)]
    fn area(&self, zone: Zone, lane: usize) -> Option<&Area> {
        let script = self.world.scenario.script();
        match (self.block, zone) {
            (Some(block), _) => script.area(zone, self.world.rosters[block].team[lane] as usize),
            (None, Zone::Named(which)) => Some(&script.zones[which.for_side(lane)]),
            (None, Zone::Base) => None,
        }
    }

    /// Calls `visit` with the place and the velocity of each player or lying item that may be within
    /// `range` of a subject, and with the lanes that it is such a `thing` to. A subject is not its own.
    #[inline(always)]
    fn each<S: InstructionSet>(
        &self,
        thing: &Thing,
        subjects: &Subjects,
        range: Floats<S>,
        lanes: Flags,
        mut visit: impl FnMut(Point, Point, Mask<S>),
    ) {
        let simd = range.simd();
        let sides = self.side_column();
        match thing {
            Thing::Players(whom) => {
                let askers = lanes.load(simd);
                for patch in self.world.near_points(subjects.position.load(simd), range, askers) {
                    let listed =
                        patch.roster().on_teams(simd, &whom.teams) & !patch.roster().frozen;
                    for other in patch.only(listed) {
                        let is_kin = match whom.kin {
                            Kin::Friends => sides.load(simd).is(other.side()),
                            Kin::Enemies => sides.load(simd).is_not(other.side()),
                            Kin::Anyone => askers,
                        };
                        let meant = askers & is_kin & subjects.ids.load(simd).is_not(other.id());
                        if meant.any() {
                            visit(other.position(), other.velocity(), meant);
                        }
                    }
                }
            }
            Thing::Items(which) => {
                for (kind, alike) in (BySide { which: *which, sides: &sides, lanes }) {
                    for (piece, item) in self.world.lying(kind) {
                        let is_another = subjects.pieces.load(simd).is_not(piece as u32);
                        visit(item.position, item.velocity, alike.load(simd) & is_another);
                    }
                }
            }
            Thing::Zone(_) => unreachable!("a zone is neither counted nor seen"),
        }
    }

    /// Those of the lanes `among` whose subject has no wall between it and a `place`.
    #[inline(always)]
    fn have_clear_line<S: InstructionSet>(
        &self,
        spot: Spot,
        subjects: &Subjects,
        place: Point,
        mut among: Mask<S>,
        simd: S,
    ) -> Mask<S> {
        let to = Vectors::splat(simd, place);
        if let (Some(walls), true) = (self.world.walls(), among.any()) {
            among &= !walls.between_each(subjects.position.load(simd), to, among);
        }
        if let (Spot::Player(Party::Own), Some(block), true) =
            (spot, self.block, self.world.physics.has_doors && among.any())
        {
            among &= !self.world.behind_doors(block, to, among).load(simd);
        }
        among
    }

    /// How many of a `thing` are within a `radius` of each lane's subject, with no wall between.
    #[inline(never)]
    pub(super) fn count<S: InstructionSet>(
        &self,
        simd: S,
        spot: Spot,
        thing: &Thing,
        radius: &Column,
        lanes: Flags,
    ) -> Column {
        dispatch!(@on simd, {
            let subjects = self.subjects(spot, lanes);
            let radius = radius.load(simd);
            let range = (radius - ROUNDING_MARGIN).max(0.0).only(lanes.load(simd));
            // A radius that is no number gives a count that is none.
            let mut count = radius * 0.0;
            self.each(thing, &subjects, range, lanes, #[inline(always)] |place, _, meant| {
                let squared = (Vectors::splat(simd, place) - subjects.position.load(simd)).length_squared();
                let counted = self.have_clear_line(spot, &subjects, place, meant & squared.below(range.squared()), simd);
                count += Floats::splat(simd, 1.0).only(counted);
            });
            count.column()
        })
    }

    /// The nearest of a `thing` to each lane's subject, in a straight line and whatever stands between.
    #[inline(never)]
    pub(crate) fn closest<S: InstructionSet>(
        &self,
        simd: S,
        spot: Spot,
        thing: &Thing,
        lanes: Flags,
    ) -> Closest {
        dispatch!(@on simd, {
            let subjects = self.subjects(spot, lanes);
            let mut closest = Closest {
                distances: Column([NOWHERE; _]),
                places: PointColumn::default(),
                velocities: PointColumn::default(),
                found: Flags::NONE,
            };
            if let Thing::Zone(zone) = thing {
                let mut depths = Column::default();
                for lane in lanes {
                    let Some(area) = self.area(*zone, lane) else { continue };
                    depths[lane] = area.depth;
                    closest.places.set(lane, area.heart);
                    closest.found.set(lane, true);
                }
                let to_hearts = (closest.places.load(simd) - subjects.position.load(simd)).length();
                closest.distances.set_each(closest.found, (to_hearts - depths.load(simd)).max(0.0));
                return closest;
            }
            let range = Floats::splat(simd, if matches!(thing, Thing::Players(_)) { HORIZON } else { NOWHERE });
            let mut least = range.squared();
            self.each(thing, &subjects, range, lanes, #[inline(always)] |place, velocity, meant| {
                let squared = (Vectors::splat(simd, place) - subjects.position.load(simd)).length_squared();
                let nearer = meant & squared.below(least);
                least = squared.when(nearer, least);
                closest.places.set_each(nearer.flags(), Vectors::splat(simd, place));
                closest.velocities.set_each(nearer.flags(), Vectors::splat(simd, velocity));
                closest.found |= nearer.flags();
            });
            closest.distances.set_each(closest.found, least.sqrt());
            closest
        })
    }

    /// What a formula reads of each lane's subject.
    #[inline(never)]
    pub(super) fn spatial<S: InstructionSet>(
        &self,
        simd: S,
        spot: Spot,
        spatial: &Spatial,
        lanes: Flags,
    ) -> Column {
        match spatial {
            Spatial::DistanceTo(thing) => return self.closest(simd, spot, thing, lanes).distances,
            Spatial::Sees(thing) => return self.sees(simd, thing, lanes),
            Spatial::FriendsNearer(thing) => return self.friends_nearer(simd, thing, lanes),
            _ => {}
        }
        let subjects = self.subjects(spot, lanes);
        let mut values = Column::default();
        for lane in lanes {
            let on_map = || self.world.scenario.arena().to_map(subjects.position.get(lane));
            values[lane] = match spatial {
                Spatial::X => on_map()[0] as f32,
                Spatial::Y => on_map()[1] as f32,
                Spatial::Speed => subjects.velocity.get(lane).length(),
                Spatial::Heading => subjects.heading.get(lane).heading() as f32,
                Spatial::In(zone) => {
                    // A player's zone is one of its details, so this is an item.
                    let piece = subjects.pieces[lane] as usize;
                    f32::from(
                        self.area(*zone, lane).is_some_and(|area| self.holds_piece(area, piece)),
                    )
                }
                _ => self.angle(spot, &subjects, lane),
            };
        }
        values
    }

    /// Whether a piece is in an area, or went through it in the last tick.
    fn holds_piece(&self, area: &Area, index: usize) -> bool {
        let piece = &self.world.board.pieces[index];
        let path = self.world.flight_of(index).map_or(&[][..], |flight| &flight.path);
        !piece.is_used_up
            && (area.shape.contains(piece.item.position)
                || path.array_windows().any(|&[from, to]| area.shape.is_entered(from, to)))
    }

    /// The degrees that one of the two parties would have to turn to face the other.
    fn angle(&self, spot: Spot, subjects: &Subjects, lane: usize) -> f32 {
        let only = Flags::of(lane, true);
        let other_spot = match (spot, self.nearby.is_some_and(|nearby| nearby.are_items)) {
            (Spot::Player(Party::Own), true) => Spot::NearItem,
            (Spot::Player(Party::Own), false) => Spot::Player(Party::Other),
            _ => Spot::Player(Party::Own),
        };
        let offset =
            self.subjects(other_spot, only).position.get(lane) - subjects.position.get(lane);
        let heading = subjects.heading.get(lane);
        libm::atan2f(heading.cross(offset).abs(), heading.dot(offset)).to_degrees()
    }

    fn sees<S: InstructionSet>(&self, simd: S, thing: &Thing, lanes: Flags) -> Column {
        dispatch!(@on simd, {
            let spot = Spot::Player(Party::Own);
            let subjects = self.subjects(spot, lanes);
            let block = self.block.unwrap_or_default();
            let range = self.world.bodies[block].stats.long_range.load(simd) - ROUNDING_MARGIN;
            let mut sees = Mask::splat(simd, false);
            self.each(thing, &subjects, range, lanes, #[inline(always)] |place, _, meant| {
                let offset = Vectors::splat(simd, place) - subjects.position.load(simd);
                let looked_at = meant & !sees & offset.length().below(range) & self.world.faces(block, offset);
                sees |= self.have_clear_line(spot, &subjects, place, looked_at, simd);
            });
            Floats::splat(simd, 1.0).only(sees).column()
        })
    }

    fn friends_nearer<S: InstructionSet>(&self, simd: S, thing: &Thing, lanes: Flags) -> Column {
        dispatch!(@on simd, {
            let closest = self.closest(simd, Spot::Player(Party::Own), thing, lanes);
            let roster = &self.world.rosters[self.block.unwrap_or_default()];
            let places = closest.places.load(simd);
            let own = (self.world.poses[self.block.unwrap_or_default()].position.load(simd) - places).length();
            let askers = closest.found.load(simd);
            let mut count = Floats::splat(simd, 0.0);
            for patch in self.world.near_points(places, own, askers) {
                let free = !patch.roster().frozen;
                for other in patch.only(free) {
                    let is_friend = roster.side.load(simd).is(other.side()) & roster.id.load(simd).is_not(other.id());
                    let is_nearer = (Vectors::splat(simd, other.position()) - places).length().below(own - ROUNDING_MARGIN);
                    count += Floats::splat(simd, 1.0).only(askers & is_friend & is_nearer);
                }
            }
            count.column()
        })
    }
}
