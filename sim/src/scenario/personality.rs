//! A team's `members` and `spread`: how its players differ from each other.

use crate::math::random::Key;
use crate::spec::definition::check::Checked;
use crate::spec::definition::{DefinitionError, MemberDefinition, Named, TeamDefinition};
use crate::spec::stats::DaintePlayerStats;

/// Checks the `members` and `spread` of a team with these stats, and puts their stats in the order
/// of their declaration.
pub(super) fn compile(
    team: &mut TeamDefinition,
    stats: &DaintePlayerStats,
) -> Result<(), DefinitionError> {
    for (index, member) in team.members.iter_mut().enumerate() {
        compile_member(member, stats).map_err(|error| error.at("stats").at(index).at("members"))?;
    }
    team.spread = in_declared_order(&team.spread, stats).map_err(|error| error.at("spread"))?;
    Ok(())
}

fn compile_member(
    member: &mut MemberDefinition,
    team: &DaintePlayerStats,
) -> Result<(), DefinitionError> {
    member.stats = in_declared_order(&member.stats, team)?;
    // A team's ranges evolve, so a member's shrink to fit them, and must only fit each other.
    let mut unbounded = team.clone();
    for outer in team.layout().filter_map(|(stat, _)| stat.inside) {
        unbounded = unbounded.with(outer, f64::MAX).map_err(DefinitionError::new)?;
    }
    unbounded.take(&member.stats.iter().map(|(name, &value)| (name, value.into())).collect())
}

fn in_declared_order(
    numbers: &Named<f64>,
    stats: &DaintePlayerStats,
) -> Result<Named<f64>, DefinitionError> {
    for name in numbers.names() {
        let (stat, _) = stats.find(name).map_err(|cause| DefinitionError::new(cause).at(name))?;
        if stat.is_array() {
            let cause = format!("{name} is an array, which a whole team shares");
            return Err(DefinitionError::new(cause).at(name));
        }
    }
    Ok(stats.layout().filter_map(|(stat, _)| Some((stat.name, *numbers.get(stat.name)?))).collect())
}

/// The stats of one player, if they differ from its team's. `member` is its index in the team.
pub(super) fn stats_of(
    team: &TeamDefinition,
    stats: &DaintePlayerStats,
    member: Option<usize>,
    key: Key,
) -> Option<DaintePlayerStats> {
    let own = member.and_then(|index| team.members.get(index)).map(|member| &member.stats);
    if team.spread.is_empty() && own.is_none_or(Named::is_empty) {
        return None;
    }
    let mut values = stats.values().to_vec();
    for (stat, span) in stats.layout() {
        let value = &mut values[span.start];
        if let Some(spread) = team.spread.get(stat.name) {
            *value += spread * (2.0 * key.purpose(stat.name).uniform() - 1.0);
        }
        *value =
            own.and_then(|own| own.get(stat.name)).unwrap_or(value).clamp(stat.floor(), f64::MAX);
    }
    stats.with_values(values).ok()
}

/// Refuses a member's range that the range outside it would cut short.
pub(super) fn check_ranges(team: &TeamDefinition, stats: &DaintePlayerStats) -> Checked {
    // With a spread, the outer range differs from match to match.
    if !team.spread.is_empty() {
        return Ok(());
    }
    for (index, member) in team.members.iter().enumerate() {
        let Some(played) = stats_of(team, stats, Some(index), Key::new(0)) else { continue };
        for (stat, &wanted) in member.stats.iter() {
            if let Some(limit) = played.get(stat).filter(|&limit| limit < wanted) {
                let cause = format!(
                    "{stat} is {wanted} but may not exceed the range outside it, which is {limit}; give the member a longer one of those too"
                );
                return Err(DefinitionError::new(cause)
                    .at(stat)
                    .at("stats")
                    .at(index)
                    .at("members"));
            }
        }
    }
    Ok(())
}
