//! Sensing, deciding and moving, for a batch of blocks at a time.
//!
//! A batch is part of a large match, or several small matches of one scenario. Each stage goes
//! through all its blocks before the next begins: a block alone keeps the processor waiting on its
//! own last result, while several fill each other's gaps. Blocks read only the frame before, so
//! how they are batched changes nothing.

use super::Match;
use crate::motion::advance;
use crate::sense::sense;
use crate::work::{Block, Memory, Noted, Work};
use crate::world::{Pose, World};
use arrayvec::ArrayVec;
use rayon::prelude::*;

/// This many blocks stay in the cache from sensing to moving.
const BATCH_BLOCKS: usize = 16;
/// Above this many blocks, sharing a tick between threads gains more than it costs.
const SERIAL_BLOCKS: usize = 2 * BATCH_BLOCKS;

#[derive(Default)]
pub(super) struct Batch<'a>(ArrayVec<Block<'a>, BATCH_BLOCKS>);

/// What a tick writes for some consecutive blocks.
type Outputs<'a> = (((&'a mut [Work], &'a mut [Noted]), &'a mut [Memory]), &'a mut [Pose]);

impl<'a> Batch<'a> {
    /// Takes in all of a match's blocks. Some may be played at once, and the rest by [`Self::play`].
    #[inline(always)]
    pub fn add(&mut self, game: &'a mut Match) {
        let in_parallel = game.in_parallel();
        let Match { world, work, noted, memory, next, .. } = game;
        let outputs = (((&mut work[..], &mut noted[..]), &mut memory[..]), &mut next[..]);
        if in_parallel { play_in_parallel(world, outputs) } else { self.extend(world, 0, outputs) }
    }

    #[inline(always)]
    fn extend(&mut self, world: &'a World, first: usize, outputs: Outputs<'a>) {
        let (((work, noted), memory), next) = outputs;
        for (index, (((work, noted), memory), next)) in
            (first..).zip(work.iter_mut().zip(noted).zip(memory).zip(next))
        {
            if self.0.is_full() {
                self.play();
            }
            let (pose, roster, body) =
                (&world.poses[index], &world.rosters[index], &world.bodies[index]);
            self.0.push(Block { world, index, pose, roster, body, work, noted, memory, next });
        }
    }

    #[inline(never)]
    pub fn play(&mut self) {
        let Some(&Block { world, .. }) = self.0.first() else { return };
        sense(world, &mut self.0);
        for (index, mind) in (0..).zip(world.scenario.minds()) {
            (mind.brain.decide)(index, &mut self.0, None);
        }
        advance(world, &mut self.0);
        self.0.clear();
    }
}

fn play_in_parallel(world: &World, (((work, noted), memory), next): Outputs<'_>) {
    work.par_chunks_mut(BATCH_BLOCKS)
        .zip(noted.par_chunks_mut(BATCH_BLOCKS))
        .zip(memory.par_chunks_mut(BATCH_BLOCKS))
        .zip(next.par_chunks_mut(BATCH_BLOCKS))
        .enumerate()
        .for_each(|(number, outputs)| {
            let mut batch = Batch::default();
            batch.extend(world, number * BATCH_BLOCKS, outputs);
            batch.play();
        });
}

impl Match {
    #[inline(always)]
    pub(super) fn in_parallel(&self) -> bool {
        self.work.len() > SERIAL_BLOCKS && rayon::current_num_threads() > 1
    }
}
