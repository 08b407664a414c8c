//! A game behind its name, whatever its type.

use super::{Referee, Rules};
use crate::math::random::Key;
use crate::scenario::{RulesInfo, Scenario};
use crate::spec::definition::GameDefinition;
use crate::spec::input::ValueError;
use crate::spec::outcome::Metrics;
use crate::world::World;
use std::panic::AssertUnwindSafe;

/// [`Rules`] without the parts that keep it from being a trait object.
pub(crate) trait AnyRules: Send + Sync {
    fn copy(&self) -> Box<dyn AnyRules>;
    fn judge(&mut self, referee: &mut Referee<'_>);
    fn observe(&mut self, world: &World) -> bool;
    fn measure(&self, world: &World, metrics: &mut Metrics);
    fn fitness(&self, world: &World, team: usize) -> Option<f64>;
    fn wins(&self, world: &World, side: usize) -> Option<f64>;
    fn digest(&self, hash: Key) -> Key;

    fn fault(&self, world: &World) -> Option<String>;
}

struct Boxed<R>(R);

impl<R: Rules> AnyRules for Boxed<R> {
    fn copy(&self) -> Box<dyn AnyRules> {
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

    fn wins(&self, world: &World, side: usize) -> Option<f64> {
        self.0.wins(world, side)
    }

    fn fault(&self, world: &World) -> Option<String> {
        self.0.fault(world)
    }

    fn digest(&self, hash: Key) -> Key {
        self.0.digest(hash)
    }
}

type Start = fn(&Scenario) -> Result<Box<dyn AnyRules>, String>;

/// What a scenario is to know of some rules.
pub(crate) fn describe<R: Rules>(name: &str) -> RulesInfo {
    let start: Start = |scenario| Ok(Box::new(Boxed(R::new(scenario)?)));
    let mut declared = GameDefinition::default();
    R::declare(&mut declared);
    RulesInfo {
        name: name.to_owned(),
        is_scripted: false,
        enemies: R::ENEMIES,
        declared,
        events: R::EVENTS,
        tags: R::TAGS,
        freezes: R::FREEZES,
        fitness: R::FITNESS,
        may_play: R::may_play,
        accepts: |scenario| R::new(scenario).map(drop),
        code: AssertUnwindSafe(Box::new(start)),
    }
}

/// A scenario's rules before the first tick.
pub(crate) fn start(scenario: &Scenario) -> Result<Box<dyn AnyRules>, ValueError> {
    let start: &Start =
        scenario.game().info.code.downcast_ref().expect("only `describe` makes rules");
    start(scenario).map_err(|cause| scenario.refusal(&cause))
}

impl Clone for Box<dyn AnyRules> {
    fn clone(&self) -> Self {
        self.copy()
    }
}
