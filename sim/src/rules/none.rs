//! No game: players only move.

use super::{Referee, Rules};
use crate::metrics::{Metrics, Order};
use crate::scenario::Scenario;
use crate::world::World;

#[derive(Clone)]
pub(crate) struct NoRules(Order);

impl Rules for NoRules {
    const TAGS: bool = false;

    fn new(_: &Scenario) -> Result<Self, String> {
        Ok(Self(Order::default()))
    }

    fn judge(&mut self, _: &mut Referee<'_>) {}

    fn observe(&mut self, world: &World) -> bool {
        self.0.observe(world);
        false
    }

    fn measure(&self, _: &World, metrics: &mut Metrics) {
        metrics.add("order", self.0.mean());
    }

    fn fitness(&self, _: &World, _: usize) -> Option<f64> {
        None
    }
}
