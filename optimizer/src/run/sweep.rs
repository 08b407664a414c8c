//! One key of an experiment with several values.

use dainte_sim::InputError;
use dainte_sim::Place;
use dainte_sim::settings::{split_assignment, split_outside_quotes};

/// A key of the experiment, and the values to try for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl std::str::FromStr for Sweep {
    type Err = InputError;

    /// Reads `KEY=A,B,C`. A comma within brackets or quotes belongs to its value.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let error = |cause: &str| Place::new(&format!("--sweep {text}")).error(cause);
        let (key, list) = split_assignment(text)
            .ok_or_else(|| error("write it as KEY=A,B,C, such as evolve.algorithm=ga,random"))?;
        let values: Vec<String> =
            split_outside_quotes(list, ',').map(|value| value.trim().to_owned()).collect();
        match values
            .iter()
            .enumerate()
            .any(|(index, value)| value.is_empty() || values[..index].contains(value))
        {
            true => Err(error("a value is empty or is listed twice")),
            false => Ok(Self { key: key.to_owned(), values }),
        }
    }
}
