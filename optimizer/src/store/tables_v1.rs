//! Dainte 0.1 kept no record of a run, so the findings of its runs are read from their tables.

use super::findings::{Findings, Reign, TeamStats, TestFindings};
use crate::definition::ExperimentDefinition;
use crate::files::read_json;
use crate::results::{ArchiveRow, FIRST_ENGINE, HistoryRow, MatrixRow, Summary};
use crate::{Error, layout};
use csv::StringRecord;
use dainte_sim::internal::Place;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

pub(super) fn findings(
    folder: &Path,
    definition: &ExperimentDefinition,
) -> Result<Findings, Error> {
    // It was written last, so the tables that are read after it are no older.
    let summary: Option<Summary> = read_json(&folder.join(layout::SUMMARY))?;
    let history: Vec<HistoryRow> = Table::read(folder.join(layout::HISTORY))?.typed()?;
    let champions = reigns(&Table::read(folder.join(layout::CHAMPIONS))?, definition)?;
    // The champion of a league of engine 1 is a single member.
    let mixture = match history.last() {
        Some(row) if row.engine > FIRST_ENGINE => {
            mixture(&Table::read(folder.join(layout::LEAGUE))?, definition)?
        }
        _ => Vec::new(),
    };
    let Some(summary) = summary else {
        return Ok(Findings { history, champions, mixture, test: None });
    };
    let matrix: Vec<MatrixRow> = Table::read(folder.join(layout::MATRIX))?.typed()?;
    let archive = archive(&Table::read(folder.join(layout::ARCHIVE))?, definition)?;
    let front = front(&Table::read(folder.join(layout::FRONT))?, &summary, definition);
    let found = TestFindings { matrix, archive, front, checksums: Vec::new() };
    Ok(Findings { history, champions, mixture, test: Some((summary, found)) })
}

/// The first `count` scores. The first release wrote none.
pub(super) fn scores(folder: &Path, count: usize) -> Option<Vec<f64>> {
    #[derive(Deserialize)]
    struct Row {
        champion: f64,
    }
    let mut table = csv::Reader::from_path(folder.join(layout::SCORES)).ok()?;
    table.deserialize().take(count).map(|row| row.ok().map(|row: Row| row.champion)).collect()
}

/// The columns that say whose stats a row has.
#[derive(Deserialize)]
struct Owner {
    #[serde(default)]
    generation: u32,
    team: String,
}

fn reigns(table: &Table, definition: &ExperimentDefinition) -> Result<Vec<Reign>, Error> {
    let mut reigns: Vec<Reign> = Vec::new();
    for (Owner { generation, team }, row) in table.typed()?.into_iter().zip(&table.rows) {
        let cells = table.header.iter().zip(row).skip(layout::CHAMPION_COLUMNS.len());
        let mut stats = team_stats(&team, cells, definition);
        let before = reigns.iter().map(|reign| &reign.stats).rfind(|stats| stats.team == team);
        // A network's weights were left out while they stayed the same.
        for (place, stat) in before.iter().flat_map(|before| before.values.iter().enumerate()) {
            if stats.get(&stat.0).is_none() {
                stats.values.insert(place.min(stats.values.len()), stat.clone());
            }
        }
        if before != Some(&stats) {
            reigns.push(Reign { since: generation, stats });
        }
    }
    Ok(reigns)
}

fn mixture(
    table: &Table,
    definition: &ExperimentDefinition,
) -> Result<Vec<(f64, TeamStats)>, Error> {
    #[derive(Deserialize)]
    struct Member {
        team: String,
        league_weight: f64,
    }
    let mut mixture = Vec::new();
    for (Member { team, league_weight }, row) in table.typed()?.into_iter().zip(&table.rows) {
        let cells = table
            .header
            .iter()
            .zip(row)
            .skip(layout::CHAMPION_COLUMNS.len() + layout::LEAGUE_COLUMNS.len());
        if league_weight > 0.0 {
            mixture.push((league_weight, team_stats(&team, cells, definition)));
        }
    }
    Ok(mixture)
}

fn archive(
    table: &Table,
    definition: &ExperimentDefinition,
) -> Result<Vec<(ArchiveRow, Vec<TeamStats>)>, Error> {
    let mut archive: Vec<(ArchiveRow, Vec<TeamStats>)> = Vec::new();
    let elites = table.typed::<ArchiveRow>()?.into_iter().zip(table.typed::<Owner>()?);
    for ((elite, owner), row) in elites.zip(&table.rows) {
        let cells = table.header.iter().zip(row).skip(layout::ARCHIVE_COLUMNS.len());
        let stats = team_stats(&owner.team, cells, definition);
        match archive.last_mut() {
            Some((last, teams)) if *last == elite => teams.push(stats),
            _ => archive.push((elite, vec![stats])),
        }
    }
    Ok(archive)
}

/// One row holds all the teams, each with its name before its stats if there are several.
fn front(
    table: &Table,
    summary: &Summary,
    definition: &ExperimentDefinition,
) -> Vec<Vec<TeamStats>> {
    let metrics = summary.front.first().map_or(0, |point| point.metrics.len());
    let stat_columns = table.header.len().saturating_sub(3 * metrics);
    let of_team = |row: &StringRecord, team: &str| {
        let prefix = if summary.teams.len() > 1 { format!("{team}.") } else { String::new() };
        let cells = table.header.iter().zip(row).skip(metrics).take(stat_columns);
        let own = cells.filter_map(|(column, cell)| Some((column.strip_prefix(&prefix)?, cell)));
        team_stats(team, own, definition)
    };
    let of_row = |row| summary.teams.iter().map(|(team, _)| of_team(row, team)).collect();
    table.rows.iter().map(of_row).collect()
}

/// An array is either one cell, `[a b c]`, or the columns `name_0`, `name_1` and so on.
fn team_stats<'a>(
    team: &str,
    cells: impl Iterator<Item = (&'a str, &'a str)>,
    definition: &ExperimentDefinition,
) -> TeamStats {
    let is_stat =
        |name: &str| definition.teams.get(team).is_some_and(|own| own.stats.get(name).is_some());
    let mut values: Vec<(String, Vec<f64>)> = Vec::new();
    for (column, cell) in cells {
        let numbers = cell.trim_matches(['[', ']']).split(' ').map(str::parse);
        let Ok(numbers) = numbers.collect::<Result<Vec<f64>, _>>() else { continue };
        let stat = match column.rsplit_once('_') {
            Some((array, index)) if index.parse::<usize>().is_ok() && !is_stat(column) => array,
            _ => column,
        };
        match values.last_mut() {
            Some((last, earlier)) if last == stat => earlier.extend(numbers),
            _ => values.push((stat.to_owned(), numbers)),
        }
    }
    TeamStats { team: team.to_owned(), values }
}

/// A CSV file, without the quotes that guard its text. One that does not exist has no rows.
#[derive(Default)]
struct Table {
    path: PathBuf,
    header: StringRecord,
    rows: Vec<StringRecord>,
}

impl Table {
    fn read(path: PathBuf) -> Result<Self, Error> {
        if !path.exists() {
            return Ok(Self::default());
        }
        let plain = |row: &StringRecord| {
            let mut plain: StringRecord =
                row.iter().map(|cell| cell.strip_prefix('\'').unwrap_or(cell)).collect();
            plain.set_position(row.position().cloned());
            plain
        };
        let read = || -> csv::Result<_> {
            let mut reader = csv::Reader::from_path(&path)?;
            let header = plain(reader.headers()?);
            let rows = reader.records().map(|row| Ok(plain(&row?)));
            Ok((header, rows.collect::<csv::Result<_>>()?))
        };
        let (header, rows) = read().map_err(|error| unreadable(&path, &error))?;
        Ok(Self { path, header, rows })
    }

    fn typed<T: DeserializeOwned>(&self) -> Result<Vec<T>, Error> {
        let rows = self.rows.iter().map(|row| row.deserialize(Some(&self.header)));
        rows.collect::<Result<_, _>>().map_err(|error| unreadable(&self.path, &error))
    }
}

fn unreadable(path: &Path, error: &csv::Error) -> Error {
    let file = Place::new(&path.display().to_string());
    let place = error.position().map_or(file.clone(), |at| file.at_line(at.line() as usize));
    place.error(error.to_string()).into()
}
