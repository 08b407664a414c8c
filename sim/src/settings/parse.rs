//! TOML text becomes a tree of settings that remember their lines.

use super::{Setting, Value};
use crate::spec::input::{
    DECIMAL_COMMA, InputError, Place, check_size, excerpt, has_decimal_comma, too_deep,
};
use crate::spec::limits;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const FARTHEST_COLUMN: usize = 2_000;

pub(super) struct Parser<'a> {
    text: &'a str,
    place: Place,
    /// The offset at which each line starts. An argument has no lines worth naming.
    line_starts: Option<Vec<usize>>,
}

impl<'a> Parser<'a> {
    pub fn file(source: &str, text: &'a str) -> Result<Setting, InputError> {
        let place = Place::new(source);
        check_size(&place, text, false)?;
        let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let parser = Self { text, place, line_starts: Some(starts.collect()) };
        let table = DeTable::parse(text).map_err(|error| {
            let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
            if open_brackets(&text[..offset]) > limits::NESTING {
                return parser.place_of(offset).error(too_deep());
            }
            let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
            let line = text[start..].lines().next().unwrap_or_default();
            parser.place_of(offset).error(syntax_cause(error.message(), line))
        })?;
        let value = parser.table(table.get_ref(), 0)?;
        Ok(Setting::new(source.to_owned(), parser.place, value))
    }

    /// The value of `--set KEY=VALUE`. What is not TOML is a string without its quotes, or a list
    /// of such words, which is what a shell leaves of `["a", "b"]`.
    pub fn argument(place: Place, key: &str, text: &'a str) -> Result<Setting, InputError> {
        let parser = Self { text, place, line_starts: None };
        match DeValue::parse(text) {
            Err(_) if let Some(words) = bare_words(text) => {
                let item = |word| Self::argument(parser.place.clone(), key, word);
                let value = Value::List(words.into_iter().map(item).collect::<Result<_, _>>()?);
                Ok(Setting::new(key.to_owned(), parser.place, value))
            }
            Err(error)
                if error.span().is_some_and(|at| {
                    open_brackets(&text[..text.floor_char_boundary(at.start)]) > limits::NESTING
                }) =>
            {
                Err(parser.place.error(too_deep()))
            }
            Err(error) if text.starts_with(['[', '{']) => {
                Err(parser.place.error(syntax_cause(error.message(), text)))
            }
            Err(_) => Ok(Setting::new(key.to_owned(), parser.place, Value::Text(text.to_owned()))),
            Ok(value) => parser.setting(key, &value, 0, 0),
        }
    }

    fn place_of(&self, offset: usize) -> Place {
        match &self.line_starts {
            Some(starts) => self.place.at_line(starts.partition_point(|&start| start <= offset)),
            None => self.place.clone(),
        }
    }

    /// Nothing far into a line, where counting up to each of many texts would take long.
    fn column_of(&self, offset: usize) -> Option<u32> {
        let starts = self.line_starts.as_ref()?;
        let before =
            &self.text[starts[starts.partition_point(|&start| start <= offset) - 1]..offset];
        (before.len() < FARTHEST_COLUMN).then(|| before.chars().count() as u32 + 1)
    }

    fn table(&self, table: &DeTable<'_>, depth: usize) -> Result<Value, InputError> {
        let entries = table
            .iter()
            .map(|(key, value)| self.setting(key.get_ref(), value, key.span().start, depth));
        Ok(Value::Table(entries.collect::<Result<_, _>>()?))
    }

    fn setting(
        &self,
        key: &str,
        written: &Spanned<DeValue<'_>>,
        offset: usize,
        depth: usize,
    ) -> Result<Setting, InputError> {
        let place = self.place_of(offset).at_offset(offset);
        if depth > limits::NESTING {
            return Err(place.error(too_deep()));
        }
        let unreadable = || place.error(format!("{key} is not a number that can be read"));
        let spelling = &self.text[written.span()];
        let value = match written.get_ref() {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(_) => Value::Text(spelling.to_owned()),
            DeValue::Boolean(truth) => Value::Truth(*truth),
            DeValue::Integer(number) => Value::Whole(
                i128::from_str_radix(number.as_str(), number.radix()).map_err(|_| unreadable())?,
            ),
            DeValue::Float(number) => {
                Value::Real(number.as_str().parse().map_err(|_| unreadable())?)
            }
            DeValue::Table(table) => self.table(table, depth + 1)?,
            DeValue::Array(items) => Value::List(
                (items.iter())
                    .map(|item| self.setting(key, item, item.span().start, depth + 1))
                    .collect::<Result<_, _>>()?,
            ),
        };
        let is_word = matches!(value, Value::Truth(_) | Value::Whole(_) | Value::Real(_));
        // Only a name is ever typed so, and a map's corners should not each carry a copy.
        let may_be_name = is_word && (depth == 0 || self.line_starts.is_none());
        let is_plain = |text: &str| spelling.get(1..spelling.len() - 1) == Some(text);
        let column = matches!(&value, Value::Text(text) if is_plain(text))
            .then(|| self.column_of(written.span().start + 1));
        Ok(Setting {
            column: column.flatten(),
            key: key.to_owned(),
            place,
            value,
            spelling: may_be_name.then(|| spelling.into()),
        })
    }
}

/// How many brackets are still open at the end of some text.
fn open_brackets(text: &str) -> usize {
    text.matches(['[', '{']).count().saturating_sub(text.matches([']', '}']).count())
}

fn bare_words(list: &str) -> Option<Vec<&str>> {
    let words: Vec<_> =
        list.strip_prefix('[')?.strip_suffix(']')?.split(',').map(str::trim).collect();
    let is_word = |word: &&str| {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    words.iter().all(is_word).then_some(words)
}

/// The parser's message, or the likely slip of the hand behind it.
fn syntax_cause(message: &str, line: &str) -> String {
    let code = line.split('#').next().unwrap_or_default().trim_matches([' ', '\t']);
    let advice = if code.contains(['“', '”', '‘', '’', '„']) {
        "; use straight quotes (\") in place of curly ones"
    } else if code.contains(|c: char| c.is_whitespace() && !c.is_ascii() || c == '\u{200B}') {
        "; the line holds a no-break or invisible space, so type it again"
    } else if code.contains(['−', '–']) {
        "; use a plain hyphen (-) as the minus sign"
    } else if has_decimal_comma(code) && !code.contains('[') {
        DECIMAL_COMMA
    } else if code.contains('\\') {
        "; a backslash starts an escape, so write a path with / or in 'single quotes'"
    } else if code.split_once('=').is_some_and(|(_, value)| bare_words(value.trim()).is_some()) {
        "; in a file, each name in a list needs quotes"
    } else if !code.is_empty() && !code.contains(['=', '[', ']', '}']) {
        "; a setting is written key = value, and a comment starts with #"
    } else {
        ""
    };
    format!("cannot read `{}`: {}{advice}", excerpt(code), message.trim_end())
}
