//! CSV files, which are written for users and never read back.

use crate::Error;
use serde::{Serialize, Serializer};
use std::io::Write;
use std::path::Path;

/// A spreadsheet takes a cell that starts with one of these for a formula, or drops the quote.
const RISKY: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// A user's text as a cell that no spreadsheet runs.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a>(pub &'a str);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.trim_start_matches(' ').starts_with(RISKY) {
            serializer.collect_str(&format_args!("'{}", self.0))
        } else {
            serializer.serialize_str(self.0)
        }
    }
}

/// A setting's value as a cell: a number as it was typed, and anything else as [`Text`].
pub(crate) struct Value<'a>(pub &'a str);

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.parse::<f64>().is_ok_and(f64::is_finite) {
            serializer.serialize_str(self.0)
        } else {
            Text(self.0).serialize(serializer)
        }
    }
}

/// A number as a cell, in the shortest form that reads back exactly.
#[derive(Clone, Copy)]
pub(crate) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&dainte_sim::internal::settings::number_text(self.0))
    }
}

/// A CSV file that is written as its rows come.
pub(crate) struct Table<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    path: &'a Path,
}

impl Table<'_> {
    /// A row is a tuple. A list or a tuple within it gives several cells, and `None` an empty one.
    pub fn row(&mut self, cells: impl Serialize) -> Result<(), Error> {
        self.writer.serialize(cells).map_err(|error| match error.into_kind() {
            // The cause is kept as it is, so that a closed pipe is known for one.
            csv::ErrorKind::Io(error) => Error::writing(self.path)(error),
            other => Error::Failed(format!("{other:?}")),
        })
    }
}

/// Replaces a file with these columns and the rows that `fill` writes, unless that fails.
pub(crate) fn write_table<T>(
    path: &Path,
    columns: impl IntoIterator<Item = impl AsRef<str>>,
    fill: impl FnOnce(&mut Table<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let columns: Vec<_> = columns.into_iter().collect();
    super::try_write_with(path, |out| {
        let mut table =
            Table { writer: csv::WriterBuilder::new().has_headers(false).from_writer(out), path };
        table.row(columns.iter().map(|column| Text(column.as_ref())).collect::<Vec<_>>())?;
        let value = fill(&mut table)?;
        table.writer.flush().map_err(Error::writing(path))?;
        Ok(value)
    })
}
