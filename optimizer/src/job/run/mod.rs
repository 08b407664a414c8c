//! A run: an evolution with a folder round it, saved as it goes.

pub(super) mod consistency;
mod exports;
mod finish;
mod resume;

use super::{Extension, Progress};
use crate::evaluate::Evaluator;
use crate::evolution::Evolution;
use crate::experiment::{Experiment, Lineup, StopRules};
use crate::layout::Kind;
use crate::results::{HistoryRow, Summary};
use crate::search::{OUTSIDE, OutsideSearch};
use crate::store::checkpoint::{self, Checkpoint};
use crate::store::findings::{Findings, Reign, TeamStats};
use crate::store::{Destination, Folder};
use crate::{Error, Registry, layout};
use std::path::Path;
use std::time::{Duration, Instant};

/// A run saves itself this often, or less often if that would take more than one part in
/// `SAVE_ONE_IN` of its time.
const SAVE_EVERY: Duration = Duration::from_millis(500);
pub(super) const SAVE_ONE_IN: u32 = 100;
/// The wait after a file was in use.
const SAVE_AGAIN: Duration = Duration::from_secs(3);

/// A run's folder, locked for this process.
pub struct Run {
    folder: Folder,
    evolution: Evolution,
    /// Those that have not been reported yet.
    warnings: Vec<String>,
}

impl Run {
    /// Makes a new run folder. It can be resumed from here on.
    pub fn create(experiment: &Experiment, destination: Destination<'_>) -> Result<Self, Error> {
        experiment.check_evolves()?;
        let folder = Folder::create(destination, &experiment.name, &experiment.files())?;
        let run = Self::fresh(folder, experiment.clone())?;
        run.save_experiment().map(|()| run)
    }

    /// The run before its first generation.
    fn fresh(folder: Folder, experiment: Experiment) -> Result<Self, Error> {
        Ok(Self {
            folder,
            warnings: experiment.warnings(),
            evolution: Evolution::unchecked(experiment)?,
        })
    }

    /// The run of this experiment in a folder that a study or the like has for it, begun or not.
    pub(super) fn planned(
        path: &Path,
        experiment: Experiment,
        registry: &Registry,
    ) -> Result<Self, Error> {
        if Kind::at(path).is_none() {
            let run = Self::fresh(Folder::open(path)?, experiment)?;
            return run.save_experiment().map(|()| run);
        }
        let run = Self::open(path, registry, &Extension::default())?;
        consistency::check_membership(path, run.experiment(), &experiment).map(|()| run)
    }

    /// Changes how far it is to go. It never loses a generation that it has had.
    pub(super) fn set_length(
        &mut self,
        generations: Option<u32>,
        stop: StopRules,
    ) -> Result<(), Error> {
        let generations = generations.map(|total| total.max(self.evolution.generations()));
        let own = &self.experiment().evolve;
        if own.generations == generations && own.stop == stop {
            return Ok(());
        }
        self.evolution.set_length(generations, stop);
        self.save_experiment()
    }

    /// Its champions so far.
    pub(super) fn champions(&self) -> Lineup {
        self.evolution.champions(self.evolution.generations())
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.folder.path
    }

    /// What it runs.
    pub fn experiment(&self) -> &Experiment {
        self.evolution.experiment()
    }

    /// Evolves to the end, tests the champions and saves their replays. A finished run only gives
    /// its summary. After any error, every whole generation is saved if it can be.
    pub fn evolve(
        &mut self,
        evaluator: &mut Evaluator,
        progress: impl FnMut(Progress<'_>),
    ) -> Result<Summary, Error> {
        self.evolve_by(None, evaluator, progress)
    }

    /// Evolves an experiment whose algorithm is `"outside"`, with the search that this stands
    /// for. That search is not saved, so a run that was stopped goes on with whichever it is given.
    #[doc(hidden)]
    pub fn evolve_with(
        &mut self,
        search: &mut dyn OutsideSearch,
        evaluator: &mut Evaluator,
        progress: impl FnMut(Progress<'_>),
    ) -> Result<Summary, Error> {
        self.evolve_by(Some(search), evaluator, progress)
    }

    fn evolve_by(
        &mut self,
        search: Option<&mut dyn OutsideSearch>,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Summary, Error> {
        if self.evolution.ending().is_none()
            && search.is_some() != self.experiment().evolve.is_outside()
        {
            let cause = match search {
                Some(_) => format!("it has a search of its own, as its algorithm is not {OUTSIDE:?}"),
                None => "its search is outside Dainte; in Python, go on with dainte.resume(path, search=...)".to_owned(),
            };
            return Err(Error::input(self.path(), cause));
        }
        self.warnings.drain(..).for_each(|warning| progress(Progress::Warning(&warning)));
        if let Some(summary) = self.finished_summary() {
            return Ok(summary);
        }
        // It marks the end, and speaks of a champion who may not stay so.
        self.folder.remove(layout::SUMMARY)?;
        self.remove_explanation()?;
        let done = self.evolution.generations();
        let total = self.experiment().evolve.generations.unwrap_or(0);
        if done > 0 && !self.evolution.state().is_of_this_engine(done) {
            progress(Progress::Warning(&format!(
                "engine {} played this run up to generation {done}, and engine {} carries it on; the champion is scored again, and history.csv marks the change",
                self.evolution.state().engine_of(done),
                dainte_sim::ENGINE
            )));
        }
        progress(Progress::Started { run: self.path(), done, total });
        let played = self.play_generations(search, evaluator, &mut progress);
        self.save()?;
        played.and_then(|()| self.finish(evaluator, progress))
    }

    fn remove_explanation(&self) -> Result<(), Error> {
        self.folder.remove(layout::EXPLANATION)?;
        self.folder.remove(layout::EXPLANATION_PLOT)
    }

    fn play_generations(
        &mut self,
        mut search: Option<&mut dyn OutsideSearch>,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<(), Error> {
        let mut saving = Saving { due: Instant::now() + SAVE_EVERY, has_warned: false };
        while self.evolution.ending().is_none() {
            if let Some(search) = &mut search {
                self.evolution.propose(search.ask()?, search.favourite()?)?;
                // It may have asked for more than there is room for.
                if self.evolution.ending().is_some() {
                    break;
                }
            }
            let rows = self.play_generation(evaluator)?;
            if let Some(search) = &mut search {
                search.tell(self.evolution.last_fitness())?;
            }
            progress(Progress::Generation(&rows));
            saving.when_due(|| self.save(), &mut progress)?;
        }
        Ok(())
    }

    fn play_generation(&mut self, evaluator: &mut Evaluator) -> Result<Vec<HistoryRow>, Error> {
        loop {
            let matchups = self.evolution.ask()?;
            let results = evaluator.play_all(self.experiment(), &matchups)?;
            if let Some(rows) = self.evolution.tell(results)? {
                return Ok(rows);
            }
        }
    }

    fn save_experiment(&self) -> Result<(), Error> {
        self.folder.write_all(Path::new(""), &self.experiment().files())
    }

    /// All else can be made again from the checkpoint, so it does not matter which file a crash leaves older.
    fn save(&self) -> Result<(), Error> {
        let evolution = &self.evolution;
        if evolution.generations() == 0 {
            return Ok(());
        }
        let checkpoint = Checkpoint {
            experiment: self.experiment().to_toml(),
            attachments: consistency::digest(self.experiment()).bits(),
            state: evolution.state().clone(),
            searches: evolution.saved_searches(),
            version: checkpoint::FORMAT.version,
        };
        checkpoint.write(&self.folder)?;
        let findings = self.findings();
        // One that is in use does not keep the others from being written.
        let written = [
            findings.write(&self.folder, &[]),
            self.folder.write(layout::BEST, evolution.best_toml()),
            exports::champions(&self.folder, evolution),
            exports::history(&self.folder, &findings.history),
            exports::league(&self.folder, evolution),
        ];
        written.into_iter().collect()
    }

    /// What it has found before any test.
    fn findings(&self) -> Findings {
        let mut champions = Vec::new();
        for (population, lineage) in self.evolution.state().lineages.iter().enumerate() {
            for since in lineage.champions.iter().map(|champion| champion.since) {
                let teams = TeamStats::of_lineup(
                    &self.evolution.champion(population, since),
                    self.experiment(),
                );
                champions.extend(teams.into_iter().map(|stats| Reign { since, stats }));
            }
        }
        let mut mixture = Vec::new();
        for (member, lineup) in
            [0, 1].into_iter().flat_map(|side| self.evolution.league_members(side))
        {
            let teams = TeamStats::of_lineup(&lineup, self.experiment()).into_iter();
            mixture.extend(teams.map(|stats| (member.weight, stats)));
        }
        mixture.retain(|(weight, _)| *weight > 0.0);
        Findings { history: self.evolution.history(), champions, mixture, test: None }
    }
}

/// When to save next.
struct Saving {
    due: Instant,
    has_warned: bool,
}

impl Saving {
    fn when_due(
        &mut self,
        save: impl FnOnce() -> Result<(), Error>,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<(), Error> {
        let started = Instant::now();
        if started < self.due {
            return Ok(());
        }
        let pause = match save() {
            Err(error @ Error::InUse { .. }) => {
                if !std::mem::replace(&mut self.has_warned, true) {
                    progress(Progress::Warning(&format!(
                        "{error}; the run goes on, and tries again"
                    )));
                }
                SAVE_AGAIN
            }
            saved => saved.map(|()| SAVE_EVERY.max(started.elapsed() * SAVE_ONE_IN))?,
        };
        self.due = Instant::now() + pause;
        Ok(())
    }
}
