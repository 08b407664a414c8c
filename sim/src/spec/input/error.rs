//! What is wrong with a file, and where.

use std::fmt;
use std::sync::Arc;

/// A place in what a user wrote: a line of a file, or a command-line argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    source: Arc<str>,
    line: Option<usize>,
    column: Option<u32>,
    origin: Origin,
    /// The bytes before the setting that is written here, which tells those on one line apart.
    offset: Option<u32>,
}

/// How a value reached the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// In a file or a preset.
    File,
    /// Typed as one `KEY=VALUE`, as after `--set`.
    Typed,
    /// As one of the values of a sweep.
    Swept,
}

impl Place {
    /// The whole of a file or an argument.
    pub fn new(source: &str) -> Self {
        Self { source: source.into(), line: None, column: None, origin: Origin::File, offset: None }
    }

    /// Gives it another origin than a file.
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// How what is written there reached the program.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// A line of the same file, counted from 1.
    pub fn at_line(&self, line: usize) -> Self {
        Self { line: Some(line), column: None, ..self.clone() }
    }

    pub(crate) fn at_offset(self, offset: usize) -> Self {
        Self { offset: Some(offset as u32), ..self }
    }

    /// Whether the two are in one setting.
    pub(crate) fn is_in_setting_of(&self, other: &Self) -> bool {
        self.offset.is_some() && self.offset == other.offset && self.source == other.source
    }

    /// A column of the same line, counted in characters from 1.
    pub(crate) fn at_column(&self, column: usize) -> Self {
        Self { column: Some(column as u32), ..self.clone() }
    }

    /// The column, counted in characters from 1, if it is within a formula.
    pub fn column(&self) -> Option<usize> {
        self.column.map(|column| column as usize)
    }

    /// The name of the file or argument.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The line, counted from 1, unless it is the whole of a file or an argument.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// An error at this place.
    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError { place: self.clone(), cause: cause.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "{}:{line}:{column}", self.source),
            (Some(line), None) => write!(f, "{}:{line}", self.source),
            (None, _) => f.write_str(&self.source),
        }
    }
}

/// Input that cannot be used. It prints as `chase.toml:14: unknown stat "runspeed"; ...`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct InputError {
    /// Where it is.
    pub place: Place,
    /// What is wrong, and what to do.
    pub cause: String,
}

/// A name or a number that a program gave, and that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ValueError(pub(crate) String);

impl From<ValueError> for String {
    fn from(error: ValueError) -> Self {
        error.0
    }
}

/// Names that are less alike than this are not offered as what was meant.
const ALIKE: f64 = 0.8;
/// No more of a user's text than this is repeated in a message.
const QUOTED_CHARACTERS: usize = 60;

/// Says that `name` is no known `kind` of thing, with a guess if there is one, and all that are `known`.
pub fn unknown_name(kind: &str, name: &str, known: &[impl AsRef<str>]) -> String {
    let name = excerpt(name);
    let known = known.iter().map(AsRef::as_ref);
    let nearest = known
        .clone()
        .map(|other| (strsim::jaro_winkler(&name.to_lowercase(), &other.to_lowercase()), other))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let choices = known.collect::<Vec<_>>().join(", ");
    match nearest {
        Some((likeness, only)) if likeness >= ALIKE && only == choices => {
            format!("unknown {kind} {name:?}; did you mean {only:?}?")
        }
        Some((likeness, other)) if likeness >= ALIKE => {
            format!("unknown {kind} {name:?}; did you mean {other:?}? The choices are: {choices}")
        }
        Some(_) => format!("unknown {kind} {name:?}; use one of: {choices}"),
        None => format!("unknown {kind} {name:?}; there are none here"),
    }
}

/// The index of the name that was chosen, in any letter case and with `-`, `_` or a space.
/// An error calls it an unknown `kind` of thing.
pub fn choose(kind: &str, text: &str, names: &[impl AsRef<str>]) -> Result<usize, String> {
    let plain = |name: &str| name.trim().to_lowercase().replace(['_', ' '], "-");
    let exact = names.iter().position(|name| name.as_ref() == text);
    exact
        .or_else(|| names.iter().position(|name| plain(name.as_ref()) == plain(text)))
        .ok_or_else(|| unknown_name(kind, text, names))
}

pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
