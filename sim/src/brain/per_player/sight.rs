//! Whom one player sees. Its nearest enemy is found for the whole squad at once, and the list of
//! everyone only if its brain asks.

use crate::math::geometry::Point;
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
    /// The game makes it an enemy, and it is not frozen.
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
        let nearest_enemy = world.player(nearest_enemy).map(|enemy| seen(world, me, enemy));
        Self { world, me, range, nearest_enemy, everyone: OnceLock::new() }
    }

    /// Nearest first. Of those who are equally near, the nearest enemy comes first, and then the lower id.
    pub fn everyone(&self) -> &[Seen] {
        self.everyone.get_or_init(|| {
            let Self { world, me, .. } = self;
            let mut list = SPARE.take();
            list.clear();
            world.each_within(me.position, self.range, |other| {
                if other.id != me.id && !world.is_hidden_from(me.id, other.position) {
                    list.push(seen(world, me, other));
                }
            });
            list.sort_unstable_by_key(|seen| {
                let is_another =
                    self.nearest_enemy.is_none_or(|enemy| enemy.player.id != seen.player.id);
                (seen.distance.to_bits(), is_another, seen.player.id)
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
fn seen(world: &World, me: &Player, player: Player) -> Seen {
    let offset = player.position - me.position;
    let is_enemy = world.is_enemy(me, &player);
    Seen { player, offset, distance: offset.length(), is_enemy }
}
