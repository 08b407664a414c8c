//! A replay that is ready to be shown at any moment, from a file or played for the purpose.

use crate::scene::{Moment, Stage, TRAIL_FRAMES};
use dainte::{Error, Experiment, Registry, RunData};
use dainte_sim::replay::{Frame, Recorder, Replay};
use dainte_sim::{Match, Scenario};
use std::collections::BTreeMap;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// With more players than this, trails hide the field and cost too much to fetch.
const MOST_TRAILED: u32 = 1_200;

pub trait Input: Read + Seek + Send {}

impl<T: Read + Seek + Send> Input for T {}

pub fn is_replay(path: &Path) -> bool {
    let mut start = [0; 8];
    let has_magic =
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"DAINTERP";
    has_magic || path.extension().is_some_and(|end| end.eq_ignore_ascii_case("replay"))
}

/// A match to watch.
#[derive(Clone)]
pub enum Pick {
    File(PathBuf),
    /// A run's champions of these generations, one for each evolving team or one for all. 0 is the baseline.
    Champions(Arc<RunData>, Vec<u32>),
    /// A cell of a run's archive.
    Elite(Arc<RunData>, usize, usize),
    /// An experiment's first match, up to this many seconds.
    Experiment(Box<Experiment>, f64),
}

impl Pick {
    pub fn generation(run: &Arc<RunData>, generation: u32) -> Self {
        Self::Champions(run.clone(), vec![generation])
    }

    fn title(&self) -> String {
        match self {
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Champions(run, generations) => match generations[..] {
                [0] => format!("{}: baseline", run.name()),
                [last] if last == run.generations() => format!("{}: champion", run.name()),
                [only] => format!("{}: generation {only}", run.name()),
                _ => run
                    .teams
                    .iter()
                    .zip(generations)
                    .map(|(team, at)| format!("{team} of generation {at}"))
                    .collect::<Vec<_>>()
                    .join(" v "),
            },
            Self::Elite(run, column, row) => format!("{}: cell {column}, {row}", run.name()),
            Self::Experiment(experiment, _) => experiment.name.clone(),
        }
    }

    /// The replay that a run saved of this match, which opens without the run's brains.
    fn saved(&self) -> Option<PathBuf> {
        let Self::Champions(run, generations) = self else { return None };
        let name = match generations[..] {
            [0] => "baseline.replay".to_owned(),
            [last] if last == run.generations() => "best.replay".to_owned(),
            [only] => format!("generation-{only:04}.replay"),
            _ => return None,
        };
        Some(run.path.join("replays").join(name))
            .filter(|path| run.summary.is_some() && path.is_file())
    }
}

/// Where a clip's bytes are.
#[derive(Clone)]
pub enum Origin {
    File(PathBuf),
    Memory(Arc<[u8]>),
}

pub struct Clip {
    pub title: String,
    pub origin: Origin,
    pub stage: Stage,
    pub replay: Replay<Box<dyn Input>>,
    /// The frames round the last moment shown.
    frames: BTreeMap<usize, Arc<Frame>>,
    /// Why the last moment could not be read.
    unreadable: Option<String>,
}

fn played(scenario: &Scenario, seed: u64, every: u32, until: f64) -> std::io::Result<Origin> {
    let mut game = Match::new(scenario, seed);
    let mut recorder = Recorder::new(Vec::new(), &game, every)?;
    while !game.is_over() && game.world().time() < until {
        game.step();
        recorder.record(&game)?;
    }
    Ok(Origin::Memory(recorder.finish(&game)?.into()))
}

impl Clip {
    /// It may play a whole match, so the window calls it on another thread.
    pub fn load(pick: Pick, registry: &Registry) -> Result<Self, Error> {
        let in_run = |run: &RunData, choose: &dyn Fn(&Experiment) -> Result<Scenario, Error>| {
            let (experiment, seed) = (
                run.experiment(registry)?,
                run.summary.as_ref().map_or(1, |summary| summary.replay_seed),
            );
            Ok::<_, Error>(played(
                &choose(&experiment)?,
                seed,
                experiment.replay_every,
                f64::INFINITY,
            ))
        };
        let origin = match (pick.saved(), &pick) {
            (Some(path), _) => Ok(Origin::File(path)),
            (_, Pick::File(path)) => Ok(Origin::File(path.clone())),
            (_, Pick::Champions(run, generations)) => {
                in_run(run, &|experiment| run.champions(experiment, generations))?
            }
            (_, Pick::Elite(run, column, row)) => {
                in_run(run, &|experiment| run.elite(experiment, *column, *row))?
            }
            (_, Pick::Experiment(experiment, until)) => {
                played(&experiment.scenario, experiment.seed, experiment.replay_every, *until)
            }
        };
        Self::open(pick.title(), origin.map_err(|error| Error::Failed(error.to_string()))?)
    }

    pub fn open(title: String, origin: Origin) -> Result<Self, Error> {
        let (input, path): (Box<dyn Input>, _) = match &origin {
            Origin::File(path) => (
                Box::new(BufReader::new(
                    std::fs::File::open(path).map_err(|error| Error::input(path, error))?,
                )),
                path.as_path(),
            ),
            Origin::Memory(bytes) => (Box::new(Cursor::new(bytes.clone())), Path::new(&title)),
        };
        let replay = Replay::open(input).map_err(|error| Error::input(path, error))?;
        Ok(Self {
            stage: Stage::new(replay.header().clone()),
            title,
            origin,
            replay,
            frames: BTreeMap::new(),
            unreadable: None,
        })
    }

    pub fn duration(&self) -> f64 {
        self.time_of(usize::MAX)
    }

    /// The time of a stored frame, or of the last.
    pub fn time_of(&self, index: usize) -> f64 {
        let marks = self.replay.marks();
        f64::from(marks[index.min(marks.len() - 1)].tick) * self.stage.header.tick
    }

    /// The last stored frame by a time.
    pub fn index_at(&self, time: f64) -> usize {
        let tick = time / self.stage.header.tick + 1e-6;
        self.replay.marks().partition_point(|mark| f64::from(mark.tick) <= tick).saturating_sub(1)
    }

    pub fn damage(&self) -> Option<String> {
        self.unreadable.clone().or(self.replay.damage().map(ToString::to_string))
    }

    /// In a damaged stretch the field is empty, and [`Self::damage`] says why.
    pub fn moment(&mut self, time: f64) -> Moment {
        let (index, marks) = (self.index_at(time), self.replay.marks());
        let trail = if marks[0].census.players() <= MOST_TRAILED { TRAIL_FRAMES } else { 0 };
        let wanted = index.saturating_sub(trail)..marks.len().min(index + 2);
        self.frames.retain(|index, _| wanted.contains(index));
        for index in wanted {
            if !self.frames.contains_key(&index) {
                let frame = self
                    .replay
                    .frame(index)
                    .map_err(|error| self.unreadable = Some(error.to_string()));
                self.frames.insert(index, Arc::new(frame.unwrap_or_default()));
            }
        }
        let (start, end) = (self.time_of(index), self.time_of(index + 1));
        let share =
            if end > start { ((time - start) / (end - start)).clamp(0.0, 1.0) } else { 0.0 };
        let past = self.frames.range(..=index).map(|(_, frame)| frame.clone()).collect();
        Moment::new(
            time,
            past,
            self.frames.get(&(index + 1)).map(|next| (&**next, share as f32)),
            self.replay.events(),
            self.stage.header.tick,
        )
    }
}
