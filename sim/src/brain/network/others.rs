//! The nearest enemies and team-mates that each player has in sight.

use crate::brain::{Neighbour, Squad};
use crate::math::lanes::{Floats, InstructionSet, Mask};
use crate::perception::Ranking;
use crate::spec::limits::NETWORK_OTHERS;

type Others<S> = Ranking<S, NETWORK_OTHERS>;

/// The enemies, and the team-mates.
#[inline(always)]
pub(super) fn nearest<S: InstructionSet>(
    squad: &Squad<'_, S>,
    enemies: u32,
    mates: u32,
) -> [Others<S>; 2] {
    let simd = squad.simd();
    let range = squad.body().long_range.load(simd);
    let mut enemies = Others::new(enemies as usize, range.squared());
    let mut mates = Others::new(mates as usize, range.squared());
    let sides = squad.world().rosters[squad.block].side.load(simd);
    for patch in squad.near(range) {
        for other in patch {
            let squared = other.unless_itself(squad.offset_to(&other).length_squared());
            let is_enemy = squad.is_enemy(&other);
            offer(&mut enemies, squad, &other, squared, is_enemy);
            offer(&mut mates, squad, &other, squared, sides.is(other.side()) & !is_enemy);
        }
    }
    [enemies, mates]
}

#[inline(always)]
fn offer<S: InstructionSet>(
    ranking: &mut Others<S>,
    squad: &Squad<'_, S>,
    other: &Neighbour<'_>,
    squared: Floats<S>,
    among: Mask<S>,
) {
    let has_place = squad.members() & among & squared.below(ranking.to_beat());
    let seen = squad.in_sight(other.position(), has_place);
    ranking.offer(other.id(), squared.when(seen, f32::INFINITY));
}
