//! Vampire tag: a tagged runner joins its tagger's team.

use super::survival::Survival;
use super::{Referee, Rules, Ruling, Tag};
use crate::metrics::Metrics;
use crate::scenario::Scenario;
use crate::world::World;

#[derive(Clone)]
pub(crate) struct Vampire(Survival);

impl Rules for Vampire {
    const TAGS: bool = true;

    fn new(scenario: &Scenario) -> Result<Self, String> {
        Survival::new(scenario).map(Self)
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        referee.tags().for_each(|Tag { runner, tagger, team, .. }| {
            referee.rule(Ruling::Tag { runner, tagger });
            referee.rule(Ruling::Convert(runner, team));
        });
    }

    fn observe(&mut self, world: &World) -> bool {
        self.0.observe(world)
    }

    fn measure(&self, world: &World, metrics: &mut Metrics) {
        metrics.add("survival", self.0.share(world));
    }

    fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        self.0.fitness(world, team)
    }
}
