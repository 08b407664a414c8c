//! Finding, for each player of a block, the nearest other player of some kind.

use crate::math::lanes::{Flags, Floats, InstructionSet, IntColumn, Ints, Mask, Vectors};
use crate::spec::definition::Role;
use crate::world::{NOBODY, Neighbour, Roster, World};

/// Another player, and where it is from each lane.
pub(crate) struct Pair<'a, S: InstructionSet> {
    pub other: Neighbour<'a>,
    pub offset: Vectors<S>,
    pub squared: Floats<S>,
}

/// Whom a search is for. Its three tests go from the cheapest to the dearest.
pub(crate) trait Filter<S: InstructionSet> {
    /// The players of a block whom any lane may be looking for.
    fn candidates(&mut self, block: usize) -> Flags;

    /// The lanes that are looking for such a one as this candidate.
    fn is_meant(&self, other: &Neighbour<'_>) -> Mask<S>;

    /// [`Self::is_meant`] turned sideways: the players of a block whom one lane may be looking for.
    #[inline(always)]
    fn may_mean(&self, simd: S, _lane: usize, _others: &Roster) -> Mask<S> {
        Mask::splat(simd, true)
    }

    /// Those of some `lanes` that take it, given that it would be their nearest yet.
    #[inline(always)]
    fn admits(&mut self, _pair: &Pair<'_, S>, lanes: Mask<S>) -> Mask<S> {
        lanes
    }
}

/// Looks for enemies.
pub(crate) struct Hostile<'a, S: InstructionSet> {
    world: &'a World,
    is_by_side: bool,
    /// For each lane, its own side or else its enemies' role.
    keys: Ints<S>,
    has_taggers: bool,
    has_runners: bool,
}

impl<'a, S: InstructionSet> Hostile<'a, S> {
    /// Whoever the game says are enemies.
    #[inline(always)]
    pub fn in_game(world: &'a World, block: usize, askers: Mask<S>, simd: S) -> Self {
        let by_role = Self::by_role(world, block, askers, simd);
        if world.physics.has_hostile_sides {
            Self { is_by_side: true, keys: world.rosters[block].side.load(simd), ..by_role }
        } else {
            by_role
        }
    }

    /// Runners for taggers, and taggers for runners.
    #[inline(always)]
    pub fn by_role(world: &'a World, block: usize, askers: Mask<S>, simd: S) -> Self {
        let roster = &world.rosters[block];
        Self {
            world,
            is_by_side: false,
            keys: roster.role.load(simd) ^ Role::OPPOSITE,
            has_taggers: (roster.taggers & askers.flags()).any(),
            has_runners: (roster.runners & askers.flags()).any(),
        }
    }
}

impl<S: InstructionSet> Filter<S> for Hostile<'_, S> {
    #[inline(always)]
    fn candidates(&mut self, block: usize) -> Flags {
        let roster = &self.world.rosters[block];
        if self.is_by_side {
            return !roster.frozen;
        }
        let prey = if self.has_taggers { roster.runners } else { Flags::NONE };
        let hunters = if self.has_runners { roster.taggers } else { Flags::NONE };
        prey | hunters
    }

    #[inline(always)]
    fn is_meant(&self, other: &Neighbour<'_>) -> Mask<S> {
        if self.is_by_side {
            self.keys.is_not(other.side())
        } else {
            self.keys.is(other.role_code())
        }
    }
}

/// A search round some players of a block.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a, S: InstructionSet> {
    pub world: &'a World,
    pub block: usize,
    pub askers: Mask<S>,
    /// It finds only those who are nearer than this.
    pub range: Floats<S>,
    /// For each lane, a player whose squared distance counts as this share of what it is.
    pub favoured: Option<(Ints<S>, Floats<S>)>,
    /// Few are ever in range, so it pays to find out first who may be.
    pub is_sparse: bool,
}

/// The nearest for each lane.
#[derive(Clone, Copy)]
pub(crate) struct Found<S: InstructionSet> {
    /// [`NOBODY`] where there is none.
    pub id: Ints<S>,
    /// The squared distance, with any favour. It means nothing where there is none.
    pub rank: Floats<S>,
}

impl<S: InstructionSet> Search<'_, S> {
    /// The nearest who passes the `filter`, and whom the lane `notices`. A tie is settled by lot.
    #[inline(always)]
    pub fn nearest(
        &self,
        filter: &mut impl Filter<S>,
        mut notices: impl FnMut(&Pair<'_, S>, Mask<S>) -> Mask<S>,
    ) -> Found<S> {
        let Self { world, block, askers, .. } = *self;
        let simd = self.range.simd();
        let positions = &world.poses[block].position;
        let asker_lanes = askers.flags();
        let range = self.range.max(0.0).only(askers);
        let limits = range.squared().column();
        let mut best = Found { id: Ints::splat(simd, NOBODY), rank: Floats::splat(simd, f32::MAX) };
        let favoured = match self.favoured {
            Some((ids, _)) if (ids.is_not(NOBODY) & askers).any() => self.favoured,
            _ => None,
        };
        for patch in world.near(block, range, askers) {
            let mut candidates = filter.candidates(patch.block());
            if self.is_sparse && asker_lanes.size() < 2 * candidates.size() {
                // Here the lanes are the others, and each asker is tried on all of them at once.
                let mut is_near = Mask::splat(simd, false);
                for lane in asker_lanes {
                    let offsets =
                        patch.positions().load(simd) - Vectors::splat(simd, positions.get(lane));
                    is_near |= offsets.length_squared().below(limits[lane])
                        & filter.may_mean(simd, lane, patch.roster());
                }
                candidates &= is_near.flags();
            }
            for other in patch.only(candidates) {
                let offset = Vectors::splat(simd, other.position()) - positions.load(simd);
                let squared = other.unless_itself(offset.length_squared());

                let rank = match favoured {
                    Some((ids, share)) => (squared * share).when(ids.is(other.id()), squared),
                    None => squared,
                };
                let mut wins = squared.below(limits.load(simd))
                    & rank.at_most(best.rank)
                    & filter.is_meant(&other);
                if !wins.any() {
                    continue;
                }
                let ties = wins & rank.is(best.rank);
                if ties.any() {
                    wins = wins & !ties
                        | win_lots(world, block, ties.flags(), other.id(), &best.id.column())
                            .load(simd);
                }
                let pair = Pair { other, offset, squared };
                let wins = notices(&pair, filter.admits(&pair, wins));
                best.id = Ints::splat(simd, other.id()).when(wins, best.id);
                best.rank = rank.when(wins, best.rank);
            }
        }
        best
    }
}

/// Those of some `lanes` in which the lot goes to a `challenger`, and not to the `holders`.
#[cold]
fn win_lots(
    world: &World,
    block: usize,
    lanes: Flags,
    challenger: u32,
    holders: &IntColumn,
) -> Flags {
    let ids = &world.rosters[block].id;
    lanes.only(|lane| world.lot(ids[lane], challenger) < world.lot(ids[lane], holders[lane]))
}
