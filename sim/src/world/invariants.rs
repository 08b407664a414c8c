//! What is true of every frame, and what the stages of a tick rely on.

use super::{Census, Slot, World};
use crate::spec::definition::Role;
use std::sync::atomic::{AtomicBool, Ordering};

static IS_CHECKED: AtomicBool = AtomicBool::new(cfg!(debug_assertions));

/// From now on, each tick of each match ends by checking its frame, which takes several times as long as playing it.
pub fn check_every_frame() {
    IS_CHECKED.store(true, Ordering::Relaxed);
}

/// How far the rounding of `f32` may take a heading's length from 1.
const ROUNDING: f32 = 1e-4;

impl World {
    /// Panics if frames are checked and this one is not sound.
    #[inline(always)]
    pub(crate) fn check(&self) {
        if IS_CHECKED.load(Ordering::Relaxed) {
            self.assert_sound();
        }
    }

    #[cold]
    fn assert_sound(&self) {
        let size = self.scenario.arena().size();
        let mut counted = Census::default();
        for id in 0..self.next_id() {
            let Some(Slot { block, lane }) = self.slot(id) else { continue };
            let player = self.player_at(block, lane);
            let roster = &self.rosters[block];
            assert_eq!(player.id, id, "a slot holds the player that leads to it");
            assert!(
                self.grid.is_some() || self.slots[id as usize] == id,
                "with no grid, a slot is an id"
            );
            let is_shown_as = |role| !player.frozen && player.role == role;
            assert_eq!(roster.taggers.has(lane), is_shown_as(Role::Tagger));
            assert_eq!(roster.runners.has(lane), is_shown_as(Role::Runner));
            assert!((player.heading.length() - 1.0).abs() < ROUNDING, "{player:?} has no heading");
            let x = player.position.x;
            let y = player.position.y;
            assert!(
                (0.0..=size.x).contains(&x) && (0.0..=size.y).contains(&y),
                "{player:?} is off the field"
            );
            *counted.count_of(player.role, player.frozen) += 1;
        }
        assert_eq!(counted, self.census, "the census follows every change to the roster");
    }
}
