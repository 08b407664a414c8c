//! Laying single settings over an experiment's own settings.

use super::definition::USUAL_BUDGET;
use dainte_sim::internal::Origin;
use dainte_sim::internal::settings::{Setting, choose, unknown_name};
use dainte_sim::{InputError, Registry};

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
            let own_source = file.place().source().to_owned();
            change_brain(file, team, &setting, |stat| stat.place().source() == own_source);
        }
        ["teams", team, "stats"] if is_mixed(file, team, setting.key()) => {
            return Err(setting.error(format!(
                "team {team:?} plays a mixture, whose members each have their own {}; to play one set of stats, add --set teams.{team}.mixture=[] before this",
                setting.key()
            )));
        }
        ["teams", team, ..] => check_team(file, team, &setting)?,
        ["classes", class, ..] => check_listed(file, "classes", "class", class, &setting)?,
        ["numbers"] if !setting.is_table() => {
            check_listed(file, "numbers", "number", setting.key(), &setting)?;
            set_number(file, setting);
            return Ok(());
        }
        _ => {}
    }
    file.put(&path, setting);
    join_dotted_keys(file)
}

/// Whether a member of a team's mixture has a value of its own for a stat.
fn is_mixed(file: &Setting, team: &str, stat: &str) -> bool {
    let members = file.at(&["teams", team, "mixture"]).and_then(|members| members.list().ok());
    members.unwrap_or_default().iter().any(|member| member.at(&["stats", stat]).is_some())
}

/// Gives one of the `numbers` a new value, and leaves its bounds unless the value is outside them.
pub(super) fn set_number(file: &mut Setting, value: Setting) {
    let name = value.key().to_owned();
    let Some(declared) =
        file.at(&["numbers", &name]).filter(|declared| declared.is_table() && !value.is_table())
    else {
        return file.put(&["numbers"], value);
    };
    let bound =
        |key: &str| Some((declared.get(key)?.read::<f64>().ok()?, value.read::<f64>().ok()?));
    let is_below = bound("min").is_some_and(|(min, value)| value < min);
    let is_above = bound("max").is_some_and(|(max, value)| value > max);
    for (key, is_set) in [("default", true), ("min", is_below), ("max", is_above)] {
        if is_set {
            file.put(&["numbers", &name], value.renamed(key));
        }
    }
}

/// One of a team's keys, which it may have from its class.
pub(super) fn key_of<'a>(file: &'a Setting, team: &str, key: &str) -> Option<&'a Setting> {
    let given = file.at(&["teams", team])?;
    given.get(key).or_else(|| file.at(&["classes", given.get("class")?.text().ok()?, key]))
}

/// A slip in the name of a class or a number must not quietly make a new one.
fn check_listed(
    file: &Setting,
    table: &str,
    kind: &str,
    name: &str,
    blamed: &Setting,
) -> Result<(), InputError> {
    let listed = file.get(table).and_then(|table| table.entries().ok()).unwrap_or_default();
    let names: Vec<_> = listed.iter().map(Setting::key).collect();
    if names.contains(&name) { Ok(()) } else { Err(blamed.error(unknown_name(kind, name, &names))) }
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

pub(super) fn team_names(file: &Setting) -> Vec<&str> {
    let teams = file.get("teams").and_then(|teams| teams.entries().ok()).unwrap_or_default();
    teams.iter().map(Setting::key).collect()
}

/// A slip in a team's name must not quietly make a new team.
pub(super) fn check_team(file: &Setting, name: &str, blamed: &Setting) -> Result<(), InputError> {
    check_listed(file, "teams", "team", name, blamed)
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

/// When a team gets another brain, those of its old stats that `may_go` are dropped, unless the new
/// brain has a use for them. Any others stay, and are refused if it has none.
pub(super) fn change_brain(
    file: &mut Setting,
    team: &str,
    brain: &Setting,
    may_go: impl Fn(&Setting) -> bool,
) {
    let Some(table) = file.at(&["teams", team]).cloned() else { return };
    let Ok(new) = brain.text() else { return };
    let old = key_of(file, team, "brain").cloned();
    let old = old.as_ref().and_then(|brain| brain.text().ok());
    if old.is_some_and(|old| choose("brain", old, &[new]).is_ok()) {
        return;
    }
    file.remove(&["teams", team], "mixture");
    let built_in = Registry::default();
    let default_in =
        |brain: &str, stat: &str| built_in.default_stats(&brain.to_lowercase())?.get(stat);
    for stat in table.get("stats").and_then(|stats| stats.entries().ok()).unwrap_or_default() {
        let name = stat.key();
        let is_of_body = default_in("classic", name).is_some();
        let is_of_game =
            ["stats", "actions"].iter().any(|table| file.at(&["game", table, name]).is_some());
        let is_of_want = file.at(&["game", "wants", name]).is_some();
        // A stored experiment lists every default of its brain, which says nothing of another's.
        let is_chosen = stat.read::<f64>().ok() != old.and_then(|old| default_in(old, name));
        let has_use = is_of_body
            || is_of_game
            || is_of_want && new.eq_ignore_ascii_case("navigator")
            || is_chosen && default_in(new, name).is_some();
        // With no brain named, only a navigator's stats can be there, and a slip must still be refused.
        let was_valid = old.is_some() || is_of_want || default_in("navigator", name).is_some();
        if !has_use && was_valid && may_go(stat) {
            file.remove(&["teams", team, "stats"], name);
        }
    }
    if old.is_some() && table.get("network").is_some_and(&may_go) {
        file.remove(&["teams", team], "network");
    }
}
