//! The end of a run: what it leaves in its folder besides what it saves as it goes.

use super::{Progress, Run, audit, tables};
use crate::analysis::{Along, Theme, fitness_plot, front_plot};
use crate::evaluate::Evaluator;
use crate::evolution::Tested;
use crate::report::Summary;
use crate::store::{RunData, checkpoint, open_whole};
use crate::{Error, json, layout};

/// Champions along the way get no replay if it would hold more player states than this.
const LARGE_REPLAY: u64 = 1_000_000;

impl Run {
    pub(super) fn finish(
        &self,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Summary, Error> {
        let (evolution, folder) = (&self.evolution, &self.folder);
        progress(Progress::Testing);
        let Tested { mut summary, scores, front } = evolution.test(evaluator)?;
        summary.run = self.path().to_string_lossy().into_owned().into();
        folder.write(layout::SCORES, tables::scores(&scores))?;
        let matrix = evolution.matrix(evaluator)?;
        if !matrix.is_empty() {
            folder.write(layout::MATRIX, tables::matrix(&matrix))?;
        }
        if let Some(archive) = evolution.archive(evaluator)? {
            folder.write(layout::ARCHIVE, tables::archive(&archive, self.experiment()))?;
            archive.warnings.iter().for_each(|warning| progress(Progress::Warning(warning)));
        }
        if !front.is_empty() {
            folder
                .write(layout::FRONT, tables::front(&summary.front, &front, self.experiment()))?;
            folder.write(layout::FRONT_PLOT, front_plot(&summary.front, Theme::Light))?;
        }
        self.write_replays(evaluator, summary.replay_seed)?;
        let (name, history) = (self.experiment().name(), evolution.history());
        let plot = fitness_plot(name, &history, Some(&summary), Along::Generations, Theme::Light);
        folder.write(layout::FITNESS_PLOT, plot)?;
        // One that was made meanwhile is of an earlier champion.
        self.remove_explanation()?;
        // It marks the end, so it is last.
        folder.write(layout::SUMMARY, json::pretty(&summary))?;
        Ok(summary)
    }

    fn write_replays(&self, evaluator: &Evaluator, seed: u64) -> Result<(), Error> {
        let (scenario, every) = (self.experiment().scenario(), self.experiment().replay_every());
        let states = u64::from(scenario.players()) * u64::from(scenario.game().ticks / every);
        let last = self.evolution.generations();
        for (generation, name) in layout::replays(last) {
            if states <= LARGE_REPLAY || generation == 0 || generation == last {
                let path = self.folder.subfolder(layout::REPLAYS)?.join(name);
                evaluator.record(&self.evolution.champions(generation), seed, every, &path)?;
            }
        }
        for (index, condition) in self.experiment().conditions().iter().enumerate() {
            for (generation, name) in
                [0, last].into_iter().zip(layout::condition_replays(&condition.name))
            {
                let scenario =
                    self.experiment().under(index, &self.evolution.champions(generation));
                evaluator.record(
                    &scenario,
                    seed,
                    every,
                    &self.folder.subfolder(layout::REPLAYS)?.join(name),
                )?;
            }
        }
        Ok(())
    }

    /// The summary, if the run is over and all that it should leave is there and sound.
    pub(super) fn finished_summary(&self) -> Option<Summary> {
        let (path, last) = (self.path(), self.evolution.generations());
        let data = self.evolution.ending().and_then(|_| RunData::read(path).ok())?;
        let summary = data.summary.clone().filter(|summary| summary.generations == last)?;
        let under_conditions = self
            .experiment()
            .conditions()
            .iter()
            .flat_map(|condition| layout::condition_replays(&condition.name));
        let mut replays = [layout::BEST_REPLAY, layout::BASELINE_REPLAY]
            .map(str::to_owned)
            .into_iter()
            .chain(under_conditions);
        let is_whole = data.generations() == last
            && std::fs::read_to_string(path.join(layout::BEST))
                .is_ok_and(|found| found == self.evolution.best_toml())
            && [layout::CHAMPIONS, layout::FITNESS_PLOT, checkpoint::NEWEST]
                .iter()
                .all(|name| path.join(name).is_file())
            && replays.all(|name| open_whole(&path.join(layout::REPLAYS).join(name)).is_ok())
            && (self.experiment().evolve.round.is_none() || path.join(layout::LEAGUE).is_file())
            && (!summary.has_scores || data.test_scores().is_some())
            && audit::check_results(&data, self.experiment(), Some(self.evolution.state())).is_ok();
        is_whole.then(|| Summary { run: path.to_owned(), ..summary })
    }
}
