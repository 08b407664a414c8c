//! Formulas of the game's `numbers`, where a file is otherwise to have a value.

use super::{Setting, Value};
use crate::scenario::numbers::work_out;
use crate::spec::definition::{Binding, Named, ScenarioDefinition, takes_numbers};
use crate::spec::input::InputError;

impl Setting {
    /// Puts what each such formula of this file comes to in its place, and gives the formulas.
    pub fn take_formulas(&mut self) -> Result<Vec<Binding>, InputError> {
        let mut bindings = Vec::new();
        let Some(numbers) = self.get("numbers") else { return Ok(bindings) };
        let only_numbers =
            Self::new(self.key.clone(), self.place.clone(), Value::Table(vec![numbers.clone()]));
        let declared = only_numbers.read::<ScenarioDefinition>()?.numbers;
        let defaults = declared.iter().map(|(name, number)| (name, number.default)).collect();
        self.work_out_within(&mut Vec::new(), &defaults, &mut bindings)?;
        Ok(bindings)
    }

    fn work_out_within(
        &mut self,
        path: &mut Vec<String>,
        numbers: &Named<f64>,
        bindings: &mut Vec<Binding>,
    ) -> Result<(), InputError> {
        let is_list = matches!(self.value, Value::List(_));
        match &mut self.value {
            Value::List(inner) | Value::Table(inner) => {
                for (index, setting) in inner.iter_mut().enumerate() {
                    path.push(if is_list { index.to_string() } else { setting.key.clone() });
                    setting.work_out_within(path, numbers, bindings)?;
                    path.pop();
                }
            }
            Value::Text(formula)
                if takes_numbers(&Vec::from_iter(path.iter().map(String::as_str))) =>
            {
                let formula = formula.clone();
                let value = work_out(&formula, numbers).map_err(|error| self.locate(error))?;
                let is_count = ["count", "players", "most"].contains(&self.key.as_str());
                self.value = Value::Real(if is_count { libm::round(value) } else { value });
                bindings.push(Binding { path: path.clone(), formula });
            }
            _ => {}
        }
        Ok(())
    }
}
