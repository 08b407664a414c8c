//! The rules that an experiment file writes itself.

mod claims;
mod effects;
mod reach;
mod winning;

use super::{Referee, Rules};
use crate::math::lanes::{Flags, InstructionSet, dispatch};
use crate::perception::concerned;
use crate::scenario::script::Changeable;
use crate::scenario::{Enemies, Scenario};
use crate::spec::definition::Role;
use crate::spec::outcome::Metrics;
use crate::world::{Fault, Nearby, NoNumber, Slot, Viewpoint, World};
use claims::{Claim, Claims};
use effects::{Acts, Firing};
use std::ops::RangeInclusive;

/// All that lasts from tick to tick is on the world's board.
#[derive(Clone)]
pub(crate) struct Scripted {
    claims: Claims,
    acts: Acts,
    /// How often what `ends` reads had changed when the game was last found not to have ended.
    changes_seen: Option<u32>,
}

impl Scripted {
    /// Enters all that the rules do in the ledger, or among the acts.
    #[inline(always)]
    fn try_rules<S: InstructionSet>(
        &mut self,
        simd: S,
        referee: &mut Referee<'_>,
    ) -> Result<(), Fault> {
        let world = referee.world;
        let longest_step = reach::longest_step(simd, world);
        let mut nearby = Nearby::default();
        let rules = &world.scenario.script().rules;
        for (block, (roster, work)) in world.rosters.iter().zip(referee.work).enumerate() {
            let view = Viewpoint::of_block(world, block);
            for (index, rule) in rules.iter().enumerate() {
                let blame = |NoNumber| Fault::Condition(index);
                let mut lanes =
                    concerned(simd, &view, roster, &rule.trigger, roster.present).map_err(blame)?;
                if !lanes.any() {
                    continue;
                }
                if rule.trigger.thing.is_some() {
                    let reach = reach::Reach {
                        world,
                        trigger: &rule.trigger,
                        block,
                        sensed: &work.sensed,
                        longest_step,
                    };
                    lanes = reach.find(simd, lanes, &mut nearby).map_err(blame)?;
                } else if rule.is_exclusive {
                    nearby = Nearby { others: roster.id, ..Nearby::default() };
                }
                if rule.is_exclusive {
                    for lane in lanes {
                        let slot = Slot { block, lane };
                        let claim = Claim {
                            rule: index,
                            slot,
                            other: nearby.others[lane],
                            distance: nearby.distances[lane],
                        };
                        self.claims.add(world, claim);
                    }
                } else if lanes.any() {
                    let firing = Firing { rule: index, block, lanes, nearby: &nearby };
                    firing.enter(simd, referee, &mut self.acts)?;
                }
            }
        }
        if self.claims.is_empty() {
            return Ok(());
        }
        for Claim { rule, slot, other, distance } in self.claims.granted(world) {
            nearby.others[slot.lane] = other;
            nearby.distances[slot.lane] = distance;
            let firing = Firing {
                rule,
                block: slot.block,
                lanes: Flags::of(slot.lane, true),
                nearby: &nearby,
            };
            firing.enter(simd, referee, &mut self.acts)?;
        }
        Ok(())
    }
}

impl Rules for Scripted {
    const TAGS: bool = false;
    const ENEMIES: Enemies = Enemies::BySide;
    const FITNESS: RangeInclusive<f64> = 0.0..=1.0;

    fn may_play(scenario: &Scenario, team: usize, role: Role) -> bool {
        scenario.teams()[team].role == role || scenario.keeps_stats_on_other_teams()
    }

    fn new(scenario: &Scenario) -> Result<Self, String> {
        let room = 2 * scenario.players() as usize;
        Ok(Self {
            claims: Claims::with_room(room),
            acts: Acts::with_room(room),
            changes_seen: None,
        })
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        self.claims.clear();
        if let Err(fault) = dispatch!(referee.world.isa, simd => self.try_rules(simd, referee)) {
            referee.ledger.fault = Some(fault);
        }
        self.acts.carry_out(referee);
    }

    fn observe(&mut self, world: &World) -> bool {
        let changes = match world.scenario.script().ends_by {
            Changeable::Counts => world.recounts,
            Changeable::Scores => world.recounts.wrapping_add(world.board.rescorings),
            Changeable::Anything => world.tick,
        };
        if self.changes_seen.replace(changes) == Some(changes) {
            return false;
        }
        world.census().players() == 0 || winning::has_ended(world).unwrap_or(true)
    }

    fn fault(&self, world: &World) -> Option<String> {
        if winning::has_ended(world).is_err() {
            Some("game.ends".to_owned())
        } else if winning::share(world, 0).is_err() {
            Some("game.wins".to_owned())
        } else {
            None
        }
    }

    fn measure(&self, _: &World, _: &mut Metrics) {}

    fn wins(&self, world: &World, side: usize) -> Option<f64> {
        winning::share(world, side).unwrap_or(Some(f64::NAN))
    }

    /// Half is for the win, and half for the lead in the first score, which guides a search where every match is lost.
    fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        let side = world.scenario.teams()[team].side;
        let own = winning::first_score(world, side);
        let rival = winning::rival_score(world, side).unwrap_or(0.0);
        let lead = 0.5 + 0.5 * (own - rival) / (own.abs() + rival.abs() + 1.0);
        Some(self.wins(world, side).map_or(lead, |wins| f64::midpoint(wins, lead)))
    }
}
