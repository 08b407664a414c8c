//! Values that follow from a game's `numbers`, as in `radius = "hill_size"`.
//!
//! A definition holds what each formula comes to, and beside that a list of the formulas.

use super::{DefinitionError, ScenarioDefinition};
use serde::Serialize;
use serde_json::Value;

/// A formula that stands in place of a value.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Binding {
    /// The keys that lead to the value, with the index of each item of a list as text.
    pub(crate) path: Vec<String>,
    pub(crate) formula: String,
}

impl Binding {
    /// An error about its formula, as seen from the whole definition.
    pub(crate) fn blame(&self, error: DefinitionError) -> DefinitionError {
        let mut steps = self.path.iter().enumerate().rev();
        steps.by_ref().fold(error, |error, (depth, step)| match step.parse::<usize>() {
            // A team may be named by a number.
            Ok(index) if depth > 1 => error.at(index),
            _ => error.at(step.as_str()),
        })
    }
}

/// Whether a formula of `numbers` can stand at a path.
pub(crate) fn takes_numbers(path: &[&str]) -> bool {
    let is_index = |step: &str| step.parse::<usize>().is_ok();
    let is_in_shape = |rest: &[&str]| match rest {
        [.., "x" | "y" | "radius"] => true,
        [.., corner, axis] => is_index(corner) && is_index(axis),
        _ => false,
    };
    match path {
        ["arena", "obstacles", _, rest @ ..]
        | ["game", "zones", _, rest @ ..]
        | ["game", "items" | "doors", _, "at", rest @ ..]
        | ["teams" | "classes", _, "base" | "route", rest @ ..] => is_in_shape(rest),
        ["game", "items", _, key] => !["at", "through"].contains(key),
        ["game", "tag_reach"] | ["teams" | "classes", _, "players" | "most"] => true,
        _ => false,
    }
}

fn value_at<'a>(tree: &'a mut Value, path: &[impl AsRef<str>]) -> Option<&'a mut Value> {
    path.iter().try_fold(tree, |value, step| match value {
        Value::Array(items) => items.get_mut(step.as_ref().parse::<usize>().ok()?),
        _ => value.get_mut(step.as_ref()),
    })
}

/// In a serialised scenario, puts each formula in place of its value, as a file has it.
pub fn write_formulas(scenario: &mut Value) {
    let bindings = scenario.as_object_mut().and_then(|table| table.shift_remove("bindings"));
    for binding in bindings.iter().filter_map(Value::as_array).flatten() {
        let steps = binding["path"].as_array().into_iter().flatten();
        let path: Vec<_> = steps.filter_map(Value::as_str).collect();
        if let Some(value) = value_at(scenario, &path) {
            *value = binding["formula"].clone();
        }
    }
}

impl ScenarioDefinition {
    /// A copy with one of the `values` for each of its bindings. A count is rounded.
    pub(crate) fn with_bound_values(&self, values: &[f64]) -> Result<Self, DefinitionError> {
        let mut bare = self.clone();
        let map = bare.arena.map.take();
        bare.bindings.clear();
        let mut tree = serde_json::to_value(bare).expect("a definition is plain data");
        for (binding, &value) in self.bindings.iter().zip(values) {
            let Some(place) = value_at(&mut tree, &binding.path) else { continue };
            if !place.is_u64() {
                *place = value.into();
            } else if (-0.5..f64::from(u32::MAX)).contains(&value) {
                *place = (libm::round(value) as u64).into();
            } else {
                return Err(binding.blame(DefinitionError::mismatch("a count", value)));
            }
        }
        let mut bound: Self = serde_json::from_value(tree)
            .map_err(|error| DefinitionError::new(error.to_string()).at("numbers"))?;
        bound.arena.map = map;
        Ok(bound)
    }
}
