//! The end of a run: what it leaves in its folder besides what it saves as it goes.

use super::{Run, consistency, exports};
use crate::analysis::Along;
use crate::evaluate::Evaluator;
use crate::evolution::{Archive, Tested};
use crate::job::Progress;
use crate::report::{Theme, charts};
use crate::results::{ArchiveRow, Summary};
use crate::store::findings::{TeamStats, TestFindings};
use crate::store::{RunData, checkpoint, open_whole};
use crate::{Error, json, layout};

/// Champions along the way get no replay if it would hold more player states than this.
const LARGE_REPLAY: u64 = 1_000_000;

/// A replay that a run leaves.
struct SavedMatch {
    /// Its path in the run's folder.
    file: String,
    generation: u32,
    condition: Option<usize>,
}

impl Run {
    pub(super) fn finish(
        &self,
        evaluator: &mut Evaluator,
        mut progress: impl FnMut(Progress<'_>),
    ) -> Result<Summary, Error> {
        let Self { evolution, folder, .. } = self;
        let experiment = self.experiment();
        progress(Progress::Testing);
        let played_before = evaluator.matches_asked();
        let Tested { mut summary, scores, front } = evolution.test(evaluator)?;
        summary.run = self.path().to_string_lossy().into_owned().into();
        let matrix = evolution.matrix(evaluator)?;
        let archive = evolution.archive(evaluator)?.unwrap_or_default();
        summary.all_matches = Some(summary.matches + evaluator.matches_asked() - played_before);
        for warning in &archive.warnings {
            progress(Progress::Warning(warning));
        }

        exports::scores(folder, &scores)?;
        exports::matrix(folder, &matrix)?;
        exports::archive(folder, &archive, experiment)?;
        exports::front(folder, &summary.front, &front, experiment)?;
        self.write_replays(evaluator, &summary)?;
        let mut findings = self.findings();
        let fitness = charts::fitness(
            experiment.name(),
            &findings.history,
            Some(&summary),
            Along::Generations,
        );
        folder.write(layout::FITNESS_PLOT, fitness.to_svg(Theme::Light))?;
        if !front.is_empty() {
            folder.write(
                layout::FRONT_PLOT,
                charts::front(&summary, &experiment.definition()).to_svg(Theme::Light),
            )?;
        }
        // One that was made meanwhile is of an earlier champion.
        self.remove_explanation()?;

        let summary_text = json::pretty(&summary);
        let found = TestFindings {
            matrix,
            archive: self.elites(&archive),
            front: front.iter().map(|lineup| TeamStats::of_lineup(lineup, experiment)).collect(),
            checksums: self.checksums(&summary_text),
        };
        findings.test = Some((summary.clone(), found));
        findings.write(folder, &scores[0].champion)?;
        // It marks the end, so it is last.
        folder.write(layout::SUMMARY, summary_text)?;
        Ok(summary)
    }

    fn elites(&self, archive: &Archive) -> Vec<(ArchiveRow, Vec<TeamStats>)> {
        let elites = archive.elites.iter();
        elites
            .map(|tested| (tested.row(), TeamStats::of_lineup(&tested.lineup, self.experiment())))
            .collect()
    }

    /// Those of the run's tables and replays, and of the summary that is about to be written.
    fn checksums(&self, summary: &str) -> Vec<(String, u32)> {
        let replays = self.saved_matches().into_iter().map(|saved| saved.file);
        let files = layout::TABLES_OF_A_RUN
            .into_iter()
            .chain([layout::BEST])
            .map(str::to_owned)
            .chain(replays);
        let written = files.filter_map(|name| {
            consistency::checksum(&self.path().join(&name)).map(|sum| (name, sum))
        });
        written.chain([(layout::SUMMARY.to_owned(), crc32fast::hash(summary.as_bytes()))]).collect()
    }

    fn saved_matches(&self) -> Vec<SavedMatch> {
        let experiment = self.experiment();
        let frames = experiment.scenario.game().ticks / experiment.replay_every();
        let is_small = u64::from(experiment.scenario.players()) * u64::from(frames) <= LARGE_REPLAY;
        let last = self.evolution.generations();
        let saved = |name: String, generation, condition| SavedMatch {
            file: format!("{}/{name}", layout::REPLAYS),
            generation,
            condition,
        };
        let mut matches = Vec::new();
        for (generation, name) in layout::replays(last) {
            if is_small || generation == 0 || generation == last {
                matches.push(saved(name, generation, None));
            }
        }
        for (index, condition) in experiment.conditions().iter().enumerate() {
            let [baseline, best] = layout::condition_replays(&condition.name);
            matches.extend([saved(baseline, 0, Some(index)), saved(best, last, Some(index))]);
        }
        matches
    }

    fn write_replays(&self, evaluator: &Evaluator, summary: &Summary) -> Result<(), Error> {
        self.folder.subfolder(layout::REPLAYS)?;
        let experiment = self.experiment().with_tactics(summary.tactics());
        for SavedMatch { file, generation, condition } in self.saved_matches() {
            let lineup = experiment.with_adapted_tactics(&self.evolution.champions(generation));
            evaluator.record(
                &experiment.fielding_under(condition, &lineup),
                summary.replay_seed,
                experiment.replay_every(),
                &self.folder.file(file)?,
            )?;
        }
        Ok(())
    }

    /// The summary, if the run is over and all that it should leave is there and sound.
    pub(super) fn finished_summary(&self) -> Option<Summary> {
        self.evolution.ending()?;
        let path = self.path();
        let last = self.evolution.generations();
        let run = RunData::read(path).ok()?;
        let summary = run.summary.clone().filter(|summary| summary.generations == last)?;

        let written = run
            .test
            .checksums
            .iter()
            .map(|(name, _)| name.as_str())
            .filter(|name| !name.starts_with(layout::REPLAYS));
        let mut files = written.chain([
            layout::BEST,
            layout::CHAMPIONS,
            layout::FITNESS_PLOT,
            checkpoint::NEWEST,
        ]);
        let mut ends = self
            .saved_matches()
            .into_iter()
            .filter(|saved| saved.generation == 0 || saved.generation == last);
        let is_whole = run.generations() == last
            && files.all(|name| path.join(name).is_file())
            && ends.all(|saved| open_whole(&path.join(saved.file)).is_ok())
            && (!summary.has_scores || run.test_scores().is_some())
            && consistency::check_findings(&run, Some(self.evolution.state())).is_ok();
        is_whole.then_some(summary)
    }
}
