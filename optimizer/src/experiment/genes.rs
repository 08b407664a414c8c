//! `evolve.stats`, `evolve.fixed` and `evolve.budget`: what evolves, within what, at what price.

use crate::genome::{Gene, Genome};
use dainte_sim::settings::{Setting, key_text, number_text};
use dainte_sim::{InputError, Scenario, Stat};
use std::ops::Range;

const DEFAULT_BUDGET: f64 = 3.0;
/// Bounds and costs stay below this, so that no sum or difference of them overflows.
const LARGEST: f64 = 1e9;

/// A genome for every team, of which the `teams` are to evolve.
pub(super) fn read(
    table: &Setting,
    scenario: &Scenario,
    teams: &[usize],
) -> Result<Vec<Genome>, InputError> {
    let budget = table.or("budget", DEFAULT_BUDGET, Setting::not_negative)?;
    let (chosen, fixed) = (table.get("stats"), table.or("fixed", &[][..], Setting::list)?);
    let baselines = || teams.iter().map(|&team| &scenario.teams()[team].stats);
    let check = |name: &str, setting: &Setting| {
        // Teams with different brains share the table, so a stat need only be one of theirs.
        let found = baselines()
            .map(|stats| stats.find(name).map(drop))
            .reduce(|first, next| first.or(next));
        found.unwrap_or(Ok(())).map_err(|cause| setting.error(cause))
    };
    chosen
        .map_or(Ok(&[][..]), Setting::entries)?
        .iter()
        .try_for_each(|entry| check(entry.key(), entry))?;
    fixed.iter().try_for_each(|item| check(item.text()?, item))?;

    let evolves = |name: &str| {
        chosen.is_none_or(|chosen| chosen.get(name).is_some())
            && !fixed.iter().any(|item| item.text() == Ok(name))
    };
    let genome = |(team, dainte_sim::Team { stats: baseline, .. }): (usize, &dainte_sim::Team)| {
        let stats = baseline
            .layout()
            .filter(|(stat, _)| evolves(stat.name) && !baseline.ignores(stat.name));
        let chosen = chosen.filter(|_| teams.contains(&team));
        let genes = stats
            .map(|(stat, span)| gene(stat, span, chosen.and_then(|chosen| chosen.get(stat.name))));
        Ok(Genome {
            team,
            genes: genes.collect::<Result<_, _>>()?,
            budget,
            baseline: baseline.clone(),
        })
    };
    scenario.teams().iter().enumerate().map(genome).collect()
}

fn gene(stat: &Stat, span: Range<usize>, setting: Option<&Setting>) -> Result<Gene, InputError> {
    let max = if stat.inside.is_some() { f64::INFINITY } else { stat.max };
    let mut gene =
        Gene { name: stat.name, min: stat.min, max, cost: stat.cost, inside: stat.inside, span };
    let Some(setting) = setting else { return Ok(gene) };
    setting.only_keys(&["min", "max", "cost"])?;
    let moderate =
        |value: &Setting| value.number_where(|value| value.abs() <= LARGEST, "no larger than 1e9");
    gene.min = setting.or("min", gene.min, |min| stat.read(min).and(moderate(min)))?;
    gene.max = setting.or("max", gene.max, |max| stat.read(max).and(moderate(max)))?;
    gene.cost = setting.or("cost", gene.cost, |cost| cost.not_negative().and(moderate(cost)))?;
    if gene.min > gene.max {
        return Err(setting.error(format!(
            "{} has a min of {} above its max of {}",
            gene.name, gene.min, gene.max
        )));
    }
    Ok(gene)
}

/// The lines of `[evolve.stats]`.
pub(super) fn lines(genomes: &[Genome]) -> Vec<String> {
    let all: Vec<&Gene> = genomes.iter().flat_map(|genome| &genome.genes).collect();
    let line = |(index, gene): (usize, &&Gene)| {
        let namesakes = || all.iter().enumerate().filter(|other| other.1.name == gene.name);
        // Where two brains declare one name differently, each must keep its own declaration.
        let shared = |key: &str, value: fn(&Gene) -> f64| {
            let agreed =
                value(gene).is_finite() && namesakes().all(|other| value(other.1) == value(gene));
            agreed.then(|| format!("{key} = {}", number_text(value(gene))))
        };
        let keys = [
            shared("min", |gene| gene.min),
            shared("max", |gene| gene.max),
            shared("cost", |gene| gene.cost),
        ];
        let is_first = namesakes().all(|other| other.0 >= index);
        is_first.then(|| {
            format!(
                "{} = {{ {} }}",
                key_text(gene.name),
                keys.into_iter().flatten().collect::<Vec<_>>().join(", ")
            )
        })
    };
    all.iter().enumerate().filter_map(line).collect()
}
