//! Reading a custom game without playing it: rules that can never fire, and what its numbers can come to.

use super::Script;
use super::parse::Operator;
use super::parts::{Cause, Effect, Manner, Rule, Target, Trigger, Verb};
use super::program::{
    Detail, FIRST_STATE, Kin, Party, Program, Reading, Spatial, Step, Thing, Which, Zone,
};
use crate::scenario::team::Team;
use crate::spec::definition::check::Checked;
use crate::spec::definition::{DefinitionError, GameDefinition};

/// The least and the most that a value can be. A condition is from 0 to 1, or surely one of them.
type Span = (f32, f32);
const ANY: Span = (f32::NEG_INFINITY, f32::INFINITY);

pub(super) struct Review<'a> {
    pub game: &'a Script,
    pub given: &'a GameDefinition,
    /// The names that the teams' bases and routes give.
    pub places_of_teams: Vec<&'a str>,
}

impl Script {
    /// Refuses rules and wants that cannot do what they say, whatever the sizes of the teams.
    pub fn lint(&self, given: &GameDefinition, teams: &[Team]) -> Checked {
        let review = Review::new(self, given, teams);
        for (index, rule) in self.rules.iter().enumerate() {
            review
                .check_trigger(&rule.trigger, teams)
                .and_then(|()| review.check_cause(rule, teams))
                .and_then(|()| review.check_effects(index, teams))
                .and_then(|()| check_bases(&rule.trigger, rule.zone, teams))
                .map_err(|error| match index.checked_sub(given.on.len()) {
                    Some(action) => {
                        error.at(self.names.actions[action].as_str()).at("actions").at("game")
                    }
                    None => error.at(index).at("on").at("game"),
                })?;
        }
        for (name, want) in self.names.wants.iter().zip(&self.wants) {
            let in_want = |error: DefinitionError| error.at(name.as_str()).at("wants").at("game");
            review.check_trigger(&want.trigger, teams).map_err(in_want)?;
            check_bases(&want.trigger, None, teams).map_err(in_want)?;
            if want.manner == Manner::To && review.stops_short(&want.trigger) {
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

    pub fn unused_names(&self, given: &GameDefinition, teams: &[Team]) -> Vec<String> {
        if !self.is_whole_game {
            return Vec::new();
        }
        Review::new(self, given, teams).unused_names()
    }

    fn is_changed(&self, is_wanted: impl Fn(Target) -> bool) -> bool {
        self.has_other_rules() || self.effects().any(|effect| matches!(effect, Effect::Set(target, _) | Effect::Add(target, _) if is_wanted(*target)))
    }

    /// Whether any rule changes the score with this index.
    pub fn is_scored(&self, wanted: usize) -> bool {
        self.is_changed(|target| target.score() == Some(wanted))
    }

    /// Whether the score with this index can fall below 0.
    pub fn may_be_negative(&self, score: usize, given: &GameDefinition, teams: &[Team]) -> bool {
        let review = Review::new(self, given, teams);
        let lowers = |effect: &Effect| match effect {
            Effect::Set(target, amount) | Effect::Add(target, amount) => {
                target.score() == Some(score) && review.span(amount).0 < 0.0
            }
            _ => false,
        };
        self.has_other_rules() || self.effects().any(lowers)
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

impl<'a> Review<'a> {
    fn new(game: &'a Script, given: &'a GameDefinition, teams: &'a [Team]) -> Self {
        Self {
            game,
            given,
            places_of_teams: teams.iter().flat_map(|team| team.given.named_places()).collect(),
        }
    }
    fn check_trigger(&self, trigger: &Trigger, teams: &[Team]) -> Checked {
        let seeks_enemies =
            matches!(&trigger.thing, Some(Thing::Players(whom)) if whom.kin == Kin::Enemies);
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

    fn check_cause(&self, rule: &Rule, teams: &[Team]) -> Checked {
        if rule.every.as_ref().is_some_and(|every| self.span(every).1 <= 0.0) {
            return Err(DefinitionError::new("every must be more than 0 seconds").at("every"));
        }
        let is_launched = |kind: Which| {
            let mut launches = self.game.rules.iter().flat_map(Rule::launches);
            launches.any(|launch| self.may_be_alike(launch.kind, kind))
        };
        match &rule.cause {
            Cause::Hit(kind) if !is_launched(*kind) => {
                Err(DefinitionError::new("this rule can never fire, as nothing launches that item")
                    .at("hit"))
            }
            Cause::Hit(_) | Cause::Overall { .. } => Ok(()),
            Cause::Choice(Some(by_tactic)) if self.check_trigger(by_tactic, teams).is_err() => {
                Err(DefinitionError::new(
                    "this is never true; to keep brains from an action, give it weight = 0",
                )
                .at("use"))
            }
            _ => self.check_reach(&rule.trigger),
        }
    }

    fn check_effects(&self, index: usize, teams: &[Team]) -> Checked {
        let rule = &self.game.rules[index];
        for (step, effect) in rule.effects.iter().enumerate() {
            let cause = match effect {
                Effect::Pace(_, factor) if self.span(factor).1 < 0.0 => {
                    "a pace is 0 or more; to turn a player round, give it a want with from"
                }
                Effect::Spawn(_) if self.is_tried_on_nobody(index, teams) => {
                    "this rule is tried on each player that it is for, and there are none until it spawns them; write for = \"match\""
                }
                _ => continue,
            };
            return Err(DefinitionError::new(cause).at(step).at("do"));
        }
        Ok(())
    }

    /// Whether a rule is for teams that start empty, and that no other rule gives a player.
    fn is_tried_on_nobody(&self, index: usize, teams: &[Team]) -> bool {
        let fills = |effect: &Effect, team: usize| match effect {
            Effect::Spawn(spawn) => spawn.teams.contains(&team),
            Effect::Act(_, Verb::Convert(Some(new_team))) => *new_team == team,
            _ => false,
        };
        let stays_empty = |&team: &usize| {
            let others = self.game.rules.iter().enumerate().filter(|(other, _)| *other != index);
            let mut effects = others.flat_map(|(_, rule)| &rule.effects);
            teams[team].players == 0 && !effects.any(|effect| fills(effect, team))
        };
        let meant = &self.game.rules[index].trigger.teams;
        !meant.is_empty() && meant.iter().all(stays_empty)
    }

    /// Whether two zones, or two kinds of item, can be the same one.
    fn may_be_alike(&self, first: Which, second: Which) -> bool {
        let sides = self.game.sides();
        (0..sides).any(|side| first.may_be(second.for_side(side), sides))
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
                    // A timer stops at 0.
                    Effect::Add(target, amount)
                        if is_its(target) && *column < self.game.names.first_timer() =>
                    {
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

    /// Whether a rule for any who have a `want` asks whether they are in a zone.
    fn is_entered_by(&self, zone: Which, want: &Trigger) -> bool {
        let is_it =
            |asked: Zone| matches!(asked, Zone::Named(asked) if self.may_be_alike(asked, zone));
        let asks = |reading: &Reading| match *reading {
            Reading::Of(Party::Own, Detail::In(asked)) => is_it(asked),
            Reading::Occupants { zone: asked, are_friends: true } => is_it(Zone::Named(asked)),
            _ => false,
        };
        let mut rules = self
            .game
            .rules
            .iter()
            .filter(|rule| rule.trigger.teams.iter().any(|team| want.teams.contains(team)));
        rules.any(|rule| {
            rule.zone.is_some_and(is_it)
                || rule.trigger.condition.iter().flat_map(Program::readings).any(asks)
        })
    }

    /// Whether a want's `within` keeps a player out of a zone that it has to enter, or out of every rule's reach of its item.
    fn stops_short(&self, want: &Trigger) -> bool {
        let Some(stop) = want.within.as_ref().map(|within| self.span(within).0) else {
            return false;
        };
        match want.thing {
            Some(Thing::Zone(Zone::Named(zone))) if self.is_entered_by(zone, want) => {
                stop > self.game.zones[zone.for_side(0)].shape.bounds.size().length()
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

    pub(super) fn is_state_changed(&self, wanted: usize) -> bool {
        FIRST_STATE + wanted >= self.game.names.first_timer()
            || self
                .game
                .is_changed(|target| matches!(target, Target::State(_, state) if state == wanted))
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
                Step::PerTick => (0.0, f32::from(pop().1 > 0.0)),
                Step::Count(..) => {
                    pop();
                    (0.0, f32::INFINITY)
                }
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
        let timers = game.names.first_timer()..game.names.first_overshoot();
        let only_if = |is_possible: bool| (0.0, f32::from(is_possible));
        let picks_up = |wanted: Option<Which>| {
            let is_about = |rule: &Rule| match (&rule.cause, &rule.trigger.thing) {
                (Cause::Hit(kind), _) | (_, Some(Thing::Items(kind))) => {
                    wanted.is_none_or(|wanted| self.may_be_alike(wanted, *kind))
                }
                _ => false,
            };
            game.has_other_rules()
                || game.rules.iter().any(|rule| rule.has(Verb::PickUp) && is_about(rule))
        };
        match reading {
            Reading::Happened(event) => only_if(game.ever(|verb| verb == Verb::Announce(*event))),
            Reading::Spatial(_, Spatial::In(_) | Spatial::Sees(_)) => (0.0, 1.0),
            Reading::Number(_) | Reading::Spatial(_, Spatial::X | Spatial::Y) => ANY,
            Reading::Random(_) | Reading::Of(_, Detail::In(_) | Detail::On(_)) => (0.0, 1.0),
            Reading::Of(_, Detail::Frozen) => only_if(game.ever(|verb| verb == Verb::Freeze)),
            Reading::Of(_, Detail::Carrying(kind)) => only_if(picks_up(*kind)),
            Reading::Of(_, Detail::Column(column)) if timers.contains(column) => {
                (0.0, f32::INFINITY)
            }
            Reading::Of(_, Detail::Column(column)) => match game.starts.get(column - FIRST_STATE) {
                Some(start) if !self.is_state_changed(column - FIRST_STATE) => self.span(start),
                _ => ANY,
            },
            Reading::Score(_, score) if !game.is_scored(*score) => (0.0, 0.0),
            Reading::Score(..) | Reading::Of(_, Detail::X | Detail::Y) => ANY,
            _ => (0.0, f32::INFINITY),
        }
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
