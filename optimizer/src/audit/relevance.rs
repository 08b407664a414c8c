//! Does everything matter? What a side loses without an action or an item, rules that never fire, and ground that nobody visits.

use super::Auditor;
use super::gauge::{FIRST_MATCHES, Gauge, Place};
use super::ground::unvisited;
use super::setup::Setup;
use super::verdicts::{Fault, Verdicts, points, told};
use crate::Error;
use crate::results::{FindingKind, Unit};
use crate::statistics::Estimate;
use crate::words::{count, figure, listed, percent};
use dainte_sim::definition::{Formula, GameDefinition};
use dainte_sim::internal::limits;
use std::collections::BTreeSet;

/// An action or an item must be worth this much of some side's wins.
const LEAST_WORTH: f64 = 0.04;
/// Outside these shares of wins, a loss has no room to show.
const TELLING_SHARES: std::ops::RangeInclusive<f64> = 0.1..=0.9;
/// The matches with each kind of tactics in which a rule may fire.
const MATCHES_OF_A_RULE: usize = 400;
/// Rules also get their chance with players of this skill, who stray where others do not.
const CLUMSY: f64 = 0.3;
/// This share of the ground may lie unvisited behind walls.
const WALLED_OFF: f64 = 0.25;
const SEVERITY: f64 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Action,
    Item,
}

/// Whether a rule's `near` or a want's `to` is an item, of any side.
fn is_item(named: &Option<String>, item: &str) -> bool {
    named.as_deref().is_some_and(|name| name.rsplit('.').next() == Some(item))
}

/// Whether an item is only there to be picked up or used. One that is launched or counted is part of the game itself.
fn is_optional(game: &GameDefinition, item: &str) -> bool {
    let of_rules = game.on.iter().flat_map(|rule| &rule.effects);
    let mut effects = of_rules.chain(game.actions.iter().flat_map(|(_, action)| &action.effects));
    let has_word = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == item)
    };
    let is_near = game.on.iter().any(|rule| is_item(&rule.near, item))
        || game.actions.iter().any(|(_, action)| is_item(&action.near, item));
    let is_otherwise_named = |rule: &dainte_sim::definition::RuleDefinition| {
        is_item(&rule.who, item)
            || is_item(&rule.sees, item)
            || rule.condition.as_ref().is_some_and(|formula| has_word(&formula.0))
    };
    !effects.any(|effect| effect.starts_with("launch") && has_word(effect))
        && (is_near || !game.on.iter().any(is_otherwise_named))
}

/// The rules with a side kept from an item, and from wanting it.
fn without_item(game: &GameDefinition, item: &str, side: &str) -> GameDefinition {
    let mut game = game.clone();
    let bar = |condition: &mut Option<Formula>| {
        let barred = format!("not is('{side}')");
        *condition = Some(Formula(
            condition.as_ref().map_or(barred.clone(), |old| format!("{barred} and ({})", old.0)),
        ));
    };
    game.on
        .iter_mut()
        .filter(|rule| is_item(&rule.near, item))
        .for_each(|rule| bar(&mut rule.condition));
    game.actions
        .values_mut()
        .filter(|action| is_item(&action.near, item))
        .for_each(|action| bar(&mut action.condition));
    game.wants
        .values_mut()
        .filter(|want| is_item(&want.to, item))
        .for_each(|want| bar(&mut want.condition));
    game
}

fn unused(subject: &str, figure: Estimate, text: String, gauge: Option<Gauge>) -> Fault {
    Fault {
        kind: FindingKind::Unused,
        subject: subject.to_owned(),
        figure,
        text,
        severity: SEVERITY,
        gauge,
        is_too_high: false,
    }
}

impl Auditor<'_> {
    pub(super) fn relevance(&mut self) -> Result<Verdicts, Error> {
        let mut verdicts = Verdicts::with_threshold(format!(
            "An action or an item is unused if it is worth under {} of wins to every side, both as written and once tactics adapt. A rule is unused if it never fires, and ground is if {} of the level lies unvisited behind walls.",
            points(LEAST_WORTH),
            percent(WALLED_OFF)
        ));
        let game = self.scenario().game().definition().clone();
        let mut mattering = Vec::new();
        let actions = game.actions.names().map(|name| (Part::Action, name));
        let items =
            game.items.iter().filter(|(name, item)| item.count > 0 && is_optional(&game, name));
        for (part, name) in actions.chain(items.map(|(name, _)| (Part::Item, name))) {
            if self.matters(part, name, &mut verdicts)? {
                mattering.push(name);
            }
        }
        if !mattering.is_empty() {
            verdicts.say(format!(
                "A side clearly feels the lack of {}.",
                listed(&mattering).replace(" and ", " or ")
            ));
        }
        self.silent_rules(&game, &mut verdicts)?;
        self.empty_ground(&mut verdicts)?;
        Ok(verdicts)
    }

    /// Nothing if the side cannot be kept from it.
    fn lacking(
        &self,
        setup: &Setup,
        part: Part,
        name: &str,
        side: usize,
    ) -> Result<Option<Setup>, Error> {
        let teams = self.teams_of(side);
        match part {
            Part::Action
                if teams
                    .iter()
                    .any(|&team| setup.fielded.teams()[team].stats.network().is_some()) =>
            {
                Ok(None)
            }
            Part::Action => Ok(Some(setup.with_stat(&teams, name, 0.0))),
            Part::Item => {
                let game =
                    without_item(setup.fielded.game().definition(), name, &self.side_name(side));
                setup
                    .fielded
                    .with_game(game)
                    .ok()
                    .map(|scenario| self.variant(scenario))
                    .transpose()
            }
        }
    }

    fn matters(&mut self, part: Part, name: &str, verdicts: &mut Verdicts) -> Result<bool, Error> {
        let kind = if part == Part::Action { "action" } else { "item" };
        let mut sides = self.sides.clone();
        sides.truncate(if self.players.are_alike() { 1 } else { usize::MAX });
        let has_action = |side: &usize| {
            self.teams_of(*side).into_iter().any(|team| {
                self.scenario()
                    .idle_stats(team)
                    .iter()
                    .all(|(idle, why)| *idle != name || why.contains("network"))
            })
        };
        sides.retain(|side| part == Part::Item || has_action(side));
        // An item can also matter by the harm that it does.
        let thresholds =
            if part == Part::Item { &[LEAST_WORTH, -LEAST_WORTH][..] } else { &[LEAST_WORTH] };
        let mut trials = Vec::new();
        let mut doubt = None;
        for (setup, _) in self.players.both() {
            for &side in &sides {
                match self.lacking(&setup, part, name, side)? {
                    Some(lacking) => trials.push((
                        Gauge::loss(&setup, &lacking, side),
                        self.glance(&Gauge::wins(&setup, side))?.mean,
                    )),
                    None => doubt = Some("a side cannot be kept from it".to_owned()),
                }
            }
        }
        // The likeliest comes first, as one trial that shows its worth spares the others.
        let mut ranked = Vec::new();
        for (gauge, wins) in trials {
            let loss = self.glance(&gauge)?;
            ranked.push((
                if part == Part::Item { loss.mean.abs() } else { loss.mean },
                gauge,
                wins,
            ));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let has_room = ranked.iter().any(|(.., wins)| TELLING_SHARES.contains(wins));
        let mut greatest: Option<(Estimate, Gauge)> = None;
        for (_, gauge, _) in ranked {
            let loss = self.measure(&gauge, thresholds)?;
            let places = [
                Place::of(&loss, LEAST_WORTH),
                if part == Part::Item {
                    Place::of(&loss.scaled(-1.0), LEAST_WORTH)
                } else {
                    Place::Below
                },
            ];
            if places.contains(&Place::Above) {
                verdicts.note(format!("What the {kind} {name} is worth"), Unit::Difference, loss);
                return Ok(true);
            }
            if greatest.as_ref().is_none_or(|(other, _)| loss.mean > other.mean) {
                greatest = Some((loss, gauge));
            }
            if places.contains(&Place::Undecided) {
                doubt = Some(format!("it is worth {}", told(&loss, Unit::Difference)));
                break;
            }
        }
        if let Some((loss, _)) = &greatest {
            verdicts.note(format!("What the {kind} {name} is worth"), Unit::Difference, *loss);
        }
        match (doubt, greatest) {
            (Some(doubt), _) => {
                verdicts.leave_open(format!("Whether the {kind} {name} matters: {doubt}."))
            }
            (None, Some(_)) if !has_room => verdicts.leave_open(format!(
                "Whether the {kind} {name} matters, as one side wins nearly every match anyway."
            )),
            (None, Some((loss, gauge))) => {
                let text = format!(
                    "The {kind} {name} makes no difference: a side that may not use it loses {} of wins.",
                    told(&loss, Unit::Difference)
                );
                verdicts.faults.push(unused(name, loss, text, Some(gauge)));
            }
            (None, None) => {}
        }
        Ok(false)
    }

    /// Each kind of tactics that a part of the game gets its chance with.
    fn all_kinds_of_play(&self) -> Vec<Setup> {
        let everyone: Vec<_> = (0..self.scenario().teams().len()).collect();
        let mut setups: Vec<_> = self.players.both().into_iter().map(|(setup, _)| setup).collect();
        setups.push(self.players.first().with_stat(&everyone, "skill", CLUMSY));
        setups
    }

    /// A rule shows that it fires by an event, which is added to it for the purpose.
    fn silent_rules(
        &mut self,
        game: &GameDefinition,
        verdicts: &mut Verdicts,
    ) -> Result<(), Error> {
        let events =
            self.experiment.metrics().iter().filter(|metric| metric.starts_with("events.")).count();
        let all: Vec<_> = (0..game.on.len()).collect();
        let mut silent = Vec::new();
        for rules in all.chunks(limits::NAMES.saturating_sub(events).max(1)) {
            let mut telling = game.clone();
            rules.iter().for_each(|&rule| {
                telling.on[rule].effects.push(format!("event(rule_{rule}_fired)"))
            });
            let mut open: Vec<_> = rules.iter().map(|&rule| (rule, None, 0)).collect();
            for setup in self.all_kinds_of_play() {
                let Ok(scenario) = setup.fielded.with_game(telling.clone()) else {
                    verdicts.leave_open(
                        "Whether every rule fires, as the game has no room for another event."
                            .to_owned(),
                    );
                    return Ok(());
                };
                let setup = self.variant(scenario)?;
                let mut still_open = Vec::new();
                for (rule, first, matches) in open {
                    let gauge = Gauge::Ever(setup.clone(), format!("events.rule_{rule}_fired"));
                    if self.tally(&gauge, FIRST_MATCHES / 8)?.mean() == 0.0
                        && self.tally(&gauge, MATCHES_OF_A_RULE)?.mean() == 0.0
                    {
                        still_open.push((
                            rule,
                            first.or(Some(gauge)),
                            matches + MATCHES_OF_A_RULE.min(self.most),
                        ));
                    }
                }
                open = still_open;
            }
            silent.extend(open);
        }
        if !all.is_empty() && silent.is_empty() {
            verdicts.say("Every rule fires.");
        }
        for (rule, gauge, matches) in silent {
            let effects = &game.on[rule].effects;
            let event = effects
                .iter()
                .find_map(|effect| effect.trim().strip_prefix("event(")?.strip_suffix(')'));
            let subject = event.map_or(format!("rule {}", rule + 1), str::to_owned);
            let text = format!(
                "Rule {} of game.on, which does \"{}\", never fires in {} matches.",
                rule + 1,
                effects.join(", "),
                count(matches as u64)
            );
            verdicts.faults.push(unused(
                &subject,
                Estimate::of_bounded(vec![0.0; matches], &(0.0..=1.0)),
                text,
                gauge,
            ));
        }
        Ok(())
    }

    fn empty_ground(&mut self, verdicts: &mut Verdicts) -> Result<(), Error> {
        let matches = FIRST_MATCHES.min(self.most);
        let mut visited = BTreeSet::new();
        for (setup, _) in self.players.both() {
            visited.extend(
                self.watch(&setup, matches, |course| course.visited.clone())?.into_iter().flatten(),
            );
        }
        let ground = unvisited(self.scenario(), &visited);
        let walled_off = Estimate::around(ground.walled_off, None);
        verdicts.note(
            "Ground that nobody visits",
            Unit::Share,
            Estimate::around(ground.share, None),
        );
        verdicts.note("Ground that nobody visits, behind walls", Unit::Share, walled_off);
        verdicts.say(format!("Players visit {} of the ground.", percent(1.0 - ground.share)));
        if ground.walled_off >= WALLED_OFF {
            let [x, y] = ground.centre.map(figure);
            let text = format!(
                "Nobody visits {} of the level, which lies behind walls round ({x}, {y}).",
                percent(ground.walled_off)
            );
            verdicts.faults.push(unused("ground", walled_off, text, None));
        }
        Ok(())
    }
}
