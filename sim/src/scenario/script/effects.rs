//! What stands under `do`, compiled.

use super::formulas::{Compiler, Kind, Scope, Subject, check_arguments, negate, party};
use super::names::index_of;
use super::parse::{Mistake, Statement, Term};
use super::parts::{Aim, Effect, Launch, Source, Spawn, Target, Verb};
use super::program::{Kin, Party, Program, Step, Thing, Which};
use crate::spec::input::unknown_name;
use crate::spec::stats::BodyStats;
use std::sync::Arc;

const VERBS: [&str; 14] = [
    "tag", "convert", "freeze", "thaw", "respawn", "teleport", "remove", "consume", "pick_up",
    "drop", "launch", "spawn", "pace", "event",
];

/// What the effects of one rule can speak of.
#[derive(Clone, Copy)]
pub(super) struct Occasion<'a> {
    pub scope: Scope<'a>,
    /// The kind of the item that is near, or that has hit.
    pub item: Option<Which>,
}

impl Occasion<'_> {
    fn has_other(&self) -> bool {
        matches!(self.scope.near, Some(Thing::Players(_)))
    }
}

impl Compiler<'_> {
    pub fn effect(
        &mut self,
        statement: &Statement,
        occasion: Occasion<'_>,
    ) -> Result<Effect, Mistake> {
        let subject = &statement.subject;
        let Some((sign, value)) = &statement.change else { return self.deed(subject, occasion) };
        let target = self.target(subject, occasion.scope)?;
        let mut program = self.program(value, Kind::Number, occasion.scope)?;
        match *sign {
            "=" => return Ok(Effect::Set(target, program)),
            "+=" => {}
            "-=" => negate(&mut program.0),
            _ => {
                let cause = format!(
                    "write {0} = {0} {1} ... in place of {sign}",
                    subject.name.text,
                    &sign[..1]
                );
                return Err(Mistake::new(subject.name.at, cause));
            }
        }
        Ok(Effect::Add(target, program))
    }

    fn target(&mut self, term: &Term, scope: Scope<'_>) -> Result<Target, Mistake> {
        check_arguments(term, 0)?;
        let name = term.name.text.as_str();
        if let Some(state) = index_of(&self.names.states, name) {
            return Ok(Target::State(party(term, scope)?, state));
        }
        if let Some(score) = index_of(&self.names.scores, name) {
            return self.score(term, score, scope);
        }
        let names = &self.names;
        let cause = if name == "speed" || name == "pace" {
            "to change a player's speed, write an effect such as pace(0.5)".to_owned()
        } else if index_of(&names.stats, name).is_some() || BodyStats::NAMES.contains(&name) {
            format!(
                "{name} is a stat, which stays the same through a match; only states and scores change"
            )
        } else if index_of(&names.numbers, name).is_some() {
            format!(
                "{name} is one of the numbers, which stay the same through a match; only states and scores change"
            )
        } else {
            unknown_name("state or score", name, &[&names.states[..], &names.scores].concat())
        };
        Err(Mistake::new(term.name.at, cause))
    }

    fn score(&mut self, term: &Term, score: usize, scope: Scope<'_>) -> Result<Target, Mistake> {
        let name = &term.name.text;
        let owner = term.owner.as_ref().map_or("", |owner| owner.text.as_str());
        let cause = match (self.kin(owner), index_of(&self.sides.names, owner)) {
            (Some(Kin::Friends), _) => return Ok(Target::Score(Party::Own, score)),
            (None, _) if owner == "other" => return Ok(Target::Score(party(term, scope)?, score)),
            (_, Some(side)) => {
                self.names_a_side = true;
                return Ok(Target::ScoreOf { side, score });
            }
            (Some(_), _) => match self.check_two_sides(&format!("a change to enemy.{name}")) {
                Ok(()) => return Ok(Target::EnemyScore(score)),
                Err(cause) => cause,
            },
            (None, None) => format!(
                "say whose {name} changes: side.{name}, other.{name}, or a side by its name, as in {}.{name}",
                self.sides.names[0]
            ),
        };
        Err(Mistake::new(term.name.at, cause))
    }

    fn deed(&mut self, term: &Term, occasion: Occasion<'_>) -> Result<Effect, Mistake> {
        let scope = occasion.scope;
        let mistake = |cause: &str| Err(Mistake::new(term.name.at, cause));
        match (term.name.text.as_str(), &term.owner, scope.subject) {
            ("spawn", None, _) => return self.spawn(term, scope).map(Effect::Spawn),
            ("launch", None, Subject::Player) => {
                return self.launch(term, occasion).map(Effect::Launch);
            }
            ("spawn" | "launch", Some(_), _) => {
                return mistake("nothing can stand before this effect");
            }
            (_, _, Subject::Side | Subject::Item) => return self.overall_deed(term, scope.subject),
            _ => {}
        }
        let party = party(term, scope)?;
        let verb = match (term.name.text.as_str(), &term.arguments[..]) {
            ("pace", arguments) => {
                check_arguments(term, 1)?;
                return Ok(Effect::Pace(party, self.program(&arguments[0], Kind::Number, scope)?));
            }
            ("event", _) => Verb::Announce(self.named(term, Self::event)?),
            ("teleport", _) => Verb::Teleport(self.named(term, Self::listed_zone)?),
            ("convert", []) if occasion.has_other() => Verb::Convert(None),
            ("convert", _) => Verb::Convert(Some(self.named(term, Self::team)?)),
            ("tag", []) if occasion.has_other() => Verb::Tag,
            ("tag", []) => {
                return mistake("a tag takes two players; give the rule near = \"enemy\"");
            }
            ("freeze", []) => Verb::Freeze,
            ("thaw", []) => Verb::Thaw,
            ("respawn", []) => Verb::Respawn,
            ("remove", []) => Verb::Remove,
            ("consume", []) if occasion.item.is_some() && party == Party::Own => Verb::Consume,
            ("consume", []) => Verb::ConsumeCarried,
            ("pick_up", []) if occasion.item.is_some() && party == Party::Own => Verb::PickUp,
            ("pick_up", []) => {
                return mistake(
                    "there is nothing to pick up; give the rule near = with the name of an item",
                );
            }
            ("drop", []) => Verb::Drop,
            (verb, _) if VERBS.contains(&verb) => {
                return mistake(&format!("{verb} takes nothing in brackets"));
            }
            (name, _) if self.names.states.contains(&term.name.text) => {
                return mistake(&format!("say how {name} changes, as in {name} += 1"));
            }
            (name, _) => return mistake(&unknown_name("effect", name, &VERBS)),
        };
        Ok(Effect::Act(party, verb))
    }

    /// What a rule about an item or the match does, other than to scores.
    fn overall_deed(&mut self, term: &Term, subject: Subject) -> Result<Effect, Mistake> {
        let is_plain =
            term.owner.is_none() && term.arguments.is_empty() && subject == Subject::Item;
        let verb = match term.name.text.as_str() {
            "event" if term.owner.is_none() => Verb::Announce(self.named(term, Self::event)?),
            "respawn" if is_plain => Verb::Respawn,
            "remove" | "consume" if is_plain => Verb::Remove,
            _ => {
                let cause = match subject {
                    Subject::Item => {
                        "a rule for an item can change scores, and use respawn, remove, spawn and event"
                    }
                    _ => {
                        "a rule about the match can change scores, and use spawn and event; to try it on each player, give it for = \"anyone\""
                    }
                };
                return Err(Mistake::new(term.name.at, cause));
            }
        };
        Ok(Effect::Act(Party::Own, verb))
    }

    fn team(&mut self, name: &str) -> Result<usize, String> {
        self.names_a_side = true;
        index_of(&self.names.teams, name)
            .ok_or_else(|| unknown_name("team", name, &self.names.teams))
    }

    fn launch(&mut self, term: &Term, occasion: Occasion<'_>) -> Result<Launch, Mistake> {
        if !(1..=3).contains(&term.arguments.len()) {
            let cause = "launch takes an item, and then perhaps what to aim at and a speed, as in launch(ball, enemy.goal, 14)";
            return Err(Mistake::new(term.name.at, cause));
        }
        let kind = self.argument(term, 0, Self::item)?;
        let aim_at = |own: &mut Self, name: &str| match name {
            "other" if occasion.has_other() => Ok(Aim::Other),
            "other" => Err("there is an other only where near or sees names players".to_owned()),
            "ahead" => Ok(own.thing(name).map_or(Aim::Ahead, Aim::At)),
            _ => own.thing(name).map(Aim::At),
        };
        let aim = match term.arguments.len() {
            1 if occasion.has_other() => Aim::Other,
            1 => Aim::Ahead,
            _ => self.argument(term, 1, aim_at)?,
        };
        let declared = &self.items[kind.for_side(0)];
        let source = match occasion.item {
            Some(near) if near == kind => Source::Near,
            _ if declared.pieces.is_empty() => Source::New,
            _ => Source::AtHand,
        };
        let speed = match (term.arguments.get(2), declared.ballistics.speed) {
            (Some(speed), _) => self.program(speed, Kind::Number, occasion.scope)?,
            (None, Some(speed)) => Program(vec![Step::Number(speed)]),
            (None, None) => {
                let cause = "say how fast: give the item a speed, or write one here, as in launch(ball, enemy.goal, 14)";
                return Err(Mistake::new(term.name.at, cause));
            }
        };
        Ok(Launch { kind, source, aim, speed })
    }

    fn spawn(&mut self, term: &Term, scope: Scope<'_>) -> Result<Spawn, Mistake> {
        if !(1..=3).contains(&term.arguments.len()) {
            let cause =
                "spawn takes a team, and then perhaps how many and a zone, as in spawn(creeps, 6)";
            return Err(Mistake::new(term.name.at, cause));
        }
        let teams = self.argument(term, 0, Self::teams_to_spawn)?;
        let count = match term.arguments.get(1) {
            Some(count) => self.program(count, Kind::Number, scope)?,
            None => Program(vec![Step::Number(1.0)]),
        };
        let zone = match term.arguments.len() {
            3 => Some(self.argument(term, 2, Self::listed_zone)?),
            _ => None,
        };
        Ok(Spawn { teams, count, zone })
    }

    /// For each side, the one team that a name such as `creeps` or `own.minion` stands for.
    fn teams_to_spawn(&mut self, name: &str) -> Result<Arc<[usize]>, String> {
        if self.item(name).is_ok() {
            return Err(format!(
                "spawn makes players; to put down an item that has count = 0, write launch({name}, ahead, 0)"
            ));
        }
        let whom = self.players(name)?;
        let side_of = &self.sides.of_team;
        let for_side = |side: usize| {
            let meant = whom.teams.iter().filter(|&&team| whom.kin.holds(side, side_of[team]));
            match meant.collect::<Vec<_>>()[..] {
                [&team] if self.most_players[team] > 0 => Ok(team),
                [&team] => Err(format!(
                    "team {:?} has no places for new players; give it a limit such as most = 20",
                    self.names.teams[team]
                )),
                _ => Err(format!(
                    "{name} is not one team; name a team, or a class of each side, as in own.minion"
                )),
            }
        };
        (0..self.sides.names.len()).map(for_side).collect()
    }
}
