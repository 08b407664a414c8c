//! Whether the files in a run's folder are all of one run.

use crate::definition::ExperimentDefinition;
use crate::evolution::State;
use crate::experiment::{Experiment, Source};
use crate::store::RunData;
use crate::store::checkpoint::{Checkpoint, NEWEST};
use crate::{Error, Registry, layout};
use dainte_sim::random::Key;
use std::path::Path;

/// Checkpoints of engine 1 may have either of these words, or both, mixed into their digests.
const MARKS_OF_ENGINE_1: [&str; 2] = ["arrival-through-walls", "own-metric-ignored"];

/// A digest of the files beside an experiment. Of a start, only the genes count.
pub(super) fn digest(experiment: &Experiment) -> Key {
    let map = experiment.scenario.arena().map().map_or("", |map| map.1);
    let evolve = &experiment.evolve;
    let genes = evolve.start.iter().flat_map(|(team, stats)| {
        let genome = evolve.genomes.iter().filter(move |genome| genome.team == *team);
        genome.flat_map(|genome| genome.point(stats))
    });
    let files = genes.map(f64::to_bits).fold(Key::new(0).purpose(map), Key::with);
    let other_maps =
        experiment.conditions().iter().filter_map(|condition| condition.scenario.arena().map());
    other_maps.fold(files, |key, (_, text)| key.purpose(text))
}

fn has_digest(experiment: &Experiment, stored: u64) -> bool {
    let plain = digest(experiment);
    let [first, second] = MARKS_OF_ENGINE_1;
    let both = plain.purpose(first).purpose(second);
    [plain, plain.purpose(first), plain.purpose(second), both]
        .iter()
        .any(|key| key.bits() == stored)
}

/// The settings that a run's course depends on.
fn course(experiment: &Experiment) -> String {
    let mut definition = experiment.definition();
    let usual = ExperimentDefinition::default();
    definition.name = usual.name;
    definition.description = None;
    definition.replay = usual.replay;
    definition.evolve.generations = usual.evolve.generations;
    definition.evolve.stop = usual.evolve.stop;
    definition.to_toml()
}

/// Checks that the run at `path` is of the experiment that its study has for it.
pub fn check_membership(path: &Path, own: &Experiment, planned: &Experiment) -> Result<(), Error> {
    if course(own) == course(planned) {
        return Ok(());
    }
    Err(Error::input(
        path,
        "this run has other settings than its study has for it; move it away, and `dainte resume` the study",
    ))
}

/// Checks that a checkpoint is of this experiment.
pub fn check_checkpoint(
    folder: &Path,
    experiment: &Experiment,
    checkpoint: &Checkpoint,
    registry: &Registry,
) -> Result<(), Error> {
    let mut files = experiment.files();
    files.pop();
    files.push((layout::EXPERIMENT.to_owned(), checkpoint.experiment.clone()));
    let then = Source::from_files(files).and_then(|source| source.read(registry));
    let then = then.as_ref().map(course).unwrap_or_default();
    let now = course(experiment);
    if then == now
        && has_digest(experiment, checkpoint.attachments)
        && checkpoint.state.lineages.len() == experiment.evolve.populations.len()
    {
        return Ok(());
    }
    let change = match then.lines().zip(now.lines()).find(|(then, now)| then != now) {
        Some((then, now)) => format!("has `{now}` in place of `{then}`"),
        None => "or a file beside it has changed".to_owned(),
    };
    let cause = format!(
        "the file {change} since the run began, or {NEWEST} is another run's; undo that, or start a new run"
    );
    Err(Error::input(&folder.join(layout::EXPERIMENT), cause))
}

/// The CRC-32 of a file, if it can be read.
pub(super) fn checksum(path: &Path) -> Option<u32> {
    std::fs::read(path).ok().map(|bytes| crc32fast::hash(&bytes))
}

/// Checks a run's findings against its checkpoint, as far as both go, and the files that it ended with against its findings.
pub fn check_findings(run: &RunData, saved: Option<&State>) -> Result<(), Error> {
    let foreign = |name: &str, other: &str| {
        let cause = format!(
            "it does not belong with {other}: it was changed, or is another run's; `dainte resume` writes it again"
        );
        Err(Error::input(&run.path.join(name), cause))
    };
    let lineages = saved.map_or(&[][..], |saved| &saved.lineages);
    for (row, lineage) in run.history.iter().zip(lineages.iter().cycle()) {
        let record = lineage.records.get((row.generation as usize).wrapping_sub(1));
        if record.is_some_and(|record| record.matches != row.matches || record.mean != row.mean) {
            let has_record = run.path.join(layout::RECORD).exists();
            return foreign(if has_record { layout::RECORD } else { layout::HISTORY }, NEWEST);
        }
    }
    for (name, written) in &run.test.checksums {
        if checksum(&run.path.join(name)).is_some_and(|found| found != *written) {
            return foreign(name, layout::RECORD);
        }
    }
    Ok(())
}
