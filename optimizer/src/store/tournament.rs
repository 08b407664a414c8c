//! A tournament's folder: its plan, its game, its entrants' stats, and the rows that have been played.

use super::Folder;
use super::version::read_plan;
use crate::definition::ExperimentDefinition;
use crate::experiment::{Experiment, Lineup, Source};
use crate::files::{parse_file, read_json, read_text, write_with};
use crate::layout::{Kind, STANDINGS, TOURNAMENT};
use crate::results::Standings;
use crate::statistics::Estimate;
use crate::{Error, Registry, layout};
use dainte_sim::internal::container::{Format, OPTIONAL, Reader, Writer};
use dainte_sim::internal::settings::to_toml;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const ROW: Format = Format { name: "row of a tournament", magic: *b"DAINTETR", version: 1 };

/// The section of a row that names the engine which played it.
const ROW_ENGINE: u32 = OPTIONAL | 1;

/// What version 1 of `tournament.toml` has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub version: u32,
    pub matches: usize,
    pub sides: [String; 2],
    pub like_sides: bool,
    pub rows: Vec<Entrant>,
    pub columns: Vec<Entrant>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub name: String,
    pub team: String,
}

/// The fitness of a row and of a column against each other, for each seed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pairing {
    pub row: Vec<f64>,
    pub column: Vec<f64>,
}

impl Pairing {
    /// By how much the row is the fitter.
    pub fn lead(&self) -> Estimate {
        Estimate::of_difference(&self.row, &self.column)
    }
}

/// Where an entrant's stats are, in the form of `best.toml`. The rows are side 0.
fn entrant_file(side: usize, index: usize) -> PathBuf {
    Path::new(layout::WORK).join(format!("{}-{}.toml", ["row", "column"][side], index + 1))
}

fn row_file(row: usize) -> PathBuf {
    Path::new(layout::WORK).join(format!("row-{}.bin", row + 1))
}

impl Plan {
    /// `lineups` has the rows' stats and then the columns'.
    pub fn write(
        &self,
        folder: &Folder,
        game: &Experiment,
        lineups: &[Vec<Lineup>; 2],
    ) -> Result<(), Error> {
        folder.write_all(Path::new(layout::WORK), &game.files())?;
        for (side, lineups) in lineups.iter().enumerate() {
            for (index, lineup) in lineups.iter().enumerate() {
                folder.write(entrant_file(side, index), game.lineup_toml(lineup))?;
            }
        }
        // It marks the folder as a tournament, so it is last.
        folder.write(TOURNAMENT, to_toml(self))
    }

    /// A row that an earlier sitting has played, if that is there, sound, and of this engine.
    pub fn played_row(&self, folder: &Path, row: usize) -> Option<Vec<Pairing>> {
        let mut reader =
            Reader::new(std::fs::File::open(folder.join(row_file(row))).ok()?, ROW).ok()?;
        let section = reader.next_section().ok()?;
        let pairings: Vec<Pairing> = reader.read(section, 1).ok()?;
        let section = reader.next_if(ROW_ENGINE)?;
        if reader.read::<u32>(section, ROW_ENGINE).ok()? != dainte_sim::ENGINE {
            return None;
        }
        let is_whole =
            |pairing: &Pairing| [pairing.row.len(), pairing.column.len()] == [self.matches; 2];
        (pairings.len() == self.columns.len() && pairings.iter().all(is_whole)).then_some(pairings)
    }
}

pub(crate) fn write_row(folder: &Folder, row: usize, pairings: &[Pairing]) -> Result<(), Error> {
    write_with(&folder.file(row_file(row))?, |out| {
        let mut writer = Writer::new(out, ROW)?;
        writer.section(1, &pairings)?;
        writer.section(ROW_ENGINE, &dainte_sim::ENGINE)?;
        writer.finish().map(drop)
    })
}

/// What a tournament's folder holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TournamentData {
    /// The folder.
    pub path: PathBuf,
    /// `tournament.json`, once it has finished.
    pub standings: Option<Standings>,
    /// The game that it is played in.
    pub(crate) definition: ExperimentDefinition,
    pub(crate) plan: Plan,
}

impl TournamentData {
    /// Reads a tournament's folder.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let plan: Plan = read_plan(&parse_file(&path.join(TOURNAMENT))?, Kind::Tournament)?;
        let is_square = plan.rows.len() == plan.columns.len();
        if plan.rows.is_empty()
            || plan.columns.is_empty()
            || plan.matches == 0
            || plan.like_sides && !is_square
        {
            return Err(Error::input(
                &path.join(TOURNAMENT),
                "it lacks entrants or matches; undo any change, or start a new tournament",
            ));
        }
        let standings = read_json(&path.join(STANDINGS))?.map(|stored: Standings| Standings {
            tournament: path.to_string_lossy().into_owned().into(),
            ..stored.with_ranks()
        });
        let fits = |found: &Standings| {
            [found.rows.len(), found.payoffs.len()] == [plan.rows.len(); 2]
                && found
                    .payoffs
                    .iter()
                    .map(Vec::len)
                    .chain([found.columns.len()])
                    .all(|width| width == plan.columns.len())
        };
        if !standings.iter().all(fits) {
            return Err(Error::input(
                &path.join(STANDINGS),
                format!(
                    "it does not belong with {TOURNAMENT}; delete it, and `dainte resume` writes it again"
                ),
            ));
        }
        let definition =
            Source::stored(&path.join(layout::WORK).join(layout::EXPERIMENT))?.definition()?;
        Ok(Self { path: path.to_owned(), standings, definition, plan })
    }

    /// The experiment that it is played in, which needs its brains and games.
    pub fn game(&self, registry: &Registry) -> Result<Experiment, Error> {
        Ok(Source::stored(&self.path.join(layout::WORK).join(layout::EXPERIMENT))?
            .read(registry)?)
    }

    /// The stats of a row, where `side` is 0, or of a column.
    pub(crate) fn lineup(
        &self,
        game: &Experiment,
        side: usize,
        index: usize,
        registry: &Registry,
    ) -> Result<Lineup, Error> {
        let file = self.path.join(entrant_file(side, index));
        game.lineup_from(&file.display().to_string(), &read_text(&file)?, registry)
    }

    /// The stats with which a row meets a column.
    pub(super) fn pairing(
        &self,
        game: &Experiment,
        row: usize,
        column: usize,
        registry: &Registry,
    ) -> Result<Lineup, Error> {
        Ok([self.lineup(game, 0, row, registry)?, self.lineup(game, 1, column, registry)?].concat())
    }
}
