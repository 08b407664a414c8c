//! Keeping, for each lane, the few nearest of many players.

use crate::math::lanes::{Floats, InstructionSet, Ints};
use crate::world::NOBODY;

/// Up to `MOST` players for each lane, nearest first.
pub(crate) struct Ranking<S: InstructionSet, const MOST: usize> {
    places: [(Floats<S>, Ints<S>); MOST],
    count: usize,
}

impl<S: InstructionSet, const MOST: usize> Ranking<S, MOST> {
    /// It keeps `count` players, each of a rank below `limit`.
    #[inline(always)]
    pub fn new(count: usize, limit: Floats<S>) -> Self {
        Self { places: [(limit, Ints::splat(limit.simd(), NOBODY)); MOST], count }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    /// [`NOBODY`] where there are too few.
    #[inline(always)]
    pub fn ids(&self, place: usize) -> Ints<S> {
        self.places[place].1
    }

    /// The rank that a player has to be below to get a place.
    #[inline(always)]
    pub fn to_beat(&self) -> Floats<S> {
        match self.count {
            0 => Floats::splat(self.places[0].0.simd(), -1.0),
            count => self.places[count - 1].0,
        }
    }

    #[inline(always)]
    pub fn offer(&mut self, id: u32, mut rank: Floats<S>) {
        let mut id = Ints::splat(rank.simd(), id);
        // Whoever loses a place goes on to contest the next.
        for place in &mut self.places[..self.count] {
            let (held, holder) = *place;
            let wins = rank.below(held);
            *place = (rank.min(held), id.when(wins, holder));
            rank = rank.max(held);
            id = holder.when(wins, id);
        }
    }
}
