//! What a run found, in the game's own terms. Every word is chosen by a measured figure.

use super::Estimate;
use crate::display::figure;
use crate::report::{HistoryRow, Summary};
use crate::store::{Explanation, RunData, StatEffect};
use crate::target::Verdict;
use dainte_sim::Metric;

/// A sentence names at most this many stats.
const MOST_NAMED: usize = 2;

/// A run's result, and the reason for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The metric that says most about the run.
    pub metric: String,
    /// Such as "Survivors win 49% of matches".
    pub headline: String,
    /// How that stands to the baseline and to any target, and then, if it is known, why.
    pub sentences: Vec<String>,
}

impl Answer {
    /// Nothing until the run has finished.
    pub fn of(run: &RunData, explanation: Option<&Explanation>) -> Option<Self> {
        let summary = run.summary.as_ref()?;
        let metric = leading_metric(run, summary)?;
        let [champion, baseline] =
            [&summary.metrics, &summary.baseline_metrics].map(|all| found(all, metric));
        let (champion, baseline) = (champion?, baseline?);
        let mut sentences = vec![standing(summary, metric, champion, baseline)];
        sentences
            .extend(explanation.map(|explanation| reason(explanation, summary.teams.len() > 1)));
        sentences.extend(engine_changes(&run.history));
        if let Some(explanation) =
            explanation.filter(|explanation| explanation.engine != summary.engine)
        {
            sentences.push(format!(
                "Engine {} played the test matches, and engine {} those that explain them.",
                summary.engine, explanation.engine
            ));
        }
        Some(Self {
            metric: metric.to_owned(),
            headline: headline(metric, champion.mean),
            sentences,
        })
    }
}

/// A sentence for each time that a run was carried on by another engine.
pub(super) fn engine_changes(history: &[HistoryRow]) -> impl Iterator<Item = String> {
    let changes = history.array_windows().filter(|[before, after]| before.engine != after.engine);
    changes.map(|[before, after]| {
        format!(
            "Engine {} played up to generation {}, and engine {} after that.",
            before.engine, before.generation, after.engine
        )
    })
}

fn found(metrics: &[(String, Estimate)], name: &str) -> Option<Estimate> {
    metrics.iter().find(|(other, _)| other == name).map(|(_, found)| *found)
}

/// What the objective is about, or else what the game's own fitness is made of.
fn leading_metric<'a>(run: &RunData, summary: &'a Summary) -> Option<&'a str> {
    let (given, team) = (run.definition.as_ref(), run.teams.first()?);
    let side = given.and_then(|given| given.teams.get(team)?.side.as_ref()).unwrap_or(team);
    let of_objective = given.into_iter().flat_map(|given| given.evolve.objective.names());
    let mut wanted: Vec<_> = summary.targets.iter().map(|(name, _)| name.clone()).collect();
    wanted.extend(of_objective.map(str::to_owned));
    wanted.extend([
        "survival".to_owned(),
        format!("{side}.wins"),
        "travel_time".to_owned(),
        "order".to_owned(),
    ]);
    let place = |name: &&str| wanted.iter().position(|wanted| wanted == name).unwrap_or(usize::MAX);
    summary.metrics.iter().map(|(name, _)| name.as_str()).min_by_key(place)
}

/// A metric's value as people say it: a share as a percentage, and anything else with its unit.
pub fn metric_text(metric: &str, value: f64) -> String {
    match Metric::built_in(metric) {
        Some(declared) if declared.range(f64::MAX) == (0.0..=1.0) => {
            let decimals = usize::from(!(0.01..=0.99).contains(&value) && value.fract() != 0.0);
            format!("{:.decimals$}%", 100.0 * value)
        }
        declared => format!("{} {}", figure(value), declared.map_or("", |declared| declared.unit))
            .trim_end()
            .to_owned(),
    }
}

fn headline(metric: &str, value: f64) -> String {
    let value = metric_text(metric, value);
    let text = match (metric, metric.strip_suffix(".wins")) {
        (_, Some(side)) if side.ends_with('s') => format!("{side} win {value} of matches"),
        (_, Some(side)) => format!("{side} wins {value} of matches"),
        ("survival", _) => format!("runners stay free for {value} of the match"),
        ("arrived", _) => format!("{value} of the players arrive"),
        ("travel_time", _) => format!("the trip takes {value}"),
        ("duration", _) => format!("a match lasts {value}"),
        ("order", _) => format!("the headings agree to {value}"),
        _ => return format!("{metric} is {value}"),
    };
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    first.to_uppercase() + rest
}

fn standing(summary: &Summary, metric: &str, champion: Estimate, baseline: Estimate) -> String {
    let text = |value| metric_text(metric, value);
    let interval = champion.low.zip(champion.high).map_or(String::new(), |(low, high)| {
        match (text(low), text(high)) {
            (low, high) if low == high => format!(" (its whole 95% interval rounds to {low})"),
            (low, high) => format!(" (95% interval {low} to {high})"),
        }
    });
    let mut sentence = format!(
        "That is over {} test matches{interval}, against {} before evolution",
        summary.test_matches,
        text(baseline.mean)
    );
    if let Some((_, result)) = summary.targets.iter().find(|(name, _)| name == metric) {
        let verdict = match result.verdict {
            Verdict::Met => "met",
            Verdict::Missed => "missed",
            Verdict::Undecided => "neither clearly met nor missed",
        };
        sentence += &format!("; the target of {} is {verdict}", text(result.target));
    } else if !summary.teams.iter().any(|(_, result)| result.gain.is_clear_of_zero()) {
        sentence += ", which may be chance";
    }
    sentence + "."
}

fn reason(explanation: &Explanation, has_teams: bool) -> String {
    let clear =
        explanation.stats.iter().filter(|effect| effect.loss.low.is_some_and(|low| low > 0.0));
    let (changes, losses): (Vec<_>, Vec<_>) = clear
        .take(MOST_NAMED)
        .map(|effect| (effect.change(has_teams), format!("{:.3}", effect.loss.mean)))
        .unzip();
    let (changes, losses, count) = (changes.join(" and "), losses.join(" and "), losses.len());
    match count {
        0 => "No one stat clearly accounts for it.".to_owned(),
        1 => format!("It owes most to {changes}: undoing that costs {losses} of fitness."),
        _ => format!("It owes most to {changes}: undoing one costs {losses} of fitness."),
    }
}

impl StatEffect {
    /// Its name and how it has changed, such as `run_speed (6.00 to 8.12 m/s)`.
    pub fn change(&self, with_team: bool) -> String {
        let name =
            if with_team { format!("{} of {}", self.stat, self.team) } else { self.stat.clone() };
        match self.baseline.zip(self.champion) {
            Some((old, new)) => format!(
                "{name} ({})",
                format!("{} to {} {}", figure(old), figure(new), self.unit).trim_end()
            ),
            None => name,
        }
    }
}
