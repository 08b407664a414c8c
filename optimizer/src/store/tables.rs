//! The CSV files of a run.

use crate::experiment::Experiment;
use crate::genome::Genome;
use crate::report::{plain, text_cell};
use crate::{Error, files};
use dainte_sim::DaintePlayerStats;
use dainte_sim::Place;
use dainte_sim::settings::number_text;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::path::Path;

/// A CSV file being built in memory.
pub(crate) struct Table(csv::Writer<Vec<u8>>);

impl Table {
    pub fn new(columns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut table = Self(csv::Writer::from_writer(Vec::new()));
        table.row(columns.into_iter().map(|column| text_cell(column.as_ref())));
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.write_record(cells).expect("every row has a cell for each column");
    }

    pub fn bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("writing to memory cannot fail")
    }
}

/// A CSV file that is written as its rows come.
pub(crate) struct StreamedTable<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    path: &'a Path,
}

impl StreamedTable<'_> {
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<(), Error> {
        self.writer.write_record(cells).map_err(|error| match error.into_kind() {
            // The cause is kept as it is, so that a closed pipe is known for one.
            csv::ErrorKind::Io(error) => Error::writing(self.path)(error),
            other => Error::Failed(format!("{other:?}")),
        })
    }
}

/// Replaces a file with the rows that `fill` writes, unless that fails.
pub(crate) fn write_table<T>(
    path: &Path,
    fill: impl FnOnce(&mut StreamedTable<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    files::try_write_with(path, |out| {
        let mut table = StreamedTable { writer: csv::Writer::from_writer(out), path };
        let value = fill(&mut table)?;
        table.writer.flush().map_err(Error::writing(path)).map(|()| value)
    })
}

/// The part of a row of `scores.csv` that is read again.
#[derive(Deserialize)]
pub(crate) struct ScoreRow {
    pub champion: f64,
}

/// The column of a network's weights. They share one cell, as a spreadsheet has too few columns for them.
const NETWORK_WEIGHTS: &str = "weights";

/// Each column of some stats, with the numbers that it holds. Any other array has `name_0`, `name_1` and so on.
fn columns_of(stats: &DaintePlayerStats) -> Vec<(String, Range<usize>)> {
    let mut columns = Vec::new();
    for (stat, span) in stats.layout() {
        if stat.is_array() && stats.network().is_none() {
            columns.extend(
                span.enumerate().map(|(index, at)| (format!("{}_{index}", stat.name), at..at + 1)),
            );
        } else {
            columns.push((stat.name.to_owned(), span));
        }
    }
    columns
}

/// What stands before a team's stats in the columns of `front.csv`, where one row holds all the teams.
pub(crate) fn front_prefix(experiment: &Experiment, team: usize) -> String {
    match experiment.evolve.genomes.len() {
        1 => String::new(),
        _ => format!("{}.", experiment.scenario.teams()[team].name),
    }
}

/// The stat columns of a table whose teams may have different brains.
pub(crate) struct StatColumns(Vec<String>);

impl StatColumns {
    pub fn new<'a>(teams: impl Iterator<Item = &'a DaintePlayerStats>) -> Self {
        let mut names = Vec::new();
        for stats in teams {
            let new: Vec<_> = columns_of(stats)
                .into_iter()
                .map(|(name, _)| name)
                .filter(|name| !names.contains(name))
                .collect();
            names.extend(new);
        }
        Self(names)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn cells(&self, stats: &DaintePlayerStats) -> Vec<String> {
        let own: BTreeMap<_, _> = columns_of(stats).into_iter().collect();
        let cell = |span: &Range<usize>| {
            let numbers: Vec<_> =
                stats.values()[span.clone()].iter().map(|&value| number_text(value)).collect();
            if span.len() == 1 { numbers.concat() } else { format!("[{}]", numbers.join(" ")) }
        };
        self.0.iter().map(|name| own.get(name).map_or(String::new(), cell)).collect()
    }

    /// Empties the cell of a network's weights, which then stands for the same as in its team's last row.
    pub fn omit_weights(&self, cells: &mut [String]) {
        let weights = cells
            .iter_mut()
            .zip(&self.0)
            .filter(|(cell, name)| *name == NETWORK_WEIGHTS && cell.starts_with('['));
        weights.for_each(|(cell, _)| cell.clear());
    }
}

/// A CSV file as read. One that does not exist has no rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    header: csv::StringRecord,
    rows: Vec<csv::StringRecord>,
}

fn unreadable(path: &Path, error: csv::Error) -> Error {
    let place = Place::new(&path.display().to_string());
    error
        .position()
        .map_or(place.clone(), |at| place.at_line(at.line() as usize))
        .error(error.to_string())
        .into()
}

impl Rows {
    pub fn read(path: &Path) -> Result<Self, Error> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let read = |mut reader: csv::Reader<_>| {
            Ok(Self {
                header: reader.headers()?.clone(),
                rows: reader.records().collect::<Result<_, _>>()?,
            })
        };
        csv::Reader::from_path(path).and_then(read).map_err(|error| unreadable(path, error))
    }

    pub fn read_as<T: DeserializeOwned>(path: &Path) -> Result<(Vec<T>, Self), Error> {
        let table = Self::read(path)?;
        let typed: Result<_, _> =
            table.rows.iter().map(|row| row.deserialize(Some(&table.header))).collect();
        Ok((typed.map_err(|error| unreadable(path, error))?, table))
    }

    pub fn cell(&self, row: usize, column: &str) -> Option<&str> {
        self.rows
            .get(row)?
            .get(self.header.iter().position(|name| plain(name) == column)?)
            .map(plain)
    }

    /// A cell, or for weights that are left out, the last that their team has.
    fn filled_cell(&self, row: usize, column: &str) -> Option<&str> {
        let cell = self.cell(row, column)?;
        if !cell.is_empty() || column != NETWORK_WEIGHTS {
            return Some(cell);
        }
        let earlier =
            (0..row).rev().filter(|&earlier| self.cell(earlier, "team") == self.cell(row, "team"));
        earlier
            .filter_map(|earlier| self.cell(earlier, column))
            .find(|cell| !cell.is_empty())
            .or(Some(cell))
    }

    pub fn rows_of<'a>(&'a self, team: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..self.rows.len()).filter(move |&row| self.cell(row, "team") == Some(team))
    }

    /// The stats in a row. One that does not evolve needs no column, as it may be newer than the file.
    pub fn stats(&self, row: usize, genome: &Genome) -> Option<DaintePlayerStats> {
        self.prefixed_stats(row, genome, "")
    }

    /// The same where each stat's column has a prefix.
    pub fn prefixed_stats(
        &self,
        row: usize,
        genome: &Genome,
        prefix: &str,
    ) -> Option<DaintePlayerStats> {
        let mut values = genome.baseline.values().to_vec();
        for (name, span) in columns_of(&genome.baseline) {
            match self.filled_cell(row, &format!("{prefix}{name}")) {
                Some(cell) => {
                    let numbers =
                        cell.trim_matches(['[', ']']).split(' ').map(|number| number.parse().ok());
                    let numbers = numbers
                        .collect::<Option<Vec<f64>>>()
                        .filter(|numbers| numbers.len() == span.len())?;
                    values[span].copy_from_slice(&numbers);
                }
                None if genome.genes.iter().any(|gene| gene.span.contains(&span.start)) => {
                    return None;
                }
                None => {}
            }
        }
        genome.baseline.with_values(values).ok()
    }
}
