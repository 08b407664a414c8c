//! A formula becomes a program: its names are looked up, and numbers are told from conditions.

use super::names::{Names, index_of};
use super::parse::{self, Expression, Form, Mistake, Operator, Term};
use super::parts::ItemKind;
use super::program::{Detail, Party, Program, Reading, STACK, Step, Thing};
use crate::scenario::sides::Sides;
use crate::spec::definition::DefinitionError;
use crate::spec::input::unknown_name;

/// What a formula can speak of.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub subject: Subject,
    /// What a player has near it.
    pub near: Option<&'a Thing>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// As in `ends`, or in a rule about the match.
    Side,
    Item,
    Player,
}

impl Scope<'_> {
    pub const SIDE: Self = Self { subject: Subject::Side, near: None };
    pub const PLAYER: Self = Self { subject: Subject::Player, near: None };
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
    pub items: Vec<ItemKind>,
    /// For each team, the most players that it can have on the field by spawning.
    pub most_players: Vec<u32>,
    pub tag_reach: f32,
    /// Something has named a team or a side, so that the sides may not be alike.
    pub names_a_side: bool,
    /// Something has said `own` or `enemy` since this was last cleared.
    pub speaks_of_kin: bool,
}

impl From<Mistake> for DefinitionError {
    fn from(Mistake { at, cause }: Mistake) -> Self {
        Self::new(cause).after(at)
    }
}

impl Compiler<'_> {
    pub fn formula(
        &mut self,
        text: &str,
        kind: Kind,
        scope: Scope<'_>,
    ) -> Result<Program, Mistake> {
        self.program(&parse::expression(text)?, kind, scope)
    }

    pub fn program(
        &mut self,
        expression: &Expression,
        kind: Kind,
        scope: Scope<'_>,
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
        scope: Scope<'_>,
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
        scope: Scope<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<Kind, Mistake> {
        let name = term.name.text.as_str();
        let is_call = !term.arguments.is_empty();
        let (numbers, last) = match name {
            "count" if is_call => return self.add_count(term, scope, steps),
            "ready" if is_call => return self.add_readiness(term, scope, steps),
            _ if term.owner.is_some() => return self.add_reading(term, scope, steps),
            "chance" => return self.add_chance(term, scope, steps),
            "chance_per_second" if is_call => return self.add_chance(term, scope, steps),
            "min" => (2, Step::Apply(Operator::Min)),
            "max" => (2, Step::Apply(Operator::Max)),
            "abs" => (1, Step::Abs),
            "random" => (0, self.draw()),
            "tick" => (0, Step::Number(self.tick)),
            "duration" => (0, Step::Number(self.duration)),
            _ => return self.add_reading(term, scope, steps),
        };
        check_arguments(term, numbers)?;
        term.arguments
            .iter()
            .try_for_each(|number| self.add(number, Kind::Number, scope, steps))?;
        steps.push(last);
        Ok(Kind::Number)
    }

    fn add_reading(
        &mut self,
        term: &Term,
        scope: Scope<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<Kind, Mistake> {
        let (reading, kind) = self.reading(term, scope)?;
        steps.push(Step::Read(reading));
        Ok(kind)
    }

    fn add_chance(
        &mut self,
        term: &Term,
        scope: Scope<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<Kind, Mistake> {
        check_arguments(term, 1)?;
        steps.push(self.draw());
        self.add(&term.arguments[0], Kind::Number, scope, steps)?;
        match steps.last_mut() {
            _ if term.name.text == "chance" => {}
            Some(Step::Number(chance)) => *chance = per_tick(*chance, self.tick),
            _ => steps.push(Step::PerTick),
        }
        steps.push(Step::Apply(Operator::Below));
        Ok(Kind::Condition)
    }

    fn add_count(
        &mut self,
        term: &Term,
        scope: Scope<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<Kind, Mistake> {
        let [_, radius] = &term.arguments[..] else {
            return Err(Mistake::new(
                term.name.at,
                "count takes what to count and a radius, as in count(enemy, 4)",
            ));
        };
        let thing = self.argument(term, 0, Self::countable)?;
        self.add(radius, Kind::Number, scope, steps)?;
        steps.push(Step::Count(self.spot(term, scope)?, thing));
        Ok(Kind::Number)
    }

    fn add_readiness(
        &mut self,
        term: &Term,
        scope: Scope<'_>,
        steps: &mut Vec<Step>,
    ) -> Result<Kind, Mistake> {
        let action = self.named(term, |own, name| {
            index_of(&own.names.actions, name)
                .ok_or_else(|| unknown_name("action", name, &own.names.actions))
        })?;
        let cooldown =
            Reading::Of(party(term, scope)?, Detail::Column(self.names.first_cooldown() + action));
        steps.extend([Step::Read(cooldown), Step::Number(0.0), Step::Apply(Operator::AtMost)]);
        Ok(Kind::Condition)
    }

    fn draw(&mut self) -> Step {
        self.draws += 1;
        Step::Read(Reading::Random(self.draws))
    }
}

/// The chance in one `tick` of something that has this `chance` to happen within a second.
pub(crate) fn per_tick(chance: f32, tick: f32) -> f32 {
    (1.0 - libm::pow(1.0 - f64::from(chance.clamp(0.0, 1.0)), tick.into())) as f32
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

/// The player whom a term is about, if there is such a one where it stands.
pub(super) fn party(term: &Term, scope: Scope<'_>) -> Result<Party, Mistake> {
    let name = &term.name.text;
    let (at, cause) = match (&term.owner, scope.subject, scope.near) {
        (None, Subject::Player, _) => return Ok(Party::Own),
        (None, Subject::Item, _) => (term.name.at, format!("{name} is a player's, but this rule is for an item")),
        (None, Subject::Side, _) => (
            term.name.at,
            format!("{name} is a player's, but this formula is about a whole side or the match; use a score, as in side.score, or give a rule for = \"anyone\""),
        ),
        (Some(owner), ..) if owner.text != "other" => (owner.at, format!("only other can stand before {name}")),
        (Some(_), _, Some(Thing::Players(_))) => return Ok(Party::Other),
        (Some(owner), ..) => (
            owner.at,
            "there is an other only in the if and do of a rule with near = \"enemy\" or other players, or the if of such a want".to_owned(),
        ),
    };
    Err(Mistake::new(at, cause))
}
