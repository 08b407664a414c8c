//! Eyes and ears: the equipment that picks a target, and calls it to the team.

use super::{Carrier, Equipment, Target};
use crate::brain::target;
use crate::math::lanes::{InstructionSet, Mask, Vectors};
use crate::perception::Hostile;
use crate::spec::definition::Role;
use crate::spec::stats::Stat;

const HEARING_RANGE: usize = 0;
const LOYALTY: usize = 1;
const LEAD: usize = 2;
const CALLING: usize = 3;

pub(super) struct EyesAndEars;

/// Where the target is and where it will be, from the player. Both are zero with no target.
pub(super) struct Sighting<S: InstructionSet> {
    pub now: Vectors<S>,
    pub predicted: Vectors<S>,
    /// Taggers, unless they have been sent somewhere else.
    pub hunters: Mask<S>,
    pub prey: Mask<S>,
}

impl Equipment for EyesAndEars {
    type Signal<S: InstructionSet> = Sighting<S>;

    fn stats(&self) -> Vec<Stat> {
        vec![target::hearing_range(), target::loyalty(), target::lead(), target::calling()]
    }

    #[inline(always)]
    fn query<S: InstructionSet>(&self, carrier: &mut Carrier<'_, '_, S>) -> Sighting<S> {
        let squad = &*carrier.squad;
        let taggers = squad.has_role(Role::Tagger);
        let prey = squad.has_role(Role::Runner);
        let playing = (taggers | prey) & squad.members();
        if !playing.any() {
            let now = carrier.target.offset;
            return Sighting { now, predicted: now, hunters: playing, prey: playing };
        }
        let eyes = target::eyes_of(squad, carrier.setting(HEARING_RANGE), carrier.setting(LOYALTY));
        let mut opponents = Hostile::by_role(squad.world(), squad.block, playing, squad.simd());
        let search = eyes.search(playing);
        // Each case is compiled apart, as even an untaken test in the loop over pairs slows it.
        let found = if squad.world().has_cover() {
            search.nearest(
                &mut opponents,
                #[inline(always)]
                |pair, lanes| eyes.notice(pair, lanes),
            )
        } else {
            search.nearest(
                &mut opponents,
                #[inline(always)]
                |pair, lanes| eyes.notice_in_the_open(pair, lanes),
            )
        };
        let perceived = Target::of(squad, found.id);
        let drift = target::drift(
            squad,
            perceived.offset,
            squad.velocity_of(found.id),
            carrier.setting(LEAD),
        );
        let hunters = taggers & !squad.goal().mission;
        carrier.target = perceived.or_called(squad, playing, &mut opponents);
        let chance = carrier.setting(CALLING);
        target::call(carrier.squad, perceived, chance);
        let now = carrier.target.offset;
        Sighting { now, predicted: now + drift, hunters, prey }
    }
}
