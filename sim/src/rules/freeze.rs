//! Freeze tag: a tagged runner stands until a free team-mate comes within reach.

use super::survival::Survival;
use super::{Referee, Rules, Ruling, Tag};
use crate::math::random::Key;
use crate::scenario::Scenario;
use crate::spec::definition::Role;
use crate::spec::metric;
use crate::spec::outcome::Metrics;
use crate::world::World;
use std::ops::RangeInclusive;

#[derive(Clone)]
pub(crate) struct Freeze {
    survival: Survival,
    frozen: Vec<u32>,
    rescues: u32,
}

impl Rules for Freeze {
    const TAGS: bool = true;
    const FITNESS: RangeInclusive<f64> = 0.0..=1.0;

    fn may_play(scenario: &Scenario, team: usize, role: Role) -> bool {
        scenario.teams()[team].role == role
    }

    fn new(scenario: &Scenario) -> Result<Self, String> {
        let frozen = Vec::with_capacity(scenario.players() as usize);
        Ok(Self { survival: Survival::new(scenario)?, frozen, rescues: 0 })
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        let world = referee.world();
        let arena = world.scenario().arena();
        let reach = world.scenario().game().tag_reach as f32;
        self.frozen.retain(|&id| {
            let Some(frozen) = world.player(id) else { return false };
            let mut rescued = false;
            world.each_within(frozen.position, reach, |other| {
                let is_free_mate = other.team == frozen.team && !other.frozen;
                let within_reach = (other.position - frozen.position).length() < reach;
                rescued |= is_free_mate
                    && within_reach
                    && !arena.is_blocked(other.position, frozen.position);
            });
            if rescued {
                referee.rule(Ruling::Thaw(id));
                self.rescues += 1;
            }
            !rescued
        });
        for Tag { runner, tagger, .. } in referee.tags() {
            referee.rule(Ruling::Tag { runner, tagger });
            referee.rule(Ruling::Freeze(runner));
            self.frozen.push(runner);
        }
    }

    fn observe(&mut self, world: &World) -> bool {
        self.survival.observe(world)
    }

    fn measure(&self, world: &World, metrics: &mut Metrics) {
        metrics.record(&metric::SURVIVAL, self.survival.share(world));
        metrics.record(&metric::RESCUES, self.rescues.into());
    }

    fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        self.survival.fitness(world, team)
    }

    fn wins(&self, world: &World, side: usize) -> Option<f64> {
        Survival::wins(world, side)
    }

    fn digest(&self, hash: Key) -> Key {
        // `frozen` only lists the players whom the world shows as frozen.
        self.survival.digest(hash).with(self.rescues.into())
    }
}
