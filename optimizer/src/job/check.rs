//! Whether what Dainte has stored is sound: a job of any kind, a replay or a checkpoint.

use super::description::{Description, describe_experiment, describe_replay};
use super::run::consistency;
use crate::experiment::Preset;
use crate::experiment::Source;
use crate::layout::{self, Kind};
use crate::store::checkpoint::{self, Checkpoint};
use crate::store::design::Design;
use crate::store::{Record, RunData, StudyData, TournamentData, open_whole};
use crate::{Error, Registry, files, seeds};
use dainte_sim::internal::container::FormatError;
use std::path::Path;

/// Reads every byte of what is stored at `path`, and describes it. It gives nothing if the path can only be meant as an experiment.
pub fn check(path: &Path, registry: &Registry) -> Result<Option<Description>, Error> {
    let is_preset = path.to_str().and_then(Preset::named).is_some();
    if Kind::at(path).is_some() || path.is_dir() && !is_preset {
        check_job(&Record::read(path)?, registry).map(Some)
    } else if files::is_replay(path) {
        describe_replay(path).map(Some)
    } else if files::has_format(path, checkpoint::FORMAT, "bin") && !path.ends_with(layout::RECORD)
    {
        let checkpoint =
            open_checkpoint(path)?.ok_or_else(|| Error::input(path, "there is no such file"))?;
        let mut found = Description::new("checkpoint");
        found.add("generations", checkpoint.state.generation.into(), checkpoint.state.generation);
        Ok(Some(found))
    } else if path.ends_with(layout::RECORD) {
        Err(Error::input(path, "this is a part of a run; give its folder"))
    } else {
        Ok(None)
    }
}

fn check_job(record: &Record, registry: &Registry) -> Result<Description, Error> {
    let mut found = Description::new(record.kind().name());
    match record {
        Record::Run(run) => check_run(run, registry, &mut found)?,
        Record::Study(study) => {
            check_runs(record, registry, &mut found)?;
            check_study(study, registry, &mut found)?;
        }
        Record::Tournament(tournament) => check_tournament(tournament, registry, &mut found)?,
        Record::Audit(audit) => {
            describe_experiment(&audit.experiment(registry)?, &mut found);
            let result = audit.result();
            for replay in result.findings.iter().filter_map(|finding| finding.replay.as_ref()) {
                open_whole(replay)?;
            }
            found.add("findings", result.findings.len().into(), result.findings.len());
        }
        Record::Exploit(_) => {
            check_runs(record, registry, &mut found)?;
            found.add("runs", record.runs().len().into(), record.runs().len());
        }
    }
    found.add("state", record.state().into(), record.state());
    Ok(found)
}

/// Checks the runs that a job holds, and keeps only their warnings.
fn check_runs(record: &Record, registry: &Registry, found: &mut Description) -> Result<(), Error> {
    for run in record.runs() {
        let mut of_run = Description::default();
        check_run(run, registry, &mut of_run)?;
        of_run.warnings.retain(|warning| !found.warnings.contains(warning));
        found.warnings.extend(of_run.warnings);
    }
    Ok(())
}

/// Nothing if there is no such file.
fn open_checkpoint(path: &Path) -> Result<Option<Checkpoint>, Error> {
    Checkpoint::open(path).map_err(|error| match error {
        FormatError::Damaged { .. } => {
            Error::input(path, format!("{error}; `dainte resume` recovers from that"))
        }
        _ => Error::input(path, error),
    })
}

fn check_run(run: &RunData, registry: &Registry, found: &mut Description) -> Result<(), Error> {
    let experiment = run.experiment(registry)?;
    describe_experiment(&experiment, found);
    let checkpoint = open_checkpoint(&run.path.join(checkpoint::NEWEST))?;
    if let Some(checkpoint) = &checkpoint {
        consistency::check_checkpoint(&run.path, &experiment, checkpoint, registry)?;
    }
    let best = run.path.join(layout::BEST);
    if best.exists() {
        experiment.lineup_from(&best.display().to_string(), &files::read_text(&best)?, registry)?;
    }
    let replays = run.replays();
    for replay in &replays {
        open_whole(replay)?;
    }
    let state = checkpoint.map(|checkpoint| checkpoint.state);
    consistency::check_findings(run, state.as_ref())?;
    run.champions(&experiment, &[run.generations()])?;

    let saved = state.map_or(0, |state| state.generation);
    found.add("engines", run.engines().into(), run.settings.get("engine").unwrap_or_default());
    found.add("generations", saved.into(), saved);
    found.add("replays", replays.len().into(), replays.len());
    Ok(())
}

fn check_tournament(
    tournament: &TournamentData,
    registry: &Registry,
    found: &mut Description,
) -> Result<(), Error> {
    let game = tournament.game(registry)?;
    let sides = [("rows", &tournament.plan.rows), ("columns", &tournament.plan.columns)];
    for (side, (key, entrants)) in sides.into_iter().enumerate() {
        for index in 0..entrants.len() {
            tournament.lineup(&game, side, index, registry)?;
        }
        let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.as_str()).collect();
        found.add(key, names.clone().into(), names.join(", "));
    }
    Ok(())
}

fn check_study(
    study: &StudyData,
    registry: &Registry,
    found: &mut Description,
) -> Result<(), Error> {
    let StudyData { path, design, .. } = study;
    for group in 0..design.groups.len() {
        let mut planned = Source::stored(&Design::experiment_file(path, group))?.read(registry)?;
        let first_seed = planned.seed;
        for repeat in 1..=design.repeats {
            let run = path.join(design.run_name(group, repeat));
            if Kind::at(&run).is_some() {
                planned.seed = seeds::repeat(first_seed, repeat);
                let own = Source::stored(&run.join(layout::EXPERIMENT))?.read(registry)?;
                consistency::check_membership(&run, &own, &planned)?;
            }
        }
    }
    let labels: Vec<_> = (0..design.groups.len()).map(|group| design.label(group)).collect();
    let groups = if design.keys.is_empty() { "one".to_owned() } else { labels.join("; ") };
    found.add("groups", labels.into(), groups);
    found.add("repeats", design.repeats.into(), design.repeats);
    let finished = study.finished();
    found.add("finished", finished.into(), format!("{finished} of {} runs", design.runs().count()));
    Ok(())
}
