//! Reading settings as people type them.
//!
//! A file becomes a tree of [`Setting`]s. Each remembers where it was written, also after other
//! files and arguments are laid over the tree, so every error can name its place.

mod assignment;
mod error;
mod parse;
mod text;

pub use assignment::{split_assignment, split_outside_quotes};
pub(crate) use error::excerpt;
pub use error::{InputError, Origin, Place, ValueError, unknown_name};
pub(crate) use parse::{DECIMAL_COMMA, has_decimal_comma};
pub(crate) use text::{check_size, too_many_vertices};
pub use text::{decode_text, key_text, number_text, quoted};

use parse::Parser;
use std::ops::RangeInclusive;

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
}

impl Setting {
    fn new(key: String, place: Place, value: Value) -> Self {
        Self { key, place, value, spelling: None }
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
        }
        let Value::Table(entries) = &mut self.value else { return };
        let key = path.first().map_or(setting.key.as_str(), AsRef::as_ref);
        let index = entries.iter().position(|entry| entry.key == key).unwrap_or_else(|| {
            let (key, place) = (key.to_owned(), setting.place.clone());
            entries.push(Self::new(key, place, Value::Table(Vec::new())));
            entries.len() - 1
        });
        match path {
            [] => entries[index] = setting,
            [_, rest @ ..] => entries[index].put(rest, setting),
        }
    }

    /// A table with the same key and place, and no entries.
    pub fn emptied(&self) -> Self {
        Self::new(self.key.clone(), self.place.clone(), Value::Table(Vec::new()))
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

    /// Reads the entry with the key, or gives `default` if there is none.
    pub fn or<'a, T>(
        &'a self,
        key: &str,
        default: T,
        read: impl FnOnce(&'a Self) -> Result<T, InputError>,
    ) -> Result<T, InputError> {
        self.get(key).map_or(Ok(default), read)
    }

    /// The entry with the key, which must be there.
    pub fn need(&self, key: &str) -> Result<&Self, InputError> {
        self.get(key).ok_or_else(|| self.error(format!("{} needs a value for {key}", self.key)))
    }

    /// The table with the key, or an empty one, checked to hold only `known` keys.
    pub fn section(
        &self,
        key: &str,
        known: &[&str],
    ) -> Result<std::borrow::Cow<'_, Self>, InputError> {
        Ok(match self.get(key) {
            Some(section) => std::borrow::Cow::Borrowed(section.only_keys(known)?),
            None => {
                let (key, place) = (key.to_owned(), self.place.clone());
                std::borrow::Cow::Owned(Self::new(key, place, Value::Table(Vec::new())))
            }
        })
    }

    /// The entry with the key, or else this: the best place to blame for a setting's value.
    pub fn blame(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(self)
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

    /// Whether it is a list.
    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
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

    /// `true` or `false`.
    pub fn truth(&self) -> Result<bool, InputError> {
        match self.value {
            Value::Truth(truth) => Ok(truth),
            _ => Err(self.mismatch("true or false")),
        }
    }

    /// A finite number.
    pub fn number(&self) -> Result<f64, InputError> {
        match self.value {
            Value::Whole(number) => Ok(number as f64),
            Value::Real(number) if number.is_finite() => Ok(number),
            Value::Real(_) => Err(self.mismatch("a finite number")),
            _ => Err(self.mismatch("a number")),
        }
    }

    /// A number that is 0 or more.
    pub fn not_negative(&self) -> Result<f64, InputError> {
        self.number_where(|number| number >= 0.0, "0 or more")
    }

    /// A number above 0.
    pub fn positive(&self) -> Result<f64, InputError> {
        self.number_where(|number| number > 0.0, "more than 0")
    }

    /// A number that passes a test, which `wanted` puts in words.
    pub fn number_where(
        &self,
        test: impl Fn(f64) -> bool,
        wanted: &str,
    ) -> Result<f64, InputError> {
        let number = self.number()?;
        if test(number) { Ok(number) } else { Err(self.mismatch(wanted)) }
    }

    /// A whole number within `range`. `50.0` is as good as `50`.
    pub fn whole<T>(&self, range: RangeInclusive<T>) -> Result<T, InputError>
    where
        T: TryFrom<i128> + PartialOrd + std::fmt::Display,
    {
        let number = match self.value {
            Value::Whole(number) => Some(number),
            Value::Real(number) if number.fract() == 0.0 => Some(number as i128),
            _ => None,
        };
        let number = number.and_then(|number| T::try_from(number).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.mismatch(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// The index of the name that was chosen, in any letter case and with `-`, `_` or a space.
    pub fn choice(&self, names: &[impl AsRef<str>]) -> Result<usize, InputError> {
        let plain = |name: &str| name.trim().to_lowercase().replace(['_', ' '], "-");
        let text = self.text()?;
        let exact = names.iter().position(|name| name.as_ref() == text);
        exact
            .or_else(|| names.iter().position(|name| plain(name.as_ref()) == plain(text)))
            .ok_or_else(|| self.error(unknown_name(&self.key, text, names)))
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
