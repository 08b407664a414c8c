//! What is wrong with a definition, and at which key.

use crate::spec::input::{InputError, Place, excerpt, key_text};
use std::fmt;

/// One step into a definition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// To a field, or to a named entry.
    Key(String),
    /// To an item of a list, counted from 0.
    Item(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Item(index)
    }
}

/// Why a definition cannot be compiled. It prints as `game.tick: tick must be more than 0, not 0`.
///
/// It is made where the fault is found, and each caller on the way out adds its step with [`Self::at`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DefinitionError {
    path: Vec<Step>,
    /// Another key that has a part in the fault, for when the first was left at its default.
    other_path: Option<Vec<Step>>,
    cause: String,
    /// The cause starts with "must be", and the first key that is added becomes its subject.
    lacks_subject: bool,
    /// The fault is in a file that the definition holds, such as a map.
    in_file: Option<Box<Place>>,
    /// In a formula, the characters before the fault.
    offset: Option<u32>,
}

impl DefinitionError {
    /// A fault of the value at hand.
    pub fn new(cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self {
            path: Vec::new(),
            other_path: None,
            cause,
            lacks_subject: false,
            in_file: None,
            offset: None,
        }
    }

    /// Says that the value at hand is `found`, and must be something else.
    #[doc(hidden)]
    pub fn mismatch(wanted: impl fmt::Display, found: impl fmt::Display) -> Self {
        Self { lacks_subject: true, ..Self::new(format!("must be {wanted}, not {found}")) }
    }

    /// The same fault, seen from one step farther out.
    #[doc(hidden)]
    pub fn at(mut self, step: impl Into<Step>) -> Self {
        let step = step.into();
        if let Step::Key(key) = &step
            && std::mem::take(&mut self.lacks_subject)
        {
            self.cause = format!("{} {}", excerpt(key), self.cause);
        }
        self.other_path.iter_mut().for_each(|other| other.insert(0, step.clone()));
        self.path.insert(0, step);
        self
    }

    /// The same with another key to blame, where the first was left at its default.
    #[doc(hidden)]
    pub fn or_at(self, key: &str) -> Self {
        Self { other_path: Some(vec![key.into()]), ..self }
    }

    /// The same fault in another table, whose path takes the place of the first steps.
    pub(crate) fn moved_to<const STEPS: usize>(mut self, table: [Step; STEPS]) -> Self {
        self.path.splice(..STEPS, table);
        self
    }

    /// The same fault, this many characters into the text at hand.
    pub(crate) fn after(self, characters: usize) -> Self {
        Self { offset: Some(characters as u32), ..self }
    }

    pub(crate) fn offset(&self) -> Option<usize> {
        self.offset.map(|offset| offset as usize)
    }

    /// The cause, with the place within a formula for one who cannot be given a column.
    pub(crate) fn cause_with_offset(&self) -> String {
        match self.offset {
            Some(offset) => format!("at character {}: {}", offset + 1, self.cause),
            None => self.cause.clone(),
        }
    }

    /// The way to what is wrong.
    pub fn path(&self) -> &[Step] {
        &self.path
    }

    /// What is wrong, and what to do.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn other_path(&self) -> Option<&[Step]> {
        self.other_path.as_deref()
    }

    pub(crate) fn in_file(&self) -> Option<&Place> {
        self.in_file.as_deref()
    }
}

impl From<InputError> for DefinitionError {
    fn from(InputError { place, cause }: InputError) -> Self {
        Self { in_file: Some(Box::new(place)), ..Self::new(cause) }
    }
}

impl From<DefinitionError> for InputError {
    /// With no text to point into, the place is the path.
    fn from(error: DefinitionError) -> Self {
        let step = |step: &Step| match step {
            Step::Key(key) => format!(".{}", key_text(key)),
            Step::Item(index) => format!("[{index}]"),
        };
        let path: String = error.path.iter().map(step).collect();
        let cause = error.cause_with_offset();
        let place =
            error.in_file.map_or_else(|| Place::new(path.trim_start_matches('.')), |place| *place);
        place.error(cause)
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        InputError::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for DefinitionError {}
