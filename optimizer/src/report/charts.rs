//! The charts of reports, which the commands also write as files.

use super::render::GREY;
use super::{Chart, Panel, Series, headline};
use crate::analysis::{Along, Band, Curve, Estimate, Group, Measure};
use crate::definition::ExperimentDefinition;
use crate::results::{FrontPoint, HistoryRow, Summary};
use crate::store::{Explanation, StatEffect};
use crate::words::{counted, is_share, metric_text};
use indexmap::IndexMap;

fn unnamed(band: Band) -> Series {
    Series { label: String::new(), band, colour: 0, dashes: 0 }
}

/// One run's fitness, with a panel for each population. A `summary` adds the baseline.
pub fn fitness(
    name: &str,
    history: &[HistoryRow],
    summary: Option<&Summary>,
    along: Along,
) -> Chart {
    let populations: Vec<_> =
        history.iter().take_while(|row| row.generation == 1).map(|row| row.team.as_str()).collect();
    // With rivals, the baseline has met only their last champions, and the curves all of them.
    let baseline = if populations.len() == 1 { summary.and_then(Summary::first) } else { None };
    let panel = |population: &&str| {
        let curve = |measure| Band::of(&[Curve::of(history, population, along, measure)]);
        let measures = [
            (Measure::Validated, "champion, on validation seeds"),
            (Measure::Best, "best in training"),
            (Measure::Mean, "mean in training"),
        ];
        let mut series: Vec<_> = (0..)
            .zip(measures)
            .map(|(colour, (measure, label))| Series {
                label: label.into(),
                band: curve(measure),
                colour,
                dashes: 0,
            })
            .collect();
        if let Some(result) = baseline {
            let band = Band(series[0].band.0.iter().map(|&(x, _)| (x, result.baseline)).collect());
            series.push(Series {
                label: "baseline, on test seeds".into(),
                band,
                colour: GREY,
                dashes: 1,
            });
        }
        let title = if name.is_empty() || name == *population {
            (*population).to_owned()
        } else {
            format!("{name}: {population}")
        };
        Panel {
            title,
            x_label: along.label().into(),
            y_label: "fitness".into(),
            series,
            ..Panel::default()
        }
    };
    let mut notes = vec![
        "One run. The best scores are maxima of noisy figures, and so a little optimistic."
            .to_owned(),
    ];
    if populations.len() > 1 {
        notes.push("Each side's opponents improve too, so a curve can fall.".to_owned());
    }
    notes.extend(headline::engine_changes(history));
    Chart { panels: populations.iter().map(panel).collect(), is_grid: false, notes }
}

/// The mean curve of each group with its 95% band. `smoothing` is as in [`Curve::smoothed`].
pub fn curves(groups: &[Group<'_>], along: Along, measure: Measure, smoothing: f64) -> Chart {
    let mut series = Vec::new();
    for group in groups {
        for (dashes, (label, curves)) in group.curves(along, measure).into_iter().enumerate() {
            let label = format!("{label} ({})", counted(curves.len() as u64, "run", "runs"));
            series.push(Series {
                label,
                band: group.band(&curves, measure, smoothing),
                colour: group.colour,
                dashes,
            });
        }
    }
    let panel = Panel {
        x_label: along.label().into(),
        y_label: measure.label().into(),
        series,
        ..Panel::default()
    };
    Chart { panels: vec![panel], is_grid: false, notes: curve_notes(groups, measure, smoothing) }
}

fn curve_notes(groups: &[Group<'_>], measure: Measure, smoothing: f64) -> Vec<String> {
    let mut first = match groups.iter().any(|group| group.runs.len() > 1) {
        true => "Lines are means over repeats, and bands their 95% intervals.".to_owned(),
        false => "Each line is a single run, so there are no bands.".to_owned(),
    };
    if smoothing > 0.0 {
        first += &format!(" Smoothed by {smoothing:.2}.");
    }
    let baseline = |group: &Group<'_>| {
        let result = group.runs.iter().find_map(|run| run.result())?;
        (!group.has_rivals()).then(|| format!("{:.3}", result.baseline.mean))
    };
    if let Some(shared) = groups.first().and_then(baseline)
        && groups.iter().all(|group| baseline(group).as_ref() == Some(&shared))
        && measure != Measure::Diversity
    {
        first += &format!(" The baseline scores {shared}.");
    }
    let mut notes = vec![first];
    if measure == Measure::Validated {
        notes.push("The curves are of the few validation matches, so they end a little apart from the figures on test seeds.".into());
    }
    if groups.iter().skip(1).any(|group| !group.compares_with(&groups[0])) {
        notes.push(
            "The groups play different games or opponents, so their fitnesses do not compare."
                .into(),
        );
    }
    notes
}

/// How fitness responds to each stat, in order of what undoing it loses.
pub fn responses(explanation: &Explanation) -> Chart {
    let has_teams = explanation.stats.iter().any(|stat| stat.team != explanation.stats[0].team);
    let panel = |effect: &StatEffect| {
        let StatEffect { team, stat, unit, .. } = effect;
        let values = [(effect.champion, true), (effect.baseline, false)];
        Panel {
            title: if has_teams { format!("{stat} of {team}") } else { stat.clone() },
            x_label: if unit.is_empty() { stat.clone() } else { format!("{stat} ({unit})") },
            y_label: "fitness".into(),
            series: vec![unnamed(Band(
                effect.response.iter().map(|point| (point.value, point.fitness)).collect(),
            ))],
            rules: values.into_iter().filter_map(|(at, is_solid)| Some((at?, is_solid))).collect(),
            marks: Vec::new(),
        }
    };
    let note = format!(
        "One stat changes at a time, whatever the budget. Solid: champion. Dashed: baseline. Bands: 95% over up to {} matches.",
        explanation.matches
    );
    Chart {
        panels: explanation
            .stats
            .iter()
            .filter(|stat| !stat.response.is_empty())
            .map(panel)
            .collect(),
        is_grid: true,
        notes: vec![note],
    }
}

/// Which way a term of the objective is better.
pub(super) fn better(given: &ExperimentDefinition, metric: &str) -> String {
    match given.evolve.objective.get(metric) {
        Some(goal) if let Some(target) = goal.target => {
            format!("nearer {} is better", metric_text(metric, target))
        }
        Some(goal) if goal.weight < 0.0 => "less is better".to_owned(),
        _ => "more is better".to_owned(),
    }
}

/// A front's second aim against its first, with the champion and the baseline marked.
pub fn front(summary: &Summary, given: &ExperimentDefinition) -> Chart {
    let aim = |axis: usize| {
        summary
            .front
            .first()
            .and_then(|point| point.metrics.get(axis))
            .map_or("", |metric| &metric.0)
    };
    let factor = |axis: usize| if is_share(aim(axis)) { 100.0 } else { 1.0 };
    let label = |axis: usize| {
        format!(
            "{}{}: {}",
            aim(axis),
            if is_share(aim(axis)) { " (%)" } else { "" },
            better(given, aim(axis))
        )
    };
    let place = |point: &FrontPoint| {
        Some((point.metrics.first()?.1.mean * factor(0), point.metrics.get(1)?.1.scaled(factor(1))))
    };
    let mut points: Vec<_> = summary.front.iter().filter_map(place).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mark = |(name, metrics): (&str, &IndexMap<String, Estimate>)| {
        Some((
            name.to_owned(),
            [metrics.get(aim(0))?.mean * factor(0), metrics.get(aim(1))?.mean * factor(1)],
        ))
    };
    let marks = [("champion", &summary.metrics), ("baseline", &summary.baseline_metrics)]
        .into_iter()
        .filter_map(mark)
        .collect();
    let panel = Panel {
        x_label: label(0),
        y_label: label(1),
        series: vec![unnamed(Band(points))],
        marks,
        ..Panel::default()
    };
    Chart {
        panels: vec![panel],
        is_grid: false,
        notes: vec![
            "Each point was chosen on validation seeds, and is measured on test seeds.".into(),
        ],
    }
}
