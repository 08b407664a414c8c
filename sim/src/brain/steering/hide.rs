//! Putting an obstacle between a runner and its target.

use super::{Carrier, Equipment, Mechanism};
use crate::brain::NOBODY;
use crate::math::box_tree::enclosing;
use crate::math::lanes::{Floats, InstructionSet, Vectors};
use crate::spec::definition::Role;
use crate::spec::stats::{Need, Stat};

/// Metres between an obstacle's circle and the place to hide.
const STANDOFF: f32 = 1.0;

/// Finds the nearest hiding place behind an obstacle whose centre is within `long_range`.
/// Its signal leads from the player to that place, or is zero.
pub(super) struct CoverFinder;

impl Equipment for CoverFinder {
    type Signal<S: InstructionSet> = Vectors<S>;

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Vectors<S> {
        let squad = &*carrier.squad;
        let simd = squad.simd();
        let position = squad.position();
        let hunted =
            squad.members() & squad.has_role(Role::Runner) & carrier.target.id.is_not(NOBODY);
        let range = squad.body().long_range.load(simd).when(hunted, f32::NEG_INFINITY);
        let reach = Vectors { x: range + STANDOFF, y: range + STANDOFF };
        let covers = &squad.world().scenario().arena().covers;
        let mut nearest = Vectors::zero(simd);
        let mut least = Floats::splat(simd, f32::INFINITY);
        for index in covers.within(simd, enclosing(position - reach, position + reach)) {
            let (centre, radius) = covers.circles[index];
            let to_centre = Vectors::splat(simd, centre) - position;
            let to_place =
                to_centre + (to_centre - carrier.target.offset).unit() * (radius + STANDOFF);
            let better = hunted
                & to_centre.length_squared().at_most(range.squared())
                & to_place.length_squared().below(least);
            nearest = to_place.when(better, nearest);
            least = to_place.length_squared().when(better, least);
        }
        nearest
    }
}

pub(super) struct Hide;

impl Mechanism<CoverFinder> for Hide {
    fn weight(&self) -> Stat {
        Stat::new("hide", 0.0, 0.0, 3.0)
            .needs(Need::Cover)
            .help("A runner's pull to the far side of an obstacle")
    }

    #[inline(always)]
    fn force<S: InstructionSet>(
        &self,
        to_place: &Vectors<S>,
        _: &Carrier<'_, '_, S>,
    ) -> Vectors<S> {
        to_place.at_most_unit()
    }
}
