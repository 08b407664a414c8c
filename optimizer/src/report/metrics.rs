//! Metrics in the game's own terms: as clauses, as cells, and against their targets.

use super::Cell;
use super::game::name_of_role;
use crate::analysis::Estimate;
use crate::definition::ExperimentDefinition;
use crate::target::{TargetResult, Verdict};
use crate::words::{count, does, figure, is_share, line_up_text, metric_text, rounded, with_unit};
use dainte_sim::{Metric, Role};
use indexmap::IndexMap;

/// Whom a clause is about if anybody, and the clause, such as `survivors win 49% of matches`.
pub(super) fn clause(
    given: &ExperimentDefinition,
    metric: &str,
    value: &str,
) -> (Option<String>, String) {
    let of = |name: &str, verb: &str, rest: String| {
        (Some(name.to_owned()), format!("{} {rest}", does(name, verb)))
    };
    let plain = |clause: String| (None, clause);
    match metric.rsplit_once('.').unwrap_or(("", metric)) {
        ("", "survival") => {
            of(&name_of_role(given, Role::Runner), "stay", format!("free for {value} of the match"))
        }
        ("", "arrived") => plain(format!("{value} of the players arrive")),
        ("", "travel_time") => plain(format!("the trip takes {value}")),
        ("", "duration") => plain(format!("a match lasts {value}")),
        ("", "tags") => plain(format!("a match has {value} tags")),
        ("", "order") => plain(format!("the headings agree to {value}")),
        (classes, "wins") if is_line_up(given, classes) => {
            plain(format!("a side of {} wins {value} of matches", line_up_text(classes)))
        }
        (side, "wins") => of(side, "win", format!("{value} of matches")),
        (team, "free") => of(team, "stay", format!("free for {value} of the time")),
        (team, "running") => of(team, "run", format!("for {value} of the time")),
        (team, "speed") => of(team, "move", format!("at {value}")),
        _ => plain(format!("{metric} is {value}")),
    }
}

fn is_line_up(given: &ExperimentDefinition, name: &str) -> bool {
    given.teams.names().all(|team| given.side_of(team) != name)
        && name.split('+').all(|class| given.classes.get(class).is_some())
}

/// A metric as a thing that can rise or fall, such as `the wins of survivors`.
pub(super) fn noun(given: &ExperimentDefinition, metric: &str) -> String {
    match metric.rsplit_once('.') {
        Some((side, "wins")) => format!("the wins of {side}"),
        None if metric == "survival" => {
            format!("the survival of {}", name_of_role(given, Role::Runner))
        }
        None if metric == "travel_time" => "the time of the trip".to_owned(),
        _ => metric.to_owned(),
    }
}

/// Whether a metric is the mean of a state that a custom game gives its players, such as a timer.
fn is_state(given: &ExperimentDefinition, metric: &str) -> bool {
    metric
        .rsplit_once('.')
        .is_some_and(|(_, own)| given.game.state.get(own).or(given.game.timers.get(own)).is_some())
}

/// Whether a metric counts a team's uses of an action.
fn is_action(given: &ExperimentDefinition, metric: &str) -> bool {
    metric.rsplit_once('.').is_some_and(|(_, own)| given.game.actions.get(own).is_some())
}

/// Whether a metric says little of a result: a state, a team's manner of play, or a count that stays at 0. No aim is minor.
pub(super) fn is_minor(given: &ExperimentDefinition, metric: &str, found: &[Estimate]) -> bool {
    let is_aim = given.evolve.objective.get(metric).is_some()
        || metric.ends_with(".wins")
        || metric.ends_with(".free");
    let is_manner = metric.contains('.') && Metric::built_in(metric).is_some();
    let is_idle = !is_share(metric) && found.iter().all(|found| found.mean == 0.0);
    !is_aim && (is_state(given, metric) || is_action(given, metric) || is_manner || is_idle)
}

/// A metric's name, with what it means.
pub(super) fn name_cell(given: &ExperimentDefinition, metric: &str) -> Cell {
    let meaning = match (metric.rsplit_once('.'), Metric::built_in(metric)) {
        (Some((team, state)), _) if is_state(given, metric) => {
            format!("The mean {state} of {team} at the end")
        }
        (Some((team, action)), _) if is_action(given, metric) => {
            format!("How often {team} used {action}")
        }
        (Some(("events", event)), _) => format!("How often the event {event:?} happened"),
        (Some((team, "players")), _) => format!("How many of {team} are on the field at the end"),
        (Some((classes, "wins")), _) if is_line_up(given, classes) => {
            format!(
                "The share of matches that a side of {} wins against the other as written",
                line_up_text(classes)
            )
        }
        (Some((side, "wins")), _) => {
            format!("The share of matches that {}; a draw is shared", does(side, "win"))
        }
        (_, Some(declared)) => declared.help.replace("runners", &name_of_role(given, Role::Runner)),
        (Some((side, _)), None) if given.game.rules == "custom" => {
            format!("A score of {side} at the end")
        }
        (None, None) if metric == "change" => {
            "How far the stats are from the baseline's".to_owned()
        }
        _ => String::new(),
    };
    Cell::from(metric).with_hint(meaning)
}

/// A metric's mean with its interval.
pub(super) fn value_cell(metric: &str, found: &Estimate) -> Cell {
    if is_share(metric) {
        let percent = |share: f64| rounded(100.0 * share, 1);
        return Cell::of_estimate(format!("{}%", percent(found.mean)), found, percent);
    }
    let decimals = [10.0, 1000.0].into_iter().filter(|&size| found.mean.abs() < size).count();
    let number = |value: f64| rounded(value, decimals);
    Cell::of_estimate(with_unit(&number(found.mean), metric), found, number)
}

/// A change of a metric. That of a share is in percentage points.
pub(super) fn change_cell(metric: &str, change: &Estimate) -> Cell {
    if is_share(metric) {
        let points = |share: f64| rounded(100.0 * share, 1);
        return Cell::of_estimate(format!("{} points", points(change.mean)), change, points);
    }
    Cell::of_estimate(with_unit(&figure(change.mean), metric), change, figure)
}

/// The names of some metrics in the order for a reader: the `leading` one, who wins, and then the rest.
pub(super) fn in_order<'a>(
    metrics: &'a IndexMap<String, Estimate>,
    leading: Option<&str>,
) -> Vec<&'a str> {
    let mut names: Vec<_> = metrics.keys().map(String::as_str).collect();
    names.sort_by_key(|&name| (Some(name) != leading, !name.ends_with(".wins")));
    names
}

/// A sentence for each target.
pub(super) fn verdicts(
    targets: &IndexMap<String, TargetResult>,
    metrics: &IndexMap<String, Estimate>,
) -> Vec<String> {
    let sentence = |(metric, result): (&String, &TargetResult)| {
        let found = metrics.get(metric)?;
        let outcome = match result.verdict {
            Verdict::Met => "met".to_owned(),
            Verdict::Missed => {
                let distance = Estimate::around((found.mean - result.target).abs(), None);
                format!("missed by {}", change_cell(metric, &distance).text)
            }
            Verdict::Undecided => "undecided".to_owned(),
        };
        let next = match (result.verdict, result.matches_to_settle) {
            (Verdict::Met | Verdict::Missed, _) => String::new(),
            (_, Some(matches)) => {
                format!(" About {} matches would settle it.", count(matches as u64))
            }
            (_, None) if found.low.is_none() => " One match cannot settle it.".to_owned(),
            (_, None) => {
                " Settling it would take more matches than a test may have; widen the tolerance."
                    .to_owned()
            }
        };
        let target = exact_text(metric, result.target);
        let tolerance = exact_text(metric, result.tolerance).replace('%', " points");
        let found = value_cell(metric, found).in_a_line();
        Some(format!(
            "The target of {target} for {metric} is {outcome}: it is {found}, and the tolerance is {tolerance}.{next}"
        ))
    };
    targets.iter().filter_map(sentence).collect()
}

/// A value that the user wrote, with all its digits.
pub(super) fn exact_text(metric: &str, value: f64) -> String {
    let without_noise = |value: f64| (value * 1e9).round() / 1e9;
    if is_share(metric) {
        format!("{}%", without_noise(100.0 * value))
    } else {
        with_unit(&without_noise(value).to_string(), metric)
    }
}

/// From the least to the most of some values, such as `28% to 86%`.
pub(super) fn range_text(metric: &str, values: impl Iterator<Item = f64> + Clone) -> String {
    let least = metric_text(metric, values.clone().fold(f64::MAX, f64::min));
    let most = metric_text(metric, values.fold(f64::MIN, f64::max));
    if least == most { least } else { format!("{least} to {most}") }
}

/// Such as `up from 27%`.
pub(super) fn from_baseline(metric: &str, champion: f64, baseline: f64) -> String {
    let before = metric_text(metric, baseline);
    if before == metric_text(metric, champion) {
        "as before".to_owned()
    } else if champion > baseline {
        format!("up from {before}")
    } else {
        format!("down from {before}")
    }
}
