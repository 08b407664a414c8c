//! Trying a custom game's rules on the frame before a tick.

use super::ledger::{Deed, Ledger, Origin};
use crate::geometry::Point;
use crate::lanes::{Column, Flags, LANES};
use crate::scenario::custom::program::{Action, Detail, Effect, Party, Rule, SIDE, Target};
use crate::world::{Lookout, NoNumber, Viewpoint, World};

/// Where in the rules a formula gave no number.
pub(super) enum Blunder {
    Condition(usize),
    Effect(Origin),
}

/// A player's reach for an item.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    /// The lesser wins: the distance, and then a lot.
    precedence: (f32, u64),
    rule: usize,
    slot: (usize, usize),
}

/// Enters in the ledger all that the rules do. `claims` has room for one on each piece.
pub(super) fn try_rules(
    world: &World,
    ledger: &mut Ledger,
    claims: &mut [Option<Claim>],
) -> Result<(), Blunder> {
    let rules = &world.board().0.rules;
    for (index, rule) in rules.iter().enumerate() {
        let takes_item = rule.takes_item();
        for block in 0..world.rosters.len() {
            let fired = fired(world, rule, block).map_err(|NoNumber| Blunder::Condition(index))?;
            if !takes_item {
                enter_effects(world, index, block, &fired, ledger)?;
                continue;
            }
            for lane in fired.lanes {
                let (piece, id) = (fired.others.0[lane], world.rosters[block].id.0[lane]);
                let claim = Claim {
                    precedence: (fired.distances.0[lane], world.lot(id, piece)),
                    rule: index,
                    slot: (block, lane),
                };
                let standing = &mut claims[piece as usize];
                if standing.is_none_or(|standing| claim.precedence < standing.precedence) {
                    *standing = Some(claim);
                }
            }
        }
    }
    // A rule that takes an item fires only for the one who gets it.
    for (piece, claim) in (0..).zip(claims) {
        if let Some(Claim { precedence, rule, slot: (block, lane) }) = claim.take() {
            let mut view = Viewpoint::new(Some(block), Flags::of(lane, true));
            (view.others.0[lane], view.distances.0[lane]) = (piece, precedence.0);
            enter_effects(world, rule, block, &view, ledger)?;
        }
    }
    Ok(())
}

/// The players of a block for whom a rule's conditions hold, with what each is near.
fn fired(world: &World, rule: &Rule, block: usize) -> Result<Viewpoint, NoNumber> {
    let (trigger, mut lanes) = (&rule.trigger, world.rosters[block].present);
    if let Some(zone) = rule.zone {
        lanes = lanes.only(|lane| world.detail(&Detail::In(zone), (block, lane)) > 0.0);
    }
    if rule.has(Action::PickUp) {
        lanes = lanes.only(|lane| world.board().1.carried((block, lane)).is_none());
    }
    let view = Viewpoint::new(Some(block), world.concerned(trigger, block, lanes)?);
    if trigger.thing.is_none() || !view.lanes.any() {
        return Ok(view);
    }
    let range = match &trigger.within {
        Some(within) => world.work_out(within, &view)?,
        None => Column([world.scenario.game().tag_reach as f32; LANES]),
    };
    let notices = |lane, _, other: Point| {
        !world.scenario.arena().is_blocked(world.poses[block].position.get(lane), other)
    };
    world.nearest(&Lookout {
        trigger,
        block,
        lanes: view.lanes,
        range,
        favoured: None,
        notices: &notices,
    })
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
                let slot =
                    if party == Party::Own { Some((block, lane)) } else { world.slot(other) };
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
