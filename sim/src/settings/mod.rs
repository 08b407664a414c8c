//! Definitions as TOML, read as people type it. Nothing else in this crate knows of that format.
//!
//! A file becomes a tree of [`Setting`]s. Each remembers where it was written, also after other
//! files and arguments are laid over the tree. [`Setting::read`] turns the tree into a definition,
//! and [`Setting::locate`] turns an error about that into one that names the file and the line.

mod assignment;
mod mistakes;
mod numbers;
mod parse;
mod read;
mod scenario;
mod versions;
mod write;

pub use crate::spec::input::{choose, decode_text, key_text, number_text, quoted, unknown_name};
pub use assignment::{split_assignment, split_outside_quotes};
pub use versions::VERSION_LINE;
pub use write::to_toml;

use crate::spec::definition::{DefinitionError, Step};
use crate::spec::input::{DECIMAL_COMMA, InputError, Place, excerpt, has_decimal_comma};
use parse::Parser;

#[derive(Clone, Debug)]
enum Value {
    Truth(bool),
    Whole(i128),
    Real(f64),
    Text(String),
    List(Vec<Setting>),
    Table(Vec<Setting>),
}

/// A value with its key and the place where it was written.
#[derive(Clone, Debug)]
pub struct Setting {
    key: String,
    place: Place,
    value: Value,
    /// How a number or a truth value was spelt, in case it was meant as a name.
    spelling: Option<Box<str>>,
    /// The column at which a text starts, if it stands in its line just as it reads.
    column: Option<u32>,
}

impl Setting {
    fn new(key: String, place: Place, value: Value) -> Self {
        Self { key, place, value, spelling: None, column: None }
    }

    /// Reads TOML text. `source` names it in errors.
    pub fn parse(source: &str, text: &str) -> Result<Self, InputError> {
        Parser::file(source, text)
    }

    /// Puts `setting` into the table at `path`, in place of any with its key.
    /// Tables on the way are made where there are none.
    pub fn put(&mut self, path: &[impl AsRef<str>], setting: Self) {
        if !self.is_table() {
            self.value = Value::Table(Vec::new());
            self.place = setting.place.clone();
        }
        let Value::Table(entries) = &mut self.value else { return };
        let key = path.first().map_or(setting.key.as_str(), AsRef::as_ref);
        let index = entries.iter().position(|entry| entry.key == key).unwrap_or_else(|| {
            let key = key.to_owned();
            let place = setting.place.clone();
            entries.push(Self::new(key, place, Value::Table(Vec::new())));
            entries.len() - 1
        });
        match path {
            [] => entries[index] = setting,
            [_, rest @ ..] => entries[index].put(rest, setting),
        }
    }

    /// Takes the setting `key` out of the table at `path`, if it is there.
    pub fn remove(&mut self, path: &[impl AsRef<str>], key: &str) {
        let Value::Table(entries) = &mut self.value else { return };
        match path {
            [] => entries.retain(|entry| entry.key != key),
            [first, rest @ ..] => (entries.iter_mut())
                .filter(|entry| entry.key == first.as_ref())
                .for_each(|entry| entry.remove(rest, key)),
        }
    }

    /// A copy under another key.
    pub fn renamed(&self, key: &str) -> Self {
        Self { key: key.to_owned(), ..self.clone() }
    }

    /// The key that it was written under.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Where it was written.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// An error at the place where it was written.
    pub fn error(&self, cause: impl Into<String>) -> InputError {
        self.place.error(cause)
    }

    /// The entry of this table with the key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().ok()?.iter().find(|entry| entry.key == key)
    }

    /// The setting at the end of a path of keys.
    pub fn at(&self, path: &[&str]) -> Option<&Self> {
        path.iter().try_fold(self, |table, key| table.get(key))
    }

    /// The entry with the key, which must be there.
    pub fn need(&self, key: &str) -> Result<&Self, InputError> {
        self.get(key).ok_or_else(|| self.error(format!("{} needs a value for {key}", self.key)))
    }

    /// An error about the definition that was read from this, at the nearest place that was written.
    pub fn locate(&self, error: DefinitionError) -> InputError {
        let (nearest, is_given) = self.follow(error.path());
        let other = error.other_path().map(|path| self.follow(path));
        let blamed = other.filter(|other| other.1 && !is_given).map_or(nearest, |other| other.0);
        match error.offset().zip(blamed.column) {
            Some((offset, column)) => {
                blamed.place.at_column(column as usize + offset).error(error.cause())
            }
            None => error.in_file().unwrap_or(&blamed.place).error(error.cause_with_offset()),
        }
    }

    /// The setting at the end of a path and `true`, or else the last on the way and `false`.
    fn follow(&self, path: &[Step]) -> (&Self, bool) {
        let next = match path.first() {
            None => return (self, true),
            Some(Step::Key(key)) => self.get(key),
            Some(Step::Item(index)) => self.list().ok().and_then(|items| items.get(*index)),
        };
        next.map_or((self, false), |next| next.follow(&path[1..]))
    }

    /// Checks that this is a table with none but the `known` keys.
    pub fn only_keys(&self, known: &[&str]) -> Result<&Self, InputError> {
        match self.entries()?.iter().find(|entry| !known.contains(&entry.key.as_str())) {
            Some(entry) => Err(entry.error(unknown_name("key", &entry.key, known))),
            None => Ok(self),
        }
    }

    /// Checks that no key that is not `known` here is one of the `keys` of the table `inner`.
    pub fn none_misplaced(
        &self,
        known: &[&str],
        inner: &str,
        keys: &[&str],
    ) -> Result<&Self, InputError> {
        let is_misplaced =
            |entry: &&Self| !known.contains(&entry.key()) && keys.contains(&entry.key());
        match self.entries()?.iter().find(is_misplaced) {
            Some(Self { key, place, .. }) => {
                Err(place.error(format!("unknown key {key:?}; did you mean \"{inner}.{key}\"?")))
            }
            None => Ok(self),
        }
    }

    /// Whether it is a table.
    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// The entries of a table, as written.
    pub fn entries(&self) -> Result<&[Self], InputError> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.mismatch("a table such as { key = value }")),
        }
    }

    /// The items of a list.
    pub fn list(&self) -> Result<&[Self], InputError> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(self.mismatch("a list in [brackets]")),
        }
    }

    /// A string, or a word that only looks like another kind of value, such as the name `1.10`.
    pub fn text(&self) -> Result<&str, InputError> {
        match (&self.value, &self.spelling) {
            (Value::Text(text), _) => Ok(text),
            (_, Some(spelling)) => Ok(spelling),
            _ => Err(self.mismatch("text in quotes")),
        }
    }

    /// The value as one line of TOML.
    pub fn to_toml(&self) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match &self.value {
            Value::Truth(truth) => truth.to_string(),
            Value::Whole(number) => number.to_string(),
            Value::Real(number) => number_text(*number),
            Value::Text(text) => quoted(text),
            Value::List(items) => {
                format!("[{}]", joined(items.iter().map(Self::to_toml).collect()))
            }
            Value::Table(entries) => {
                let entry = |e: &Self| format!("{} = {}", key_text(&e.key), e.to_toml());
                format!("{{ {} }}", joined(entries.iter().map(entry).collect()))
            }
        }
    }

    fn mismatch(&self, wanted: &str) -> InputError {
        let numeric = wanted.contains("number");
        let advice = match &self.value {
            Value::Text(text) if numeric && has_decimal_comma(text) => DECIMAL_COMMA,
            Value::Text(text) if numeric && text.starts_with('.') => "; write a 0 before the point",
            Value::Text(text) if numeric && text.trim().parse::<f64>().is_ok() => {
                "; write it plainly, with no quotes"
            }
            _ => "",
        };
        let found = excerpt(&self.to_toml());
        self.error(format!("{} must be {wanted}, not {found}{advice}", excerpt(&self.key)))
    }
}
