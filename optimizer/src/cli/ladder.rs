//! `dainte evolve --ladder`: a run for each of several targets, shown side by side.

use super::output::{figure, row, table};
use super::report;
use crate::{Error, Experiment, Source, Summary, Sweep};
use dainte_sim::Place;
use dainte_sim::settings::{quoted, split_assignment};

/// Sets `source` up for the ladder `METRIC=A,B,C`, and gives the sweep of its targets.
pub(super) fn prepare(
    ladder: &str,
    source: &mut Source,
    keeps_algorithm: bool,
) -> Result<Sweep, Error> {
    let place = Place::new(&format!("--ladder {ladder}"));
    let (metric, targets) = split_assignment(ladder)
        .filter(|(_, targets)| {
            targets.split(',').all(|target| target.trim().parse::<f64>().is_ok())
        })
        .ok_or_else(|| {
            place.error("write it as METRIC=A,B,C, such as runners.wins=0.25,0.5,0.75")
        })?;
    let metric = metric.trim_matches(['"', '\'']);
    let is_only_goal = source.definition()?.evolve.objective.names().all(|other| other == metric);
    source
        .set_at(place.clone(), "evolve.keep_close=true")?
        .set_at(place.clone(), "evolve.mode=joint")?;
    if is_only_goal && !keeps_algorithm {
        source.set_at(place.clone(), "evolve.algorithm=line")?;
    }
    let sweep = format!("evolve.objective.{}.target={targets}", quoted(metric));
    Ok(sweep.parse().map_err(|error: dainte_sim::InputError| place.error(error.cause))?)
}

/// The stats of each rung beside the baseline's, and then each rung's verdict.
pub(super) fn side_by_side(experiment: &Experiment, metric: &str, rungs: &[Summary]) -> String {
    let across = |first: Vec<String>, cell: &dyn Fn(&Summary) -> Option<String>| {
        first
            .into_iter()
            .chain(rungs.iter().map(|rung| cell(rung).unwrap_or_default()))
            .collect::<Vec<_>>()
    };
    let named = |(name, _): &&(String, _)| name == metric;
    let target = |rung: &Summary| {
        Some(format!("for {}", rung.targets.iter().find(|(name, _)| name == metric)?.1.target))
    };
    let mut rows = vec![across(row!["team", "stat", "baseline"], &target)];
    for (index, genome) in experiment.evolve.genomes.iter().enumerate() {
        for gene in &genome.genes {
            let Some(baseline) = genome.baseline.get(gene.name) else { continue };
            let first =
                row![experiment.scenario.teams()[genome.team].name, gene.name, figure(baseline)];
            rows.push(across(first, &|rung| {
                rung.teams[index].1.stats.get(gene.name)?.as_f64().map(figure)
            }));
        }
    }
    let baseline = rungs[0]
        .baseline_metrics
        .iter()
        .find(named)
        .map_or(String::new(), |found| format!("{:.3}", found.1.mean));
    rows.push(across(row!["", metric, baseline], &|rung| {
        Some(format!("{:.3}", rung.metrics.iter().find(named)?.1.mean))
    }));
    let verdicts = rungs.iter().map(|rung| {
        let verdict =
            report::targets(&rung.targets, &rung.metrics, |_| ", as evolve.test.".to_owned());
        verdict.trim_end().to_owned()
    });
    format!("{}{}\n", table(&rows), verdicts.collect::<String>())
}
