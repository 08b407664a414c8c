//! Which match to watch, and where its replay comes from.

use super::Origin;
use dainte::{Error, Experiment, Registry, RunData, TournamentData};
use dainte_sim::replay::Recorder;
use dainte_sim::{Match, Options, Scenario};
use std::path::PathBuf;
use std::sync::Arc;

/// A match to watch.
#[derive(Clone)]
pub enum Pick {
    File(PathBuf),
    /// A run's champions of these generations, one for each evolving team or one for all. 0 is the baseline.
    Champions(Arc<RunData>, Vec<u32>),
    /// A cell of a run's archive.
    Elite(Arc<RunData>, usize, usize),
    /// A run's champions of a generation, under the condition with this name.
    Under(Arc<RunData>, u32, String),
    /// A point of a run's front.
    Point(Arc<RunData>, usize),
    /// A row of a tournament against a column.
    Pairing(Arc<TournamentData>, usize, usize),
    /// An experiment's first match, up to this many seconds.
    Experiment(Box<Experiment>, f64),
}

impl Pick {
    pub fn generation(run: &Arc<RunData>, generation: u32) -> Self {
        Self::Champions(run.clone(), vec![generation])
    }

    /// The run that it is a match of.
    pub fn run(&self) -> Option<&Arc<RunData>> {
        match self {
            Self::Champions(run, _)
            | Self::Elite(run, ..)
            | Self::Under(run, ..)
            | Self::Point(run, _) => Some(run),
            Self::File(_) | Self::Pairing(..) | Self::Experiment(..) => None,
        }
    }

    pub(super) fn title(&self) -> String {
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
            Self::Under(run, generation, condition) => {
                format!("{}, {condition}", Self::generation(run, *generation).title())
            }
            Self::Point(run, index) => format!("{}: point {} of the front", run.name(), index + 1),
            Self::Pairing(tournament, row, column) => {
                tournament.standings.as_ref().map_or(String::new(), |found| {
                    format!("{} v {}", found.rows[*row], found.columns[*column])
                })
            }
            Self::Experiment(experiment, _) => experiment.name().to_owned(),
        }
    }

    /// The saved replay, or else the match played now.
    pub(super) fn origin(&self, registry: &Registry) -> Result<Origin, Error> {
        let in_run = |run: &RunData, choose: &dyn Fn(&Experiment) -> Result<Scenario, Error>| {
            let (experiment, seed) = (
                run.experiment(registry)?,
                run.summary.as_ref().map_or(1, |summary| summary.replay_seed),
            );
            Ok::<_, Error>(played(
                &choose(&experiment)?,
                seed,
                experiment.replay_every(),
                f64::INFINITY,
            ))
        };
        let origin = match (self.saved(), self) {
            (Some(path), _) => Ok(Origin::File(path)),
            (_, Self::File(path)) => Ok(Origin::File(path.clone())),
            (_, Self::Champions(run, generations)) => {
                in_run(run, &|experiment| run.champions(experiment, generations))?
            }
            (_, Self::Elite(run, column, row)) => {
                in_run(run, &|experiment| run.elite(experiment, *column, *row))?
            }
            (_, Self::Under(run, generation, condition)) => in_run(run, &|experiment| {
                let index = experiment.condition_index(condition).map_err(Error::Failed)?;
                Ok(experiment.under(index, &run.champions(experiment, &[*generation])?))
            })?,
            (_, Self::Point(run, index)) => {
                in_run(run, &|experiment| run.front_point(experiment, *index))?
            }
            (_, Self::Pairing(tournament, row, column)) => {
                let game = tournament.game(registry)?;
                played(
                    &tournament.pairing(&game, *row, *column, registry)?,
                    game.seed(),
                    game.replay_every(),
                    f64::INFINITY,
                )
            }
            (_, Self::Experiment(experiment, until)) => {
                played(experiment.scenario(), experiment.seed(), experiment.replay_every(), *until)
            }
        };
        origin.map_err(Error::failed)
    }

    /// The replay that a run saved of this match, which opens without the run's brains.
    fn saved(&self) -> Option<PathBuf> {
        let Self::Champions(run, generations) = self else { return None };
        let &[generation] = &generations[..] else { return None };
        run.replay_of(generation)
    }
}

fn played(scenario: &Scenario, seed: u64, every: u32, until: f64) -> std::io::Result<Origin> {
    let mut game =
        Match::try_new(scenario, seed, Options::default()).map_err(std::io::Error::other)?;
    let mut recorder = Recorder::new(Vec::new(), &game, every)?;
    while !game.is_over() && game.world().time() < until {
        game.step();
        recorder.record(&game)?;
    }
    Ok(Origin::Memory(recorder.finish(&game)?.into()))
}
