//! Whom one player sees. Its nearest enemy is found for the whole squad at once, and the list of
//! everyone only if its brain asks.

use crate::brain::{NOBODY, Squad};
use crate::math::geometry::Point;
use crate::math::lanes::{Floats, InstructionSet, Ints};
use crate::spec::definition::Role;
use crate::world::{Player, World};
use std::cell::Cell;
use std::sync::OnceLock;

/// Another player in sight.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seen {
    /// The other player.
    pub player: Player,
    /// From the one who sees to it.
    pub offset: Point,
    /// The length of that.
    pub distance: f32,
    /// It has the opposite role, and is not frozen.
    pub is_enemy: bool,
}

thread_local! {
    /// One list serves player after player, so that it soon stops growing.
    static SPARE: Cell<Vec<Seen>> = Cell::default();
}

pub(super) struct Sight<'a> {
    world: &'a World,
    me: &'a Player,
    range: f32,
    pub nearest_enemy: Option<Seen>,
    everyone: OnceLock<Vec<Seen>>,
}

impl<'a> Sight<'a> {
    #[inline(always)]
    pub fn new(world: &'a World, me: &'a Player, range: f32, nearest_enemy: u32) -> Self {
        let nearest_enemy = world.player(nearest_enemy).map(|enemy| seen(me, enemy));
        Self { world, me, range, nearest_enemy, everyone: OnceLock::new() }
    }

    /// Nearest first, and in order of their ids where they are equally near.
    pub fn everyone(&self) -> &[Seen] {
        self.everyone.get_or_init(|| {
            let (Self { world, me, .. }, mut list) = (self, SPARE.take());
            list.clear();
            world.each_within(me.position, self.range, |other| {
                if other.id != me.id
                    && !world.scenario.arena().is_blocked(me.position, other.position)
                {
                    list.push(seen(me, other));
                }
            });
            list.sort_unstable_by_key(|seen| {
                u64::from(seen.distance.to_bits()) << 32 | u64::from(seen.player.id)
            });
            list
        })
    }
}

impl Drop for Sight<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(list) = self.everyone.take() {
            SPARE.set(list);
        }
    }
}

#[inline(always)]
fn seen(me: &Player, player: Player) -> Seen {
    let (offset, is_enemy) =
        (player.position - me.position, me.role.opposes(player.role) && !player.frozen);
    Seen { player, offset, distance: offset.length(), is_enemy }
}

/// For each member, the first enemy that [`Sight::everyone`] would list, or [`NOBODY`].
#[inline(always)]
pub(super) fn nearest_enemies<S: InstructionSet>(squad: &Squad<'_, S>) -> Ints<S> {
    let (simd, range) = (squad.simd(), squad.body().long_range.load(squad.simd()));
    let (mut id, mut least) = (Ints::splat(simd, NOBODY), Floats::splat(simd, f32::INFINITY));
    for (role, enemy_role) in [(Role::Tagger, Role::Runner), (Role::Runner, Role::Tagger)] {
        let seekers = squad.members() & squad.has_role(role);
        if !seekers.any() {
            continue;
        }
        for patch in squad.near(range) {
            for other in patch.in_role(enemy_role) {
                let squared = squad.offset_to(&other).length_squared();
                let distance = squared.sqrt();
                let is_nearer = distance.below(least) | distance.is(least) & id.above(other.id());
                let wins = seekers & is_nearer & squared.at_most(range.squared());
                let wins = squad.in_sight(other.position(), wins);
                (id, least) =
                    (Ints::splat(simd, other.id()).when(wins, id), distance.when(wins, least));
            }
        }
    }
    id
}
