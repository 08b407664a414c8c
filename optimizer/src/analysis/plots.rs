//! The plots that the commands write.

use super::chart::{GREY, Panel, Series, Theme, svg};
use super::{Along, Band, Curve, Explanation, Group, Measure};
use crate::report::{FrontPoint, HistoryRow, Summary};

const WIDE: [f64; 2] = [760.0, 420.0];
const SMALL: [f64; 2] = [330.0, 240.0];

/// One run's fitness as SVG, with a panel for each population. A `summary` adds the baseline.
pub fn fitness_plot(
    name: &str,
    history: &[HistoryRow],
    summary: Option<&Summary>,
    along: Along,
    theme: Theme,
) -> String {
    let firsts: Vec<_> = history.iter().take_while(|row| row.generation == 1).collect();
    // With rivals, the baseline has met only their last champions, and the curves all of them.
    let baseline = summary.filter(|_| firsts.len() == 1).and_then(|summary| summary.teams.first());
    let panel = |first: &HistoryRow| {
        let series = [
            (Measure::Validated, "champion, on validation seeds"),
            (Measure::Best, "best in training"),
            (Measure::Mean, "mean in training"),
        ];
        let curve = |measure| Band::of(&[Curve::of(history, &first.team, along, measure)]);
        let level = baseline.map(|(_, result)| Series {
            label: "baseline, on test seeds".into(),
            band: Band(curve(Measure::Mean).0.iter().map(|&(x, _)| (x, result.baseline)).collect()),
            style: (GREY, 1),
        });
        Panel {
            title: if name == first.team {
                name.to_owned()
            } else {
                format!("{name}: {}", first.team)
            },
            x_label: along.label().into(),
            y_label: "fitness".into(),
            series: (0..)
                .zip(series)
                .map(|(colour, (measure, label))| Series {
                    label: label.into(),
                    band: curve(measure),
                    style: (colour, 0),
                })
                .chain(level)
                .collect(),
            ..Panel::default()
        }
    };
    let panels: Vec<_> = firsts.into_iter().map(panel).collect();
    let mut notes = vec![
        "One run. The best scores are maxima of noisy figures, and so a little optimistic."
            .to_owned(),
    ];
    notes.extend(super::answer::engine_changes(history));
    svg(&panels, 1, WIDE, &notes.join("\n"), theme)
}

/// The mean curve of each group with its 95% band, as SVG. `smoothing` is as in [`Curve::smoothed`].
pub fn curves_plot(
    groups: &[Group<'_>],
    along: Along,
    measure: Measure,
    smoothing: f64,
    theme: Theme,
) -> String {
    let series = |group: &Group<'_>, dashes, (label, curves): (String, Vec<Curve>)| Series {
        style: (group.colour, dashes),
        label: format!(
            "{label} ({} run{})",
            curves.len(),
            if curves.len() == 1 { "" } else { "s" }
        ),
        band: group.band(&curves, measure, smoothing),
    };
    let panel = Panel {
        x_label: along.label().into(),
        y_label: measure.label().into(),
        series: groups
            .iter()
            .flat_map(|group| {
                (0..)
                    .zip(group.curves(along, measure))
                    .map(|(dashes, curves)| series(group, dashes, curves))
            })
            .collect(),
        ..Panel::default()
    };
    svg(&[panel], 1, WIDE, &curves_note(groups, measure, smoothing), theme)
}

fn curves_note(groups: &[Group<'_>], measure: Measure, smoothing: f64) -> String {
    let mut lines = vec![match groups.iter().any(|group| group.runs.len() > 1) {
        true => "Lines are means over repeats, and bands their 95% intervals.".to_owned(),
        false => "Each line is a single run, so there are no bands.".to_owned(),
    }];
    if smoothing > 0.0 {
        lines[0] += &format!(" Smoothed by {smoothing:.2}.");
    }
    let baseline = |group: &Group<'_>| {
        let (_, result) = group.runs.iter().find_map(|run| run.summary.as_ref()?.teams.first())?;
        Some(format!("{:.3}", result.baseline.mean)).filter(|_| !group.has_rivals())
    };
    let shared = groups
        .first()
        .and_then(baseline)
        .filter(|first| groups.iter().all(|group| baseline(group).as_ref() == Some(first)));
    if let Some(shared) = shared.filter(|_| measure != Measure::Diversity) {
        lines[0] += &format!(" The baseline scores {shared}.");
    }
    if measure == Measure::Validated {
        lines.push("Validation seeds choose the champions, so these curves end a little above their figures on test seeds.".into());
    }
    if groups.iter().skip(1).any(|group| group.mismatch(&groups[0]).is_some()) {
        lines.push(
            "The groups play different games or opponents, so their fitnesses do not compare."
                .into(),
        );
    }
    lines.join("\n")
}

/// How fitness responds to each stat, as SVG, in order of what resetting it loses.
pub fn explanation_plot(explanation: &Explanation, theme: Theme) -> String {
    let several_teams =
        explanation.stats.iter().any(|effect| effect.team != explanation.stats[0].team);
    let panel = |effect: &super::StatEffect| Panel {
        title: if several_teams {
            format!("{}: {}", effect.team, effect.stat)
        } else {
            effect.stat.clone()
        },
        x_label: if effect.unit.is_empty() {
            effect.stat.clone()
        } else {
            format!("{} ({})", effect.stat, effect.unit)
        },
        y_label: "fitness".into(),
        series: vec![Series {
            label: String::new(),
            style: (0, 0),
            band: Band(effect.response.iter().map(|point| (point.value, point.fitness)).collect()),
        }],
        rules: [(effect.champion, true), (effect.baseline, false)]
            .into_iter()
            .filter_map(|(at, solid)| Some((at?, solid)))
            .collect(),
    };
    let panels: Vec<_> =
        explanation.stats.iter().filter(|effect| !effect.response.is_empty()).map(panel).collect();
    let note = format!(
        "One stat changes at a time, whatever the budget. Solid: champion. Dashed: baseline. Bands: 95% over up to {} matches.",
        explanation.matches
    );
    svg(&panels, 3, SMALL, &note, theme)
}

/// A front as SVG: its second metric against its first, with the second's 95% band.
pub fn front_plot(front: &[FrontPoint], theme: Theme) -> String {
    let label = |axis: usize| {
        front
            .first()
            .and_then(|point| point.metrics.get(axis))
            .map_or(String::new(), |metric| metric.0.clone())
    };
    let place = |point: &FrontPoint| Some((point.metrics.first()?.1.mean, point.metrics.get(1)?.1));
    let mut points: Vec<_> = front.iter().filter_map(place).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let series = vec![Series { label: String::new(), band: Band(points), style: (0, 0) }];
    let panel = Panel {
        title: "The front".into(),
        x_label: label(0),
        y_label: label(1),
        series,
        ..Panel::default()
    };
    svg(
        &[panel],
        1,
        WIDE,
        "Each genome was chosen on validation seeds, and is measured on test seeds.",
        theme,
    )
}
