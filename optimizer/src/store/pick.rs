//! Which match of a job to watch, and where its replay comes from.

use super::{RunData, TournamentData};
use crate::experiment::Lineup;
use crate::{Error, Experiment, Registry, layout};
use dainte_sim::internal::Options;
use dainte_sim::internal::replay::{Recorder, Replay};
use dainte_sim::{Match, Scenario};
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A match to watch.
#[derive(Clone)]
pub enum Pick {
    /// A replay.
    File(PathBuf),
    /// A run's champions.
    Champions {
        /// The run.
        run: Arc<RunData>,
        /// One for each evolving team, or one for all. 0 is the baseline.
        generations: Vec<u32>,
        /// With none, they play the experiment's own game.
        condition: Option<String>,
    },
    /// The column and the row of a cell of a run's archive.
    Elite(Arc<RunData>, usize, usize),
    /// A point of a run's front.
    Point(Arc<RunData>, usize),
    /// A row of a tournament against a column.
    Pairing(Arc<TournamentData>, usize, usize),
    /// An experiment's first match, up to this many seconds.
    Experiment(Box<Experiment>, f64),
}

/// Where a replay's bytes are.
#[derive(Clone)]
pub enum Recording {
    /// In a file.
    File(PathBuf),
    /// In memory, as the match was played for the purpose.
    Memory(Arc<[u8]>),
}

/// What a [`Recording`] is read from.
pub trait ReplayInput: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReplayInput for T {}

impl Recording {
    /// Opens as much of it as is sound. `title` is what errors call a replay that has no file.
    pub fn open(&self, title: &str) -> Result<Replay<Box<dyn ReplayInput>>, Error> {
        let (input, path): (Box<dyn ReplayInput>, _) = match self {
            Self::File(path) => {
                crate::files::check_not_folder(path, "replays/best.replay")?;
                let file = File::open(path)
                    .map_err(|error| Error::input(path, format!("cannot read it: {error}")))?;
                (Box::new(BufReader::new(file)), path.as_path())
            }
            Self::Memory(bytes) => (Box::new(Cursor::new(bytes.clone())), Path::new(title)),
        };
        Replay::open(input).map_err(|error| Error::input(path, error))
    }
}

/// Opens a replay of which every byte is sound.
pub(crate) fn open_whole(path: &Path) -> Result<Replay<Box<dyn ReplayInput>>, Error> {
    Recording::File(path.to_owned()).open("")?.verified().map_err(|error| Error::input(path, error))
}

impl Pick {
    /// A run's champions of one generation, under its usual condition.
    pub fn generation(run: &Arc<RunData>, generation: u32) -> Self {
        Self::under(run, generation, run.usual_condition())
    }

    /// A run's champions of one generation, under a condition.
    pub fn under(run: &Arc<RunData>, generation: u32, condition: Option<&str>) -> Self {
        Self::Champions {
            run: run.clone(),
            generations: vec![generation],
            condition: condition.map(str::to_owned),
        }
    }

    /// The run that it is a match of.
    pub fn run(&self) -> Option<&Arc<RunData>> {
        match self {
            Self::Champions { run, .. } | Self::Elite(run, ..) | Self::Point(run, _) => Some(run),
            Self::File(_) | Self::Pairing(..) | Self::Experiment(..) => None,
        }
    }

    /// What to call it.
    pub fn title(&self) -> String {
        match self {
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Champions { run, generations, condition } => {
                let who = match generations[..] {
                    [0] => format!("{}: baseline", run.name()),
                    [last] if last == run.generations() => format!("{}: champion", run.name()),
                    [only] => format!("{}: generation {only}", run.name()),
                    _ => {
                        let teams = run.teams.iter().zip(generations);
                        teams
                            .map(|(team, at)| format!("{team} of generation {at}"))
                            .collect::<Vec<_>>()
                            .join(" v ")
                    }
                };
                condition.as_ref().map_or(who.clone(), |condition| format!("{who}, {condition}"))
            }
            Self::Elite(run, column, row) => format!("{}: cell {column}, {row}", run.name()),
            Self::Point(run, index) => format!("{}: point {} of the front", run.name(), index + 1),
            Self::Pairing(tournament, row, column) => {
                format!(
                    "{} v {}",
                    tournament.plan.rows[*row].name, tournament.plan.columns[*column].name
                )
            }
            Self::Experiment(experiment, _) => experiment.name().to_owned(),
        }
    }

    /// The saved replay, or else the match played now.
    pub fn recording(&self, registry: &Registry) -> Result<Recording, Error> {
        if let Some(path) = self.saved() {
            return Ok(Recording::File(path));
        }
        let (experiment, scenario) = self.scenario(registry)?;
        let seed = match self.run() {
            Some(run) => run.summary.as_ref().map_or(1, |summary| summary.replay_seed),
            None => experiment.seed(),
        };
        let until = if let Self::Experiment(_, until) = self { *until } else { f64::INFINITY };
        let mut game =
            Match::try_new(&scenario, seed, Options::default()).map_err(Error::failed)?;
        let mut recorder =
            Recorder::new(Vec::new(), &game, experiment.replay_every()).map_err(Error::failed)?;
        while !game.is_over() && game.world().time() < until {
            game.step();
            recorder.record(&game).map_err(Error::failed)?;
        }
        Ok(Recording::Memory(recorder.finish(&game).map_err(Error::failed)?.into()))
    }

    /// The experiment that it comes from, and the match itself. That needs the job's brains and games.
    pub fn scenario(&self, registry: &Registry) -> Result<(Experiment, Scenario), Error> {
        let experiment = match self {
            Self::File(path) => return Err(Error::input(path, "a replay has no experiment")),
            Self::Champions { run, .. } | Self::Elite(run, ..) | Self::Point(run, _) => {
                run.experiment(registry)?
            }
            Self::Pairing(tournament, ..) => tournament.game(registry)?,
            Self::Experiment(experiment, _) => (**experiment).clone(),
        };
        let condition = match self {
            Self::Champions { condition, .. } => condition.as_deref(),
            Self::Elite(run, ..) | Self::Point(run, _) => run.usual_condition(),
            Self::Pairing(..) => {
                experiment.training_conditions().first().map(|first| first.name.as_str())
            }
            Self::File(_) | Self::Experiment(..) => None,
        };
        let condition = condition
            .map(|name| experiment.condition_index(name))
            .transpose()
            .map_err(Error::Failed)?;
        let lineup = experiment.with_adapted_tactics(&self.lineup(&experiment, registry)?);
        let scenario = experiment.fielding_under(condition, &lineup);
        Ok((experiment, scenario))
    }

    fn lineup(&self, experiment: &Experiment, registry: &Registry) -> Result<Lineup, Error> {
        let missing =
            |run: &RunData| Error::input(&run.path, format!("the run has no {}", self.title()));
        match self {
            Self::File(_) | Self::Experiment(..) => Ok(Lineup::new()),
            Self::Champions { run, generations, .. } => run.champions(experiment, generations),
            Self::Elite(run, column, row) => {
                let found = run
                    .test
                    .archive
                    .iter()
                    .find(|(elite, _)| elite.column == *column && elite.row == *row);
                let (_, stats) = found.ok_or_else(|| missing(run))?;
                Ok([run.last_champions(experiment)?, run.lineup(experiment, stats)?].concat())
            }
            Self::Point(run, index) => {
                run.lineup(experiment, run.test.front.get(*index).ok_or_else(|| missing(run))?)
            }
            Self::Pairing(tournament, row, column) => {
                tournament.pairing(experiment, *row, *column, registry)
            }
        }
    }

    /// The replay that was saved of this match, which opens without the run's brains.
    pub(crate) fn saved(&self) -> Option<PathBuf> {
        let (run, generations, condition) = match self {
            Self::File(path) => return Some(path.clone()),
            Self::Champions { run, generations, condition } => (run, generations, condition),
            _ => return None,
        };
        // Until a run has finished, its replays may be those of an earlier end.
        let last = run.summary.as_ref()?.generations;
        let [baseline, best] = match condition {
            Some(condition) => layout::condition_replays(condition),
            None => [layout::BASELINE_REPLAY, layout::BEST_REPLAY].map(str::to_owned),
        };
        let name = match generations[..] {
            [0] => baseline,
            [generation] if generation == last => best,
            [generation] if condition.is_none() => layout::milestone_replay(generation),
            _ => return None,
        };
        Some(run.path.join(layout::REPLAYS).join(name)).filter(|path| path.is_file())
    }
}
