//! `checkpoint.bin`: all that `resume` needs.

mod v1;
mod v2;

use super::folder::Folder;
use crate::evolution::{EngineChange, State};
use crate::{Error, files};
use dainte_sim::internal::container::{Format, FormatError, OPTIONAL, Reader, Writer};
use std::io::{BufReader, Read, Seek};
use std::path::Path;

pub(crate) const NEWEST: &str = "checkpoint.bin";
/// The one before it, kept in case the newest is damaged.
pub(crate) const OLDER: &str = "checkpoint.old.bin";
pub(crate) const FORMAT: Format = Format { name: "checkpoint", magic: *b"DAINTECP", version: 2 };
const STATE: u32 = 1;
const PROGRESS: u32 = 2;
const LEAGUE: u32 = OPTIONAL | 1;
/// Pairs of a generation and the engine that played from it on.
const ENGINES: u32 = OPTIONAL | 2;
/// The generations at whose end tactics adapted, and those tactics.
const ADAPTATIONS: u32 = OPTIONAL | 3;

#[derive(Clone, Debug)]
pub(crate) struct Checkpoint {
    /// The experiment file, and a digest of the files beside it, to notice that they were edited.
    pub experiment: String,
    pub attachments: u64,
    pub state: State,
    /// Each population's search, in the search's own encoding.
    pub searches: Vec<Vec<u8>>,
    /// That of the format which it was read from, or is to be written in.
    pub version: u32,
}

/// Reads every byte of a checkpoint, and gives the generations that it holds.
pub fn check_checkpoint(input: impl Read + Seek) -> Result<u32, FormatError> {
    Checkpoint::read(input).map(|checkpoint| checkpoint.state.generation)
}

impl Checkpoint {
    pub fn write(self, folder: &Folder) -> Result<(), Error> {
        // A second link keeps the old file without a moment in which there is no newest.
        let newest = folder.file(NEWEST)?;
        let older = folder.file(OLDER)?;
        if newest.exists() {
            // The run is whole without the spare, so nothing that befalls that may end it.
            let _ = std::fs::remove_file(&older);
            let _ = std::fs::hard_link(&newest, &older);
        }
        files::write_with(&newest, |out| {
            let mut writer = Writer::new(out, FORMAT)?;
            let league = self.state.league.clone().map(v1::League::from);
            let engines: Vec<(u32, u32)> =
                self.state.engines.iter().map(|change| (change.since, change.engine)).collect();
            // It comes first, so that a file which is cut short cannot pass for one without it.
            writer.section(ENGINES, &engines)?;
            if !self.state.adaptations.is_empty() {
                writer.section(ADAPTATIONS, &v2::Adaptations::of(&self.state))?;
            }
            writer.section(PROGRESS, &v2::Progress::of(&self.state))?;
            writer.section(STATE, &v1::Checkpoint::from(self))?;
            league.iter().try_for_each(|league| writer.section(LEAGUE, league))?;

            writer.finish().map(drop)
        })
    }

    /// Nothing if there is no such file.
    pub fn open(path: &Path) -> Result<Option<Self>, FormatError> {
        match std::fs::File::open(path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
            file => Self::read(BufReader::new(file?)).map(Some),
        }
    }

    fn read(input: impl Read + Seek) -> Result<Self, FormatError> {
        let mut reader = Reader::new(input, FORMAT)?;
        let engines: Vec<(u32, u32)> = match reader.next_if(ENGINES) {
            Some(section) => reader.read(section, ENGINES)?,
            None => Vec::new(),
        };
        let adaptations = reader
            .next_if(ADAPTATIONS)
            .map(|section| reader.read::<v2::Adaptations>(section, ADAPTATIONS))
            .transpose()?;
        let progress = match reader.version() {
            1 => None,
            2 => {
                let section = reader.next_section()?;
                Some(reader.read::<v2::Progress>(section, PROGRESS)?)
            }
            _ => return Err(reader.unknown_version()),
        };
        let section = reader.next_section()?;
        let mut checkpoint: Self = reader.read::<v1::Checkpoint>(section, STATE)?.into();
        checkpoint.version = reader.version();
        if let Some(section) = reader.next_if(LEAGUE) {
            checkpoint.state.league = Some(reader.read::<v1::League>(section, LEAGUE)?.into());
        }
        checkpoint.state.engines =
            engines.into_iter().map(|(since, engine)| EngineChange { since, engine }).collect();
        if let Some(progress) = progress {
            progress.add_to(&mut checkpoint.state);
        }
        if let Some(adaptations) = adaptations {
            adaptations.add_to(&mut checkpoint.state);
        }
        reader.expect_end()?;
        match checkpoint.state.is_whole()
            && checkpoint.state.lineages.len() == checkpoint.searches.len()
        {
            true => Ok(checkpoint),
            false => Err(section.damaged("the history does not fit the generation")),
        }
    }
}
