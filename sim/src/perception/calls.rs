//! Hearing of a player from a team-mate who has called it.

use super::nearest::{Filter, Pair};
use crate::math::lanes::{
    Flags, Floats, InstructionSet, IntColumn, Ints, LANES, Mask, PointColumn, Vectors, dispatch,
};
use crate::world::{Message, NOBODY, Recipient, World};

/// For each of some `listeners`, the nearest player who was called to it or its team and who passes
/// the `filter`, with the place that was called. It is [`NOBODY`] where there is none.
#[inline(never)]
pub(crate) fn nearest_called<S: InstructionSet>(
    simd: S,
    world: &World,
    block: usize,
    listeners: Flags,
    filter: &mut impl Filter<S>,
) -> (IntColumn, PointColumn) {
    dispatch!(@on simd, {
        let roster = &world.rosters[block];
        let positions = &world.poses[block].position;
        let mut ids = IntColumn([NOBODY; LANES]);
        let mut places = PointColumn::default();
        if world.mail.is_mapped() {
            for lane in listeners {
                let recipients =
                    [Recipient::Team(roster.team[lane] as usize), Recipient::Player(roster.id[lane])];
                let alone = Flags::of(lane, true).load(simd);
                let call = world.mail.nearest_sighting(
                    simd,
                    positions.get(lane),
                    recipients,
                    #[inline(always)]
                    |call| heed(world, block, call, alone, filter, simd).any(),
                );
                if let Some(call) = call {
                    ids[lane] = call.about.unwrap_or(NOBODY);
                    places.set(lane, call.position);
                }
            }
            return (ids, places);
        }
        let mut least = Floats::splat(simd, f32::INFINITY).only(listeners.load(simd));
        for call in world.messages() {
            let place = Vectors::splat(simd, call.position);
            let squared = (place - positions.load(simd)).length_squared();
            let nearer = roster.is_addressed(simd, call.to) & squared.below(least);
            if let (true, Message::SIGHTING, Some(about)) = (nearer.any(), call.kind, call.about) {
                let chosen = heed(world, block, call, nearer, filter, simd);
                ids.set_each(chosen.flags(), Ints::splat(simd, about));
                places.set_each(chosen.flags(), place);
                least = squared.when(chosen, least);
            }
        }
        (ids, places)
    })
}

/// Those of some `lanes` that are looking for the player whom a call is about. It may have been tagged since.
#[inline(always)]
fn heed<S: InstructionSet>(
    world: &World,
    block: usize,
    call: &Message,
    lanes: Mask<S>,
    filter: &mut impl Filter<S>,
    simd: S,
) -> Mask<S> {
    match call.about.and_then(|about| world.slot(about)) {
        Some(slot) if filter.candidates(slot.block).has(slot.lane) => {
            let other = world.neighbour(slot);
            let offset =
                Vectors::splat(simd, other.position()) - world.poses[block].position.load(simd);
            let is_another = world.rosters[block].id.load(simd).is_not(other.id());
            let meant = lanes & is_another & filter.is_meant(&other);
            filter.admits(&Pair { other, offset, squared: offset.length_squared() }, meant)
        }
        _ => Mask::splat(simd, false),
    }
}
