//! Laying the file of stats that `--stats` names over an experiment.

use super::definition::is_design;
use super::overrides::{self, key_of, team_names};
use crate::files::{parse_file, read_text};
use crate::layout;
use dainte_sim::DaintePlayerStats;
use dainte_sim::InputError;
use dainte_sim::internal::Origin;
use dainte_sim::internal::Place;
use dainte_sim::internal::settings::Setting;
use dainte_sim::internal::settings::unknown_name;
use std::path::{Path, PathBuf};

/// Lays `PATH`, `TEAM=PATH` or `TEAM=PATH:OTHER` over a file. The path is looked for in `beside`, and then in the working folder.
pub(super) fn overlay(file: &mut Setting, named: &Path, beside: &Path) -> Result<(), InputError> {
    let found =
        |path: &Path| [beside.join(path), path.to_owned()].into_iter().find(|path| path.exists());
    let (team, path) = match named.to_str().and_then(|text| text.split_once('=')) {
        Some((team, path)) if found(named).is_none() => (Some(team.trim()), Path::new(path.trim())),
        _ => (None, named),
    };
    let (path, other) = match path.to_str().and_then(|text| text.rsplit_once(':')) {
        Some((path, other)) if team.is_some() && found(Path::new(path)).is_some() => {
            (Path::new(path), Some(other.trim()))
        }
        _ => (path, team),
    };
    let path = champion_file(&found(path).unwrap_or_else(|| path.to_owned()))?;
    let stats = Setting::parse_stats(&path.display().to_string(), &read_text(&path)?)?;
    let experiment = path.with_file_name(layout::EXPERIMENT);
    let is_of_run = path.ends_with(layout::BEST) && experiment.is_file();
    let run = is_of_run.then(|| parse_file(&experiment)).transpose()?;
    let listed = stats.only_keys(&["teams"])?.need("teams")?;
    let pairs = match team.zip(other) {
        Some((team, other)) => pair_off(file, run.as_ref().unwrap_or(file), listed, team, other)?,
        None => {
            listed.entries()?.iter().map(|champion| (champion.key().to_owned(), champion)).collect()
        }
    };
    pairs
        .into_iter()
        .try_for_each(|(team, champion)| give_champion(file, &team, champion, run.as_ref()))
}

/// The team with this name, or else the teams of the side.
fn teams_called<'a>(file: &'a Setting, name: &str) -> Vec<&'a str> {
    let mut teams = team_names(file);
    let is_team = teams.contains(&name);
    teams.retain(|team| {
        if is_team {
            *team == name
        } else {
            key_of(file, team, "side").is_some_and(|side| side.text() == Ok(name))
        }
    });
    teams
}

/// Each team that `name` stands for in `file`, with the champion that it gets from those that
/// `other` stands for in the `run`. Those of two sides pair off by class.
fn pair_off<'a>(
    file: &Setting,
    run: &Setting,
    listed: &'a Setting,
    name: &str,
    other: &str,
) -> Result<Vec<(String, &'a Setting)>, InputError> {
    let mut givers = teams_called(run, other);
    if listed.get(other).is_some() {
        givers = vec![other];
    }
    let champions: Vec<_> = givers.iter().filter_map(|giver| listed.get(giver)).collect();
    if champions.is_empty() {
        let known: Vec<_> = listed.entries()?.iter().map(Setting::key).collect();
        return Err(
            listed.error(format!("it has no stats of {other:?}, only of {}", known.join(" and ")))
        );
    } else if name == other {
        return Ok(champions
            .into_iter()
            .map(|champion| (champion.key().to_owned(), champion))
            .collect());
    }
    let mut takers = teams_called(file, name);
    let is_one_to_one = takers.len() == 1 && givers.len() == 1;
    if takers.is_empty() {
        return Err(listed.error(unknown_name("team or side", name, &team_names(file))));
    }
    let class_of = |file: &Setting, team: &str| {
        Some(file.at(&["teams", team, "class"])?.text().ok()?.to_owned())
    };
    let pair = |champion: &'a Setting| {
        let class = class_of(run, champion.key());
        let place = takers
            .iter()
            .position(|taker| is_one_to_one || class.is_some() && class_of(file, taker) == class);
        let unlike = || {
            champion.error(format!(
                "{name:?} has no team of the class of {:?}; name one team on each side of the =",
                champion.key()
            ))
        };
        Ok((takers.remove(place.ok_or_else(unlike)?).to_owned(), champion))
    };
    champions.into_iter().map(pair).collect()
}

/// Lays a `champion`'s brain and stats over a team. `run` is the experiment of the run that found it, if any did.
fn give_champion(
    file: &mut Setting,
    team: &str,
    champion: &Setting,
    run: Option<&Setting>,
) -> Result<(), InputError> {
    overrides::check_team(file, team, champion)?;
    if let Some(brain) = champion.only_keys(DaintePlayerStats::KEYS)?.get("brain") {
        overrides::change_brain(file, team, brain, |stat| stat.place().origin() == Origin::File);
    }
    file.remove(&["teams", team], "mixture");
    for entry in champion.entries()? {
        if entry.key() != "stats" {
            file.put(&["teams", team], entry.clone());
            continue;
        }
        for stat in entry.entries()? {
            let is_edited = |run: &Setting| {
                !is_gene(run, champion.key(), stat.key())
                    && is_edited_since(file, team, run, champion.key(), stat.key())
            };
            if !run.is_some_and(is_edited) {
                put_stat(file, team, stat)?;
            }
        }
    }
    Ok(())
}

/// Puts a team's stat where it belongs, which may be in its class or among the numbers.
fn put_stat(file: &mut Setting, team: &str, stat: &Setting) -> Result<(), InputError> {
    let name = stat.key();
    let is_tactic = file
        .at(&["game", "stats", name])
        .map(|declared| declared.get("tactic").is_some_and(|tactic| tactic.read() == Ok(true)));
    match file.at(&["teams", team, "class"]).map(Setting::text).transpose()?.map(str::to_owned) {
        _ if file.at(&["numbers", name]).is_some() => overrides::set_number(file, stat.clone()),
        Some(class) if is_design(name, is_tactic) => {
            file.put(&["classes", &class, "stats"], stat.clone())
        }
        _ => file.put(&["teams", team, "stats"], stat.clone()),
    }
    Ok(())
}

fn is_gene(run: &Setting, team: &str, stat: &str) -> bool {
    let genes = run.at(&["evolve", "stats"]);
    [stat, &format!("{team}.{stat}")]
        .into_iter()
        .any(|key| genes.is_some_and(|genes| genes.get(key).is_some()))
}

/// Whether `file` gives a team's stat another value than a `run` held that of its champion's team at.
fn is_edited_since(file: &Setting, team: &str, run: &Setting, its_team: &str, stat: &str) -> bool {
    let written = |file: &Setting, team: &str| {
        let number = |setting: Option<&Setting>| setting?.read::<f64>().ok();
        let class = file
            .at(&["teams", team, "class"])
            .and_then(|class| class.text().ok())
            .unwrap_or_default();
        let declared = file.at(&["game", "stats", stat]).or(file.at(&["numbers", stat]));
        number(file.at(&["teams", team, "stats", stat]))
            .or_else(|| number(file.at(&["classes", class, "stats", stat])))
            .or_else(|| number(declared))
            .or_else(|| number(declared?.get("default")))
            .or_else(|| number(file.at(&["game", "wants", stat, "weight"])))
            .or_else(|| number(file.at(&["game", "actions", stat, "weight"])))
    };
    // An inner range that nobody has edited may have shrunk to fit one that evolved.
    written(file, team).is_some() && written(file, team) != written(run, its_team)
}

/// The file itself, or the `best.toml` of a run's folder.
fn champion_file(path: &Path) -> Result<PathBuf, InputError> {
    let best = path.join(layout::BEST);
    match (path.is_dir(), best.is_file()) {
        (false, _) => Ok(path.to_owned()),
        (true, true) => Ok(best),
        (true, false) => Err(Place::new(&path.to_string_lossy()).error(format!(
            "this folder has no {}; name a run that has a champion, or such a file",
            layout::BEST
        ))),
    }
}
