//! No game: players only move.

use super::order::Order;
use super::{Referee, Rules};
use crate::math::random::Key;
use crate::scenario::Scenario;
use crate::spec::definition::Role;
use crate::spec::metric;
use crate::spec::outcome::Metrics;
use crate::world::World;

#[derive(Clone)]
pub(crate) struct NoRules(Order);

impl Rules for NoRules {
    const TAGS: bool = false;
    const FREEZES: bool = false;

    fn may_play(scenario: &Scenario, team: usize, role: Role) -> bool {
        scenario.teams()[team].role == role
    }

    fn new(_: &Scenario) -> Result<Self, String> {
        Ok(Self(Order::default()))
    }

    fn judge(&mut self, _: &mut Referee<'_>) {}

    fn observe(&mut self, world: &World) -> bool {
        self.0.observe(world);
        false
    }

    fn measure(&self, _: &World, metrics: &mut Metrics) {
        metrics.record(&metric::ORDER, self.0.mean());
    }

    fn fitness(&self, _: &World, _: usize) -> Option<f64> {
        None
    }

    fn digest(&self, hash: Key) -> Key {
        hash.with(self.0.mean().to_bits())
    }
}
