//! Reading a custom game without playing it: rules that can never fire, and names that nothing uses.

use super::Script;
use super::parse::Operator;
use super::program::{
    Action, Detail, Effect, FIRST_STATE, Party, Program, Reading, Step, Target, Thing, Trigger,
    Whom, Zone,
};
use crate::scenario::team::Team;
use crate::spec::definition::check::Checked;
use crate::spec::definition::{DefinitionError, GameDefinition};

/// The least and the most that a value can be. A condition is from 0 to 1, or surely one of them.
type Span = (f32, f32);
const ANY: Span = (f32::NEG_INFINITY, f32::INFINITY);

struct Review<'a> {
    game: &'a Script,
    given: &'a GameDefinition,
}

impl Script {
    /// Refuses rules and wants that cannot do what they say, whatever the sizes of the teams.
    pub fn lint(&self, given: &GameDefinition, teams: &[Team]) -> Checked {
        let review = Review { game: self, given };
        for (index, rule) in self.rules.iter().enumerate() {
            review
                .check_trigger(&rule.trigger, teams)
                .and_then(|()| review.check_reach(&rule.trigger))
                .and_then(|()| check_bases(&rule.trigger, rule.zone, teams))
                .map_err(|error| error.at(index).at("on").at("game"))?;
        }
        for (name, want) in self.names.wants.iter().zip(&self.wants) {
            let in_want = |error: DefinitionError| error.at(name.as_str()).at("wants").at("game");
            review.check_trigger(&want.trigger, teams).map_err(in_want)?;
            check_bases(&want.trigger, None, teams).map_err(in_want)?;
            if !want.is_aversion && review.stops_short(&want.trigger) {
                let cause = "a player would stop short of its goal, as within says where it stops; to want only what is close, write if = \"distance < 6\"";
                return Err(in_want(DefinitionError::new(cause).at("within")));
            }
        }
        if self.ends.as_ref().is_some_and(|ends| review.span(ends).1 == 0.0) {
            let cause = "this is never true, as no rule changes what it reads";
            return Err(DefinitionError::new(cause).at("ends").at("game"));
        }
        Ok(())
    }

    pub fn unused_names(&self, given: &GameDefinition) -> Vec<String> {
        if !self.is_whole_game {
            return Vec::new();
        }
        Review { game: self, given }.unused_names()
    }

    fn is_changed(&self, is_wanted: impl Fn(Target) -> bool) -> bool {
        self.has_other_rules() || self.effects().any(|effect| matches!(effect, Effect::Set(target, _) | Effect::Add(target, _) if is_wanted(*target)))
    }

    /// Whether any rule changes the score with this index.
    pub fn is_scored(&self, wanted: usize) -> bool {
        self.is_changed(|target| matches!(target, Target::Score(_, score) | Target::ScoreOf { score, .. } if score == wanted))
    }
}

/// A team that starts anywhere is in its base wherever it goes.
fn check_bases(trigger: &Trigger, zone: Option<Zone>, teams: &[Team]) -> Checked {
    let mut readings = trigger.condition.iter().flat_map(Program::readings);
    let names_base = zone == Some(Zone::Base)
        || trigger.thing == Some(Thing::Zone(Zone::Base))
        || readings.any(|reading| *reading == Reading::Of(Party::Own, Detail::In(Zone::Base)));
    match trigger.teams.iter().map(|&team| &teams[team]).find(|team| team.base.is_unbounded()) {
        Some(Team { name, .. }) if names_base => Err(DefinitionError::new(format!(
            "this speaks of the base, but team {name:?} has none; give it one, such as base = {{ x = 5, y = 25, radius = 4 }}, or leave the team out with for ="
        ))),
        _ => Ok(()),
    }
}

impl Review<'_> {
    fn check_trigger(&self, trigger: &Trigger, teams: &[Team]) -> Checked {
        let seeks_enemies = trigger.thing == Some(Thing::Players(Whom::Enemies));
        if seeks_enemies && teams.iter().all(|team| team.side == 0) {
            return Err(DefinitionError::new("there is only one side, so nobody has an enemy"));
        }
        let Some(condition) = &trigger.condition else { return Ok(()) };
        let cause = if self.span(condition).1 == 0.0 {
            "this is never true, given what the states start at and what the rules change"
                .to_owned()
        } else if let Some(state) = self.inexact_equality(condition) {
            format!(
                "{state} changes by fractions, so it may pass a value without ever equalling it; compare it with <= or >="
            )
        } else {
            return Ok(());
        };
        Err(DefinitionError::new(cause).at("if"))
    }

    fn check_reach(&self, rule: &Trigger) -> Checked {
        let reach = self.reach(rule);
        let cause = match rule.thing {
            Some(_) if reach <= 0.0 => "this rule can never fire, as nothing is that near",
            Some(Thing::Players(_)) if reach <= 2.0 * self.given.body_radius as f32 => {
                "this rule can never fire, as two bodies never come that near; make within more than twice the body_radius"
            }
            _ => return Ok(()),
        };
        Err(DefinitionError::new(cause).at("within"))
    }

    /// The name of a state that a condition compares with `==` to a number that rounding can make it miss.
    fn inexact_equality(&self, condition: &Program) -> Option<&str> {
        condition.0.array_windows().find_map(|steps| {
            let [
                Step::Read(Reading::Of(_, Detail::Column(column))),
                Step::Number(number),
                Step::Apply(Operator::Equal),
            ] = steps
            else {
                return None;
            };
            let state = column - FIRST_STATE;
            let is_its = |target: &Target| matches!(target, Target::State(_, own) if *own == state);
            let mut is_inexact = false;
            for effect in self.game.effects() {
                match effect {
                    Effect::Add(target, amount) if is_its(target) => {
                        let (least, most) = self.span(amount);
                        is_inexact |= least == most && (least * 1024.0).fract() != 0.0;
                    }
                    // A rule that can set it to that very number makes the comparison sound.
                    Effect::Set(target, value) if is_its(target) => {
                        let (least, most) = self.span(value);
                        if (least..=most).contains(number) {
                            return None;
                        }
                    }
                    _ => {}
                }
            }
            is_inexact.then(|| self.game.names.states[state].as_str())
        })
    }

    /// Whether a want's `within` keeps a player out of its zone, or out of every rule's reach of its item.
    fn stops_short(&self, want: &Trigger) -> bool {
        let Some(stop) = want.within.as_ref().map(|within| self.span(within).0) else {
            return false;
        };
        match want.thing {
            Some(Thing::Zone(Zone::Named(zone))) => {
                stop > self.game.zones[zone].shape.bounds.size().length()
                    / std::f32::consts::SQRT_2
                    / 2.0
            }
            Some(Thing::Items(_)) => {
                let rules = self.game.rules.iter().filter(|rule| rule.trigger.thing == want.thing);
                rules
                    .map(|rule| self.reach(&rule.trigger))
                    .reduce(f32::max)
                    .is_some_and(|reach| stop > reach)
            }
            _ => false,
        }
    }

    /// The most that a rule's `within` can be.
    fn reach(&self, rule: &Trigger) -> f32 {
        rule.within.as_ref().map_or(self.given.tag_reach as f32, |within| self.span(within).1)
    }

    fn is_state_changed(&self, wanted: usize) -> bool {
        self.game.is_changed(|target| matches!(target, Target::State(_, state) if state == wanted))
    }

    fn span(&self, program: &Program) -> Span {
        let mut stack: Vec<Span> = Vec::new();
        for step in &program.0 {
            let mut pop = || stack.pop().expect("a program is compiled from a whole formula");
            let span = match step {
                Step::Number(number) => (*number, *number),
                Step::Read(reading) => self.span_of(reading),
                Step::Negate => applied(Operator::Subtract, (0.0, 0.0), pop()),
                Step::Not => applied(Operator::Subtract, (1.0, 1.0), pop()),
                Step::Abs => {
                    let (least, most) = pop();
                    (0.0, most.max(-least))
                }
                Step::Apply(operator) => {
                    let right = pop();
                    applied(*operator, pop(), right)
                }
            };
            stack.push(span);
        }
        stack[0]
    }

    fn span_of(&self, reading: &Reading) -> Span {
        let game = self.game;
        let only_if = |is_possible: bool| (0.0, f32::from(is_possible));
        let picks_up = |kind: Option<usize>| {
            let is_near =
                |thing: &Option<Thing>| kind.is_none_or(|kind| *thing == Some(Thing::Items(kind)));
            game.has_other_rules()
                || game
                    .rules
                    .iter()
                    .any(|rule| rule.has(Action::PickUp) && is_near(&rule.trigger.thing))
        };
        match reading {
            Reading::Random(_) | Reading::Of(_, Detail::In(_) | Detail::On(_)) => (0.0, 1.0),
            Reading::Of(_, Detail::Frozen) => only_if(game.ever(|action| action == Action::Freeze)),
            Reading::Of(_, Detail::Carrying(kind)) => only_if(picks_up(*kind)),
            Reading::Of(_, Detail::Column(column)) => match game.starts.get(column - FIRST_STATE) {
                Some(start) if !self.is_state_changed(column - FIRST_STATE) => self.span(start),
                _ => ANY,
            },
            Reading::Score(_, score) if !game.is_scored(*score) => (0.0, 0.0),
            Reading::Score(..) | Reading::Of(_, Detail::X | Detail::Y) => ANY,
            _ => (0.0, f32::INFINITY),
        }
    }

    fn unused_names(&self) -> Vec<String> {
        let game = self.game;
        let names = &self.game.names;
        let is_read = |wanted: Detail| game.reads(&wanted);
        let is_sought =
            |thing: Thing| game.triggers().any(|trigger| trigger.thing.as_ref() == Some(&thing));
        let is_zone_used = |index: usize| {
            let zone = Zone::Named(index);
            is_read(Detail::In(zone))
                || is_sought(Thing::Zone(zone))
                || game.counted_zones.contains(&index)
                || game.rules.iter().any(|rule| rule.zone == Some(zone))
                || self
                    .given
                    .items
                    .iter()
                    .any(|(_, kind)| kind.at.place_name() == Some(&names.zones[index]))
        };
        let unused = |kind: &str, names: &[String], is_used: &dyn Fn(usize) -> bool| {
            let unused = names.iter().enumerate().filter(|(index, _)| !is_used(*index));
            unused
                .map(|(_, name)| format!("nothing in the game uses the {kind} {name:?}"))
                .collect::<Vec<_>>()
        };
        [
            unused("stat", &names.stats, &|stat| {
                is_read(Detail::Column(names.first_stat() + stat))
            }),
            unused("state", &names.states, &|state| {
                is_read(Detail::Column(FIRST_STATE + state)) || self.is_state_changed(state)
            }),
            unused("score", &names.scores, &|score| {
                self.given.scores.is_none() || game.is_scored(score)
            }),
            unused("zone", &names.zones, &is_zone_used),
            unused("item", &names.items, &|kind| is_sought(Thing::Items(kind))),
        ]
        .concat()
    }
}

fn applied(operator: Operator, left: Span, right: Span) -> Span {
    let truth = |surely: bool, possibly: bool| (f32::from(surely), f32::from(possibly));
    let is_point = left.0 == left.1 && right.0 == right.1;
    let meet = left.0 <= right.1 && right.0 <= left.1;
    match operator {
        Operator::And | Operator::Min => (left.0.min(right.0), left.1.min(right.1)),
        Operator::Or | Operator::Max => (left.0.max(right.0), left.1.max(right.1)),
        Operator::Below => truth(left.1 < right.0, left.0 < right.1),
        Operator::AtMost => truth(left.1 <= right.0, left.0 <= right.1),
        Operator::Above => applied(Operator::Below, right, left),
        Operator::AtLeast => applied(Operator::AtMost, right, left),
        Operator::Equal => truth(is_point && meet, meet),
        Operator::Unequal => truth(!meet, !(is_point && meet)),
        Operator::Add => (left.0 + right.0, left.1 + right.1),
        Operator::Subtract => (left.0 - right.1, left.1 - right.0),
        Operator::Multiply if is_point => (left.0 * right.0, left.0 * right.0),
        Operator::Divide if is_point && right.0 != 0.0 => (left.0 / right.0, left.0 / right.0),
        Operator::Multiply | Operator::Divide => ANY,
    }
}
