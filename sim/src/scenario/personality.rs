//! A team's `members` and `spread`: how its players differ from each other.

use super::Team;
use crate::random::Key;
use crate::settings::{InputError, Setting, key_text, number_text, quoted};
use crate::stats::DaintePlayerStats;

/// One of the first players of a team, with a name or stats of its own.
#[derive(Clone, Debug)]
pub(super) struct Member {
    name: Option<String>,
    stats: Vec<(&'static str, f64)>,
}

impl Team {
    /// The name of the team's player with this index, if the file gives it one.
    pub fn member_name(&self, index: usize) -> Option<&str> {
        self.members.get(index)?.name.as_deref()
    }

    pub(crate) fn member_count(&self) -> usize {
        self.members.len()
    }

    /// Ranges of members that are longer than the team's outer range allows.
    pub(super) fn member_warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for (index, member) in self.members.iter().enumerate().filter(|_| self.spread.is_empty()) {
            let Some(stats) = self.personality(Some(index), Key::new(0)) else { continue };
            for &(name, wanted) in &member.stats {
                if let Some(kept) = stats.get(name).filter(|&kept| kept < wanted) {
                    let (number, team) = (index + 1, &self.name);
                    warnings.push(format!(
                        "member {number} of team {team:?} plays with a {name} of {kept:.3} and not {wanted}, to fit the range outside it"
                    ));
                }
            }
        }
        warnings
    }

    /// The stats of one player, if they differ from the team's. `member` is its index in the team.
    pub(crate) fn personality(&self, member: Option<usize>, key: Key) -> Option<DaintePlayerStats> {
        let own = member
            .and_then(|index| self.members.get(index))
            .map_or(&[][..], |member| &member.stats);
        if self.spread.is_empty() && own.is_empty() {
            return None;
        }
        let mut values = self.stats.values().to_vec();
        for (stat, span) in self.stats.layout() {
            let listed = |list: &[(&str, f64)]| {
                list.iter().find(|entry| entry.0 == stat.name).map(|entry| entry.1)
            };
            let value = &mut values[span.start];
            if let Some(spread) = listed(&self.spread) {
                *value += spread * (2.0 * key.purpose(stat.name).uniform() - 1.0);
            }
            *value = listed(own).unwrap_or(*value).clamp(stat.floor(), f64::MAX);
        }
        self.stats.with_values(values).ok()
    }
}

pub(super) fn read_member(
    setting: &Setting,
    team: &DaintePlayerStats,
) -> Result<Member, InputError> {
    setting.only_keys(&["name", "stats"])?;
    let stats = setting.or("stats", Vec::new(), |table| {
        let numbers = read_numbers(table, team, Setting::number)?;
        // A team's ranges evolve, so a member's shrink to fit them, and must only fit each other.
        let mut unbounded = team.clone();
        for outer in team.layout().filter_map(|(stat, _)| stat.inside) {
            unbounded = unbounded.with(outer, f64::MAX).map_err(|cause| table.error(cause))?;
        }
        unbounded.overlay(table).map(|()| numbers)
    })?;
    Ok(Member {
        name: setting.get("name").map(Setting::text).transpose()?.map(str::to_owned),
        stats,
    })
}

pub(super) fn member_toml(member: &Member) -> String {
    let name =
        member.name.as_deref().map_or(String::new(), |name| format!("name = {}, ", quoted(name)));
    format!("{{ {name}stats = {} }}", numbers_toml(&member.stats))
}

/// A number for each of some stats, in the order of their declaration.
pub(super) fn read_numbers(
    table: &Setting,
    stats: &DaintePlayerStats,
    read: fn(&Setting) -> Result<f64, InputError>,
) -> Result<Vec<(&'static str, f64)>, InputError> {
    let mut numbers = Vec::new();
    for entry in table.entries()? {
        let (stat, span) = stats.find(entry.key()).map_err(|cause| entry.error(cause))?;
        if stat.is_array() {
            return Err(
                entry.error(format!("{} is an array, which a whole team shares", stat.name))
            );
        }
        numbers.push((span.start, stat.name, read(entry)?));
    }
    numbers.sort_by_key(|number| number.0);
    Ok(numbers.into_iter().map(|(_, name, value)| (name, value)).collect())
}

pub(super) fn numbers_toml(numbers: &[(&str, f64)]) -> String {
    let entries: Vec<_> = numbers
        .iter()
        .map(|(name, value)| format!("{} = {}", key_text(name), number_text(*value)))
        .collect();
    format!("{{ {} }}", entries.join(", "))
}
