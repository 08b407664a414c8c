//! What a player passed between two frames, so that nothing small is stepped over.

use super::{Roster, Slot, World};
use crate::math::geometry::Point;
use crate::math::lanes::{Flags, InstructionSet, dispatch};
use crate::scenario::script::Area;
use crate::scenario::script::program::{Which, Zone};

/// Up to this share of a circle's width, a step cannot skip its middle, and can only graze its rim
/// unseen. Tag at its defaults stays just within that at the highest speed that evolves.
const SAFE_SHARE: f32 = 0.91;

/// Something that closes in by `step` metres a tick can cross a smaller circle than this between two frames.
#[inline(always)]
pub(crate) fn steppable_radius(step: f32) -> f32 {
    step / (SAFE_SHARE * 2.0)
}

/// A straight step, in the field's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub from: Point,
    pub to: Point,
}

impl Stride {
    pub fn at_rest(place: Point) -> Self {
        Self { from: place, to: place }
    }
}

impl World {
    /// The step that brought a player to where it is.
    pub(crate) fn stride(&self, Slot { block, lane }: Slot) -> Stride {
        let pose = &self.poses[block];
        let to = pose.position.get(lane);
        Stride { from: to - pose.velocity.get(lane) * self.physics.tick, to }
    }

    /// The last straight part of the way that brought a piece to where it is.
    #[inline(always)]
    pub(crate) fn stride_of_piece(&self, piece: usize) -> Stride {
        let to = self.board.pieces[piece].item.position;
        match self.flight_of(piece).map(|flight| &flight.path[..]) {
            Some(&[.., from, _]) => Stride { from, to },
            _ => Stride::at_rest(to),
        }
    }

    /// How near two came during their last steps, if that was within `reach` and in sight of each
    /// other. A pair that started within reach has met in the frame before, and does not count again.
    pub(crate) fn passing_distance(&self, own: Stride, other: Stride, reach: f32) -> Option<f32> {
        let start = other.from - own.from;
        let change = (other.to - own.to) - start;
        let share = -start.dot(change) / change.dot(change);
        if start.length() < reach || !(0.0..=1.0).contains(&share) {
            return None;
        }
        let own_place = own.from.lerp(own.to, share);
        let other_place = other.from.lerp(other.to, share);
        let distance = own_place.distance(other_place);
        let is_met = distance < reach && !self.scenario.arena().is_blocked(own_place, other_place);
        is_met.then_some(distance)
    }

    /// Those of a block's lanes `among` that are in a zone, which may differ from team to team.
    pub(super) fn are_in_zone<S: InstructionSet>(
        &self,
        simd: S,
        block: usize,
        mut among: Flags,
        zone: Zone,
    ) -> Flags {
        dispatch!(@on simd, {
            let script = self.scenario.script();
            let Roster { team: teams, side: sides, .. } = &self.rosters[block];
            let mut inside = Flags::NONE;
            while let Some(lane) = among.into_iter().next() {
                let alike = match zone {
                    Zone::Named(Which::Fixed(_)) => among,
                    Zone::Named(_) => among & sides.load(simd).is(sides[lane]).flags(),
                    Zone::Base => among & teams.load(simd).is(teams[lane]).flags(),
                };
                if let Some(area) = script.area(zone, teams[lane] as usize) {
                    inside |= self.are_in(simd, block, alike, area);
                }
                among &= !alike;
            }
            inside
        })
    }

    /// Those of a block's lanes `among` that are in an area, or went right through it in their last step.
    #[inline(always)]
    pub(crate) fn are_in<S: InstructionSet>(
        &self,
        simd: S,
        block: usize,
        among: Flags,
        area: &Area,
    ) -> Flags {
        let pose = &self.poses[block];
        let to = pose.position.load(simd);
        let from = to - pose.velocity.load(simd) * self.physics.tick;
        let [inside, close] = area.shape.meets(from, to);
        let crossed = (among & close.flags()).only(|lane| {
            let Stride { from, to } = self.stride(Slot { block, lane });
            area.shape.is_entered(from, to)
        });
        among & inside.flags() | crossed
    }
}
