//! The game's `numbers`, and the parts of a definition that follow from them.

use super::script::parse::{self, Expression, Form, Mistake, Operator, Term};
use crate::spec::definition::{DefinitionError, Named, ScenarioDefinition};
use crate::spec::input::unknown_name;

/// What a formula of some `numbers` comes to.
pub(crate) fn work_out(formula: &str, numbers: &Named<f64>) -> Result<f64, DefinitionError> {
    match value(&parse::expression(formula)?, numbers)? {
        finite if finite.is_finite() => Ok(finite),
        _ => Err(DefinitionError::new("this gives no number, as after a division by 0")),
    }
}

fn value(expression: &Expression, numbers: &Named<f64>) -> Result<f64, Mistake> {
    let unusable = || {
        Mistake::new(expression.at, "only the game's numbers, brackets and + - * / can stand here")
    };
    match &expression.form {
        // The text 0.1 is meant, and not the nearest `f32`.
        Form::Number(number) => Ok(number.to_string().parse().unwrap_or_default()),
        Form::Term(Term { owner: None, name, arguments }) if arguments.is_empty() => {
            let unknown = || {
                Mistake::new(
                    name.at,
                    unknown_name("number", &name.text, &Vec::from_iter(numbers.names())),
                )
            };
            numbers.get(&name.text).copied().ok_or_else(unknown)
        }
        Form::Minus(inner) => Ok(-value(inner, numbers)?),
        Form::Operation(operator, operands) => {
            let left = value(&operands[0], numbers)?;
            let right = value(&operands[1], numbers)?;
            match operator {
                Operator::Add => Ok(left + right),
                Operator::Subtract => Ok(left - right),
                Operator::Multiply => Ok(left * right),
                Operator::Divide => Ok(left / right),
                _ => Err(unusable()),
            }
        }
        Form::Term(_) | Form::Not(_) => Err(unusable()),
    }
}

/// What each of a definition's bindings comes to.
pub(super) fn bound_values(
    definition: &ScenarioDefinition,
    numbers: &Named<f64>,
) -> Result<Vec<f64>, DefinitionError> {
    let bindings = definition.bindings.iter();
    bindings
        .map(|binding| work_out(&binding.formula, numbers).map_err(|error| binding.blame(error)))
        .collect()
}

/// Whether a place or a size follows from the number with this name.
pub(super) fn is_bound(definition: &ScenarioDefinition, name: &str) -> bool {
    let others: Named<f64> = definition
        .numbers
        .names()
        .filter(|other| *other != name)
        .map(|other| (other, 1.0))
        .collect();
    let lacks_it = |formula: &str| {
        parse::expression(formula).is_ok_and(|parsed| value(&parsed, &others).is_err())
    };
    definition.bindings.iter().any(|binding| lacks_it(&binding.formula))
}
