//! A condition as a file has it: only the keys in which it differs from the experiment.

use super::conditions::{MOST_CONDITIONS, TABLES, too_many};
use super::definition::ExperimentDefinition;
use super::overrides;
use dainte_sim::InputError;
use dainte_sim::definition::{ScenarioDefinition, write_formulas};
use dainte_sim::internal::settings::{Setting, key_text, to_toml};
use serde_json::{Map, Value};

/// Files of stats, as for `--stats`.
const STATS: &str = "stats";
/// Keys of the experiment that go back to their defaults.
const WITHOUT: &str = "without";

/// Each condition of a file, with the name of the table that lists it.
pub(super) fn listed(file: &Setting) -> Result<Vec<(&'static str, &Setting)>, InputError> {
    let mut conditions = Vec::new();
    for table in TABLES {
        for condition in file.get(table).map_or(Ok(&[][..]), Setting::entries)? {
            if ScenarioDefinition::KEYS.contains(&condition.key()) || !condition.is_table() {
                return Err(condition.error(format!(
                    "a condition needs a name, as in [{table}.small], with its keys below that"
                )));
            }
            if conditions.iter().any(|(_, other): &(_, &Setting)| other.key() == condition.key()) {
                return Err(
                    condition.error(format!("there is a condition {:?} already", condition.key()))
                );
            } else if conditions.len() == MOST_CONDITIONS {
                return Err(condition.error(too_many()));
            }
            conditions.push((table, condition));
        }
    }
    Ok(conditions)
}

/// The file with a condition laid over it. `overlay` lays one of the condition's `stats` over a file.
pub(super) fn laid_over(
    file: &Setting,
    condition: &Setting,
    overlay: impl Fn(&mut Setting, &Setting) -> Result<(), InputError>,
) -> Result<Setting, InputError> {
    // A condition's `stats` is its own key, and not a misplaced one of a team's.
    let mut scenario_keys = condition.clone();
    [STATS, WITHOUT].into_iter().for_each(|key| scenario_keys.remove(&[""; 0], key));
    scenario_keys.no_scenario_key_misplaced()?;
    condition.only_keys(&[ScenarioDefinition::KEYS, &[STATS, WITHOUT]].concat())?;
    let mut laid = without_conditions(file);
    for key in one_or_several(condition.get(WITHOUT)) {
        let (path, last) =
            Setting::parse_assignment(key.place().clone(), &format!("{}=0", key.text()?))?;
        let table = path.iter().try_fold(file, |table, step| table.get(step));
        if table.and_then(|table| table.get(last.key())).is_none() {
            return Err(key.error(format!(
                "the experiment does not set {}, so there is nothing to go without",
                key.text()?
            )));
        }
        laid.remove(&path, last.key());
    }
    let sets_in_arena = |key| condition.get("arena").and_then(|arena| arena.get(key)).is_some();
    if sets_in_arena("map") || sets_in_arena("grid") {
        ["width", "height", "map"].into_iter().for_each(|key| laid.remove(&["arena"], key));
    }
    one_or_several(condition.get(STATS)).iter().try_for_each(|named| overlay(&mut laid, named))?;
    for table in ScenarioDefinition::KEYS.iter().filter_map(|key| condition.get(key)) {
        assign_each(&mut laid, &[], table)?;
    }
    Ok(laid)
}

/// The file with a navigator for each team that names no brain, if the experiment or any of its
/// conditions has walls, routes or wants. A team then has one brain under them all.
pub(super) fn with_shared_brains(file: &Setting) -> Result<Setting, InputError> {
    let mut shared = file.clone();
    let conditions = listed(file)?;
    let mut scenarios = conditions.iter().map(|(_, condition)| *condition).chain([file]);
    if conditions.is_empty() || !scenarios.any(needs_navigators) {
        return Ok(shared);
    }
    for team in file.need("teams")?.entries()? {
        if team.is_table() && overrides::key_of(file, team.key(), "brain").is_none() {
            shared.assign(&["teams", team.key()], "brain", "navigator")?;
        }
    }
    Ok(shared)
}

fn needs_navigators(scenario: &Setting) -> bool {
    let is_given = |setting: Option<&Setting>| {
        setting.is_some_and(|setting| !setting.list().is_ok_and(<[Setting]>::is_empty))
    };
    let teams = ["teams", "classes"].map(|table| {
        scenario.get(table).and_then(|teams| teams.entries().ok()).unwrap_or_default()
    });
    let keys = [
        ["arena", "map"],
        ["arena", "grid"],
        ["arena", "obstacles"],
        ["game", "wants"],
        ["game", "doors"],
    ];
    keys.iter().any(|path| is_given(scenario.at(path)))
        || teams.into_iter().flatten().any(|team| is_given(team.get("route")))
}

pub(super) fn without_conditions(file: &Setting) -> Setting {
    let mut plain = file.clone();
    TABLES.into_iter().for_each(|table| plain.remove(&[""; 0], table));
    plain
}

fn one_or_several(setting: Option<&Setting>) -> &[Setting] {
    setting.map_or(&[], |setting| setting.list().unwrap_or(std::slice::from_ref(setting)))
}

/// Sets every key within `setting` by itself, so that its neighbours stay.
fn assign_each(file: &mut Setting, path: &[String], setting: &Setting) -> Result<(), InputError> {
    let Ok(entries) = setting.entries() else {
        return overrides::assign(file, path, setting.clone());
    };
    let mut entries: Vec<_> = entries.iter().collect();
    // A new brain drops the old one's stats, and a new map the old grid's scale, so those come first.
    entries.sort_by_key(|entry| !["brain", "map"].contains(&entry.key()));
    let inner = [path, &[setting.key().to_owned()]].concat();
    entries.into_iter().try_for_each(|entry| assign_each(file, &inner, entry))
}

impl ExperimentDefinition {
    /// As the text of an experiment file, in which each condition has only what is its own.
    pub fn to_toml(&self) -> String {
        let mut tree = serde_json::to_value(self).expect("a definition is plain data");
        write_formulas(&mut tree);
        let Value::Object(mut tree) = tree else { unreachable!("a definition is a table") };
        let usual = tree.clone();
        for table in TABLES {
            let conditions =
                tree.get_mut(table).and_then(Value::as_object_mut).into_iter().flatten();
            for (_, condition) in conditions {
                write_formulas(condition);
                let Some(condition) = condition.as_object_mut() else { continue };
                let mut without = Vec::new();
                keep_differences(condition, &usual, "", &mut without);
                if !without.is_empty() {
                    condition.insert(WITHOUT.to_owned(), without.into());
                }
            }
        }
        to_toml(&tree)
    }
}

/// Takes out of `own` what `usual` has too, and lists the keys that only `usual` has.
fn keep_differences(
    own: &mut Map<String, Value>,
    usual: &Map<String, Value>,
    prefix: &str,
    without: &mut Vec<String>,
) {
    let is_lacking = |key: &str| own.get(key).is_none_or(Value::is_null);
    let lacking = usual
        .iter()
        .filter(|(key, value)| !prefix.is_empty() && !value.is_null() && is_lacking(key));
    without.extend(lacking.map(|(key, _)| format!("{prefix}{}", key_text(key))));
    // With another brain a team starts from that brain's stats, so it has to list them all.
    let has_other_brain = own.get("brain") != usual.get("brain");
    own.retain(|key, value| match (value, usual.get(key)) {
        _ if has_other_brain && key == "stats" => true,
        (Value::Object(inner), Some(Value::Object(usual))) => {
            keep_differences(inner, usual, &format!("{prefix}{}.", key_text(key)), without);
            !inner.is_empty()
        }
        (value, usual) => !value.is_null() && Some(&*value) != usual,
    });
}
