//! A game behind its name, whatever its type.

use super::{Referee, Rules};
use crate::metrics::Metrics;
use crate::random::Key;
use crate::scenario::{Role, Scenario};
use crate::world::World;
use std::ops::RangeInclusive;

/// [`Rules`] without the parts that keep it from being a trait object.
pub(crate) trait Playing: Send + Sync {
    fn copy(&self) -> Box<dyn Playing>;
    fn judge(&mut self, referee: &mut Referee<'_>);
    fn observe(&mut self, world: &World) -> bool;
    fn measure(&self, world: &World, metrics: &mut Metrics);
    fn fitness(&self, world: &World, team: usize) -> Option<f64>;
    fn digest(&self, hash: Key) -> Key;
}

struct Boxed<R>(R);

impl<R: Rules> Playing for Boxed<R> {
    fn copy(&self) -> Box<dyn Playing> {
        Box::new(Self(self.0.clone()))
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        self.0.judge(referee);
    }

    fn observe(&mut self, world: &World) -> bool {
        self.0.observe(world)
    }

    fn measure(&self, world: &World, metrics: &mut Metrics) {
        self.0.measure(world, metrics);
    }

    fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        self.0.fitness(world, team)
    }

    fn digest(&self, hash: Key) -> Key {
        self.0.digest(hash)
    }
}

/// A game behind its name.
#[derive(Clone, Debug)]
pub(crate) struct GameKind {
    pub name: String,
    pub tags: bool,
    pub freezes: bool,
    pub fitness: RangeInclusive<f64>,
    pub may_play: fn(&Scenario, usize, Role) -> bool,
    pub start: fn(&Scenario) -> Result<Box<dyn Playing>, String>,
}

impl GameKind {
    pub fn new<R: Rules>(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            tags: R::TAGS,
            freezes: R::FREEZES,
            fitness: R::FITNESS,
            may_play: R::may_play,
            start: |scenario| Ok(Box::new(Boxed(R::new(scenario)?))),
        }
    }
}

impl Clone for Box<dyn Playing> {
    fn clone(&self) -> Self {
        self.copy()
    }
}
