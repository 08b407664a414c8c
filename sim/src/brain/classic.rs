//! The brain of the Dainte paper: face or flee the nearest enemy, at a pace set by who is nearest.

use super::{Brain, Intent, Squad};
use crate::math::lanes::{InstructionSet, Mask};
use crate::spec::definition::Role;

pub(crate) struct Classic;

impl Brain for Classic {
    const FOLLOWS_GOALS: bool = false;

    #[inline(always)]
    fn decide<S: InstructionSet>(&self, squad: &mut Squad<'_, S>) -> Intent<S> {
        let simd = squad.simd();
        let body = squad.body();
        let nearest = squad.nearest_by_role();
        let aim = nearest.offset.when(squad.has_role(Role::Tagger), -nearest.offset);
        let within_medium = nearest.anyone_squared.below(body.medium_range.load(simd).squared());
        let within_close = nearest.anyone_squared.below(body.close_range.load(simd).squared());
        Intent {
            sidestep: within_close & squad.random("sidestep").below(body.sidestep.load(simd)),
            turn_at_walls: Mask::splat(simd, true),
            target: nearest.enemy,
            ..Intent::towards(aim, within_medium)
        }
    }
}
