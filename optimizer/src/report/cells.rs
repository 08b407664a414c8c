//! Users' text as cells of a table, and back.

use serde::Deserialize;

/// A spreadsheet takes a cell that starts with one of these for a formula, or drops the quote.
const RISKY: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// A user's text as a cell that no spreadsheet runs.
pub(crate) fn text_cell(text: &str) -> String {
    if text.trim_start_matches(' ').starts_with(RISKY) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// A setting's value as a cell: a number as it is, and anything else as text.
pub(crate) fn value_cell(value: &str) -> String {
    if value.parse::<f64>().is_ok_and(f64::is_finite) { value.to_owned() } else { text_cell(value) }
}

pub(super) fn from_text_cell<'de, D: serde::Deserializer<'de>>(
    cell: D,
) -> Result<String, D::Error> {
    String::deserialize(cell).map(|cell| plain(&cell).to_owned())
}

pub(crate) fn plain(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}
