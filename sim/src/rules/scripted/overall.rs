//! Rules about the match, and about items. In these, each lane is a side.

use super::effects::arrivals;
use crate::math::lanes::{Flags, InstructionSet, IntColumn};
use crate::rules::Referee;
use crate::rules::ledger::Recall;
use crate::scenario::script::parts::{Cause, Effect, Target, Verb};
use crate::spec::event::{Event, EventKind};
use crate::world::{BySide, Fault, NOBODY, Nearby, NoNumber, Viewpoint};

/// Tries the rule with this index.
pub(super) fn try_rule<S: InstructionSet>(
    simd: S,
    referee: &mut Referee<'_>,
    index: usize,
) -> Result<(), Fault> {
    let world = referee.world;
    let Cause::Overall { item, is_for_each_side } = world.scenario.script().rules[index].cause
    else {
        return Ok(());
    };
    let lanes = Flags::first(if is_for_each_side { world.scenario.sides().len() } else { 1 });
    let Some(which) = item else { return fire(simd, referee, index, lanes, None) };
    let sides = IntColumn(std::array::from_fn(|lane| lane as u32));
    for (kind, alike) in (BySide { which, sides: &sides, lanes }) {
        for (piece, _) in world.pieces_of(kind) {
            fire(simd, referee, index, alike, Some(piece))?;
        }
    }
    Ok(())
}

/// Enters the effects of a rule for those of some `sides` for which it holds.
fn fire<S: InstructionSet>(
    simd: S,
    referee: &mut Referee<'_>,
    index: usize,
    sides: Flags,
    piece: Option<usize>,
) -> Result<(), Fault> {
    let world = referee.world;
    let script = world.scenario.script();
    let rule = &script.rules[index];
    let item = Nearby {
        others: IntColumn([piece.unwrap_or_default() as u32; _]),
        are_items: true,
        ..Nearby::default()
    };
    let view = Viewpoint::of_sides(world).near(&item);
    let sides = view
        .all_hold(simd, &rule.trigger.clauses.own, sides)
        .map_err(|NoNumber| Fault::Condition(index))?;
    if !sides.any() {
        return Ok(());
    }
    let ledger = &mut *referee.ledger;
    for (step, effect) in rule.effects.iter().enumerate() {
        let origin = (index as u16, step as u16);
        let amounts = effect.amount().map(|amount| view.value(simd, amount, sides)).transpose();
        let amounts = amounts
            .map_err(|NoNumber| Fault::Effect(origin))?
            .map(|amounts| amounts.column())
            .unwrap_or_default();
        for side in sides {
            let index_of = |target: &Target| match *target {
                Target::Score(_, score) => side * script.names.scores.len() + score,
                Target::EnemyScore(score) => (1 - side) * script.names.scores.len() + score,
                Target::ScoreOf { side, score } => side * script.names.scores.len() + score,
                Target::State(..) => unreachable!("only a player has states"),
            };
            match (effect, piece) {
                (Effect::Set(target, _), _) => {
                    ledger.scores[index_of(target)].set(origin, amounts[side])
                }
                (Effect::Add(target, _), _) => {
                    ledger.scores[index_of(target)].add(origin, amounts[side].into())
                }
                (Effect::Spawn(spawn), _) => {
                    ledger.arrivals.push(arrivals(spawn, side, amounts[side]))
                }
                (Effect::Act(_, Verb::Respawn), Some(piece)) => {
                    ledger.recalls.push((piece, Recall::Home))
                }
                (Effect::Act(_, Verb::Remove), Some(piece)) => {
                    ledger.recalls.push((piece, Recall::UsedUp))
                }
                (Effect::Act(_, Verb::Announce(name)), _) => {
                    let position = piece.map_or(world.scenario.arena().size() * 0.5, |piece| {
                        world.board.pieces[piece].item.position
                    });
                    let event = Event::new(world.tick + 1, EventKind::Named, NOBODY, position);
                    ledger.events.push(Event { name: Some(*name), ..event });
                }
                _ => unreachable!("any other effect needs a player"),
            }
        }
    }
    Ok(())
}
