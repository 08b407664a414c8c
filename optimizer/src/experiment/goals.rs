//! `evolve.objective` and `evolve.descriptors`: the tables whose keys are metrics.

use super::definition::{DescriptorDefinition, GoalDefinition};
use dainte_sim::definition::{DefinitionError, Named};
use dainte_sim::internal::settings::unknown_name;

/// The order of a sum shows in its last bits, and the order of a file's keys must not.
fn known_and_sorted<T: Clone>(
    table: &Named<T>,
    metrics: &[String],
) -> Result<Named<T>, DefinitionError> {
    if let Some(name) = table.names().find(|name| !metrics.iter().any(|known| known == name)) {
        return Err(DefinitionError::new(unknown_name("metric", name, metrics)).at(name));
    }
    let mut entries: Vec<_> = table.iter().map(|(name, entry)| (name, entry.clone())).collect();
    entries.sort_by_key(|(name, _)| *name);
    Ok(entries.into_iter().collect())
}

pub(super) fn objective(
    given: &Named<GoalDefinition>,
    metrics: &[String],
) -> Result<Named<GoalDefinition>, DefinitionError> {
    match given.iter().find(|(_, goal)| goal.tolerance.is_some() && goal.target.is_none()) {
        Some((name, _)) => {
            Err(DefinitionError::new("a tolerance needs a target").at("tolerance").at(name))
        }
        None => known_and_sorted(given, metrics),
    }
}

pub(super) fn descriptors(
    given: &Named<DescriptorDefinition>,
    metrics: &[String],
) -> Result<Named<DescriptorDefinition>, DefinitionError> {
    let sorted = known_and_sorted(given, metrics)?;
    if let Some((name, _)) = given.iter().find(|(_, side)| side.min >= side.max) {
        Err(DefinitionError::new("min must be less than max").at(name))
    } else if given.len() != 2 {
        Err(DefinitionError::new(
            "descriptors must name two metrics, one for each side of the archive",
        ))
    } else {
        Ok(sorted)
    }
}

pub(super) fn usual_descriptors(team: &str) -> Named<DescriptorDefinition> {
    let descriptor = |metric| (format!("{team}.{metric}"), DescriptorDefinition::default());
    ["near_edge", "running"].into_iter().map(descriptor).collect()
}
