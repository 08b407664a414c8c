//! Vampire tag: a tagged runner joins its tagger's team.

use super::survival::Survival;
use super::{Referee, Rules, Ruling, Tag};
use crate::math::random::Key;
use crate::scenario::Scenario;
use crate::spec::definition::{Convert, Role};
use crate::spec::metric;
use crate::spec::outcome::Metrics;
use crate::world::World;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub(crate) struct Vampire(Survival);

impl Rules for Vampire {
    const TAGS: bool = true;
    const FREEZES: bool = false;
    const FITNESS: RangeInclusive<f64> = 0.0..=1.0;

    fn may_play(scenario: &Scenario, team: usize, role: Role) -> bool {
        let own = scenario.teams()[team].role;
        let hunts_later = own == Role::Runner && scenario.game().convert == Convert::Keep;
        role == own || role == Role::Tagger && hunts_later
    }

    fn new(scenario: &Scenario) -> Result<Self, String> {
        Survival::new(scenario).map(Self)
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        if referee.has_close_calls() {
            convert_the_tagged(referee);
        }
    }

    fn observe(&mut self, world: &World) -> bool {
        self.0.observe(world)
    }

    fn measure(&self, world: &World, metrics: &mut Metrics) {
        metrics.record(&metric::SURVIVAL, self.0.share(world));
    }

    fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        self.0.fitness(world, team)
    }

    fn wins(&self, world: &World, side: usize) -> Option<f64> {
        Survival::wins(world, side)
    }

    fn digest(&self, hash: Key) -> Key {
        self.0.digest(hash)
    }
}

/// Most ticks have no tag, and are quicker for not preparing to look for one.
#[inline(never)]
fn convert_the_tagged(referee: &mut Referee<'_>) {
    for Tag { runner, tagger, team, .. } in referee.tags() {
        referee.rule(Ruling::Tag { runner, tagger });
        referee.rule(Ruling::Convert(runner, team));
    }
}
