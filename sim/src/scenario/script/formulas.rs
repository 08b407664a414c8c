//! A formula becomes a program: its names are looked up, and numbers are told from conditions.

use super::names::{Names, VOCABULARY, index_of};
use super::parse::{self, Expression, Form, Mistake, Name, Operator, Term};
use super::program::{
    Detail, FIRST_STATE, Party, Program, Reading, STACK, Step, Whom, Whose, Zone,
};
use crate::scenario::sides::Sides;
use crate::spec::definition::DefinitionError;
use crate::spec::input::unknown_name;
use crate::spec::stats::BodyStats;

/// What a formula can speak of. Each has all that those before it have.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Scope {
    /// As in `ends`.
    Side,
    Player,
    /// A player, and an item or a zone that it is near.
    NearThing,
    NearPlayer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Condition,
}

pub(super) struct Compiler<'a> {
    pub names: Names,
    pub sides: &'a Sides,
    pub tick: f32,
    pub duration: f32,
    /// How many uses of chance there have been.
    pub draws: u32,
}

impl From<Mistake> for DefinitionError {
    fn from(Mistake { at, cause }: Mistake) -> Self {
        Self::new(cause).after(at)
    }
}

impl Compiler<'_> {
    pub fn formula(&mut self, text: &str, kind: Kind, scope: Scope) -> Result<Program, Mistake> {
        self.program(&parse::expression(text)?, kind, scope)
    }

    pub fn program(
        &mut self,
        expression: &Expression,
        kind: Kind,
        scope: Scope,
    ) -> Result<Program, Mistake> {
        let mut steps = Vec::new();
        self.add(expression, kind, scope, &mut steps)?;
        let heights = steps.iter().scan(0, |height, step| {
            *height += step.change_in_height();
            Some(*height)
        });
        match heights.max() <= Some(STACK as i32) {
            true => Ok(Program(steps)),
            false => Err(Mistake::new(
                0,
                "this formula is nested too deeply; keep a part of it in a state",
            )),
        }
    }

    fn add(
        &mut self,
        expression: &Expression,
        wanted: Kind,
        scope: Scope,
        steps: &mut Vec<Step>,
    ) -> Result<(), Mistake> {
        use Operator::{Add, And, Divide, Multiply, Or, Subtract};
        let found = match &expression.form {
            Form::Number(number) => {
                steps.push(Step::Number(*number));
                Kind::Number
            }
            Form::Term(term) => self.add_term(term, scope, steps)?,
            Form::Minus(inner) => {
                self.add(inner, Kind::Number, scope, steps)?;
                negate(steps);
                Kind::Number
            }
            Form::Not(inner) => {
                self.add(inner, Kind::Condition, scope, steps)?;
                steps.push(Step::Not);
                Kind::Condition
            }
            Form::Operation(operator, operands) => {
                let (takes, gives) = match operator {
                    And | Or => (Kind::Condition, Kind::Condition),
                    Add | Subtract | Multiply | Divide => (Kind::Number, Kind::Number),
                    _ => (Kind::Number, Kind::Condition),
                };
                operands.iter().try_for_each(|operand| self.add(operand, takes, scope, steps))?;
                apply(*operator, steps);
                gives
            }
        };
        let cause = match (wanted, found) {
            (Kind::Condition, Kind::Number) => {
                "this is a number, where a condition is needed; compare it, as in health > 0"
            }
            (Kind::Number, Kind::Condition) => {
                "this is a condition, where a number is needed; join conditions with and or or"
            }
            _ => return Ok(()),
        };
        Err(Mistake::new(expression.at, cause))
    }

    fn add_term(
        &mut self,
        term: &Term,
        scope: Scope,
        steps: &mut Vec<Step>,
    ) -> Result<Kind, Mistake> {
        let name = term.name.text.as_str();
        let (numbers, last) = match name {
            _ if term.owner.is_some() => (0, Step::Read(self.reading(term, scope)?)),
            "min" => (2, Step::Apply(Operator::Min)),
            "max" => (2, Step::Apply(Operator::Max)),
            "abs" => (1, Step::Abs),
            "chance" => (1, Step::Apply(Operator::Below)),
            "random" => (0, self.draw()),
            "tick" => (0, Step::Number(self.tick)),
            "duration" => (0, Step::Number(self.duration)),
            _ => (0, Step::Read(self.reading(term, scope)?)),
        };
        let (kind, names) = match &last {
            Step::Apply(Operator::Below)
            | Step::Read(Reading::Of(_, Detail::Frozen | Detail::Carrying(None))) => {
                (Kind::Condition, 0)
            }
            Step::Read(Reading::Of(_, Detail::Carrying(_) | Detail::In(_) | Detail::On(_))) => {
                (Kind::Condition, 1)
            }
            Step::Read(Reading::Occupants { .. }) => (Kind::Number, 1),
            _ => (Kind::Number, 0),
        };
        check_arguments(term, numbers + names)?;
        steps.extend((name == "chance").then(|| self.draw()));
        term.arguments[..numbers]
            .iter()
            .try_for_each(|number| self.add(number, Kind::Number, scope, steps))?;
        steps.push(last);
        Ok(kind)
    }

    fn draw(&mut self) -> Step {
        self.draws += 1;
        Step::Read(Reading::Random(self.draws))
    }

    fn reading(&self, term: &Term, scope: Scope) -> Result<Reading, Mistake> {
        let Term { owner, name, .. } = term;
        match (owner, name.text.as_str()) {
            (Some(owner), _) if owner.text != "other" => self.of_group(owner, name),
            (None, "time") => Ok(Reading::Time),
            (None, "distance") if scope >= Scope::NearThing => Ok(Reading::Distance),
            (None, "distance") => Err(Mistake::new(
                name.at,
                "there is a distance only in the if and do of a rule with near, or the if of a want",
            )),
            (None, count @ ("friends_in" | "enemies_in")) => {
                match named(term, |zone| self.names.zone(zone))? {
                    Zone::Named(zone) => {
                        Ok(Reading::Occupants { zone, are_friends: count == "friends_in" })
                    }
                    Zone::Base => Err(Mistake::new(
                        name.at,
                        "players are counted only in the zones of game.zones",
                    )),
                }
            }
            _ => {
                let detail = self.detail(term)?;
                Ok(Reading::Of(party(term, scope)?, detail))
            }
        }
    }

    fn of_group(&self, owner: &Name, name: &Name) -> Result<Reading, Mistake> {
        let (whose, whom) = match owner.text.as_str() {
            "side" => (Some(Whose::OwnSide), Whom::Friends),
            "enemy" => (Some(Whose::BestEnemy), Whom::Enemies),
            group => {
                let advice =
                    "; before a dot stands other, side, enemy, or the name of a side or a team";
                let teams = self
                    .names
                    .teams_called(group, self.sides)
                    .map_err(|cause| Mistake::new(owner.at, cause + advice))?;
                (index_of(&self.sides.names, group).map(Whose::Side), Whom::Teams(teams))
            }
        };
        match (index_of(&self.names.scores, &name.text), whose) {
            (Some(score), Some(whose)) => Ok(Reading::Score(whose, score)),
            (Some(_), None) => Err(Mistake::new(
                owner.at,
                "a score belongs to a side, and not to one of its teams",
            )),
            _ if name.text == "players" => Ok(Reading::Players(whom)),
            _ if [&self.names.states, &self.names.stats]
                .iter()
                .any(|names| names.contains(&name.text)) =>
            {
                Err(Mistake::new(
                    owner.at,
                    format!(
                        "{0} is each player's own, and a side has only scores and players; write {0}, or other.{0} for that of the one who is near, or count in a score of game.scores",
                        name.text
                    ),
                ))
            }
            _ => {
                let known = [&self.names.scores[..], &["players".to_owned()]].concat();
                Err(Mistake::new(name.at, unknown_name("score", &name.text, &known)))
            }
        }
    }

    fn detail(&self, term: &Term) -> Result<Detail, Mistake> {
        let names = &self.names;
        let name = term.name.text.as_str();
        let item = |item: &str| {
            index_of(&names.items, item).ok_or_else(|| unknown_name("item", item, &names.items))
        };
        Ok(match name {
            "x" => Detail::X,
            "y" => Detail::Y,
            "speed" => Detail::Speed,
            "frozen" => Detail::Frozen,
            "carrying" if term.arguments.is_empty() => Detail::Carrying(None),
            "carrying" => Detail::Carrying(Some(named(term, item)?)),
            "in" => Detail::In(named(term, |zone| names.zone(zone))?),
            "is" => Detail::On(named(term, |group| names.teams_called(group, self.sides))?),
            _ if let Some(state) = index_of(&names.states, name) => {
                Detail::Column(FIRST_STATE + state)
            }
            _ if let Some(stat) = index_of(&names.stats, name) => {
                Detail::Column(names.first_stat() + stat)
            }
            _ if let Some(stat) = BodyStats::NAMES.iter().position(|stat| *stat == name) => {
                Detail::BodyStat(stat)
            }
            _ => return Err(Mistake::new(term.name.at, self.why_unknown(name))),
        })
    }

    pub fn why_unknown(&self, name: &str) -> String {
        let names = &self.names;
        let is_among = |list: &Vec<String>| index_of(list, name).is_some();
        if is_among(&names.scores) || name == "players" {
            format!("say whose {name} is meant, as in side.{name}")
        } else if is_among(&names.zones) {
            format!("{name} is a zone; ask in({name}), friends_in({name}) or enemies_in({name})")
        } else if is_among(&names.items) {
            format!("{name} is an item; ask carrying({name})")
        } else if is_among(&names.teams) || is_among(&self.sides.names) {
            format!("{name} are players; ask is({name}) or {name}.players")
        } else if VOCABULARY.contains(&name) {
            format!("{name} cannot stand here")
        } else {
            let own = names.states.iter().chain(&names.stats).map(String::as_str);
            let known: Vec<_> =
                own.chain(BodyStats::NAMES.iter().copied()).chain(VOCABULARY).collect();
            unknown_name("name", name, &known)
        }
    }
}

pub(super) fn negate(steps: &mut Vec<Step>) {
    match steps.last_mut() {
        Some(Step::Number(number)) => *number = -*number,
        _ => steps.push(Step::Negate),
    }
}

/// Arithmetic on two plain numbers is done now, and not in every tick.
fn apply(operator: Operator, steps: &mut Vec<Step>) {
    let folded = match (operator, &steps[..]) {
        (Operator::Add, [.., Step::Number(left), Step::Number(right)]) => left + right,
        (Operator::Subtract, [.., Step::Number(left), Step::Number(right)]) => left - right,
        (Operator::Multiply, [.., Step::Number(left), Step::Number(right)]) => left * right,
        (Operator::Divide, [.., Step::Number(left), Step::Number(right)]) => left / right,
        _ => f32::NAN,
    };
    if folded.is_finite() {
        steps.truncate(steps.len() - 2);
        steps.push(Step::Number(folded));
    } else {
        steps.push(Step::Apply(operator));
    }
}

/// Whom a term is about, if there is such a player where it stands.
pub(super) fn party(term: &Term, scope: Scope) -> Result<Party, Mistake> {
    match &term.owner {
        None if scope >= Scope::Player => Ok(Party::Own),
        None => Err(Mistake::new(
            term.name.at,
            format!(
                "{} is a player's, but this formula is about a whole side; use a score, as in side.score",
                term.name.text
            ),
        )),
        Some(owner) if owner.text != "other" => {
            Err(Mistake::new(owner.at, "only other can stand before this dot"))
        }
        Some(_) if scope == Scope::NearPlayer => Ok(Party::Other),
        Some(owner) => Err(Mistake::new(
            owner.at,
            "there is an other only in the if and do of a rule with near = \"enemy\" or other players, or the if of such a want",
        )),
    }
}

pub(super) fn check_arguments(term: &Term, count: usize) -> Result<(), Mistake> {
    let wanted = ["nothing", "one value", "two values"][count];
    match term.arguments.len() == count {
        true => Ok(()),
        false => Err(Mistake::new(
            term.name.at,
            format!("{} takes {wanted} in brackets", term.name.text),
        )),
    }
}

/// What the one name in a term's brackets stands for.
pub(super) fn named<T>(
    term: &Term,
    look_up: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, Mistake> {
    match &term.arguments[..] {
        [Expression { form: Form::Term(Term { owner: None, name, arguments }), .. }]
            if arguments.is_empty() =>
        {
            look_up(&name.text).map_err(|cause| Mistake::new(name.at, cause))
        }
        _ => Err(Mistake::new(
            term.name.at,
            format!(
                "{} takes one name in brackets; put one with spaces or hyphens in 'quotes'",
                term.name.text
            ),
        )),
    }
}
