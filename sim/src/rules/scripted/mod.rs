//! The rules that an experiment file writes itself.

mod actions;
mod claims;
mod effects;
mod launch;
mod overall;
mod reach;
mod subjects;
mod winning;

use super::{Referee, Rules};
use crate::math::lanes::{Column, Flags, InstructionSet, IntColumn, dispatch};
use crate::scenario::script::Changeable;
use crate::scenario::script::parts::{Cause, Part};
use crate::scenario::script::program::Thing;
use crate::scenario::{Enemies, Scenario};
use crate::spec::definition::Role;
use crate::spec::outcome::Metrics;
use crate::world::{Fault, Hit, Nearby, NoNumber, Slot, Viewpoint, World};
use actions::{Choosing, Users};
use claims::{Claim, Claims};
use effects::{Acts, Firing};
use reach::Reach;
use std::ops::RangeInclusive;
use subjects::Subjects;

/// All that lasts from tick to tick is on the world's board.
#[derive(Clone)]
pub(crate) struct Scripted {
    claims: Claims,
    acts: Acts,
    subjects: Subjects,
    /// For each action, who uses it in the block at hand.
    users: Vec<Users>,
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
        let script = world.scenario.script();
        let longest_step = reach::longest_step(simd, world);
        let mut nearby = Nearby::default();
        self.subjects.update(world);
        for (block, work) in referee.work.iter().enumerate() {
            let view = Viewpoint::of_block(world, block);
            for (&index, &subjects) in
                script.rules_of_players.iter().zip(self.subjects.of_block(block))
            {
                let rule = &script.rules[index];
                if rule.every.is_some() && !is_due(simd, world, index)? {
                    continue;
                }
                let blame = |NoNumber| Fault::Condition(index);
                let mut lanes =
                    view.all_hold(simd, &rule.trigger.clauses.own, subjects).map_err(blame)?;
                if lanes.any() && rule.trigger.thing.is_some() {
                    let reach = Reach {
                        world,
                        trigger: &rule.trigger,
                        block,
                        sensed: &work.sensed,
                        longest_step,
                        is_swept: !rule.is_for_all(),
                    };
                    lanes = reach.find(simd, lanes, &mut nearby).map_err(blame)?;
                }
                if lanes.any() {
                    let firing = Firing {
                        rule: index,
                        block,
                        lanes,
                        nearby: &nearby,
                        part: Part::Once,
                        piece: None,
                    };
                    if rule.only_changes_numbers {
                        firing.enter_numbers(simd, &view.near(&nearby), rule, referee)?;
                    } else {
                        fire(simd, &firing, referee, &mut self.claims, &mut self.acts)?;
                    }
                }
            }
            if self.users.is_empty() {
                continue;
            }
            let choosing = Choosing { world, block, work, longest_step };
            choosing
                .choose(simd, &mut self.users)
                .map_err(|action| Fault::Condition(script.actions().start + action))?;
            for (index, Users { lanes, nearby }) in script.actions().zip(&self.users) {
                if lanes.any() {
                    let firing = Firing {
                        rule: index,
                        block,
                        lanes: *lanes,
                        nearby,
                        part: Part::Once,
                        piece: None,
                    };
                    fire(simd, &firing, referee, &mut self.claims, &mut self.acts)?;
                }
            }
        }
        for hit in &world.board.hits {
            self.try_rules_of_hit(simd, world, hit)?;
        }
        for &index in &script.overall_rules {
            if is_due(simd, world, index)? {
                overall::try_rule(simd, referee, index)?;
            }
        }
        if self.claims.is_empty() {
            return Ok(());
        }
        for Claim { rule, slot, other, distance, part, piece } in self.claims.granted(world) {
            nearby.others[slot.lane] = other;
            nearby.distances[slot.lane] = distance;
            nearby.are_items = matches!(script.rules[rule].trigger.thing, Some(Thing::Items(_)));
            let firing = Firing {
                rule,
                block: slot.block,
                lanes: Flags::of(slot.lane, true),
                nearby: &nearby,
                part,
                piece: Some(piece),
            };
            firing.enter(simd, referee, &mut self.acts)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn try_rules_of_hit<S: InstructionSet>(
        &mut self,
        simd: S,
        world: &World,
        hit: &Hit,
    ) -> Result<(), Fault> {
        let script = world.scenario.script();
        let Some(slot @ Slot { block, lane }) = world.slot(hit.player) else { return Ok(()) };
        let roster = &world.rosters[block];
        let launcher = Slot::numbered(world.slots[hit.launcher as usize]);
        let nearby = Nearby {
            others: IntColumn([hit.launcher; _]),
            distances: Column([hit.flown; _]),
            are_items: false,
        };
        for &index in &script.rules_of_hits {
            let rule = &script.rules[index];
            if !matches!(rule.cause, Cause::Hit(kind) if kind.for_side(roster.side[lane] as usize) == hit.kind)
                || !is_due(simd, world, index)?
            {
                continue;
            }
            let clauses = &rule.trigger.clauses;
            let holds = dispatch!(@on simd, {
                let view = Viewpoint::of_block(world, block);
                let lanes = view.all_hold(simd, &clauses.own, Flags::of(lane, true) & roster.on_teams(simd, &rule.trigger.teams));
                let of_launcher = Viewpoint::of_block(world, launcher.block).all_hold(simd, &clauses.other, Flags::of(launcher.lane, true));
                match (lanes, of_launcher) {
                    (Ok(lanes), Ok(of_launcher)) if of_launcher.any() => view.near(&nearby).all_hold(simd, &clauses.pair, lanes),
                    (lanes, of_launcher) => lanes.and(of_launcher),
                }
            });
            if holds.map_err(|NoNumber| Fault::Condition(index))?.any() {
                let claim = Claim {
                    rule: index,
                    slot,
                    other: hit.launcher,
                    distance: hit.flown,
                    part: Part::Once,
                    piece: hit.piece as u32,
                };
                self.claims.add(world, claim);
            }
        }
        Ok(())
    }
}

/// Whether the rule with this index is tried in this tick, which it is in the first and then once in `every` seconds.
#[inline(never)]
fn is_due<S: InstructionSet>(simd: S, world: &World, index: usize) -> Result<bool, Fault> {
    let Some(every) = &world.scenario.script().rules[index].every else { return Ok(true) };
    let every = Viewpoint::of_sides(world)
        .value(simd, every, Flags::first(1))
        .map_err(|NoNumber| Fault::Condition(index))?;
    let tick = world.scenario.game().tick;
    let every = f64::from(every.column()[0]).max(tick);
    // A period has only seven digits, so a beat may come a hair after the tick that it is meant for.
    let beats_by = |time: f64| libm::floor(time * (1.0 + 1e-6) / every);
    Ok(world.tick == 0 || beats_by(world.time()) > beats_by(world.time() - tick))
}

/// Enters a rule's effects, or else its claims to do so.
#[inline(always)]
fn fire<S: InstructionSet>(
    simd: S,
    firing: &Firing<'_>,

    referee: &mut Referee<'_>,
    claims: &mut Claims,
    acts: &mut Acts,
) -> Result<(), Fault> {
    let world = referee.world;
    let rule = &world.scenario.script().rules[firing.rule];
    if rule.is_for_all() {
        claim_each_in_reach(simd, firing, referee, claims)?;
    }
    if !rule.is_exclusive {
        return firing.enter(simd, referee, acts);
    }
    for lane in firing.lanes {
        let (other, distance) = match rule.trigger.thing {
            Some(_) => (firing.nearby.others[lane], firing.nearby.distances[lane]),
            None => (world.rosters[firing.block].id[lane], 0.0),
        };
        let slot = Slot { block: firing.block, lane };
        claims.add(
            world,
            Claim { rule: firing.rule, slot, other, distance, part: Part::Once, piece: other },
        );
    }
    Ok(())
}

/// Claims the effects that a rule with `all` repeats, for each thing in reach.
#[inline(never)]
fn claim_each_in_reach<S: InstructionSet>(
    simd: S,
    firing: &Firing<'_>,
    referee: &Referee<'_>,
    claims: &mut Claims,
) -> Result<(), Fault> {
    let Firing { rule, block, .. } = *firing;
    let world = referee.world;
    let trigger = &world.scenario.script().rules[rule].trigger;
    let sensed = &referee.work[block].sensed;
    let reach = Reach { world, trigger, block, sensed, longest_step: 0.0, is_swept: false };
    let mut visit = |other: u32, lanes: Flags, distances: &Column| {
        for lane in lanes {
            let slot = Slot { block, lane };
            claims.add(
                world,
                Claim {
                    rule,
                    slot,
                    other,
                    distance: distances[lane],
                    part: Part::Repeated,
                    piece: other,
                },
            );
        }
    };
    reach.each(simd, firing.lanes, &mut visit).map_err(|NoNumber| Fault::Condition(rule))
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
            subjects: Subjects::new(scenario),
            users: vec![Users::default(); scenario.script().names.actions.len()],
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
        world.census().players() == 0 && !world.scenario.script().spawns
            || winning::has_ended(world).unwrap_or(true)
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
