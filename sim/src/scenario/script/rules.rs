//! Rules, actions and wants, from their definitions.

use super::clauses::is_about_other;
use super::effects::Occasion;
use super::formulas::{Compiler, Kind, Scope, Subject};
use super::parse::{self, Mistake, Operator};
use super::parts::{
    Aim, Cause, Clause, Clauses, Effect, Manner, Rule, Source, Target, Trigger, Verb, Want,
};
use super::program::{
    Detail, FIRST_STATE, Kin, Party, Program, Reading, Spatial, Spot, Step, Teams, Thing, Which,
    Whom, Zone,
};
use crate::spec::definition::{
    ActionDefinition, DefinitionError, Formula, RuleDefinition, WantDefinition,
};
use crate::spec::limits;
use crate::spec::stats::BodyStats;

/// What `for` says of a rule that is about no player.
const MATCH: &str = "match";

/// An error about the name that is the whole value of a key.
fn in_key(key: &str) -> impl Fn(String) -> DefinitionError {
    move |cause| DefinitionError::from(Mistake::new(0, cause)).at(key)
}

fn refusal<T>(key: &str, cause: &str) -> Result<T, DefinitionError> {
    Err(DefinitionError::new(cause).at(key))
}

fn own(detail: Detail) -> Step {
    Step::Read(Reading::Of(Party::Own, detail))
}

impl Trigger {
    fn new(
        teams: Teams,
        thing: Option<Thing>,
        within: Option<Program>,
        condition: Option<Program>,
    ) -> Self {
        let readings = || condition.iter().flat_map(Program::readings);
        let asks_if_frozen =
            |party| readings().any(|reading| *reading == Reading::Of(party, Detail::Frozen));
        Self {
            clauses: condition.as_ref().map(Clauses::of).unwrap_or_default(),
            admits_frozen_self: thing.is_none() || asks_if_frozen(Party::Own),
            admits_frozen_other: asks_if_frozen(Party::Other),
            must_be_seen: false,
            teams,
            thing,
            within,
            condition,
        }
    }

    /// A copy for which a further condition must hold.
    fn and(&self, further: Program) -> Self {
        let both = match &self.condition {
            Some(first) => {
                Program([&first.0[..], &further.0, &[Step::Apply(Operator::And)]].concat())
            }
            None => further,
        };
        let narrower =
            Self::new(self.teams.clone(), self.thing.clone(), self.within.clone(), Some(both));
        Self { must_be_seen: self.must_be_seen, ..narrower }
    }
}

/// Whether an effect of a rule with `all` happens once for each thing in reach.
fn is_repeated(effect: &Effect) -> bool {
    let names_other = match effect {
        Effect::Set(target, _) | Effect::Add(target, _) => {
            matches!(target, Target::State(Party::Other, _) | Target::Score(Party::Other, _))
        }
        Effect::Act(_, Verb::Consume | Verb::PickUp) => true,
        Effect::Act(party, _) | Effect::Pace(party, _) => *party == Party::Other,
        Effect::Launch(launch) => launch.source == Source::Near || matches!(launch.aim, Aim::Other),
        Effect::Strike(_) => true,
        Effect::Spawn(_) | Effect::Use { .. } => false,
    };
    names_other || effect.amount().is_some_and(|amount| amount.0.iter().any(is_about_other))
}

impl Rule {
    /// Fills in what follows from its effects. A rule fires only in its zone, and only where there
    /// is something to consume or to launch, or a hand is free.
    fn finished(mut self, is_for_all: bool, tag_reach: f32) -> Self {
        self.is_exclusive = self.effects.iter().any(Effect::is_exclusive);
        let changes_number = |effect: &Effect| {
            matches!(effect, Effect::Set(..) | Effect::Add(..) | Effect::Pace(..))
        };
        self.only_changes_numbers = !is_for_all && self.effects.iter().all(changes_number);
        if is_for_all {
            self.repeats = self.effects.iter().map(is_repeated).collect();
        }
        let carrying = own(Detail::Carrying(None));
        let mut implied: Vec<Vec<Step>> = Vec::new();
        implied.extend(self.zone.map(|zone| vec![own(Detail::In(zone))]));
        if self.does(Party::Own, Verb::ConsumeCarried) {
            implied.push(vec![carrying.clone()]);
        } else if self.has(Verb::PickUp) {
            implied.push(vec![carrying.clone(), Step::Not]);
        }
        for launch in self.launches().filter(|launch| launch.source == Source::AtHand) {
            implied.push(vec![
                own(Detail::Carrying(Some(launch.kind))),
                Step::Number(tag_reach),
                Step::Count(Spot::Player(Party::Own), Thing::Items(launch.kind)),
                Step::Number(0.0),
                Step::Apply(Operator::Above),
                Step::Apply(Operator::Or),
            ]);
        }
        let other_must_carry = self.does(Party::Other, Verb::ConsumeCarried);
        let by_tactic = match &mut self.cause {
            Cause::Choice(trigger) => trigger.as_deref_mut(),
            _ => None,
        };
        for trigger in by_tactic.into_iter().chain([&mut self.trigger]) {
            trigger.clauses.own.splice(..0, implied.iter().map(|steps| Clause::of(steps)));
            if other_must_carry {
                trigger.clauses.other.push(Clause::of(std::slice::from_ref(&carrying)));
            }
        }
        self
    }
}

impl Compiler<'_> {
    fn key(
        &mut self,
        key: &str,
        formula: Option<&Formula>,
        kind: Kind,
        scope: Scope<'_>,
    ) -> Result<Option<Program>, DefinitionError> {
        let program = formula.map(|formula| self.formula(&formula.0, kind, scope));
        program.transpose().map_err(|mistake| DefinitionError::from(mistake).at(key))
    }

    fn teams_for(&mut self, who: Option<&str>) -> Result<Teams, DefinitionError> {
        self.teams_called(who.unwrap_or("anyone")).map_err(in_key("for"))
    }

    fn effects(
        &mut self,
        texts: &[String],
        occasion: Occasion<'_>,
    ) -> Result<Vec<Effect>, DefinitionError> {
        if !(1..=limits::RULES).contains(&texts.len()) {
            let cause = format!(
                "a rule needs from 1 to {} effects, such as do = [\"health -= 1\"]",
                limits::RULES
            );
            return refusal("do", &cause);
        }
        let compile = |(index, text): (usize, &String)| {
            let effect =
                parse::statement(text).and_then(|statement| self.effect(&statement, occasion));
            effect.map_err(|mistake| DefinitionError::from(mistake).at(index).at("do"))
        };
        texts.iter().enumerate().map(compile).collect()
    }

    pub(super) fn rule(&mut self, given: &RuleDefinition) -> Result<Rule, DefinitionError> {
        self.speaks_of_kin = false;
        let who = given.who.as_deref();
        let is_of_player = given.near.is_some() || given.sees.is_some() || given.hit.is_some();
        match who.map(|name| (name, self.thing(name))) {
            Some((_, Ok(Thing::Items(kind)))) => self.overall_rule(given, Some(kind)),
            Some((MATCH, Err(_))) => self.overall_rule(given, None),
            None if given.every.is_some() && !is_of_player && given.zone.is_none() => {
                self.overall_rule(given, None)
            }
            _ => Ok(self.players_rule(given)?.finished(given.all, self.tag_reach)),
        }
    }

    /// What a rule looks for round a player, and the kind of item that it is about.
    fn sought(
        &mut self,
        given: &RuleDefinition,
    ) -> Result<(Option<Thing>, Option<Which>), DefinitionError> {
        let (key, name) = match (&given.near, &given.sees, &given.hit) {
            (None, None, _) if given.within.is_some() => {
                return refusal("within", "within says how near, but the rule has no near");
            }
            (None, None, _) if given.all => {
                return refusal("all", "all says how many, but the rule has no near or sees");
            }
            (None, None, None) => return Ok((None, None)),
            (None, None, Some(name)) => {
                let launcher = Whom { kin: Kin::Anyone, teams: Teams::all(self.names.teams.len()) };
                return Ok((
                    Some(Thing::Players(launcher)),
                    Some(self.item(name).map_err(in_key("hit"))?),
                ));
            }
            (Some(name), None, None) => ("near", name),
            (None, Some(name), None) => ("sees", name),
            (Some(_), ..) => return refusal("near", "a rule has only one of near, sees and hit"),
            _ => return refusal("sees", "a rule has only one of near, sees and hit"),
        };
        match self.thing(name).map_err(in_key(key))? {
            Thing::Zone(_) => Err(in_key(key)(format!(
                "a player is in a zone, and not near it; write in = in place of {key} ="
            ))),
            thing @ Thing::Items(kind) => Ok((Some(thing), Some(kind))),
            thing => Ok((Some(thing), None)),
        }
    }

    fn players_rule(&mut self, given: &RuleDefinition) -> Result<Rule, DefinitionError> {
        let (thing, item) = self.sought(given)?;
        let zone =
            given.zone.as_deref().map(|name| self.zone(name)).transpose().map_err(in_key("in"))?;
        let teams = self.teams_for(given.who.as_deref())?;
        let scope = Scope { subject: Subject::Player, near: thing.as_ref() };
        let mut within = self.key("within", given.within.as_ref(), Kind::Number, Scope::PLAYER)?;
        if given.sees.is_some() {
            let long_range = BodyStats::NAMES.iter().position(|name| *name == "long_range");
            let mut steps = vec![own(Detail::BodyStat(long_range.expect("a body has a range")))];
            steps.extend(
                within
                    .into_iter()
                    .flat_map(|within| within.0.into_iter().chain([Step::Apply(Operator::Min)])),
            );
            within = Some(Program(steps));
        }
        let condition = self.key("if", given.condition.as_ref(), Kind::Condition, scope)?;
        let effects = self.effects(&given.effects, Occasion { scope, item })?;
        let rule = Rule {
            cause: item.filter(|_kind| given.hit.is_some()).map_or(Cause::Player, Cause::Hit),
            is_exclusive: false,
            only_changes_numbers: false,
            trigger: Trigger {
                must_be_seen: given.sees.is_some(),
                ..Trigger::new(teams, thing, within, condition)
            },
            zone,
            every: self.key("every", given.every.as_ref(), Kind::Number, Scope::SIDE)?,
            effects,
            repeats: Vec::new(),
        };
        let launches_it = rule.launches().any(|launch| launch.source == Source::Near);
        if [rule.has(Verb::Consume), rule.has(Verb::PickUp), launches_it]
            .into_iter()
            .filter(|&does| does)
            .count()
            > 1
        {
            return refusal(
                "do",
                "a rule can consume an item or pick it up or launch it, but not both",
            );
        }
        Ok(rule)
    }

    fn overall_rule(
        &mut self,
        given: &RuleDefinition,
        item: Option<Which>,
    ) -> Result<Rule, DefinitionError> {
        let of_players = [
            ("near", given.near.is_some()),
            ("sees", given.sees.is_some()),
            ("hit", given.hit.is_some()),
            ("within", given.within.is_some()),
            ("all", given.all),
            ("in", given.zone.is_some() && item.is_none()),
        ];
        if let Some((key, _)) = of_players.into_iter().find(|(_, is_given)| *is_given) {
            return refusal(
                key,
                &format!(
                    "{key} belongs to a rule for players; here, ask such things as count(anyone, 2) > 0 under if"
                ),
            );
        }
        let scope = Scope {
            subject: if item.is_some() { Subject::Item } else { Subject::Side },
            near: None,
        };
        let zone = given
            .zone
            .as_deref()
            .map(|name| self.listed_zone(name))
            .transpose()
            .map_err(in_key("in"))?
            .map(Zone::Named);
        let condition = self.key("if", given.condition.as_ref(), Kind::Condition, scope)?;
        let in_zone = zone.map(|zone| {
            Clause::of(&[Step::Read(Reading::Spatial(Spot::NearItem, Spatial::In(zone)))])
        });
        let own = in_zone.into_iter().chain(condition.iter().flat_map(Clause::each_of)).collect();
        let nobody = Teams { indices: [].into(), ..Teams::all(0) };
        Ok(Rule {
            effects: self.effects(&given.effects, Occasion { scope, item })?,
            every: self.key("every", given.every.as_ref(), Kind::Number, Scope::SIDE)?,
            cause: Cause::Overall { item, is_for_each_side: self.speaks_of_kin },
            is_exclusive: false,
            only_changes_numbers: false,
            trigger: Trigger {
                clauses: Clauses { own, ..Clauses::default() },
                ..Trigger::new(nobody, None, None, condition)
            },
            zone,
            repeats: Vec::new(),
        })
    }

    pub(super) fn action(
        &mut self,
        index: usize,
        given: &ActionDefinition,
    ) -> Result<Rule, DefinitionError> {
        let ActionDefinition { who, zone, near, sees, all, within, condition, effects, .. } =
            given.clone();
        let as_rule = RuleDefinition {
            who,
            zone,
            near,
            sees,
            all,
            within,
            condition,
            effects,
            ..RuleDefinition::default()
        };
        let mut rule = self.players_rule(&as_rule)?;
        let scope = Scope { subject: Subject::Player, near: rule.trigger.thing.as_ref() };
        let tactic = self.key("use", given.tactic.as_ref(), Kind::Condition, scope)?;
        rule.cause = Cause::Choice(tactic.map(|tactic| Box::new(rule.trigger.and(tactic))));

        let is_on_other =
            |effect: &Effect| is_repeated(effect) && !matches!(effect, Effect::Launch(_));
        let strikes =
            matches!(scope.near, Some(Thing::Players(_))) && rule.effects.iter().any(is_on_other);
        if let Some(cooldown) =
            self.key("cooldown", given.cooldown.as_ref(), Kind::Number, Scope::PLAYER)?
        {
            let state = self.names.first_cooldown() - FIRST_STATE + index;
            rule.effects.push(Effect::Set(Target::State(Party::Own, state), cooldown));
        }
        let action = index as u32;
        let reach = match &rule.trigger.within {
            Some(within) if all => within.clone(),
            _ => Program(vec![Step::Number(if all { self.tag_reach } else { 0.0 })]),
        };
        let shown_on = if strikes && !all { Party::Other } else { Party::Own };
        rule.effects.push(Effect::Use { action, shown_on, reach });
        if strikes && all {
            rule.effects.push(Effect::Strike(action));
        }
        Ok(rule.finished(all, self.tag_reach))
    }

    pub(super) fn want(&mut self, given: &WantDefinition) -> Result<Want, DefinitionError> {
        let towards = given
            .towards
            .as_deref()
            .map(|name| self.zone(name))
            .transpose()
            .map_err(in_key("towards"))?;
        let (key, name, manner) = match (&given.to, &given.from, &given.behind) {
            (_, _, None) if towards.is_some() => {
                return refusal(
                    "towards",
                    "towards goes with behind, as in { behind = \"ball\", towards = \"enemy.goal\" }",
                );
            }
            (Some(name), None, None) => ("to", name, Manner::To),
            (None, Some(name), None) => ("from", name, Manner::From),
            (None, None, Some(name)) => ("behind", name, Manner::Behind(towards)),
            _ => {
                return Err(DefinitionError::new(
                    "a want has either to or from, or else behind, as in { to = \"enemy\" }",
                ));
            }
        };
        let thing = self.thing(name).map_err(in_key(key))?;
        match (manner, &thing) {
            (Manner::Behind(_), Thing::Zone(_)) => {
                return refusal(key, "only players and items have a place behind them");
            }
            (Manner::Behind(None), Thing::Items(_)) => {
                return refusal(
                    key,
                    "an item has no back; say where it is to go, as in towards = \"enemy.goal\"",
                );
            }
            _ => {}
        }
        let teams = self.teams_for(given.who.as_deref())?;
        let side_of = &self.sides.of_team;
        let shares_side = |other: &usize| teams.iter().any(|&own| side_of[own] == side_of[*other]);
        let may_be_friend = matches!(&thing, Thing::Players(whom) if whom.kin != Kin::Enemies && whom.teams.iter().any(shares_side));
        let scope = Scope { subject: Subject::Player, near: Some(&thing) };
        let within = self.key("within", given.within.as_ref(), Kind::Number, Scope::PLAYER)?;
        let condition = self.key("if", given.condition.as_ref(), Kind::Condition, scope)?;
        Ok(Want {
            trigger: Trigger::new(teams, Some(thing), within, condition),
            manner,
            may_be_friend,
        })
    }
}
