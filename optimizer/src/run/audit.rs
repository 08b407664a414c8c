//! Whether the files in a run's folder are all of one run.
//!
//! A run that is at work or was killed may have saved some files later than others, so each is
//! compared with the others only as far as both go.

use crate::definition::ExperimentDefinition;
use crate::evolution::{Champion, State};
use crate::experiment::{Experiment, Source};
use crate::report::{Summary, TeamResult};
use crate::store::checkpoint::{Checkpoint, NEWEST};
use crate::store::{RunData, open_whole};
use crate::{Error, Registry, layout};
use dainte_sim::Scenario;
use dainte_sim::random::Key;
use dainte_sim::replay::{Header, TeamInfo};

use std::path::Path;

/// Checkpoints of engine 1 may have either of these words, or both, mixed into their digests.
const MARKS_OF_ENGINE_1: [&str; 2] = ["arrival-through-walls", "own-metric-ignored"];

/// A digest of the files beside an experiment. Of a start, only the genes count.
pub(super) fn digest(experiment: &Experiment) -> Key {
    let (map, evolve) =
        (experiment.scenario.arena().map().map_or("", |map| map.1), &experiment.evolve);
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
pub(super) fn course(experiment: &Experiment) -> String {
    let (mut definition, usual) = (experiment.definition(), ExperimentDefinition::default());
    (definition.evolve.generations, definition.evolve.stop) =
        (usual.evolve.generations, usual.evolve.stop);
    (definition.name, definition.replay) = (usual.name, usual.replay);
    definition.to_toml()
}

/// Checks that a checkpoint is of this experiment.
pub(crate) fn check_checkpoint(
    folder: &Path,
    experiment: &Experiment,
    checkpoint: &Checkpoint,
    registry: &Registry,
) -> Result<(), Error> {
    let mut files = experiment.files();
    files.pop();
    files.push((layout::EXPERIMENT.to_owned(), checkpoint.experiment.clone()));
    let then = Source::from_files(files).and_then(|source| source.read(registry));
    let (then, now) = (then.as_ref().map(course).unwrap_or_default(), course(experiment));
    if then == now
        && has_digest(experiment, checkpoint.attachments)
        && checkpoint.state.lineages.len() == experiment.evolve.populations.len()
    {
        return Ok(());
    }
    let change = then.lines().zip(now.lines()).find(|(then, now)| then != now);
    let change = change.map_or("or a file beside it has changed".to_owned(), |(then, now)| {
        format!("has `{now}` in place of `{then}`")
    });
    Err(Error::input(
        &folder.join(layout::EXPERIMENT),
        format!(
            "the file {change} since the run began, or {NEWEST} is another run's; undo that, or start a new run"
        ),
    ))
}

fn foreign(run: &RunData, name: impl AsRef<Path>, other: &str) -> Error {
    let cause = format!(
        "it does not belong with {other}: it was changed, or is another run's; `dainte resume` writes it again"
    );
    Error::input(&run.path.join(name), cause)
}

/// Checks the tables, the summary and the replays against the checkpoint and each other.
pub(crate) fn check_results(
    run: &RunData,
    experiment: &Experiment,
    saved: Option<&State>,
) -> Result<(), Error> {
    if let Some(saved) = saved {
        check_tables(run, experiment, saved)?;
    }
    let Some(summary) = &run.summary else { return Ok(()) };
    let last = run.history.last().map(|row| (row.generation, row.matches));
    let champions = run.champions(experiment, &[summary.generations]).ok();
    if last.is_some_and(|last| last != (summary.generations, summary.matches))
        || champions.is_some_and(|champions| !names_champions(summary, &champions))
    {
        return Err(foreign(run, layout::SUMMARY, "the run's tables"));
    } else if run.path.join(layout::SCORES).exists() && run.test_scores().is_none() {
        return Err(foreign(run, layout::SCORES, layout::SUMMARY));
    } else if !archive_fits(run, experiment) {
        return Err(foreign(run, layout::ARCHIVE, layout::EXPERIMENT));
    } else if (0..summary.front.len()).any(|index| run.front_point(experiment, index).is_err()) {
        return Err(foreign(run, layout::FRONT, layout::SUMMARY));
    } else if run.matrix.last().is_some_and(|cell| cell.generation != summary.generations) {
        return Err(foreign(run, layout::MATRIX, layout::SUMMARY));
    }
    for (generation, name) in layout::replays(summary.generations) {
        let name = Path::new(layout::REPLAYS).join(name);
        if let (Ok(replay), Ok(scenario)) =
            (open_whole(&run.path.join(&name)), run.champions(experiment, &[generation]))
            && !is_same_match(replay.header(), &Header::new(&scenario, summary.replay_seed))
        {
            return Err(foreign(run, name, layout::SUMMARY));
        }
    }
    Ok(())
}

fn check_tables(run: &RunData, experiment: &Experiment, saved: &State) -> Result<(), Error> {
    for (rows, generation) in run.history.chunks(saved.lineages.len().max(1)).zip(0..) {
        for (row, lineage) in rows.iter().zip(&saved.lineages) {
            let Some(record) = lineage.records.get(generation) else { continue };
            // A league's past figures change with each round.
            let is_validated = saved.league.is_some() || record.validated == row.validated;
            if (record.matches, record.mean) != (row.matches, row.mean) || !is_validated {
                return Err(foreign(run, layout::HISTORY, NEWEST));
            }
        }
    }
    for (population, lineage) in experiment.populations()?.iter().zip(&saved.lineages) {
        for Champion { since, point } in &lineage.champions {
            let Ok(listed) = run.champions(experiment, &[*since]) else { continue };
            if population
                .lineup(point)
                .iter()
                .any(|(team, stats)| listed.teams()[*team].stats != *stats)
            {
                return Err(foreign(run, layout::CHAMPIONS, NEWEST));
            }
        }
    }
    Ok(())
}

/// Checks that `best`, the match with the stats of `best.toml`, fields champions of this run.
pub(crate) fn check_best(
    run: &RunData,
    experiment: &Experiment,
    saved: Option<&State>,
    best: &Scenario,
) -> Result<(), Error> {
    let is_fielded = |team: usize, stats: &_| best.teams()[team].stats == *stats;
    let in_table = run.champions(experiment, &[run.generations()]).is_ok_and(|last| {
        last.teams().iter().enumerate().all(|(index, team)| is_fielded(index, &team.stats))
    });
    let mut in_checkpoint = run.summary.is_none();
    for (population, lineage) in
        experiment.populations()?.iter().zip(saved.map_or(&[][..], |saved| &saved.lineages))
    {
        let mut lineups =
            lineage.champions.iter().map(|champion| population.lineup(&champion.point));
        in_checkpoint &=
            lineups.any(|lineup| lineup.iter().all(|(team, stats)| is_fielded(*team, stats)));
    }
    match in_table || in_checkpoint {
        true => Ok(()),
        false => Err(foreign(run, layout::BEST, layout::CHAMPIONS)),
    }
}

fn names_champions(summary: &Summary, champions: &Scenario) -> bool {
    summary.teams.iter().all(|(name, result)| {
        champions.team_index(name).is_ok_and(|team| {
            let stats = TeamResult::stats_of(&champions.teams()[team].stats);
            result.stats.iter().all(|(stat, value)| stats.get(stat) == Some(value))
        })
    })
}

fn archive_fits(run: &RunData, experiment: &Experiment) -> bool {
    run.archive.iter().all(|elite| match &experiment.evolve.descriptors[..] {
        [(_, across), (_, up)] => elite.column < across.cells && elite.row < up.cells,
        _ => false,
    })
}

/// A stored replay may be older than some of today's stats, so only those that it has count.
fn is_same_match(stored: &Header, expected: &Header) -> bool {
    let is_same_team = |(stored, expected): (&TeamInfo, &TeamInfo)| {
        (&stored.name, stored.players) == (&expected.name, expected.players)
            && stored.stats.iter().all(|stat| expected.stats.contains(stat))
    };
    let setting = |header: &Header| (header.seed, header.rules.clone(), header.ticks, header.size);
    setting(stored) == setting(expected)
        && stored.obstacles == expected.obstacles
        && stored.teams.len() == expected.teams.len()
        && stored.teams.iter().zip(&expected.teams).all(is_same_team)
}
