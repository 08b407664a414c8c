//! A run: the generation loop, saved as it goes.

mod archive;
pub(crate) mod audit;
mod contest;
mod finish;
mod generation;
mod matrix;
mod race;
mod replays;
mod resume;
mod study;
mod sweep;
mod writing;

pub use resume::Extension;
pub use study::Study;
pub(crate) use study::check_membership;
pub use sweep::Sweep;

use crate::evaluate::Evaluator;
use crate::experiment::{Experiment, Population};
use crate::layout;
use crate::search::Searching;
use crate::store::checkpoint::{Checkpoint, Lineage};
use crate::store::{Destination, Ending, Folder, HistoryRow, Summary};
use crate::{Error, store};
use std::path::Path;
use std::time::{Duration, Instant};

/// A run saves itself this often, or less often if that would take more than one part in
/// `SAVE_ONE_IN` of its time.
const SAVE_EVERY: Duration = Duration::from_millis(500);
const SAVE_ONE_IN: u32 = 100;
/// The wait after a file was in use.
const SAVE_AGAIN: Duration = Duration::from_secs(3);

/// What a run or study reports while it works.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// Work on a run begins or goes on.
    Started {
        /// Its folder.
        run: &'a Path,
        /// The generations that it has had.
        done: u32,
        /// The generations that it is to have.
        total: u32,
    },
    /// A generation is over. There is a row for each population.
    Generation(&'a [HistoryRow]),
    /// A run of a study has finished.
    Finished(&'a Summary),
    /// Something was wrong, and has been got round.
    Warning(&'a str),
}

/// A run folder, locked for this process.
pub struct Run {
    folder: Folder,
    experiment: Experiment,
    populations: Vec<Population>,
    searches: Vec<Box<dyn Searching>>,
    state: Checkpoint,
    warnings: Vec<String>,
}

impl Run {
    /// Makes a new run folder. It can be resumed from here on.
    pub fn create(experiment: &Experiment, destination: Destination<'_>) -> Result<Self, Error> {
        experiment.check_evolves()?;
        let folder = Folder::create(destination, &experiment.name, &experiment.files())?;
        Self::start_in(folder, experiment)
    }

    fn start_in(folder: Folder, experiment: &Experiment) -> Result<Self, Error> {
        folder.write_all(Path::new(""), &experiment.files())?;
        Self::fresh(folder, experiment.clone())
    }

    /// The run before its first generation.
    fn fresh(folder: Folder, experiment: Experiment) -> Result<Self, Error> {
        let populations = experiment.populations()?;
        let start = |population: &Population| {
            (experiment.evolve.search.start)(&population.problem)
                .map_err(|cause| experiment.search_error(&cause))
        };
        let searches = populations.iter().map(start).collect::<Result<_, _>>()?;
        let state = Checkpoint {
            experiment: experiment.to_toml(),
            attachments: audit::digest(&experiment, experiment.corrections().count()),
            lineages: vec![Lineage::default(); populations.len()],
            ..Checkpoint::default()
        };
        Ok(Self {
            warnings: experiment.warnings(),
            folder,
            experiment,
            populations,
            searches,
            state,
        })
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.folder.path
    }

    /// What it runs.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// Evolves to the end, tests the champions and saves their replays. A finished run only gives
    /// its summary. After any error, every whole generation is saved if it can be.
    pub fn evolve(
        &mut self,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Summary, Error> {
        self.warnings.drain(..).for_each(|warning| progress(Progress::Warning(&warning)));
        if let Some(summary) = self.finished_summary() {
            return Ok(summary);
        }
        // These speak of the last champion, who may not stay so. The summary goes first, as it marks the end.
        for stale in [layout::SUMMARY, layout::EXPLANATION, layout::EXPLANATION_PLOT] {
            self.folder.remove(stale)?;
        }
        progress(Progress::Started {
            run: &self.folder.path,
            done: self.state.generation,
            total: self.experiment.evolve.generations,
        });
        let mut next_save = Instant::now() + SAVE_EVERY;
        let mut has_warned = false;
        let ending = loop {
            if let Some(ending) = self.ending() {
                break Ok(ending);
            }
            if let Err(error) = self.generation(evaluator) {
                break Err(error);
            }
            progress(Progress::Generation(&self.rows(self.state.generation)));
            if Instant::now() >= next_save {
                let started = Instant::now();
                let pause = match self.save() {
                    Err(error @ Error::InUse { .. }) => {
                        if !std::mem::replace(&mut has_warned, true) {
                            progress(Progress::Warning(&format!(
                                "{error}; the run goes on, and tries again"
                            )));
                        }
                        SAVE_AGAIN
                    }
                    saved => saved.map(|()| SAVE_EVERY.max(started.elapsed() * SAVE_ONE_IN))?,
                };
                next_save = Instant::now() + pause;
            }
        };
        self.save()?;
        self.finish(evaluator, ending?, progress)
    }

    /// Why the run is over, if it is.
    fn ending(&self) -> Option<Ending> {
        let (state, evolve) = (&self.state, &self.experiment.evolve);
        if state.generation == 0 {
            return None;
        }
        let reached = |goal: f64| {
            state.lineages.iter().all(|lineage| {
                lineage.records.last().is_some_and(|record| record.validated >= goal)
            })
        };
        let last_crowned = state
            .lineages
            .iter()
            .filter_map(|lineage| lineage.champions.last())
            .map(|champion| champion.0)
            .max()?;
        let reasons = [
            (Ending::Generations, state.generation >= evolve.generations),
            (Ending::Matches, evolve.stop.matches.is_some_and(|most| state.matches >= most)),
            (Ending::Fitness, evolve.stop.fitness.is_some_and(reached)),
            (
                Ending::Plateau,
                evolve
                    .stop
                    .plateau
                    .is_some_and(|patience| state.generation - last_crowned >= patience),
            ),
            (Ending::Seconds, evolve.stop.seconds.is_some_and(|most| state.seconds >= most)),
        ];
        reasons.into_iter().find(|reason| reason.1).map(|reason| reason.0)
    }

    /// The summary, if the run is over and all that it should leave is there and sound.
    fn finished_summary(&self) -> Option<Summary> {
        let (path, last) = (self.path(), self.state.generation);
        let data = self.ending().and_then(|_| crate::RunData::read(path).ok())?;
        let best = self.experiment.lineup_toml(&self.champions(last, &[]));
        let replays = [layout::BEST_REPLAY, layout::BASELINE_REPLAY]
            .map(|name| path.join(layout::REPLAYS).join(name));
        let is_whole = data.generations() == last
            && std::fs::read_to_string(path.join(layout::BEST)).is_ok_and(|found| found == best)
            && [layout::CHAMPIONS, layout::FITNESS_PLOT, store::checkpoint::NEWEST]
                .iter()
                .all(|name| path.join(name).is_file())
            && replays.iter().all(|replay| store::open_whole(replay).is_ok())
            && data
                .summary
                .as_ref()
                .is_some_and(|summary| !summary.has_scores || data.test_scores().is_some())
            && audit::check_results(&data, &self.experiment, Some(&self.state)).is_ok();
        let summary = data.summary.filter(|summary| is_whole && summary.generations == last)?;
        Some(Summary { run: path.to_owned(), ..summary })
    }
}
