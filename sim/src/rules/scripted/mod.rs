//! The rules that an experiment file writes itself.

mod claims;
mod judge;
mod ledger;

use super::any::{AnyRules, Start};
use super::{Referee, Ruling};
use crate::math::lanes::Flags;
use crate::math::random::Key;
use crate::scenario::script::program::{Action, CARRIED, Thing};
use crate::scenario::{RulesInfo, Scenario};
use crate::spec::event::{Event, EventKind};
use crate::spec::outcome::Metrics;
use crate::world::{NoNumber, Viewpoint, World};
use claims::Claims;
use judge::Blunder;
use ledger::{Deed, Ledger};
use std::panic::AssertUnwindSafe;

/// All that lasts from tick to tick is on the world's board.
#[derive(Clone)]
struct Custom {
    ledger: Ledger,
    claims: Claims,
    events: Vec<Event>,
    /// The formula that gave no number in this tick.
    fault: Option<String>,
}

pub(crate) fn describe_custom(name: &str) -> RulesInfo {
    let start: Start = |scenario| Ok(Box::new(Custom::new(scenario)));
    RulesInfo {
        name: name.to_owned(),
        is_custom: true,
        tags: false,
        freezes: true,
        fitness: 0.0..=1.0,
        may_play: |scenario, team, role| {
            scenario.teams()[team].role == role || scenario.keeps_stats_on_other_teams()
        },
        accepts: |_| Ok(()),
        code: AssertUnwindSafe(Box::new(start)),
    }
}

impl Custom {
    fn new(scenario: &Scenario) -> Self {
        let room = 2 * scenario.players() as usize;
        let ledger = Ledger { deeds: Vec::with_capacity(room), ..Ledger::default() };
        Self {
            ledger,
            claims: Claims::with_room(room),
            events: Vec::with_capacity(room),
            fault: None,
        }
    }

    fn blame(&mut self, world: &World, blunder: Blunder) {
        let rules = &world.scenario.game().definition().on;
        self.fault = Some(match blunder {
            Blunder::Condition(rule) => {
                format!("the if or the within of rule {} ({:?})", rule + 1, rules[rule].effects[0])
            }
            Blunder::Effect((rule, step)) => format!(
                "{:?} in rule {}",
                rules[usize::from(rule)].effects[usize::from(step)],
                rule + 1
            ),
        });
    }

    /// Hands the engine what it does itself, and notes the events.
    fn announce(&mut self, referee: &mut Referee<'_>) {
        let world = referee.world();
        for &Deed { origin, action, player, other, .. } in &self.ledger.deeds {
            let team_of = |id| world.player(id).map_or(usize::MAX, |player| player.team);
            referee.rule(match action {
                Action::Tag => Ruling::Tag { runner: player, tagger: other },
                Action::Convert(team) => {
                    Ruling::Convert(player, team.unwrap_or_else(|| team_of(other)))
                }
                Action::Freeze => Ruling::Freeze(player),
                Action::Thaw if world.player(player).is_some_and(|player| player.frozen) => {
                    Ruling::Thaw(player)
                }
                Action::Respawn => Ruling::Respawn(player),
                Action::Remove => Ruling::Remove(player),
                Action::Announce(name)
                    if let Some(position) = world.player(player).map(|player| player.position) =>
                {
                    let near = &world.board().0.rules[usize::from(origin.0)].trigger.thing;
                    let by = matches!(near, Some(Thing::Players(_))).then_some(other);
                    let tick = world.tick() + 1;
                    self.events.push(Event {
                        tick,
                        kind: EventKind::Named,
                        player,
                        by,
                        position,
                        name: Some(name),
                    });
                    continue;
                }
                _ => continue,
            });
        }
    }

    fn move_items(&self, world: &mut World) {
        // What a rule has been paid for is used up, even if an earlier rule drops it.
        for &Deed { action, player, .. } in &self.ledger.deeds {
            if action == Action::ConsumeCarried
                && let Some(slot) = world.slot(player)
            {
                world.let_go(slot, true);
            }
        }
        for &Deed { action, player, other, .. } in &self.ledger.deeds {
            let Some(slot) = world.slot(player) else { continue };
            match action {
                Action::Consume => world.leave(other as usize, true),
                Action::Drop => world.let_go(slot, false),
                Action::PickUp if world.board().1.carried(slot).is_none() => {
                    let board = world.board_mut().1;
                    board.set(slot, CARRIED, (other + 1) as f32);
                    let piece = &mut board.pieces[other as usize];
                    (piece.item.carrier, piece.due) = (Some(player), None);
                }
                _ => {}
            }
        }
    }
}

fn as_side(side: usize) -> Viewpoint {
    Viewpoint::new(None, Flags::of(side, true))
}

fn has_ended(world: &World) -> Result<bool, NoNumber> {
    let Some(ends) = &world.board().0.ends else { return Ok(false) };
    let sides = (0..world.scenario.sides().len())
        .fold(Flags::default(), |all, side| all | Flags::of(side, true));
    Ok(world.test(ends, &Viewpoint::new(None, sides))?.any())
}

fn first_score(world: &World, side: usize) -> f64 {
    world.scores_of(side).next().map_or(0.0, |score| score.1)
}

/// The highest first score of the other sides.
fn rival_score(world: &World, side: usize) -> Option<f64> {
    let others = (0..world.scenario.sides().len()).filter(|&other| other != side);
    others.map(|other| first_score(world, other)).max_by(f64::total_cmp)
}

/// For each side, its share of the win. A side that plays alone has one only by `game.wins`.
fn shares(world: &World) -> Result<Option<Vec<f64>>, NoNumber> {
    let (conditions, sides) = (&world.board().0.wins, 0..world.scenario.sides().len());
    let mut winners = Vec::new();
    for side in sides.clone() {
        winners.push(match conditions.get(side) {
            Some(Some(condition)) => world.test(condition, &as_side(side))?.any(),
            Some(None) => false,
            None if let Some(rival) = rival_score(world, side) => first_score(world, side) >= rival,
            None => return Ok(None),
        });
    }
    if !winners.contains(&true) && sides.len() > 1 {
        let all_have_conditions = conditions.iter().all(Option::is_some);
        winners =
            conditions.iter().map(|condition| all_have_conditions || condition.is_none()).collect();
    }
    let count = winners.iter().filter(|&&wins| wins).count().max(1);
    Ok(Some(winners.into_iter().map(|wins| f64::from(wins) / count as f64).collect()))
}

impl AnyRules for Custom {
    fn copy(&self) -> Box<dyn AnyRules> {
        Box::new(self.clone())
    }

    fn judge(&mut self, referee: &mut Referee<'_>) {
        let world = referee.world();
        self.ledger.open(world);
        if let Err(blunder) = judge::try_rules(world, &mut self.ledger, &mut self.claims) {
            self.blame(world, blunder);
        } else if let Some(want) = referee.noted.iter().filter_map(|noted| noted.faulty_want).min()
        {
            self.fault = Some(format!("the want {:?}", world.board().0.names.wants[want as usize]));
        }
        self.ledger.sort_deeds();
        self.announce(referee);
    }

    fn settle(&mut self, world: &mut World, events: &mut Vec<Event>) {
        if let Err(origin) = self.ledger.write_numbers(world) {
            self.blame(world, Blunder::Effect(origin));
        }
        self.move_items(world);
        events.append(&mut self.events);
        let fault = &mut world.board_mut().1.fault;
        *fault = fault.take().or(self.fault.take());
    }

    fn observe(&mut self, world: &World) -> bool {
        world.board().1.fault.is_some()
            || world.census().players() == 0
            || has_ended(world).unwrap_or(true)
    }

    fn fault(&self, world: &World) -> Option<String> {
        let of_ending = || has_ended(world).err().map(|NoNumber| "game.ends".to_owned());
        let of_winning = || shares(world).err().map(|NoNumber| "game.wins".to_owned());
        let place = world.board().1.fault.clone().or_else(of_ending).or_else(of_winning)?;
        Some(format!(
            "{place} gave no finite number, as after a division by 0, by tick {}",
            world.tick()
        ))
    }

    fn measure(&self, world: &World, metrics: &mut Metrics) {
        let names = world.board().0.names.figures(world.scenario.sides());
        names.into_iter().zip(world.figures()).for_each(|(name, value)| metrics.add(name, value));
    }

    fn wins(&self, world: &World, side: usize) -> Option<f64> {
        shares(world).map_or(Some(f64::NAN), |shares| Some(shares?[side]))
    }

    /// Half is for the win, and half for the lead in the first score, which guides a search where every match is lost.
    fn fitness(&self, world: &World, team: usize) -> Option<f64> {
        let side = world.scenario.teams()[team].side;
        let (own, rival) = (first_score(world, side), rival_score(world, side).unwrap_or(0.0));
        let lead = 0.5 + 0.5 * (own - rival) / (own.abs() + rival.abs() + 1.0);
        Some(self.wins(world, side).map_or(lead, |wins| f64::midpoint(wins, lead)))
    }

    fn digest(&self, hash: Key) -> Key {
        hash
    }
}
