//! Picking the nearest enemy that is seen or heard.
//!
//! With any loyalty, the last tick's target counts as nearer than it is, and is followed into the
//! blind angle: else a runner would lose it on turning to flee.

use super::Target;
use super::view::View;
use crate::brain::{NOBODY, Squad};
use crate::math::lanes::{Floats, InstructionSet, Ints, Mask};
use crate::spec::definition::Role;

#[inline(always)]
pub(super) fn perceive<S: InstructionSet>(
    squad: &Squad<'_, S>,
    hearing: Floats<S>,
    loyalty: Floats<S>,
    playing: Mask<S>,
) -> Target<S> {
    let favour = (-loyalty + 1.0).max(0.0).squared();
    let perception = Perception {
        squad,
        view: View::of(squad),
        sight: squad.body().long_range.load(squad.simd()),
        hearing,
        favour,
        kept: squad.last_target().when(favour.below(1.0), NOBODY),
    };
    match squad.world().grid {
        None => perception.target::<true>(playing),
        Some(_) => perception.target::<false>(playing),
    }
}

struct Perception<'s, 'a, S: InstructionSet> {
    squad: &'s Squad<'a, S>,
    view: View<S>,
    sight: Floats<S>,
    hearing: Floats<S>,
    /// What the squared distance to the `kept` target is multiplied by.
    favour: Floats<S>,
    kept: Ints<S>,
}

impl<S: InstructionSet> Perception<'_, '_, S> {
    /// Walls cost far more than the rest, so they are asked about only for the one who is picked,
    /// and about the others only where that one turns out to be hidden.
    #[inline(always)]
    fn target<const BY_ID: bool>(&self, playing: Mask<S>) -> Target<S> {
        let (world, position) = (self.squad.world(), self.squad.position());
        let mut id = self.best::<BY_ID, false>(playing, Ints::splat(position.x.simd(), NOBODY));
        let mut place = world.look_up(id, |pose| &pose.position);
        if let Some(walls) = world.walls() {
            let unheard = (place - position).length_squared().above(self.hearing.squared());
            let hidden = walls.between_each(position, place, unheard & id.is_not(NOBODY));
            if hidden.any() {
                id = self.best::<BY_ID, true>(hidden, id).when(hidden, id);
                place = world.look_up(id, |pose| &pose.position);
            }
        }
        Target { id, offset: (place - position).only(id.is_not(NOBODY)) }
    }

    /// The best enemy's id. Only with `WALLS` do walls hide any, and one is `known_hidden`.
    /// `BY_ID` says that players come in order of their ids, so that a tie needs no breaking.
    #[inline(always)]
    fn best<const BY_ID: bool, const WALLS: bool>(
        &self,
        among: Mask<S>,
        known_hidden: Ints<S>,
    ) -> Ints<S> {
        let (squad, simd) = (self.squad, self.squad.simd());
        let (mut id, mut least) = (Ints::splat(simd, NOBODY), Floats::splat(simd, f32::MAX));
        for (role, enemy_role) in [(Role::Tagger, Role::Runner), (Role::Runner, Role::Tagger)] {
            let seekers = among & squad.has_role(role);
            if !seekers.any() {
                continue;
            }
            let heard_within = self.hearing.squared().when(seekers, -1.0);
            let seen_within = self.sight.squared().when(seekers, -1.0).max(heard_within);
            for patch in squad.near(self.sight.max(self.hearing)) {
                for other in patch.in_role(enemy_role) {
                    let offset = squad.offset_to(&other);
                    let (squared, is_kept) = (offset.length_squared(), self.kept.is(other.id()));
                    let range =
                        seen_within.when(self.view.faces(offset, squared) | is_kept, heard_within);
                    let mut score = (squared * self.favour)
                        .when(is_kept, squared)
                        .when(squared.at_most(range), f32::INFINITY);
                    if WALLS {
                        score = score.when(known_hidden.is_not(other.id()), f32::INFINITY);
                        let by_sight = score.at_most(least) & squared.above(heard_within);
                        score = score.when(
                            !by_sight | squad.in_sight(other.position(), by_sight),
                            f32::INFINITY,
                        );
                    }
                    let mut wins = score.below(least);
                    if !BY_ID {
                        wins |= score.is(least) & id.above(other.id());
                    }
                    (id, least) = (Ints::splat(simd, other.id()).when(wins, id), least.min(score));
                }
            }
        }
        id
    }
}
