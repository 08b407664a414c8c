//! How fast a player can go among others.
//!
//! Its speed is held back twice. It keeps a time gap to whoever is ahead, as in the collision-free
//! speed model of Tordeux, Chraibi and Seyfried, and it slows with the density before it.

use super::stats::Stats;
use crate::brain::{NOBODY, Squad};
use crate::math::lanes::{Flags, Floats, InstructionSet, Ints, Mask, Vectors};
use crate::world::Roster;
use crate::world::plan::Plan;

/// Metres that it leaves between its body and the one that it waits behind or passes.
pub(super) const MARGIN: f32 = 0.06;
/// Whoever waits shuffles at this share of its speed, which tells it from one who stands for good.
const SHUFFLE: f32 = 0.003;
/// Its way is barred if it has to swerve by more than this cosine, or go at less than this share of its speed.
const BARRED: (f32, f32) = (0.5, 0.1);

/// The share of its `top_speed` that each of those who go has room for.
#[inline(always)]
pub(super) fn pace<S: InstructionSet>(
    squad: &Squad<'_, S>,
    plan: &Plan,
    goes: Mask<S>,
    top_speed: Floats<S>,
) -> Floats<S> {
    let simd = squad.simd();
    let world = squad.world();
    let contact = 2.0 * world.physics.body_radius;
    if contact == 0.0 {
        return Floats::splat(simd, 1.0);
    }
    let heading = squad.heading();
    let time_gap = Stats::of(squad.stats()).time_gap().load(simd).max(world.physics.tick);
    let reach = (top_speed * time_gap + (contact + MARGIN)).only(goes);
    // Its target and those of the other role are chased or fled, and get no manners.
    let heedless_of = plan.target.load(simd).when(plan.has_target.load(simd), NOBODY);
    let mut least_gap = Floats::splat(simd, f32::INFINITY);
    let lookout = Lookout { heading, reach, contact };
    if world.has_company() {
        let company = &squad.sensed.company;
        for (ids, offset) in company.ids.iter().zip(&company.offsets) {
            let offset = offset.load(simd);
            let is_in_line = lookout.is_in_line(offset);
            if is_in_line.any() {
                let ids = ids.load(simd);
                let facing = Vectors { x: heading.x.of_lanes(ids), y: heading.y.of_lanes(ids) };
                let is_minded =
                    is_in_line & heedless_of.is_not(ids) & !opposes_in_block(squad, ids);
                least_gap = least_gap.min(lookout.gap(offset, facing, is_minded));
            }
        }
    } else {
        for patch in world.near(squad.block, reach + contact, goes) {
            for other in patch {
                let offset = squad.offset_to(&other);
                let is_in_line = lookout.is_in_line(offset);
                if is_in_line.any() {
                    let is_minded =
                        is_in_line & heedless_of.is_not(other.id()) & !squad.opposes(&other);
                    least_gap = least_gap.min(lookout.gap(
                        offset,
                        Vectors::splat(simd, other.heading()),
                        is_minded,
                    ));
                }
            }
        }
    }
    (least_gap / (time_gap * top_speed)).min(plan.ease.load(simd)).max(SHUFFLE)
}

/// The strip ahead of each player in which another body holds it back.
struct Lookout<S: InstructionSet> {
    heading: Vectors<S>,
    reach: Floats<S>,
    /// The distance between the centres of two bodies that touch.
    contact: f32,
}

impl<S: InstructionSet> Lookout<S> {
    #[inline(always)]
    fn is_in_line(&self, offset: Vectors<S>) -> Mask<S> {
        let ahead = self.heading.dot(offset);
        ahead.above(0.0)
            & ahead.below(self.reach)
            & self.heading.cross(offset).abs().below(self.contact)
    }

    /// Metres to a body that is `facing` some way, for those lanes that have to stay behind it.
    #[inline(always)]
    fn gap(&self, offset: Vectors<S>, facing: Vectors<S>, is_minded: Mask<S>) -> Floats<S> {
        // Of two who would meet, the one who is farther behind gives way, so that neither waits for the other.
        let is_first = (self.heading + facing).dot(offset).above(0.0);
        let overlap = -self.heading.cross(offset).squared() + self.contact * self.contact;
        let gap = self.heading.dot(offset) - overlap.max(0.0).sqrt() - MARGIN;
        gap.when(is_minded & is_first, f32::INFINITY)
    }
}

/// In a match of one block, the lanes that have the opposite role to the player whom each names.
#[inline(always)]
pub(super) fn opposes_in_block<S: InstructionSet>(squad: &Squad<'_, S>, ids: Ints<S>) -> Mask<S> {
    let simd = squad.simd();
    let Roster { taggers, runners, .. } = *squad.roster;
    if !(taggers | runners).any() {
        return Mask::splat(simd, false);
    }
    let one = Floats::splat(simd, 1.0);
    let roles = one.only(taggers.load(simd)) - one.only(runners.load(simd));
    (roles * roles.of_lanes(ids)).below(0.0)
}

/// Those of some `settlers` whose way is barred stay where they are, and it gives them. While there
/// is a way on past those who stand, a player takes that, which keeps a crowd round.
#[inline(always)]
pub(super) fn settle<S: InstructionSet>(
    plan: &mut Plan,
    settlers: Flags,
    pace: Floats<S>,
) -> Flags {
    let is_barred = plan.passing_cos.load(pace.simd()).below(BARRED.0) | pace.below(BARRED.1);
    let settled = settlers & is_barred.flags();
    plan.goes &= !settled;
    settled
}
