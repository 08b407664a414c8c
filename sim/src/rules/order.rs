//! How much a crowd faces one way.

use crate::math::lanes::{Vectors, dispatch};
use crate::world::World;

/// The length of the mean heading, averaged over the frames that have a player.
#[derive(Clone, Default)]
pub(super) struct Order {
    sum: f64,
    frames: u32,
}

impl Order {
    pub fn observe(&mut self, world: &World) {
        if world.census().players() == 0 {
            return;
        }
        let (x, y) = dispatch!(world.isa, simd => {
            let mut sum = Vectors::zero(simd);
            for (pose, roster) in world.poses.iter().zip(world.rosters.iter()) {
                sum += pose.heading.load(simd).only(roster.present.load(simd));
            }
            (sum.x.total(), sum.y.total())
        });
        self.sum += (x * x + y * y).sqrt() / f64::from(world.census().players());
        self.frames += 1;
    }

    pub fn mean(&self) -> f64 {
        self.sum / f64::from(self.frames.max(1))
    }
}
