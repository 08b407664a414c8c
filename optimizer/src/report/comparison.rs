//! The report of several runs: a study, or any that a user names together. Only runs of one game are set against each other.

use super::metrics::{self, clause};
use super::{Block, Cell, Report, Section, Table, Topic, charts, game, glossary, run, verdict};
use crate::analysis::{Along, Comparison, Estimate, Group, GroupResult, Measure};
use crate::store::RunData;
use crate::words::{count, counted, listed, metric_text, shortened};
use std::sync::Arc;

/// Differing settings beyond this many are left to `--json`.
const MOST_SETTINGS: usize = 8;
/// With more groups than this, their labels have to say how they differ.
const MOST_COLUMNS: usize = 6;
/// A setting with a longer key or value is only counted.
const LONGEST_KEY: usize = 48;
const LONGEST_VALUE: usize = 24;

pub(super) fn report(title: &str, runs: &[Arc<RunData>]) -> Report {
    let groups = Group::of(runs.iter().map(|run| &**run));
    let study = |run: &RunData| run.study.as_ref().map(|(folder, _)| folder.clone());
    // A study that sweeps a number of its game is read as one table.
    let is_one_study = runs.first().is_some_and(|first| {
        study(first).is_some() && runs.iter().all(|run| study(run) == study(first))
    });
    let games = if is_one_study { vec![groups] } else { Group::by_game(&groups) };
    let mut report = Report::new(title, "No run has begun");
    match &games[..] {
        [] => return report,
        [groups] => of_one_game(&mut report, groups, runs),
        games => of_several_games(&mut report, games),
    }
    if let [groups] = &games[..] {
        report.add(glossary::section(
            &groups[0].runs[0].definition,
            &[glossary::GENERATION, glossary::REPEAT],
        ));
    } else {
        report.add(glossary::section_for_any_game(&[glossary::REPEAT]));
    }
    report
}

fn of_one_game(report: &mut Report, groups: &[Group<'_>], runs: &[Arc<RunData>]) {
    let comparison = Comparison::of(groups);
    report.headline = headline(groups, &comparison);
    let do_compare = groups.iter().skip(1).all(|group| group.compares_with(&groups[0]));
    let given = &groups[0].runs[0].definition;
    let repeats = comparison.groups.iter().map(|result| result.repeats as u64).sum();
    report.lead.push(format!(
        "That rests on {}, in {}.",
        counted(repeats, "finished run", "finished runs"),
        counted(
            groups.len() as u64,
            "group of the same settings",
            "groups that each have their own settings"
        )
    ));
    report.add(Section::new(Topic::Verdict, "The groups", findings(groups, &comparison)));
    let mut the_game = if do_compare { game::section_of_run(given) } else { game::section(given) };
    if Group::by_game(groups).len() > 1 {
        the_game.heading = format!("The game, as {} has it", groups[0].label);
    }
    report.add(the_game);
    report.add(Section::new(Topic::Figures, "How they differ", differences(&comparison.groups)));
    report.add(Section::new(
        Topic::Progress,
        "How the searches went",
        [Block::Chart(charts::curves(groups, Along::Matches, Measure::Validated, 0.0))],
    ));

    let fitness =
        |run: &&Arc<RunData>| run.result().map_or(f64::MIN, |result| result.champion.mean);
    if let Some(best) = runs.iter().max_by(|a, b| fitness(a).total_cmp(&fitness(b)))
        && do_compare
    {
        let heading =
            format!("One example, from {}, the run with the best test figure", best.name());
        report.add(Section { heading, ..run::examples(best, ["Baseline", "Champion"]) });
    }
}

fn of_several_games(report: &mut Report, games: &[Vec<Group<'_>>]) {
    let runs: usize = games.iter().flatten().map(|group| group.runs.len()).sum();
    report.headline = format!("{runs} runs of {} different games", games.len());
    report.lead.push(
        "Figures from different games do not compare, so each game stands by itself.".to_owned(),
    );
    let firsts: Vec<_> = games.iter().map(|groups| groups[0].clone()).collect();
    report.lead.extend(verdict::incomparable(&firsts));
    for (number, groups) in (1..).zip(games) {
        let comparison = Comparison::of(groups);
        let labels: Vec<_> = groups.iter().map(|group| group.label.as_str()).collect();
        let mut blocks = vec![
            Block::Paragraph(format!("{}.", headline(groups, &comparison))),
            Block::Note(game::description(&groups[0].runs[0].definition)),
        ];
        blocks.extend(findings(groups, &comparison));
        report.add(Section::new(
            Topic::Verdict,
            format!("Game {number}: {}", shortened(&listed(&labels), 80)),
            blocks,
        ));
    }
}

/// The verdict if there are several groups, and otherwise the result of the one.
fn headline(groups: &[Group<'_>], comparison: &Comparison) -> String {
    let [group] = groups else {
        return verdict::headline(groups, comparison).unwrap_or_else(|| spread(groups));
    };
    match (&group.runs[..], leading(group)) {
        ([only], _) => Report::headline_of(only),
        (runs, Some((metric, mean))) => {
            let (_, result) = clause(&runs[0].definition, metric, &metric_text(metric, mean));
            format!(
                "Over {} of evolving {}, {result}",
                counted(comparison.groups[0].repeats as u64, "repeat", "repeats"),
                listed(&runs[0].teams)
            )
        }
        (_, None) => "No run has finished".to_owned(),
    }
}

/// How far the results of some groups lie apart, where none can be called better than another.
fn spread(groups: &[Group<'_>]) -> String {
    let results: Vec<_> = groups.iter().filter_map(leading).collect();
    let is_one_engine = !Group::differing(groups).contains(&"engine");
    match results[..] {
        [(metric, _), _, ..]
            if is_one_engine && results.iter().all(|(other, _)| *other == metric) =>
        {
            let range = metrics::range_text(metric, results.iter().map(|(_, mean)| *mean));
            format!(
                "Across {} groups, {}",
                results.len(),
                clause(&groups[0].runs[0].definition, metric, &range).1
            )
        }
        _ => {
            "These runs do not compare, as they had different aims, opponents or engines".to_owned()
        }
    }
}

/// The metric that says most about a group, with its mean over the finished runs.
fn leading<'a>(group: &Group<'a>) -> Option<(&'a str, f64)> {
    let metric = group.runs.iter().find_map(|run| run.leading_metric())?;
    let means =
        group.runs.iter().filter_map(|run| Some(run.summary.as_ref()?.metrics.get(metric)?.mean));
    Some((metric, Estimate::of(means).mean))
}

/// A row for each group, and what can be said of them.
fn findings(groups: &[Group<'_>], comparison: &Comparison) -> Vec<Block> {
    let mut table = Table::new(["Group", "Result", "Fitness"]);
    for (group, result) in groups.iter().zip(&comparison.groups) {
        let matches = count(result.matches.round() as u64);
        let effort = match result.repeats {
            1 => format!("1 run of {matches} matches"),
            repeats => format!("{repeats} runs of {matches} matches"),
        };
        let outcome = leading(group)
            .map(|(metric, mean)| Cell::from(metric_text(metric, mean)).with_detail(metric));
        let mut fitness = result.champion.map_or("unfinished".into(), Cell::from);
        if let Some(baseline) = result.baseline {
            fitness.hint = format!("of {}, from {baseline:.3}", result.team);
        }
        table.add([
            Cell::from(result.group.as_str()).with_detail(effort),
            outcome.unwrap_or_default(),
            fitness,
        ]);
    }
    let mut blocks = vec![Block::Table(table)];
    let mut sentences = verdict::sentences(groups, comparison);
    sentences.retain(|sentence| sentence != verdict::ONLY_ONE);
    blocks.extend(sentences.into_iter().map(Block::Paragraph));
    let method = if !comparison.contrasts.is_empty() {
        "Differences are in the champions' fitness, with 95% intervals. Each p is by Welch's test over repeats and test matches, with Holm's correction."
    } else if comparison.groups.iter().any(|result| result.repeats == 1) {
        "The 95% interval of a single run is over test matches only, and says nothing of another seed."
    } else {
        "Intervals are 95%, over repeats and test matches."
    };
    blocks.push(Block::Note(method.into()));
    blocks
}

/// The settings in which the groups differ.
fn differences(results: &[GroupResult]) -> Vec<Block> {
    let keys = &results[0].settings;
    if keys.is_empty() || results.len() > MOST_COLUMNS {
        return Vec::new();
    }
    let mut table = Table::new(
        ["Setting"].into_iter().chain(results.iter().map(|result| result.group.as_str())),
    );
    let is_short = |key: &&String| {
        key.len() <= LONGEST_KEY
            && results
                .iter()
                .all(|result| value_text(result.settings[*key].as_deref()).len() <= LONGEST_VALUE)
    };
    for key in keys.keys().filter(is_short).take(MOST_SETTINGS) {
        let values =
            results.iter().map(|result| value_text(result.settings[key].as_deref()).into());
        table.add([key.as_str().into()].into_iter().chain(values));
    }
    let unlisted = (keys.len() - table.rows.len()) as u64;
    let settings = if table.rows.is_empty() {
        counted(unlisted, "long setting", "long settings")
    } else {
        format!("{unlisted} more")
    };
    let more = (unlisted > 0).then(|| {
        Block::Note(format!("They differ in {settings}, which `dainte compare --json` lists."))
    });
    (!table.rows.is_empty()).then_some(Block::Table(table)).into_iter().chain(more).collect()
}

/// A setting's value, with no more digits than a table needs.
fn value_text(value: Option<&str>) -> String {
    let text = value.unwrap_or("-");
    match text.parse::<f64>() {
        Ok(number) if text.len() > 10 && number.fract() != 0.0 && number.abs() > 0.01 => {
            format!("~{number:.3}")
        }
        _ => text.to_owned(),
    }
}
