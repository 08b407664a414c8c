//! `evolve.objective` and `evolve.descriptors`: the tables whose keys are metrics.

use crate::search::Axis;
use dainte_sim::InputError;
use dainte_sim::settings::{Setting, key_text, number_text, unknown_name};

/// Weights, and one over a target, stay below this so that a fitness cannot overflow.
const LARGEST: f64 = 1e12;
const MOST_CELLS: usize = 100;

#[derive(Clone, Debug)]
pub(super) struct Goal {
    pub metric: String,
    pub weight: f64,
    pub target: Option<f64>,
    pub tolerance: Option<f64>,
}

/// The table's metrics. Written without quotes, `taggers.speed` is a table within a table.
fn entries<'a>(
    table: &'a Setting,
    metrics: &[String],
    keys: &[&str],
) -> Result<Vec<(String, &'a Setting)>, InputError> {
    let mut found = Vec::new();
    for entry in table.entries()? {
        if !entry.is_table() {
            let (name, keys) = (entry.key(), keys.join(" or "));
            return Err(entry.error(format!("{name} must be a table in {{ braces }}, with {keys}")));
        }
        match entry.entries()? {
            inner @ [first, ..] if first.is_table() => {
                found.extend(
                    inner.iter().map(|inner| (format!("{}.{}", entry.key(), inner.key()), inner)),
                );
            }
            _ => found.push((entry.key().to_owned(), entry)),
        }
    }
    for (index, (name, entry)) in found.iter().enumerate() {
        if found[..index].iter().any(|earlier| earlier.0 == *name) {
            return Err(entry.error(format!("the metric {name:?} is listed twice")));
        }
        if !metrics.contains(name) {
            return Err(entry.error(unknown_name("metric", name, metrics)));
        }
        entry.only_keys(keys)?;
    }
    Ok(found)
}

fn moderate(setting: &Setting) -> Result<f64, InputError> {
    let is_moderate = |value: f64| value == 0.0 || (1.0 / LARGEST..=LARGEST).contains(&value.abs());
    setting.number_where(is_moderate, "0, or between 1e-12 and 1e12 in size")
}

pub(super) fn read_objective(table: &Setting, metrics: &[String]) -> Result<Vec<Goal>, InputError> {
    let goal = |(metric, entry): (String, &Setting)| {
        if let (Some(tolerance), None) = (entry.get("tolerance"), entry.get("target")) {
            return Err(tolerance.error("a tolerance needs a target"));
        }
        Ok(Goal {
            tolerance: entry.get("tolerance").map(Setting::positive).transpose()?,
            metric,
            weight: entry.or("weight", 1.0, moderate)?,
            target: entry.get("target").map(moderate).transpose()?,
        })
    };
    let mut goals: Vec<_> = entries(table, metrics, &["weight", "target", "tolerance"])?
        .into_iter()
        .map(goal)
        .collect::<Result<_, _>>()?;
    // The order of a sum shows in its last bits, and the order of a file's keys must not.
    goals.sort_by(|a, b| a.metric.cmp(&b.metric));
    Ok(goals)
}

pub(super) fn objective_lines(goals: &[Goal]) -> Vec<String> {
    let line = |goal: &Goal| {
        let target = goal
            .target
            .map_or(String::new(), |target| format!("target = {}, ", number_text(target)));
        let tolerance = goal
            .tolerance
            .map_or(String::new(), |size| format!("tolerance = {}, ", number_text(size)));
        format!(
            "{} = {{ {target}{tolerance}weight = {} }}",
            key_text(&goal.metric),
            number_text(goal.weight)
        )
    };
    goals.iter().map(line).collect()
}

pub(super) fn read_descriptors(
    table: &Setting,
    metrics: &[String],
) -> Result<Vec<(String, Axis)>, InputError> {
    let descriptor = |(metric, entry): (String, &Setting)| {
        let (min, max) = (entry.or("min", 0.0, moderate)?, entry.or("max", 1.0, moderate)?);
        let cells = entry.or("cells", 8, |cells| cells.whole(1..=MOST_CELLS))?;
        if min < max {
            Ok((metric, Axis { min, max, cells }))
        } else {
            Err(entry.error("min must be less than max"))
        }
    };
    let mut descriptors: Vec<_> = entries(table, metrics, &["min", "max", "cells"])?
        .into_iter()
        .map(descriptor)
        .collect::<Result<_, _>>()?;
    descriptors.sort_by(|a, b| a.0.cmp(&b.0));
    if descriptors.len() == 2 {
        Ok(descriptors)
    } else {
        Err(table.error("descriptors must name two metrics, one for each side of the archive"))
    }
}

pub(super) fn default_descriptors(team: &str) -> Vec<(String, Axis)> {
    ["near_edge", "running"]
        .map(|metric| (format!("{team}.{metric}"), Axis { min: 0.0, max: 1.0, cells: 8 }))
        .into()
}

pub(super) fn descriptor_lines(descriptors: &[(String, Axis)]) -> Vec<String> {
    let line = |(metric, axis): &(String, Axis)| {
        format!(
            "{} = {{ min = {}, max = {}, cells = {} }}",
            key_text(metric),
            number_text(axis.min),
            number_text(axis.max),
            axis.cells
        )
    };
    descriptors.iter().map(line).collect()
}
