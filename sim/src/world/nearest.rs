//! Finding whom a rule or a want of a custom game is about.

use super::reckon::{NoNumber, Viewpoint};
use super::{Roster, World};
use crate::math::geometry::Point;
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, LANES, Vectors, dispatch,
};
use crate::scenario::script::program::{SIDE, Thing, Trigger, Whom};

/// A search round some players of a block.
pub(crate) struct Lookout<'a> {
    pub trigger: &'a Trigger,
    pub block: usize,
    pub lanes: Flags,
    /// It finds only what is nearer than this.
    pub range: Column,
    /// For each lane, a player whose squared distance counts as this share of what it is.
    pub favoured: Option<(&'a IntColumn, Column)>,
    /// Whether a lane notices the player with this id, or the piece with this index, at a position.
    pub notices: &'a dyn Fn(usize, u32, Point) -> bool,
}

/// The nearest so far, and what its squared distance counts as.
struct Best {
    view: Viewpoint,
    ranks: Column,
}

impl World {
    /// Those of a block's `lanes` whom a trigger is for, and for whom what it asks of them alone holds.
    pub(crate) fn concerned(
        &self,
        trigger: &Trigger,
        block: usize,
        mut lanes: Flags,
    ) -> Result<Flags, NoNumber> {
        let roster = &self.rosters[block];
        if !trigger.admits_frozen_self {
            lanes = lanes & !roster.frozen;
        }
        if trigger.teams.len() < self.scenario.teams().len() {
            lanes = lanes & dispatch!(self.isa, simd => on_teams(simd, roster, &trigger.teams));
        }
        match trigger.condition.as_ref().filter(|_| !trigger.is_pairwise && lanes.any()) {
            Some(condition) => self.test(condition, &Viewpoint::new(Some(block), lanes)),
            None => Ok(lanes),
        }
    }

    /// For each lane, the nearest of the trigger's players or items that it notices, and that meets the condition.
    pub(crate) fn nearest(&self, lookout: &Lookout<'_>) -> Result<Viewpoint, NoNumber> {
        let mut best = Best {
            view: Viewpoint::new(Some(lookout.block), Flags::default()),
            ranks: Column([f32::INFINITY; LANES]),
        };
        dispatch!(self.isa, simd => match &lookout.trigger.thing {
            Some(Thing::Players(whom)) => self.scan_players(simd, whom, lookout, &mut best),
            Some(Thing::Items(kind)) => self.scan_items(simd, *kind, lookout, &mut best),
            _ => Ok(()),
        })?;
        Ok(best.view)
    }

    #[inline(always)]
    fn scan_players<S: InstructionSet>(
        &self,
        simd: S,
        whom: &Whom,
        lookout: &Lookout<'_>,
        best: &mut Best,
    ) -> Result<(), NoNumber> {
        let Lookout { block, trigger, .. } = *lookout;
        let (position, askers) = (self.poses[block].position.load(simd), lookout.lanes.load(simd));
        let range = lookout.range.load(simd).max(0.0).only(askers);
        let (sides, teams) =
            (self.board().1.columns.of_block(block)[SIDE].load(simd), self.scenario.teams());
        for patch in self.near(block, range, askers) {
            let patch = if trigger.admits_frozen_other { patch } else { patch.unfrozen() };
            let patch = match whom {
                Whom::Teams(teams) => patch.only(
                    #[inline(always)]
                    |roster| on_teams(simd, roster, teams),
                ),
                Whom::Friends | Whom::Enemies => patch,
            };
            for other in patch {
                let squared = other.unless_itself(
                    (position - Vectors::splat(simd, other.position())).length_squared(),
                );
                let in_range = squared.below(range.squared());
                if !in_range.any() {
                    continue;
                }
                let is_friend = sides.is(teams[other.team() as usize].side as f32);
                let candidates = match whom {
                    Whom::Friends => in_range & is_friend,
                    Whom::Enemies => in_range & !is_friend,
                    Whom::Teams(_) => in_range,
                };
                if candidates.any() {
                    self.consider(
                        lookout,
                        candidates.flags(),
                        (other.id(), other.position()),
                        &squared.column(),
                        best,
                    )?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn scan_items<S: InstructionSet>(
        &self,
        simd: S,
        kind: usize,
        lookout: &Lookout<'_>,
        best: &mut Best,
    ) -> Result<(), NoNumber> {
        let position = self.poses[lookout.block].position.load(simd);
        let range: Floats<S> = lookout.range.load(simd).max(0.0).only(lookout.lanes.load(simd));
        for (index, piece) in (0..).zip(&self.board().1.pieces) {
            if piece.item.kind == kind && piece.is_lying() {
                let squared =
                    (position - Vectors::splat(simd, piece.item.position)).length_squared();
                let candidates = squared.below(range.squared());
                if candidates.any() {
                    self.consider(
                        lookout,
                        candidates.flags(),
                        (index, piece.item.position),
                        &squared.column(),
                        best,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Makes `other` the best of those `lanes` that it is the nearest yet for.
    #[inline(never)]
    fn consider(
        &self,
        lookout: &Lookout<'_>,
        lanes: Flags,
        (other, position): (u32, Point),
        squared: &Column,
        best: &mut Best,
    ) -> Result<(), NoNumber> {
        let rank = |lane: usize| match &lookout.favoured {
            Some((ids, shares)) if ids.0[lane] == other => squared.0[lane] * shares.0[lane],
            _ => squared.0[lane],
        };
        let mut pair = Viewpoint {
            lanes,
            others: IntColumn([other; LANES]),
            distances: Column(squared.0.map(f32::sqrt)),
            ..best.view
        };
        // Asking of all who are in range keeps a fault from depending on the order of the players.
        if let Some(condition) =
            lookout.trigger.condition.as_ref().filter(|_| lookout.trigger.is_pairwise)
        {
            pair.lanes = self.test(condition, &pair)?;
        }
        for lane in pair.lanes {
            let lot = |other: u32| self.lot(self.rosters[lookout.block].id.0[lane], other);
            let is_nearer = rank(lane) < best.ranks.0[lane]
                || rank(lane) == best.ranks.0[lane] && lot(other) < lot(best.view.others.0[lane]);
            if is_nearer && (lookout.notices)(lane, other, position) {
                best.view.lanes.set(lane, true);
                (best.view.others.0[lane], best.view.distances.0[lane], best.ranks.0[lane]) =
                    (other, pair.distances.0[lane], rank(lane));
            }
        }
        Ok(())
    }

    /// What settles a tie between pairs in this frame. The lower wins, and no id is more likely to.
    pub(crate) fn lot(&self, player: u32, other: u32) -> u64 {
        self.key.purpose("lot").with(self.tick.into()).with(player.into()).with(other.into()).bits()
    }
}

#[inline(always)]
fn on_teams<S: InstructionSet>(simd: S, roster: &Roster, teams: &[usize]) -> Flags {
    let mut on = Flags::default();
    for &team in teams {
        on = on | roster.team.load(simd).is(team as u32).flags();
    }
    on
}
