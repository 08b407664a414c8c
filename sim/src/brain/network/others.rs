//! The nearest enemies and team-mates that each player has in sight.

use crate::brain::{NOBODY, Neighbour, Squad};
use crate::math::lanes::{Floats, InstructionSet, IntColumn, Ints, Mask};
use crate::spec::limits::NETWORK_OTHERS;

/// Some players for each lane, nearest first.
pub(super) struct Ranking<S: InstructionSet> {
    places: [(Floats<S>, Ints<S>); NETWORK_OTHERS],
    count: usize,
}

impl<S: InstructionSet> Ranking<S> {
    /// It takes only those who are nearer than `range`.
    #[inline(always)]
    fn new(count: u32, range: Floats<S>) -> Self {
        let empty = (range.squared(), Ints::splat(range.simd(), NOBODY));
        Self { places: [empty; NETWORK_OTHERS], count: count as usize }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// [`NOBODY`] where too few are in sight.
    #[inline(always)]
    pub fn ids(&self, place: usize) -> Ints<S> {
        self.places[place].1
    }

    #[inline(always)]
    fn offer(
        &mut self,
        squad: &Squad<'_, S>,
        other: &Neighbour<'_>,
        squared: Floats<S>,
        among: Mask<S>,
    ) {
        let Some((farthest, _)) = self.places[..self.count].last() else { return };
        let seen = squad.in_sight(other.position(), among & squared.below(*farthest));
        let (mut squared, mut id) =
            (squared.when(seen, f32::INFINITY), Ints::splat(squad.simd(), other.id()));
        // Whoever loses a place goes on to contest the next.
        for place in &mut self.places[..self.count] {
            let (held, holder) = *place;
            let wins = squared.below(held);
            *place = (squared.min(held), id.when(wins, holder));
            (squared, id) = (squared.max(held), holder.when(wins, id));
        }
    }
}

/// The enemies, and the team-mates. A custom game has enemies by side, and any other by role.
#[inline(always)]
pub(super) fn nearest<S: InstructionSet>(
    squad: &Squad<'_, S>,
    enemies: u32,
    mates: u32,
) -> [Ranking<S>; 2] {
    let (simd, scenario, members) = (squad.simd(), squad.world().scenario(), squad.members());
    let (range, side_of) = (squad.body().long_range.load(simd), &scenario.game().sides.of_team);
    let (mut enemies, mut mates) = (Ranking::new(enemies, range), Ranking::new(mates, range));
    let sides =
        IntColumn(squad.teams().to_array().map(|team| side_of[team as usize] as u32)).load(simd);
    let goes_by_side = scenario.custom().is_some();
    for patch in squad.near(range) {
        for other in patch {
            let squared = other.unless_itself(squad.offset_to(&other).length_squared());
            let is_on_side = sides.is(side_of[other.team() as usize] as u32);
            let is_enemy = match goes_by_side {
                true => !is_on_side & Mask::splat(simd, !other.is_frozen()),
                false => squad.is_enemy(&other),
            };
            enemies.offer(squad, &other, squared, members & is_enemy);
            mates.offer(squad, &other, squared, members & is_on_side & !is_enemy);
        }
    }
    [enemies, mates]
}
