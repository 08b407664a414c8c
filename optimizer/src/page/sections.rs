//! The parts of a report, other than its player.

use super::html::{heading, paragraph, table, wide};
use crate::analysis::{
    Along, Answer, Comparison, Explanation, Group, Measure, Theme, curves_plot, escaped,
    fitness_plot, front_plot,
};
use crate::display::{figure, setting_text};
use crate::report::Standings;
use crate::store::RunData;

/// A setting, such as a network's weights, is cut off after this many bytes.
const LONGEST_SETTING: usize = 300;

pub(super) fn answer(run: &RunData) -> String {
    match Answer::of(run, run.explanation.as_ref()) {
        Some(answer) => {
            paragraph("headline", &answer.headline)
                + &paragraph("answer", &answer.sentences.join(" "))
        }
        None => paragraph(
            "answer",
            &format!("The run has not finished. It has had {} generations.", run.generations()),
        ),
    }
}

/// Those that changed, after a chart of what each is worth if the run has been explained.
pub(super) fn stats(run: &RunData) -> String {
    let Some(summary) = &run.summary else { return String::new() };
    let mut rows = Vec::new();
    for (team, result) in &summary.teams {
        let baseline = |stat: &str| {
            serde_json::to_value(run.definition.as_ref()?.teams.get(team)?.stats.get(stat)?).ok()
        };
        for (stat, new) in &result.stats {
            let text =
                |value: &serde_json::Value| value.as_f64().map_or("an array".to_owned(), figure);
            if let Some(old) = baseline(stat).filter(|old| old != new) {
                rows.push(vec![team.clone(), stat.clone(), text(&old), text(new)]);
            }
        }
    }
    let worth = match &run.explanation {
        Some(explanation) => bars(explanation, summary.teams.len() > 1),
        None => paragraph(
            "note",
            "After `dainte explain`, the report also ranks these by what each is worth.",
        ),
    };
    heading(2, "Stats") + &worth + &table(&["Team", "Stat", "Baseline", "Champion"], rows)
}

fn bars(explanation: &Explanation, has_teams: bool) -> String {
    let greatest = explanation
        .stats
        .iter()
        .map(|effect| effect.loss.mean.abs())
        .fold(f64::MIN_POSITIVE, f64::max);
    let mut rows = String::new();
    for effect in &explanation.stats {
        let class =
            if effect.loss.low.is_some_and(|low| low > 0.0) { "bar" } else { "bar unclear" };
        let (name, width) =
            (escaped(&effect.change(has_teams)), 100.0 * effect.loss.mean.max(0.0) / greatest);
        rows += &format!(
            "<div class=\"effect\"><span>{name}</span><span class=\"note\">{}</span><div class=\"{class}\" style=\"width:{width:.1}%\"></div></div>\n",
            effect.loss
        );
    }
    paragraph(
        "note",
        "The fitness that is lost when one stat goes back to the baseline's value, with 95% intervals.",
    ) + &rows
}

pub(super) fn curve(run: &RunData) -> String {
    let fitness = fitness_plot(
        &run.name(),
        &run.history,
        run.summary.as_ref(),
        Along::Generations,
        Theme::Light,
    );
    let front = run.summary.iter().filter(|summary| !summary.front.is_empty());
    let front: String =
        front.map(|summary| wide(&front_plot(&summary.front, Theme::Light))).collect();
    heading(2, "Progress") + &wide(&fitness) + &front
}

pub(super) fn metrics(run: &RunData) -> String {
    let Some(summary) = &run.summary else { return String::new() };
    let mut rows = Vec::new();
    for (team, result) in &summary.teams {
        rows.push(vec![
            format!("fitness of {team}"),
            result.baseline.to_string(),
            result.champion.to_string(),
        ]);
        let (old, new) = (
            result.baseline_conditions.iter().chain(&result.baseline_unseen),
            result.conditions.iter().chain(&result.unseen),
        );
        rows.extend(old.zip(new).map(|((name, old), (_, new))| {
            vec![format!("under {name}"), old.to_string(), new.to_string()]
        }));
    }
    let both = summary.baseline_metrics.iter().zip(&summary.metrics);
    rows.extend(
        both.map(|((name, old), (_, new))| vec![name.clone(), old.to_string(), new.to_string()]),
    );
    let method = format!("Means over {} test matches, with 95% intervals.", summary.test_matches);
    heading(2, "Figures")
        + &paragraph("note", &method)
        + &table(&["", "Baseline", "Champion"], rows)
}

pub(super) fn settings(run: &RunData) -> String {
    let row = |(key, value): (&String, &String)| {
        let (kept, rest) = value.split_at(value.floor_char_boundary(LONGEST_SETTING));
        vec![key.clone(), format!("{kept}{}", if rest.is_empty() { "" } else { "…" })]
    };
    format!(
        "<details><summary>Settings</summary>\n{}</details>\n",
        table(&["Key", "Value"], run.settings.iter().map(row))
    )
}

pub(super) fn comparison(comparison: &Comparison, groups: &[Group<'_>]) -> String {
    let keys = comparison
        .groups
        .iter()
        .take(1)
        .flat_map(|group| &group.settings)
        .map(|(key, _)| key.as_str());
    let headings: Vec<_> =
        ["Group", "Repeats", "Champion on test seeds"].into_iter().chain(keys).collect();
    let rows = comparison.groups.iter().map(|group| {
        let champion =
            group.champion.map_or("unfinished".to_owned(), |champion| champion.to_string());
        let settings = group.settings.iter().map(|(_, value)| setting_text(value.as_deref()));
        [group.group.clone(), group.repeats.to_string(), champion]
            .into_iter()
            .chain(settings)
            .collect()
    });
    let verdict: String =
        comparison.verdict.iter().map(|sentence| paragraph("answer", sentence)).collect();
    table(&headings, rows)
        + &verdict
        + &wide(&curves_plot(groups, Along::Matches, Measure::Validated, 0.0, Theme::Light))
}

pub(super) fn standings(standings: &Standings) -> String {
    let Standings { sides: [own, other], rows, columns, payoffs, ranking, matches, .. } = standings;
    let places = ranking.iter().map(|place| {
        vec![
            place.team.clone(),
            place.rank.to_string(),
            place.name.clone(),
            place.rating.to_string(),
            format!("{:.2}", place.weight),
        ]
    });
    let headings: Vec<_> = [""].into_iter().chain(columns.iter().map(String::as_str)).collect();
    let cells = rows.iter().zip(payoffs).map(|(name, row)| {
        [name.clone()].into_iter().chain(row.iter().map(ToString::to_string)).collect()
    });
    let who = if standings.like_sides {
        "each row against each column".to_owned()
    } else {
        format!("{own} (rows) against {other} (columns)")
    };
    [
        standings.winners().iter().map(|sentence| paragraph("headline", sentence)).collect(),
        paragraph("answer", "The weights are the mixture that is safest to play. A rating is the fitness against the opponents' mixture."),
        table(&["Team", "Rank", "Entrant", "Rating", "Weight"], places),
        standings.cycles.iter().map(|cycle| paragraph("answer", &format!("A circle: {cycle}"))).collect(),
        heading(2, "Payoffs"),
        paragraph("note", &format!("The fitness of {who} over {matches} test seeds, with 95% intervals.")),
        table(&headings, cells),
    ]
    .concat()
}
