//! A network's senses and moves for one block, with the deciding left to somebody else.

use super::{Values, act, senses};
use crate::brain::any::stored;
use crate::brain::squad::{Parts, Squad};
use crate::math::lanes::{Column, Flags, dispatch};
use crate::world::World;
use crate::world::work::{Memory, Presses, Sensed, Work};

/// Some lanes of a block whose networks have one shape.
#[derive(Clone, Copy)]
pub(crate) struct Controlled<'a> {
    pub world: &'a World,
    pub block: usize,
    pub lanes: Flags,
}

impl Controlled<'_> {
    /// Hands `read` their inputs.
    pub fn sense(self, memory: &Memory, read: impl FnOnce(&[Column])) {
        let mut sensed = Sensed::default();
        let mut inputs = Values::new();
        if let Some(walls) = self.world.walls() {
            let positions = &self.world.poses[self.block].position;
            sensed.footing = dispatch!(self.world.isa, simd => walls.footing(positions.load(simd)));
        }
        self.with_parts(&sensed, &mut memory.clone(), None, |parts| {
            senses::gather(parts, self.lanes, &mut inputs);
        });
        read(&inputs);
    }

    /// Writes what some outputs mean into their intents, their presses and their memory.
    pub fn act(self, outputs: &[Column], memory: &mut Memory, work: &mut Work) {
        let Work { intent, presses, .. } = work;
        self.with_parts(&Sensed::default(), memory, presses.as_deref_mut(), |parts| {
            dispatch!(self.world.isa, simd => {
                let lanes = self.lanes.load(simd);
                intent.take(simd, lanes.flags(), &stored(act(&mut Squad::new(lanes, simd, parts), outputs)));
            });
        });
    }

    fn with_parts(
        self,
        sensed: &Sensed,
        memory: &mut Memory,
        presses: Option<&mut Presses>,
        work: impl FnOnce(Parts<'_>),
    ) {
        let Self { world, block, mut lanes } = self;
        let (Some(first), roster) = (lanes.pop(), &world.rosters[block]) else { return };
        work(Parts {
            world,
            block,
            brain_index: roster.brain[first],
            pose: &world.poses[block],
            roster,
            body: &world.bodies[block],
            sensed,
            memory,
            outbox: &mut Vec::new(),
            faulty_want: &mut None,
            presses,
            report: None,
        });
    }
}
