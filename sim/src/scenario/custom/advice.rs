//! Rules that can never fire, and names that nothing uses.

use super::CustomGame;
use super::program::{
    Action, Detail, Effect, FIRST_STATE, Program, Reading, Step, Target, Thing, Trigger, Whom, Zone,
};
use crate::definition::GameDefinition;
use crate::formula::Operator;
use crate::scenario::team::Team;

/// The least and the most that a value can be. A condition is from 0 to 1, or surely one of them.
type Span = (f32, f32);
const ANY: Span = (f32::NEG_INFINITY, f32::INFINITY);

struct Review<'a> {
    game: &'a CustomGame,
    given: &'a GameDefinition,
    teams: &'a [Team],
}

impl CustomGame {
    pub fn warnings(&self, given: &GameDefinition, teams: &[Team]) -> Vec<String> {
        let (review, mut warnings) = (Review { game: self, given, teams }, Vec::new());
        for (index, rule) in self.rules.iter().enumerate() {
            let (number, first) = (index + 1, &given.on[index].effects[0]);
            let reach = review.reach(&rule.trigger);
            let cause = review.why_never(&rule.trigger).or(match rule.trigger.thing {
                Some(Thing::Players(_)) if reach <= 2.0 * given.body_radius as f32 => {
                    Some("two bodies never come that near")
                }
                Some(_) if reach <= 0.0 => Some("nothing is that near"),
                _ => None,
            });
            warnings.extend(
                cause.map(|cause| format!("rule {number} ({first:?}) can never fire: {cause}")),
            );
        }
        for (name, want) in self.names.wants.iter().zip(&self.wants) {
            let has_follower =
                want.trigger.teams.iter().any(|&team| teams[team].stats.brain.heeds_wants());
            let cause = review
                .why_never(&want.trigger)
                .or((!has_follower).then_some("only brain = \"navigator\" follows wants"));
            warnings
                .extend(cause.map(|cause| format!("nobody ever has the want {name:?}: {cause}")));
            if !want.is_aversion && review.stops_short(&want.trigger) {
                warnings.push(format!("the want {name:?} makes a player stop short of its goal, as within says where it stops; to want only what is close, write if = \"distance < 6\""));
            }
        }
        if self.ends.as_ref().is_some_and(|ends| review.span(ends).1 == 0.0) {
            warnings.push("game.ends is never true".to_owned());
        }
        if self.wins.is_empty() && !review.is_scored(0) {
            let score = &self.names.scores[0];
            warnings.push(format!(
                "no rule changes side.{score} and there is no game.wins, so every match is a draw"
            ));
        }
        warnings.extend(review.unused_names());
        warnings
    }
}

impl Review<'_> {
    fn why_never(&self, trigger: &Trigger) -> Option<&'static str> {
        let may_have_players = |&team: &usize| {
            self.teams[team].players > 0
                || self.game.ever(|action| action == Action::Convert(Some(team)))
        };
        match &trigger.thing {
            _ if !trigger.teams.iter().any(may_have_players) => Some("those whom it is for have no players"),
            Some(Thing::Players(Whom::Teams(teams))) if !teams.iter().any(may_have_players) => Some("those whom it looks for have no players"),
            Some(Thing::Players(Whom::Enemies)) if self.teams.iter().all(|team| team.side == 0) => Some("there is only one side, so nobody has an enemy"),
            Some(Thing::Items(kind)) if self.game.items[*kind].count == 0 => Some("there is no such item, as its count is 0"),
            _ => trigger.condition.as_ref().filter(|condition| self.span(condition).1 == 0.0).map(|_| {
                "its if is never true, given what the states start at and what the rules change"
            }),
        }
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

    fn is_changed(&self, is_wanted: impl Fn(Target) -> bool) -> bool {
        self.game.effects().any(|effect| matches!(effect, Effect::Set(target, _) | Effect::Add(target, _) if is_wanted(*target)))
    }

    fn is_scored(&self, wanted: usize) -> bool {
        self.is_changed(|target| matches!(target, Target::Score(_, score) | Target::ScoreOf { score, .. } if score == wanted))
    }

    fn is_state_changed(&self, wanted: usize) -> bool {
        self.is_changed(|target| matches!(target, Target::State(_, state) if state == wanted))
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
        let (game, only_if) = (self.game, |is_possible: bool| (0.0, f32::from(is_possible)));
        let picks_up = |kind: Option<usize>| {
            let is_near =
                |thing: &Option<Thing>| kind.is_none_or(|kind| *thing == Some(Thing::Items(kind)));
            game.rules.iter().any(|rule| rule.has(Action::PickUp) && is_near(&rule.trigger.thing))
        };
        match reading {
            Reading::Time => (0.0, (self.given.duration + self.given.tick) as f32),
            Reading::Random(_) | Reading::Of(_, Detail::In(_) | Detail::On(_)) => (0.0, 1.0),
            Reading::Of(_, Detail::Frozen) => only_if(game.ever(|action| action == Action::Freeze)),
            Reading::Of(_, Detail::Carrying(kind)) => only_if(picks_up(*kind)),
            Reading::Of(_, Detail::Column(column)) => match game.starts.get(column - FIRST_STATE) {
                Some(start) if !self.is_state_changed(column - FIRST_STATE) => self.span(start),
                _ => ANY,
            },
            Reading::Score(_, score) if !self.is_scored(*score) => (0.0, 0.0),
            Reading::Score(..) | Reading::Of(_, Detail::X | Detail::Y) => ANY,
            _ => (0.0, f32::INFINITY),
        }
    }

    fn unused_names(&self) -> Vec<String> {
        let (game, names) = (self.game, &self.game.names);
        let details = || {
            game.readings().filter_map(|reading| {
                if let Reading::Of(_, detail) = reading { Some(detail) } else { None }
            })
        };
        let is_read = |wanted: Detail| details().any(|detail| *detail == wanted);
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
                self.given.scores.is_none() || self.is_scored(score)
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
