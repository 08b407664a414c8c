//! Stepping aside before two paths meet.

use super::{Carrier, Equipment, Mechanism};
use crate::math::lanes::{Floats, InstructionSet, Vectors};
use crate::spec::stats::{Need, Stat};

/// Seconds ahead within which a meeting matters.
const HORIZON: f32 = 3.0;
/// Metres between two bodies at their closest that count as a meeting.
const TOLERANCE: f32 = 0.3;
/// Someone who would pass less than this many metres to the right is passed on the right too,
/// so that two who meet head on choose opposite sides.
const KEEP_RIGHT: f32 = 0.1;

/// Watches those in view within `medium_range` for the soonest close approach.
pub(super) struct Traffic;

pub(super) struct Approach<S: InstructionSet> {
    /// Seconds until it, or `HORIZON` if there is none.
    time: Floats<S>,
    /// How far to the left the other will be then.
    left: Floats<S>,
}

impl Equipment for Traffic {
    type Signal<S: InstructionSet> = Approach<S>;

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Approach<S> {
        let squad = &*carrier.squad;
        let simd = squad.simd();
        let view = squad.view();
        let range = squad.body().medium_range.load(simd);
        let meeting = 2.0 * squad.world().scenario().game().body_radius as f32 + TOLERANCE;
        let mut soonest =
            Approach { time: Floats::splat(simd, HORIZON), left: Floats::splat(simd, 0.0) };
        for patch in squad.near(range) {
            for other in patch {
                let offset = squad.offset_to(&other);
                let squared = offset.length_squared();
                let closing = Vectors::splat(simd, other.velocity()) - squad.velocity();
                let time = -offset.dot(closing) / closing.length_squared().max(f32::EPSILON);
                let closest = offset + closing * time;
                let meets = time.above(0.0)
                    & time.below(soonest.time)
                    & closest.length_squared().below(meeting * meeting);
                if !meets.any() {
                    continue;
                }
                let in_view = squad.members()
                    & squared.at_most(range.squared())
                    & view.faces(offset, squared);
                let matters =
                    squad.in_sight(other.position(), meets & in_view & !squad.opposes(&other));
                soonest.time = time.when(matters, soonest.time);
                soonest.left = squad.heading().cross(closest).when(matters, soonest.left);
            }
        }
        soonest
    }
}

pub(super) struct AvoidIndividual;

impl Mechanism<Traffic> for AvoidIndividual {
    fn weight(&self) -> Stat {
        Stat::new("avoid_individual", 0.0, 0.0, 3.0)
            .needs(Need::Company)
            .help("The push aside from whoever it is about to meet")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
        &self,
        approach: &Approach<S>,
        carrier: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        let urgency = (-approach.time + HORIZON) * (1.0 / HORIZON);
        carrier.squad.heading().left() * urgency.when(approach.left.below(-KEEP_RIGHT), -urgency)
    }
}
