//! Trying a custom game's rules on the frame before a tick.

use super::claims::{self, Claim, Claims};
use super::ledger::{Deed, Ledger, Origin};
use crate::math::geometry::{Point, ROUNDING_MARGIN};
use crate::math::lanes::{Column, Flags, LANES};
use crate::scenario::script::program::{Action, Detail, Effect, Party, Rule, SIDE, Target, Thing};
use crate::world::Slot;
use crate::world::{Lookout, NoNumber, Stride, Viewpoint, World, can_step_over};

/// Where in the rules a formula gave no number.
pub(super) enum Blunder {
    Condition(usize),
    Effect(Origin),
}

/// Enters in the ledger all that the rules do.
pub(super) fn try_rules(
    world: &World,
    ledger: &mut Ledger,
    claims: &mut Claims,
) -> Result<(), Blunder> {
    let longest_step = longest_step(world);
    claims.clear();
    for (index, rule) in world.board().0.rules.iter().enumerate() {
        let is_exclusive = claims::is_exclusive(rule);
        for block in 0..world.rosters.len() {
            let held = holders(world, rule, block, longest_step)
                .map_err(|NoNumber| Blunder::Condition(index))?;
            if !is_exclusive {
                enter_effects(world, index, block, &held, ledger)?;
                continue;
            }
            for lane in held.lanes {
                let other = held.others.0[lane];
                let distance = held.distances.0[lane];
                claims
                    .add(world, Claim { rule: index, slot: Slot { block, lane }, other, distance });
            }
        }
    }
    for Claim { rule, slot: Slot { block, lane }, other, distance } in claims.granted(world) {
        let mut view = Viewpoint::new(Some(block), Flags::of(lane, true));
        view.others.0[lane] = other;
        view.distances.0[lane] = distance;
        enter_effects(world, rule, block, &view, ledger)?;
    }
    Ok(())
}

/// Nobody went farther than this in the last tick.
fn longest_step(world: &World) -> f32 {
    let mut longest = world.physics.longest_step;
    if world.board().0.changes_pace {
        for (pose, roster) in world.poses.iter().zip(world.rosters.iter()) {
            for lane in roster.present {
                longest = longest.max(pose.velocity.get(lane).length() * world.physics.tick);
            }
        }
    }
    longest
}

/// The players of a block for whom a rule's conditions hold, with what each is near.
fn holders(
    world: &World,
    rule: &Rule,
    block: usize,
    longest_step: f32,
) -> Result<Viewpoint, NoNumber> {
    let trigger = &rule.trigger;
    let is_carrying = |slot| world.board().1.carried(slot).is_some();
    let mut lanes = world.rosters[block].present;
    if let Some(zone) = rule.zone {
        lanes = lanes.only(|lane| world.detail(&Detail::In(zone), Slot { block, lane }) > 0.0);
    }
    if rule.does(Party::Own, Action::ConsumeCarried) {
        lanes = lanes.only(|lane| is_carrying(Slot { block, lane }));
    } else if rule.has(Action::PickUp) {
        lanes = lanes.only(|lane| !is_carrying(Slot { block, lane }));
    }
    let view = Viewpoint::new(Some(block), world.concerned(trigger, block, lanes)?);
    if trigger.thing.is_none() || !view.lanes.any() {
        return Ok(view);
    }
    let within = match &trigger.within {
        Some(within) => world.work_out(within, &view)?,
        None => Column([world.scenario.game().tag_reach as f32; LANES]),
    };
    // A tag has exactly the reach that it has in the built-in games.
    let is_of_players = matches!(trigger.thing, Some(Thing::Players(_)));
    let margin = if is_of_players && trigger.within.is_none() { 0.0 } else { ROUNDING_MARGIN };
    let range = Column(within.0.map(|metres| metres - margin));
    let needs_carrier = rule.does(Party::Other, Action::ConsumeCarried);
    let is_eligible = |other: u32| !needs_carrier || world.slot(other).is_some_and(is_carrying);

    let is_in_sight = |lane, other, place: Point| {
        let own = world.poses[block].position.get(lane);
        is_eligible(other) && !world.scenario.arena().is_blocked(own, place)
    };
    let lookout =
        Lookout { trigger, block, lanes: view.lanes, range, favoured: None, notices: &is_in_sight };
    let mut near = world.nearest(&lookout)?;

    // What is not near now may have been passed since the frame before.
    let closing = if is_of_players { 2.0 * longest_step } else { longest_step };
    let swept = (view.lanes & !near.lanes).only(|lane| can_step_over(within.0[lane], closing));
    if !swept.any() {
        return Ok(near);
    }
    let passing_distance = |lane, other: u32, place: Point| {
        let stride = match world.slot(other) {
            Some(slot) if is_of_players => world.stride(slot),
            _ => Stride::at_rest(place),
        };
        world.passing_distance(world.stride(Slot { block, lane }), stride, range.0[lane])
    };
    let was_passed =
        |lane, other, place| is_eligible(other) && passing_distance(lane, other, place).is_some();
    let passed = world.nearest(&Lookout {
        lanes: swept,
        range: Column(range.0.map(|metres| metres + closing)),
        notices: &was_passed,
        ..lookout
    })?;
    for lane in passed.lanes {
        near.lanes.set(lane, true);
        near.others.0[lane] = passed.others.0[lane];
        near.distances.0[lane] = range.0[lane];
    }
    Ok(near)
}

fn enter_effects(
    world: &World,
    rule: usize,
    block: usize,
    view: &Viewpoint,
    ledger: &mut Ledger,
) -> Result<(), Blunder> {
    let (game, board) = world.board();
    for (step, effect) in game.rules[rule].effects.iter().enumerate().filter(|_| view.lanes.any()) {
        let origin = (rule as u16, step as u16);
        let values = match effect {
            Effect::Set(_, value) | Effect::Add(_, value) | Effect::Pace(_, value) => {
                world.work_out(value, view).map_err(|NoNumber| Blunder::Effect(origin))?
            }
            Effect::Act(..) => Column::default(),
        };
        for lane in view.lanes {
            let (own, other, value) =
                (world.rosters[block].id.0[lane], view.others.0[lane], values.0[lane]);
            let id_of = |party| if party == Party::Own { own } else { other };
            let side_of = |party| {
                let slot = if party == Party::Own {
                    Some(Slot { block, lane })
                } else {
                    world.slot(other)
                };
                slot.map_or(0, |slot| board.get(slot, SIDE) as usize)
            };
            match *effect {
                Effect::Set(target, _) | Effect::Add(target, _) => {
                    let (states, scores) = (game.starts.len(), game.names.scores.len());
                    let change = match target {
                        Target::State(party, state) => {
                            &mut ledger.states[id_of(party) as usize * states + state]
                        }
                        Target::Score(party, score) => {
                            &mut ledger.scores[side_of(party) * scores + score]
                        }
                        Target::ScoreOf { side, score } => {
                            &mut ledger.scores[side * scores + score]
                        }
                    };
                    if matches!(effect, Effect::Set(..)) {
                        change.set(origin, value)
                    } else {
                        change.add(origin, value)
                    }
                }
                Effect::Pace(party, _) => {
                    ledger.paces[id_of(party) as usize] *=
                        if value > 0.0 { value.into() } else { 0.0 }
                }
                Effect::Act(party, action) => {
                    let (player, other) =
                        if party == Party::Own { (own, other) } else { (other, own) };
                    let precedence = (view.distances.0[lane], world.lot(player, other));
                    ledger.deeds.push(Deed { origin, action, player, other, precedence });
                }
            }
        }
    }
    Ok(())
}
