//! Rules, their effects and wants, from their definitions.

use super::formulas::{Compiler, Kind, Scope, check_arguments, named, negate, party};
use super::names::index_of;
use super::parse::{self, Mistake, Statement, Term};
use super::program::{
    Action, Clause, Clauses, Detail, Effect, Party, Program, Reading, Rule, Step, Target, Teams,
    Thing, Trigger, Want, Whom,
};
use crate::spec::definition::{DefinitionError, Formula, RuleDefinition, WantDefinition};
use crate::spec::input::unknown_name;
use crate::spec::limits;

const VERBS: [&str; 11] = [
    "tag", "convert", "freeze", "thaw", "respawn", "remove", "consume", "pick_up", "drop", "pace",
    "event",
];

/// An error about the name that is the whole value of a key.
fn in_key(key: &str) -> impl Fn(String) -> DefinitionError {
    move |cause| DefinitionError::from(Mistake::new(0, cause)).at(key)
}

fn scope_near(thing: Option<&Thing>) -> Scope {
    match thing {
        None => Scope::Player,
        Some(Thing::Players(_)) => Scope::NearPlayer,
        Some(_) => Scope::NearThing,
    }
}

/// A rule fires only in its zone, and only where there is something to consume or a hand is free.
fn add_implied_clauses(rule: &mut Rule) {
    let own = |detail| Step::Read(Reading::Of(Party::Own, detail));
    let carrying = own(Detail::Carrying(None));
    let mut first = Vec::new();
    if let Some(zone) = rule.zone {
        first.push(Clause::of(&[own(Detail::In(zone))]));
    }
    if rule.does(Party::Own, Action::ConsumeCarried) {
        first.push(Clause::of(std::slice::from_ref(&carrying)));
    } else if rule.has(Action::PickUp) {
        first.push(Clause::of(&[carrying.clone(), Step::Not]));
    }
    if rule.does(Party::Other, Action::ConsumeCarried) {
        rule.trigger.clauses.other.push(Clause::of(&[carrying]));
    }
    rule.trigger.clauses.own.splice(..0, first);
}

impl Compiler<'_> {
    pub(super) fn rule(&mut self, given: &RuleDefinition) -> Result<Rule, DefinitionError> {
        let near = given.near.as_deref().map(|name| self.names.thing(name, self.sides));
        let near = near.transpose().map_err(in_key("near"))?;
        if matches!(near, Some(Thing::Zone(_))) {
            return Err(in_key("near")(
                "a player is in a zone, and not near it; write in = in place of near =".into(),
            ));
        } else if near.is_none() && given.within.is_some() {
            return Err(
                DefinitionError::new("within says how near, but the rule has no near").at("within")
            );
        } else if !(1..=limits::RULES).contains(&given.effects.len()) {
            let cause = format!(
                "a rule needs from 1 to {} effects, such as do = [\"health -= 1\"]",
                limits::RULES
            );
            return Err(DefinitionError::new(cause).at("do"));
        }
        let zone = given
            .zone
            .as_deref()
            .map(|name| self.names.zone(name))
            .transpose()
            .map_err(in_key("in"))?;
        let trigger = self.trigger(
            given.who.as_deref(),
            near,
            given.within.as_ref(),
            given.condition.as_ref(),
        )?;
        let mut effects = Vec::new();
        for (index, text) in given.effects.iter().enumerate() {
            let effect = parse::statement(text)
                .and_then(|statement| self.effect(&statement, trigger.thing.as_ref()));
            effects
                .push(effect.map_err(|mistake| DefinitionError::from(mistake).at(index).at("do"))?);
        }
        let is_exclusive = (effects.iter()).any(
            |effect| matches!(*effect, Effect::Act(party, action) if action.is_exclusive(party)),
        );
        let mut rule = Rule { is_exclusive, trigger, zone, effects };
        if rule.has(Action::Consume) && rule.has(Action::PickUp) {
            let cause = "a rule can consume an item or pick it up, but not both";
            return Err(DefinitionError::new(cause).at("do"));
        }
        add_implied_clauses(&mut rule);
        Ok(rule)
    }

    pub(super) fn want(&mut self, given: &WantDefinition) -> Result<Want, DefinitionError> {
        let (key, name) = match (&given.to, &given.from) {
            (Some(name), None) => ("to", name),
            (None, Some(name)) => ("from", name),
            _ => {
                return Err(DefinitionError::new(
                    "a want has either to or from, as in { to = \"enemy\" }",
                ));
            }
        };
        let thing = self.names.thing(name, self.sides).map_err(in_key(key))?;
        let trigger = self.trigger(
            given.who.as_deref(),
            Some(thing),
            given.within.as_ref(),
            given.condition.as_ref(),
        )?;
        let side_of = &self.sides.of_team;
        let may_be_friend = match &trigger.thing {
            Some(Thing::Players(Whom::Friends)) => true,
            Some(Thing::Players(Whom::Teams(sought))) => (sought.iter())
                .any(|&other| trigger.teams.iter().any(|&own| side_of[own] == side_of[other])),
            _ => false,
        };
        Ok(Want { trigger, is_aversion: key == "from", may_be_friend })
    }

    fn trigger(
        &mut self,
        who: Option<&str>,
        thing: Option<Thing>,
        within: Option<&Formula>,
        condition: Option<&Formula>,
    ) -> Result<Trigger, DefinitionError> {
        let teams: Teams = match who {
            Some(name) => self.names.teams_called(name, self.sides).map_err(in_key("for"))?,
            None => Teams::all(self.names.teams.len()),
        };
        let mut compile = |key: &str, formula: Option<&Formula>, kind, scope| {
            let program = formula.map(|formula| self.formula(&formula.0, kind, scope));
            program.transpose().map_err(|mistake| DefinitionError::from(mistake).at(key))
        };
        let within = compile("within", within, Kind::Number, Scope::Player)?;
        let condition = compile("if", condition, Kind::Condition, scope_near(thing.as_ref()))?;
        let readings = || condition.iter().flat_map(Program::readings);
        let asks_if_frozen =
            |party| readings().any(|reading| *reading == Reading::Of(party, Detail::Frozen));
        let clauses = condition.as_ref().map(Clauses::of).unwrap_or_default();
        let admits_frozen_self = thing.is_none() || asks_if_frozen(Party::Own);
        let admits_frozen_other = asks_if_frozen(Party::Other);
        Ok(Trigger {
            teams,
            thing,
            within,
            condition,
            clauses,
            admits_frozen_self,
            admits_frozen_other,
        })
    }

    fn effect(&mut self, statement: &Statement, near: Option<&Thing>) -> Result<Effect, Mistake> {
        let subject = &statement.subject;
        let scope = scope_near(near);
        let Some((sign, value)) = &statement.change else { return self.action(subject, near) };
        let target = self.target(subject, scope)?;
        let mut program = self.program(value, Kind::Number, scope)?;
        match *sign {
            "=" => return Ok(Effect::Set(target, program)),
            "+=" => {}
            "-=" => negate(&mut program.0),
            _ => {
                return Err(Mistake::new(
                    subject.name.at,
                    format!(
                        "write {0} = {0} {1} ... in place of {sign}",
                        subject.name.text,
                        &sign[..1]
                    ),
                ));
            }
        }
        Ok(Effect::Add(target, program))
    }

    fn target(&self, term: &Term, scope: Scope) -> Result<Target, Mistake> {
        check_arguments(term, 0)?;
        let names = &self.names;
        let name = term.name.text.as_str();
        if let Some(state) = index_of(&names.states, name) {
            return Ok(Target::State(party(term, scope)?, state));
        }
        let cause = match (
            index_of(&names.scores, name),
            term.owner.as_ref().map(|owner| owner.text.as_str()),
        ) {
            (Some(score), Some("side")) => return Ok(Target::Score(Party::Own, score)),
            (Some(score), Some("other")) => return Ok(Target::Score(party(term, scope)?, score)),
            (Some(score), Some(side)) if let Some(side) = index_of(&self.sides.names, side) => {
                return Ok(Target::ScoreOf { side, score });
            }
            (Some(_), Some("enemy")) => format!(
                "enemy.{name} can be read but not changed; name that side, or take from side.{name} instead"
            ),
            (Some(_), _) => format!(
                "say whose {name} changes: side.{name}, other.{name}, or a side by its name, as in {}.{name}",
                self.sides.names[0]
            ),
            _ if name == "speed" || name == "pace" => {
                "to change a player's speed, write an effect such as pace(0.5)".to_owned()
            }
            _ if names.stats.contains(&term.name.text)
                || crate::spec::stats::BodyStats::NAMES.contains(&name) =>
            {
                format!(
                    "{name} is a stat, which stays the same through a match; only states and scores change"
                )
            }
            _ => unknown_name("state or score", name, &[&names.states[..], &names.scores].concat()),
        };
        Err(Mistake::new(term.name.at, cause))
    }

    fn action(&mut self, term: &Term, near: Option<&Thing>) -> Result<Effect, Mistake> {
        let scope = scope_near(near);
        let mistake = |cause: &str| Err(Mistake::new(term.name.at, cause));
        let party = party(term, scope)?;
        let is_near_item = matches!(near, Some(Thing::Items(_)));
        let action = match (term.name.text.as_str(), &term.arguments[..]) {
            ("pace", arguments) => {
                check_arguments(term, 1)?;
                return Ok(Effect::Pace(party, self.program(&arguments[0], Kind::Number, scope)?));
            }
            ("event", _) => Action::Announce(named(term, |name| self.event(name))?),
            ("convert", []) if scope == Scope::NearPlayer => Action::Convert(None),
            ("convert", _) => {
                let teams = &self.names.teams;
                Action::Convert(Some(named(term, |team| {
                    index_of(teams, team).ok_or_else(|| unknown_name("team", team, teams))
                })?))
            }
            ("tag", []) if scope == Scope::NearPlayer => Action::Tag,
            ("tag", []) => {
                return mistake("a tag takes two players; give the rule near = \"enemy\"");
            }
            ("freeze", []) => Action::Freeze,
            ("thaw", []) => Action::Thaw,
            ("respawn", []) => Action::Respawn,
            ("remove", []) => Action::Remove,
            ("consume", []) if is_near_item => Action::Consume,
            ("consume", []) => Action::ConsumeCarried,
            ("pick_up", []) if is_near_item => Action::PickUp,
            ("pick_up", []) => {
                return mistake(
                    "there is nothing to pick up; give the rule near = with the name of an item",
                );
            }
            ("drop", []) => Action::Drop,
            (verb, _) if VERBS.contains(&verb) => {
                return mistake(&format!("{verb} takes nothing in brackets"));
            }
            (name, _) if self.names.states.contains(&term.name.text) => {
                return mistake(&format!("say how {name} changes, as in {name} += 1"));
            }
            (name, _) => return mistake(&unknown_name("effect", name, &VERBS)),
        };
        Ok(Effect::Act(party, action))
    }

    fn event(&mut self, name: &str) -> Result<u32, String> {
        let events = &mut self.names.events;
        if index_of(events, name).is_none() {
            events.push(name.to_owned());
        }
        let index = index_of(events, name).filter(|&index| index < limits::NAMES);
        index
            .map(|index| index as u32)
            .ok_or_else(|| format!("a game may have {} events", limits::NAMES))
    }
}
