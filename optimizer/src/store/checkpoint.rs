//! All that `resume` needs. The order of the fields is part of the file format.

use super::Folder;
use crate::Error;
use crate::files;
use dainte_sim::container::{Format, FormatError, Reader, Writer};
use serde::{Deserialize, Serialize};
use std::io::{BufReader, Read, Seek};
use std::path::Path;

pub(crate) const NEWEST: &str = "checkpoint.bin";
/// The one before it, kept in case the newest is damaged.
pub(crate) const OLDER: &str = "checkpoint.old.bin";
pub(crate) const FORMAT: Format = Format { name: "checkpoint", magic: *b"DAINTECP", version: 1 };
const STATE: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// The experiment file, and a digest of the files beside it, to notice that they were edited.
    pub experiment: String,
    pub attachments: u64,
    pub generation: u32,
    pub matches: u64,
    pub seconds: f64,
    pub lineages: Vec<Lineage>,
    /// Each population's search, in the search's own encoding.
    pub searches: Vec<Vec<u8>>,
}

/// What has become of one population.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lineage {
    /// Each genome that has been champion, with the generation in which it became so.
    pub champions: Vec<(u32, Vec<f64>)>,
    /// One for each generation.
    pub records: Vec<Record>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub matches: u64,
    pub seconds: f64,
    pub best: f64,
    pub mean: f64,
    pub median: f64,
    pub worst: f64,
    pub validated: f64,
    pub diversity: f64,
}

/// Reads every byte of a checkpoint, and gives the generations that it holds.
pub fn check_checkpoint(input: impl Read + Seek) -> Result<u32, FormatError> {
    Checkpoint::read(input).map(|checkpoint| checkpoint.generation)
}

impl Lineage {
    /// The index among the champions of the one who reigned after a generation.
    pub fn reigning(&self, generation: u32) -> Option<usize> {
        self.champions.partition_point(|champion| champion.0 <= generation).checked_sub(1)
    }
}

impl Checkpoint {
    pub fn write(&self, folder: &Folder) -> Result<(), Error> {
        // A second link keeps the old file without a moment in which there is no newest.
        let (newest, older) = (folder.file(NEWEST)?, folder.file(OLDER)?);
        if newest.exists() {
            // The run is whole without the spare, so nothing that befalls that may end it.
            let _ = std::fs::remove_file(&older);
            let _ = std::fs::hard_link(&newest, &older);
        }
        files::write_with(&newest, |out| {
            let mut writer = Writer::new(out, FORMAT)?;
            writer.section(STATE, self)?;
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
        let section = reader.next_section()?;
        let checkpoint: Self = reader.read(section, STATE)?;
        reader.expect_end()?;
        let is_whole = |lineage: &Lineage| {
            let crowned = || lineage.champions.iter().map(|champion| champion.0);
            let in_order = crowned().next() == Some(1)
                && crowned().is_sorted()
                && crowned().all(|at| at <= checkpoint.generation);
            in_order && lineage.records.len() == checkpoint.generation as usize
        };
        match checkpoint.lineages.iter().all(is_whole)
            && checkpoint.lineages.len() == checkpoint.searches.len()
        {
            true => Ok(checkpoint),
            false => Err(section.damaged("the history does not fit the generation")),
        }
    }
}
