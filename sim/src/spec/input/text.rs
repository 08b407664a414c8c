//! Bytes become text, however an editor saved them, and values become TOML text.

use super::error::{InputError, Place};
use crate::spec::limits;

/// Reads UTF-8, or what a byte order mark says, and makes every line end `\n`.
pub fn decode_text(source: &str, bytes: &[u8]) -> Result<String, InputError> {
    let place = Place::new(source);
    if bytes.len() > limits::TEXT_BYTES {
        let limit = limits::TEXT_BYTES / 1_000_000;
        return Err(place.error(format!("the file is over the limit of {limit} MB of text")));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let unreadable = text.find(|c| c == '\0' || is_malformed && c == char::REPLACEMENT_CHARACTER);
    if let Some(offset) = unreadable {
        let cause =
            "this is not text in UTF-8, or in UTF-16 with a byte order mark; save it as UTF-8";
        return Err(place.at_line(line_of(text.as_bytes(), offset)).error(cause));
    }
    // Tools that join files can leave a second mark, and old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

pub(crate) fn line_of(bytes: &[u8], offset: usize) -> usize {
    1 + bytes[..offset.min(bytes.len())].iter().filter(|&&byte| byte == b'\n').count()
}

/// Refuses text with more points or deeper brackets than the limits, before it is parsed.
/// A point is a `[` followed by a number; in `wkt`, a `(` or a comma followed by one.
pub(crate) fn check_size(place: &Place, text: &str, wkt: bool) -> Result<(), InputError> {
    // In TOML and JSON a bracket may be in a comment or a string, so only what is absurd is refused
    // here. Their parsers apply the true limit, but only after reading the whole text.
    let deepest = if wkt { limits::NESTING } else { 1000 * limits::NESTING };
    let mut points = 0;
    let mut depth = 0_usize;
    let mut opened = false;
    for (offset, byte) in text.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        points += usize::from(opened && matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.'));
        opened = if wkt { matches!(byte, b'(' | b',') } else { byte == b'[' };
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let cause = match () {
            () if points > limits::VERTICES => too_many_vertices(),
            () if depth > deepest => too_deep(),
            () => continue,
        };
        return Err(place.at_line(line_of(text.as_bytes(), offset)).error(cause));
    }
    Ok(())
}

pub(crate) fn too_many_vertices() -> String {
    format!("there are more vertices than the limit of {}; simplify the map", limits::VERTICES)
}

pub(crate) fn too_deep() -> String {
    format!("brackets are nested deeper than the limit of {}", limits::NESTING)
}

/// `text` as a TOML string.
pub fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// `name` as a TOML key, in quotes if it needs them.
pub fn key_text(name: &str) -> String {
    let bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    if bare && !name.is_empty() { name.to_owned() } else { quoted(name) }
}

/// The shortest TOML number that reads back as exactly `value`.
pub fn number_text(value: f64) -> String {
    let plain = value == 0.0 || (1e-6..1e15).contains(&value.abs());
    // Adding zero drops the sign of -0, which a TOML integer could not keep.
    if plain { format!("{}", value + 0.0) } else { format!("{value:e}") }
}

pub(crate) const DECIMAL_COMMA: &str = "; a comma in a number is ambiguous: write 0.5 with a decimal point, and 1000 with no separator";

pub(crate) fn has_decimal_comma(text: &str) -> bool {
    let between_digits = |w: &[u8]| w[0].is_ascii_digit() && w[1] == b',' && w[2].is_ascii_digit();
    text.as_bytes().windows(3).any(between_digits)
}
