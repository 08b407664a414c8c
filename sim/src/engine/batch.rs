//! Cutting a tick's work into batches of blocks.
//!
//! A batch is part of a large match, or several small matches of one scenario. Each stage goes
//! through all its blocks before the next begins: a block alone keeps the processor waiting on its
//! own last result, while several fill each other's gaps. Blocks read only the frame before, so
//! how they are batched changes nothing.

use crate::math::lanes::LANES;
use crate::world::work::{BATCH_BLOCKS, Block, Memory, Noted, Work};
use crate::world::{Blocks, Pose, World};
use arrayvec::ArrayVec;
use rayon::prelude::*;

/// Above this many blocks, sharing a tick between threads gains more than it costs.
const SERIAL_BLOCKS: usize = 2 * BATCH_BLOCKS;

/// What a tick writes, with an entry for each block of the world.
#[derive(Clone)]
pub(super) struct Workspace {
    pub work: Vec<Work>,
    pub noted: Vec<Noted>,
    pub memory: Blocks<Memory>,
    /// The poses that a tick writes; after it, those of the frame before.
    pub next: Vec<Pose>,
    /// The match has navigators.
    pub has_plans: bool,
    one_thread: bool,
}

impl Workspace {
    pub fn new(one_thread: bool) -> Self {
        Self {
            work: Vec::new(),
            noted: Vec::new(),
            memory: Blocks::new(1),
            next: Vec::new(),
            has_plans: false,
            one_thread,
        }
    }

    pub fn resize(&mut self, world: &World, with_outboxes: bool) {
        let blocks = world.poses.len();
        let has_actions = !world.scenario.script().names.actions.is_empty();
        self.work.resize_with(blocks, || Work {
            presses: has_actions.then(Box::default),
            ..Work::default()
        });
        self.noted.resize(blocks, Noted::default());
        self.has_plans = world.scenario.brains().iter().any(|brain| brain.info.keeps_plan());
        self.memory.resize_with(blocks, world.grid.is_some(), || Memory::new(self.has_plans));
        self.next.resize(blocks, Pose::default());
        if with_outboxes {
            self.noted.iter_mut().for_each(|noted| noted.outbox.reserve(LANES));
        }
    }

    #[inline(always)]
    pub fn is_for_several_threads(&self) -> bool {
        self.work.len() > SERIAL_BLOCKS && !self.one_thread && rayon::current_num_threads() > 1
    }
}

/// Some consecutive blocks of a [`Workspace`].
struct Stretch<'a> {
    /// The index of the first.
    first: usize,
    work: &'a mut [Work],
    noted: &'a mut [Noted],
    memory: &'a mut [Memory],
    next: &'a mut [Pose],
}

/// Gathers blocks, and puts them through some stages whenever there are enough.
pub(super) struct Batch<'a, F> {
    blocks: ArrayVec<Block<'a>, BATCH_BLOCKS>,
    stages: F,
}

impl<'a, F: Fn(&World, &mut [Block<'_>]) + Copy + Sync> Batch<'a, F> {
    #[inline(always)]
    pub fn new(stages: F) -> Self {
        Self { blocks: ArrayVec::new(), stages }
    }

    /// Takes in all of a match's blocks. Some may be played at once, and the rest by [`Self::play`].
    #[inline(always)]
    pub fn add(&mut self, world: &'a World, workspace: &'a mut Workspace) {
        debug_assert_eq!(workspace.work.len(), world.poses.len());
        if workspace.is_for_several_threads() {
            return play_on_threads(world, workspace, self.stages);
        }
        let Workspace { work, noted, memory, next, .. } = workspace;
        self.extend(world, Stretch { first: 0, work, noted, memory, next });
    }

    #[inline(always)]
    fn extend(&mut self, world: &'a World, stretch: Stretch<'a>) {
        let Stretch { first, work, noted, memory, next } = stretch;
        let written = work.iter_mut().zip(noted).zip(memory).zip(next);
        for (offset, (((work, noted), memory), next)) in written.enumerate() {
            let index = first + offset;
            if self.blocks.is_full() {
                self.play();
            }
            let pose = &world.poses[index];
            let roster = &world.rosters[index];
            let body = &world.bodies[index];
            self.blocks.push(Block { world, index, pose, roster, body, work, noted, memory, next });
        }
    }

    #[inline(never)]
    pub fn play(&mut self) {
        let Some(&Block { world, .. }) = self.blocks.first() else { return };
        debug_assert!(
            self.blocks.iter().all(|block| block.world.scenario.is_clone_of(&world.scenario))
        );
        (self.stages)(world, &mut self.blocks);
        self.blocks.clear();
    }
}

fn play_on_threads(
    world: &World,
    Workspace { work, noted, memory, next, .. }: &mut Workspace,
    stages: impl Fn(&World, &mut [Block<'_>]) + Copy + Sync,
) {
    let stretches = (
        (0..work.len()).into_par_iter().step_by(BATCH_BLOCKS),
        work.par_chunks_mut(BATCH_BLOCKS),
        noted.par_chunks_mut(BATCH_BLOCKS),
        memory.par_chunks_mut(BATCH_BLOCKS),
        next.par_chunks_mut(BATCH_BLOCKS),
    );
    stretches.into_par_iter().for_each(|(first, work, noted, memory, next)| {
        let mut batch = Batch::new(stages);
        batch.extend(world, Stretch { first, work, noted, memory, next });
        batch.play();
    });
}
