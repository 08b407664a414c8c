//! `record.bin`: what a run has found. It is all that is read of its results, and needs none of its brains or games.
//!
//! bincode writes fields in their order, so no type here that is serialised may change.

use super::Folder;
use crate::experiment::{Experiment, Lineup};
use crate::genome::Genome;
use crate::results::{ArchiveRow, HistoryRow, MatrixRow, Summary};
use crate::{Error, files, json, layout};
use dainte_sim::DaintePlayerStats;
use dainte_sim::internal::container::{Format, FormatError, Reader, Writer};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

const FORMAT: Format = Format { name: "record of a run", magic: *b"DAINTERC", version: 1 };
const PROGRESS: u32 = 1;
const TEST: u32 = 2;
/// As many of these follow as the test's scores need.
const SCORES: u32 = 3;
const SCORES_IN_A_SECTION: usize = 1 << 20;

/// One team's stats by their names. A stat that is no array has one number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TeamStats {
    pub team: String,
    pub values: Vec<(String, Vec<f64>)>,
}

impl TeamStats {
    pub fn of_lineup(lineup: &Lineup, experiment: &Experiment) -> Vec<Self> {
        let named = |(team, stats): &(usize, DaintePlayerStats)| Self {
            team: experiment.scenario.teams()[*team].name.clone(),
            values: stats
                .layout()
                .map(|(stat, span)| (stat.name.to_owned(), stats.values()[span].to_vec()))
                .collect(),
        };
        lineup.iter().map(named).collect()
    }

    pub fn get(&self, stat: &str) -> Option<&[f64]> {
        self.values.iter().find(|(name, _)| name == stat).map(|(_, numbers)| &numbers[..])
    }

    /// Nothing if they do not fit the genome. A stat that does not evolve may be missing, as it may be newer than the run.
    pub fn for_genome(&self, genome: &Genome) -> Option<DaintePlayerStats> {
        let mut values = genome.baseline.values().to_vec();
        for (stat, span) in genome.baseline.layout() {
            match self.get(stat.name) {
                Some(numbers) if numbers.len() == span.len() => {
                    values[span].copy_from_slice(numbers)
                }
                None if genome.genes.iter().all(|gene| gene.name != stat.name) => {}
                _ => return None,
            }
        }
        genome.baseline.with_values(values).ok()
    }
}

/// A team's champion, from the generation in which it became so.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Reign {
    pub since: u32,
    pub stats: TeamStats,
}

/// What the test at the end of a run found, besides its summary.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TestFindings {
    pub matrix: Vec<MatrixRow>,
    pub archive: Vec<(ArchiveRow, Vec<TeamStats>)>,
    /// The stats of each point of the summary's front.
    pub front: Vec<Vec<TeamStats>>,
    /// The files that the run ended with, each by its path in the folder and with its CRC-32.
    pub checksums: Vec<(String, u32)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub history: Vec<HistoryRow>,
    pub champions: Vec<Reign>,
    /// In a league, each team's stats in the latest mixture, with their weights.
    pub mixture: Vec<(f64, TeamStats)>,
    pub test: Option<(Summary, TestFindings)>,
}

#[derive(Serialize, Deserialize)]
struct StoredRow {
    generation: u32,
    team: String,
    matches: u64,
    engine: u32,
    figures: [f64; 7],
}

impl From<&HistoryRow> for StoredRow {
    fn from(row: &HistoryRow) -> Self {
        let figures =
            [row.seconds, row.best, row.mean, row.median, row.worst, row.validated, row.diversity];
        Self {
            generation: row.generation,
            team: row.team.clone(),
            matches: row.matches,
            engine: row.engine,
            figures,
        }
    }
}

impl From<StoredRow> for HistoryRow {
    fn from(StoredRow { generation, team, matches, engine, figures }: StoredRow) -> Self {
        let [seconds, best, mean, median, worst, validated, diversity] = figures;
        Self {
            generation,
            team,
            matches,
            seconds,
            best,
            mean,
            median,
            worst,
            validated,
            diversity,
            engine,
        }
    }
}

impl Findings {
    /// `scores` is the first population's fitness in each test match.
    pub fn write(&self, folder: &Folder, scores: &[f64]) -> Result<(), Error> {
        let history: Vec<_> = self.history.iter().map(StoredRow::from).collect();
        // As JSON, a summary can gain fields.
        let test = self.test.as_ref().map(|(summary, found)| (json::pretty(summary), found));
        files::write_with(&folder.file(layout::RECORD)?, |out| {
            let mut writer = Writer::new(out, FORMAT)?;
            writer.section(PROGRESS, &(history, &self.champions, &self.mixture))?;
            writer.section(TEST, &test)?;
            for part in scores.chunks(SCORES_IN_A_SECTION) {
                writer.section(SCORES, &part)?;
            }
            writer.finish().map(drop)
        })
    }

    pub fn read(path: &Path) -> Result<Self, FormatError> {
        let mut reader = open(path)?;
        let section = reader.next_section()?;
        let (history, champions, mixture): (Vec<StoredRow>, _, _) =
            reader.read(section, PROGRESS)?;
        let section = reader.next_section()?;
        let test = match reader.read::<Option<(String, TestFindings)>>(section, TEST)? {
            Some((summary, found)) => {
                let summary = serde_json::from_str(&summary)
                    .map_err(|error| section.damaged(error.to_string()))?;
                Some((summary, found))
            }
            None => None,
        };
        Ok(Self {
            history: history.into_iter().map(HistoryRow::from).collect(),
            champions,
            mixture,
            test,
        })
    }

    /// The scores are many and seldom wanted, so they are read apart from the rest.
    pub fn read_scores(path: &Path, count: usize) -> Result<Vec<f64>, FormatError> {
        let mut reader = open(path)?;
        reader.next_section()?;
        reader.next_section()?;
        let mut scores = Vec::new();
        while scores.len() < count {
            let section = reader.next_section()?;
            scores.extend(reader.read::<Vec<f64>>(section, SCORES)?);
        }
        Ok(scores)
    }
}

fn open(path: &Path) -> Result<Reader<BufReader<File>>, FormatError> {
    let reader = Reader::new(BufReader::new(File::open(path)?), FORMAT)?;
    match reader.version() {
        1 => Ok(reader),
        _ => Err(reader.unknown_version()),
    }
}
