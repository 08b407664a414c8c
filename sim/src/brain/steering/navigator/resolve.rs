//! A squad makes up its mind among a custom game's wants, in place of chasing or fleeing by role.

use super::wants::{Desires, Wanting};
use crate::brain::NOBODY;
use crate::brain::steering::target::{self, HEARING_RANGE, LOYALTY};
use crate::brain::steering::view::cos_degrees;
use crate::brain::steering::{Carrier, Target};
use crate::math::lanes::{Flags, InstructionSet, IntColumn, Ints, LANES, PointColumn, Vectors};

/// Gives those who have wants their targets, and says where those will be. The carrier's settings
/// are those of the eyes and ears.
#[inline(always)]
pub(super) fn resolve<S: InstructionSet>(
    carrier: &mut Carrier<'_, '_, S>,
    predicted: &mut Vectors<S>,
) -> Desires {
    let (squad, simd) = (&*carrier.squad, carrier.squad.simd());
    let wanting = Wanting {
        world: squad.world(),
        block: squad.block,
        members: squad.members().flags(),
        view_cos: cos_degrees(squad.stat(0).min(360.0) * 0.5)
            .when(squad.stat(0).below(360.0), -2.0)
            .column(),
        hearing: carrier.setting(HEARING_RANGE).column(),
        loyalty: carrier.setting(LOYALTY).column(),
    };
    let desires = wanting.desires().unwrap_or_else(|want| {
        *carrier.squad.faulty_want = Some(want);
        Desires::default()
    });
    let (mut ids, mut places, mut sightings) =
        (IntColumn([NOBODY; LANES]), PointColumn::default(), Flags::default());
    for (lane, desire) in desires.strongest.iter().enumerate() {
        if let Some(desire) = desire {
            ids.0[lane] = desire.target;
            places.set(lane, desire.position);
            sightings.set(lane, desire.is_sighting);
        }
    }
    let (id, governed) = (ids.load(simd), desires.governed.load(simd));
    let chosen = Target {
        id,
        offset: (places.load(simd) - carrier.squad.position()).only(id.is_not(NOBODY)),
    };
    *predicted = (chosen.offset + target::drift(carrier, chosen)).when(governed, *predicted);
    carrier.target = chosen.when(governed, carrier.target);
    target::call(
        carrier,
        Target { id: id.when(sightings.load(simd), Ints::splat(simd, NOBODY)), ..chosen },
    );
    desires
}
