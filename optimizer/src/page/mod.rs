//! Results as one HTML file, which needs no server and no network.

mod html;
mod player;
mod sections;

use crate::analysis::{Comparison, Group};
use crate::files::is_replay;
use crate::store::{RunData, TournamentData, open_whole};
use crate::{Error, Registry};
use dainte_sim::replay::{Recorder, Replay};
use dainte_sim::{Match, Options};
use player::Clip;
use std::path::{Path, PathBuf};

/// More matches than this cannot be followed side by side.
const MOST_CLIPS: usize = 4;

/// A page that plays some replay files side by side.
pub fn of_replays(paths: &[PathBuf]) -> Result<String, Error> {
    if !(1..=MOST_CLIPS).contains(&paths.len()) {
        return Err(Error::Failed(format!(
            "a page plays from 1 to {MOST_CLIPS} replays, not {}",
            paths.len()
        )));
    }
    let clip = |path: &PathBuf| {
        Clip::of(&name_of(path), open_whole(path)?, paths.len())
            .map_err(|error| Error::input(path, error))
    };
    Ok(html::page(
        "Replay",
        &player::section(&paths.iter().map(clip).collect::<Result<Vec<_>, _>>()?),
    ))
}

/// The report of a run, of some runs and studies together, of a tournament, or of some replays.
pub fn report(paths: &[PathBuf], registry: &Registry) -> Result<String, Error> {
    match paths {
        [path] if TournamentData::is_at(path) => {
            of_tournament(&TournamentData::read(path)?, registry)
        }
        _ if paths.iter().all(|path| is_replay(path)) => of_replays(paths),
        _ => match &RunData::read_all(paths)?[..] {
            [run] => Ok(html::page(&run.name(), &(html::heading(1, &run.name()) + &of_run(run)?))),
            runs => of_runs(
                &paths.iter().map(|path| name_of(path)).collect::<Vec<_>>().join(", "),
                runs,
            ),
        },
    }
}

fn name_of(path: &Path) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn of_run(run: &RunData) -> Result<String, Error> {
    let mut clips = Vec::new();
    for (title, generation) in [("Baseline", 0), ("Champion", run.generations())] {
        if let Some(path) = run.replay_of(generation) {
            clips.push(
                Clip::of(title, open_whole(&path)?, 2)
                    .map_err(|error| Error::input(&path, error))?,
            );
        }
    }
    let parts = [
        sections::answer(run),
        player::section(&clips),
        sections::stats(run),
        sections::curve(run),
        sections::metrics(run),
        sections::settings(run),
    ];
    Ok(parts.concat())
}

/// The comparison, and then one run: the best if all share a yardstick, and otherwise the first.
fn of_runs(title: &str, runs: &[RunData]) -> Result<String, Error> {
    let groups = Group::of(runs);
    let fitness = |run: &RunData| {
        run.summary
            .iter()
            .flat_map(|summary| summary.teams.first())
            .map(|team| team.1.champion.mean)
            .next()
            .unwrap_or(f64::MIN)
    };
    let do_compare = groups.iter().all(|group| group.mismatch(&groups[0]).is_none());
    let best = runs.iter().max_by(|a, b| fitness(a).total_cmp(&fitness(b))).filter(|_| do_compare);
    let (run, why) = best
        .map_or((&runs[0], "The first run"), |best| (best, "The run with the best test figure"));
    let shown = html::heading(1, &format!("{why}: {}", run.name())) + &of_run(run)?;
    Ok(html::page(
        title,
        &[html::heading(1, title), sections::comparison(&Comparison::of(&groups), &groups), shown]
            .concat(),
    ))
}

/// The table, and a match between the best of each side.
fn of_tournament(tournament: &TournamentData, registry: &Registry) -> Result<String, Error> {
    let unfinished = || {
        Error::input(
            &tournament.path,
            "the tournament has not finished; go on with `dainte resume`",
        )
    };
    let (standings, title) =
        (tournament.standings.as_ref().ok_or_else(unfinished)?, name_of(&tournament.path));
    let best = |names: &[String], skipped: usize| {
        standings
            .ranking
            .iter()
            .skip(skipped)
            .find_map(|place| names.iter().position(|name| *name == place.name))
            .unwrap_or(0)
    };
    let (row, column) = (
        best(&standings.rows, 0),
        best(&standings.columns, if standings.like_sides { 1 } else { standings.rows.len() }),
    );
    let game = tournament.game(registry)?;
    let scenario = tournament.pairing(&game, row, column, registry)?;
    let mut played =
        Match::try_new(&scenario, game.seed(), Options::default()).map_err(Error::refused)?;
    let bytes = Recorder::record_all(Vec::new(), &mut played, game.replay_every())
        .map_err(Error::failed)?;
    let pairing = format!("{} v {}", standings.rows[row], standings.columns[column]);
    let clip = Replay::open(std::io::Cursor::new(bytes))
        .and_then(|replay| Clip::of(&pairing, replay, 1))
        .map_err(Error::failed)?;
    Ok(html::page(
        &title,
        &[html::heading(1, &title), sections::standings(standings), player::section(&[clip])]
            .concat(),
    ))
}
