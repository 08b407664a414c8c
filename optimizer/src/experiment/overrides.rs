//! Laying single settings and files of stats over an experiment's own settings.

use super::definition::USUAL_BUDGET;
use dainte_sim::settings::{Setting, choose, unknown_name};
use dainte_sim::{BodyStats, DaintePlayerStats, InputError, Origin};

/// The tables of `[evolve]` whose keys may have a dot in them, as `taggers.speed` has.
const DOTTED_TABLES: [&str; 3] = ["objective", "descriptors", "stats"];

/// Puts `setting` into the table at `path`, with whatever else that implies.
pub(super) fn assign(
    file: &mut Setting,
    path: &[String],
    mut setting: Setting,
) -> Result<(), InputError> {
    let mut path: Vec<&str> = path.iter().map(String::as_str).collect();
    let joined;
    match path[..] {
        ["evolve", table, team, name] if DOTTED_TABLES.contains(&table) => {
            joined = format!("{team}.{name}");
            path = vec!["evolve", table, &joined];
        }
        ["evolve", table, team] if DOTTED_TABLES.contains(&table) && setting.is_table() => {
            setting = setting.renamed(&format!("{team}.{}", setting.key()));
            path.pop();
        }
        ["arena"] if setting.key() == "map" => drop_grid(file),
        ["evolve", "fixed"] => {
            return Err(setting.error(format!(
                "fixed is one list, as in evolve.fixed=[{}.stamina]",
                setting.key()
            )));
        }
        ["evolve", "stats", team] if team_names(file).contains(&team) => {
            return Err(setting.error(format!("{} takes bounds, such as {{ max = 7 }}; to hold it at a value, list it in evolve.fixed", setting.key())));
        }
        ["teams", team] if setting.key() == "budget" => {
            return Err(setting.error(format!("a team's budget is set as evolve.budget.{team}")));
        }
        ["evolve", "budget"] => share_out_budget(file),
        ["teams"] if setting.get("role").is_none() => check_team(file, setting.key(), &setting)?,
        ["teams", team] if setting.key() == "brain" => {
            check_team(file, team, &setting)?;
            change_brain(file, team, &setting);
        }
        ["teams", team, ..] => check_team(file, team, &setting)?,
        _ => {}
    }
    file.put(&path, setting);
    join_dotted_keys(file)
}

/// Lays a file such as `best.toml` over the teams that it names.
/// With `only`, the other teams in it are left out.
pub(super) fn overlay_stats(
    file: &mut Setting,
    overlay: &Setting,
    only: Option<&str>,
) -> Result<(), InputError> {
    let listed = overlay.only_keys(&["teams"])?.need("teams")?;
    let teams = match only {
        Some(name) => {
            let lacking = || {
                listed.error(format!(
                    "it has no stats of {name:?}, only of {}",
                    team_names(overlay).join(" and ")
                ))
            };
            std::slice::from_ref(listed.get(name).ok_or_else(lacking)?)
        }
        None => listed.entries()?,
    };
    for team in teams {
        check_team(file, team.key(), team)?;
        if let Some(brain) = team.only_keys(DaintePlayerStats::KEYS)?.get("brain") {
            change_brain(file, team.key(), brain);
        }
        for entry in team.entries()? {
            match entry.key() {
                "stats" => entry
                    .entries()?
                    .iter()
                    .for_each(|stat| file.put(&["teams", team.key(), "stats"], stat.clone())),
                _ => file.put(&["teams", team.key()], entry.clone()),
            }
        }
    }
    Ok(())
}

/// Written without quotes, `taggers.speed` is a table within a table. It is meant as one key.
pub(super) fn join_dotted_keys(file: &mut Setting) -> Result<(), InputError> {
    for name in DOTTED_TABLES {
        let table = file.get("evolve").and_then(|evolve| evolve.get(name)).cloned();
        let Some(table) = table.filter(Setting::is_table) else { continue };
        for outer in table.entries()? {
            let inner = outer.entries().unwrap_or_default();
            if inner.first().is_some_and(Setting::is_table) {
                file.remove(&["evolve", name], outer.key());
                for entry in inner {
                    let key = format!("{}.{}", outer.key(), entry.key());
                    if table.get(&key).is_some() {
                        return Err(entry.error(format!("{key:?} is listed twice")));
                    }
                    file.put(&["evolve", name], entry.renamed(&key));
                }
            }
        }
    }
    Ok(())
}

fn team_names(file: &Setting) -> Vec<&str> {
    let teams = file.get("teams").and_then(|teams| teams.entries().ok()).unwrap_or_default();
    teams.iter().map(Setting::key).collect()
}

/// A slip in a team's name must not quietly make a new team.
fn check_team(file: &Setting, name: &str, blamed: &Setting) -> Result<(), InputError> {
    let names = team_names(file);
    if names.contains(&name) {
        Ok(())
    } else {
        Err(blamed.error(unknown_name("team", name, &names)))
    }
}

/// A map takes the place of a grid, and the grid's scale goes with it, unless that was typed too.
fn drop_grid(file: &mut Setting) {
    let Some(arena) = file.get("arena").filter(|arena| arena.get("grid").is_some()) else { return };
    if arena.get("scale").is_some_and(|scale| scale.place().origin() == Origin::File) {
        file.remove(&["arena"], "scale");
    }
    file.remove(&["arena"], "grid");
}

/// Before one team is given a budget of its own, the others get the one that they had.
fn share_out_budget(file: &mut Setting) {
    let shared = file.get("evolve").and_then(|evolve| evolve.get("budget"));
    let Some(shared) =
        shared.filter(|budget| budget.read::<f64>().is_ok_and(|points| points != USUAL_BUDGET))
    else {
        return;
    };
    let budgets: Vec<_> = team_names(file).into_iter().map(|team| shared.renamed(team)).collect();
    budgets.into_iter().for_each(|budget| file.put(&["evolve", "budget"], budget));
}

/// When a team gets another brain, the stats that only its old brain had go with that brain.
fn change_brain(file: &mut Setting, team: &str, brain: &Setting) {
    let Some(table) = file.get("teams").and_then(|teams| teams.get(team)) else { return };
    let (Some(Ok(old)), Ok(new)) = (table.get("brain").map(Setting::text), brain.text()) else {
        return;
    };
    if choose("brain", old, &[new]).is_err() {
        let stats = table.get("stats").and_then(|stats| stats.entries().ok()).unwrap_or_default();
        let is_of_game =
            |name| file.get("game").and_then(|game| game.get("stats")?.get(name)).is_some();
        let names = stats
            .iter()
            .map(Setting::key)
            .filter(|name| !BodyStats::NAMES.contains(name) && !is_of_game(name));
        let stale: Vec<_> = names.map(str::to_owned).collect();
        stale.iter().for_each(|stat| file.remove(&["teams", team, "stats"], stat));
        file.remove(&["teams", team], "stat_sets");
        file.remove(&["teams", team], "network");
    }
}
