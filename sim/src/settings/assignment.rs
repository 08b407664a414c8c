//! `KEY=VALUE`, as it is typed on a command line.

use super::Setting;
use super::parse::Parser;
use crate::spec::input::{InputError, Place, too_deep};
use crate::spec::limits;

/// Splits `text` at each `separator` that is outside all quotes and brackets.
///
/// A single quote counts only at the start of a word, so that `bob's` is plain text.
pub fn split_outside_quotes(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let mut quote = None;
    let mut before = separator;
    text.split(move |c: char| {
        let starts_word = before == separator || " .,=[{".contains(before);
        let is_escaped = quote == Some('"') && before == '\\';
        match (quote, c) {
            (Some(open), _) if c == open && !is_escaped => quote = None,
            (None, '"') => quote = Some(c),
            (None, '\'') if starts_word => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            _ => {}
        }
        // An escaped backslash escapes nothing itself.
        before = if is_escaped { ' ' } else { c };
        c == separator && depth == 0 && quote.is_none()
    })
}

/// The key and the value of `KEY=VALUE`, as text.
pub fn split_assignment(text: &str) -> Option<(&str, &str)> {
    let text = text.trim();
    // The Windows prompt hands on the single quotes that other shells take off.
    let bare = inside(text, '\'').filter(|inner| !inner.contains('\'')).unwrap_or(text);
    let key = split_outside_quotes(bare, '=').next()?;
    Some((key.trim(), bare.get(key.len() + 1..)?.trim()))
}

fn inside(text: &str, quote: char) -> Option<&str> {
    text.strip_prefix(quote)?.strip_suffix(quote)
}

impl Setting {
    /// Reads `KEY=VALUE`, where the key is dotted, as a path of keys and the setting at its end.
    pub fn parse_assignment(place: Place, text: &str) -> Result<(Vec<String>, Self), InputError> {
        let Some((key, value)) = split_assignment(text) else {
            return Err(place.error("write it as KEY=VALUE, such as game.duration=30"));
        };
        let unquoted = |part: &str| inside(part, '\'').map_or(part.replace('"', ""), str::to_owned);
        let mut path: Vec<_> = split_outside_quotes(key, '.').map(unquoted).collect();
        if path.len() > limits::NESTING {
            return Err(place.error(too_deep()));
        }
        let last = path.pop().unwrap_or_default();
        Ok((path, Parser::argument(place, &last, value)?))
    }
}
