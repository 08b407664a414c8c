//! Which stats evolution changed, and what each of those changes is worth.

use super::metrics::{change_cell, noun};
use super::{Bar, Block, Cell, Report, Section, Table, Topic, charts};
use crate::analysis::Estimate;
use crate::definition::{Budget, ExperimentDefinition};
use crate::results::Summary;
use crate::store::{Explanation, RunData, SenseEffect, StatEffect};
use crate::words::{count, counted, figure, listed};
use dainte_sim::Registry;
use dainte_sim::definition::StatValue;
use std::collections::BTreeSet;

/// A sentence names at most this many stats.
const MOST_NAMED: usize = 2;
/// More changes without a clear effect than this are only counted.
const MOST_UNCLEAR: usize = 6;

/// A stat's unit and meaning, as far as the game or a built-in brain declares them.
fn declaration(given: &ExperimentDefinition, team: &str, stat: &str) -> (String, String) {
    if let Some(own) = given.game.stats.get(stat).or(given.numbers.get(stat)) {
        return (own.unit.clone().unwrap_or_default(), own.help.clone().unwrap_or_default());
    }
    if given.game.actions.get(stat).is_some() {
        return (String::new(), "How readily it uses this action".to_owned());
    }
    if let Some(want) = given.game.wants.get(stat) {
        let way = want
            .to
            .as_ref()
            .map(|to| format!("to go for {to}"))
            .or(want.from.as_ref().map(|from| format!("to keep from {from}")))
            .or(want.behind.as_ref().map(|behind| format!("to get behind {behind}")));
        return (String::new(), format!("How much it wants {}", way.unwrap_or_default()));
    }
    let registry = Registry::default();
    let brain = given.key_of(team, |own| own.brain.as_deref());
    let stats =
        brain.and_then(|brain| registry.default_stats(brain)).or(registry.default_stats("classic"));
    let declared = stats.as_ref().and_then(|stats| stats.find(stat).ok());
    declared.map_or_else(Default::default, |(stat, _)| (stat.unit.to_owned(), stat.help.to_owned()))
}

/// A stat's name, with its unit and its meaning.
pub(super) fn name_cell(
    given: &ExperimentDefinition,
    team: &str,
    stat: &str,
    with_team: bool,
) -> Cell {
    let (unit, meaning) = declaration(given, team, stat);
    let name = full_name(given, team, stat, with_team);
    Cell::from(if unit.is_empty() { name } else { format!("{name} ({unit})") }).with_hint(meaning)
}

/// Such as `damage of mage`. A class is always named, and a team only `with_team`.
fn full_name(given: &ExperimentDefinition, team: &str, stat: &str, with_team: bool) -> String {
    match given.owner_of(team, stat) {
        Some(owner) if with_team || owner != team => format!("{stat} of {owner}"),
        _ => stat.to_owned(),
    }
}

pub(super) fn changes(run: &RunData, summary: &Summary, is_explained: bool) -> Section {
    let given = &run.definition;
    let mut table = Table::new(["Stat", "Baseline", "Champion"]);
    let mut spendings = Vec::new();
    let mut blocks = Vec::new();
    let mut listed_stats = BTreeSet::new();
    for (team, result) in &summary.teams {
        for (stat, new) in result
            .stats
            .iter()
            .filter(|(stat, _)| listed_stats.insert((given.owner_of(team, stat), *stat)))
        {
            match (&given.stat_of(team, stat), new.as_f64()) {
                (Some(StatValue::Number(old)), Some(new)) if figure(*old) != figure(new) => {
                    let name = name_cell(given, team, stat, summary.teams.len() > 1);
                    table.add([name, figure(*old).into(), figure(new).into()]);
                }
                (Some(StatValue::Array(old)), _) if *new != serde_json::json!(old) => {
                    blocks.push(Block::Paragraph(array_change(
                        team,
                        &result.brain,
                        stat,
                        old.len(),
                    )));
                }
                _ => {}
            }
        }
        let budget = match &given.evolve.budget {
            Budget::Each(points) => Some(points),
            Budget::ByTeam(teams) => teams.get(team),
        };
        if let Some(budget) = budget
            && result.spent > 0.0
        {
            spendings.push(format!("{team} spent {} of {budget}", figure(result.spent)));
        }
    }
    if !table.rows.is_empty() {
        blocks.push(Block::Table(table));
    }
    if blocks.is_empty() {
        return Section::new(
            Topic::Figures,
            "What changed",
            [Block::Paragraph("Nothing beat the baseline, so the champion has its stats.".into())],
        );
    }
    let mut notes = Vec::new();
    if !spendings.is_empty() {
        notes.push(format!(
            "Stats are paid for from a budget, so one may fall to let another rise: {}.",
            listed(&spendings)
        ));
    }
    if !is_explained {
        notes.push("`dainte explain` finds what each change is worth.".into());
    }
    let note = (!notes.is_empty()).then(|| Block::Note(notes.join(" ")));
    Section::new(Topic::Figures, "What changed", blocks.into_iter().chain(note))
}

fn array_change(team: &str, brain: &str, stat: &str, numbers: usize) -> String {
    let numbers = count(numbers as u64);
    let change = match brain {
        "network" | "neural" => format!(
            "The brain of {team} is a neural network, and evolution changed its {numbers} {stat}."
        ),
        _ => format!("Evolution changed {stat} of {team}, which is a list of {numbers} numbers."),
    };
    format!("{change} They mean little one by one, so watch what the champion does with them.")
}

/// What the change of one stat is worth to its team.
struct Worth<'a> {
    stat: &'a StatEffect,
    /// In the explanation's metric, or else in fitness. It is above 0 if the change helps.
    size: Estimate,
    /// Whether it helps by raising that, and not by lowering it.
    raises: bool,
}

/// The stats that changed, with the greatest worth first.
fn worths<'a>(run: &RunData, explanation: &'a Explanation) -> Vec<Worth<'a>> {
    let has_changed = |stat: &&StatEffect| match stat.baseline.zip(stat.champion) {
        Some((old, new)) => figure(old) != figure(new),
        None => stat.loss.mean != 0.0,
    };
    let worth = |stat: &'a StatEffect| match stat.metric_share.or(stat.effect) {
        Some(effect) => {
            let way = better_way(run, explanation, &stat.team);
            Worth { stat, size: effect.scaled(way), raises: way > 0.0 }
        }
        None => Worth { stat, size: stat.loss, raises: true },
    };
    let mut worths: Vec<_> = explanation.stats.iter().filter(has_changed).map(worth).collect();
    worths.sort_by(|a, b| b.size.mean.total_cmp(&a.size.mean));
    worths
}

/// 1 if a team is better off with more of the explanation's metric, and -1 if with less.
fn better_way(run: &RunData, explanation: &Explanation, team: &str) -> f64 {
    let metric = explanation.metric.as_deref().unwrap_or_default();
    let baseline = run.summary.as_ref().and_then(|summary| summary.baseline_metrics.get(metric));
    match run.definition.evolve.objective.get(metric) {
        Some(goal) if let Some((target, baseline)) = goal.target.zip(baseline) => {
            (target - baseline.mean).signum()
        }
        Some(goal) if goal.target.is_none() => goal.weight.signum(),
        _ => {
            let own = explanation.stats.iter().filter(|stat| stat.team == team);
            own.filter_map(|stat| Some(stat.loss.mean * stat.effect?.mean)).sum::<f64>().signum()
        }
    }
}

impl Worth<'_> {
    /// Such as `run_speed from 6.00 to 8.12 m/s`.
    fn change(&self, run: &RunData) -> String {
        let StatEffect { team, stat, unit, .. } = self.stat;
        let name = full_name(&run.definition, team, stat, run.teams.len() > 1);
        match self.stat.baseline.zip(self.stat.champion) {
            Some((old, new)) => format!("{name} from {} to {} {unit}", figure(old), figure(new))
                .trim_end()
                .to_owned(),
            None => format!("the new {name}"),
        }
    }

    fn verb(&self) -> &'static str {
        if self.raises { "raises" } else { "lowers" }
    }

    fn cell(&self, explanation: &Explanation) -> Cell {
        explanation
            .metric
            .as_ref()
            .map_or(self.size.into(), |metric| change_cell(metric, &self.size))
    }
}

/// What worth is told in, such as `the survival of runners`.
fn measure(run: &RunData, explanation: &Explanation) -> String {
    explanation.metric.as_ref().map_or("fitness".to_owned(), |metric| noun(&run.definition, metric))
}

/// Sentences on why the champion does better.
pub(super) fn reason(run: &RunData, explanation: &Explanation) -> Vec<String> {
    let worths = worths(run, explanation);
    let clear: Vec<_> =
        worths.iter().filter(|worth| worth.size.is_clearly_positive()).take(MOST_NAMED).collect();
    let told = |worth: &Worth<'_>, measure: &str| {
        format!(
            "{}, which {} {measure} by {}",
            worth.change(run),
            worth.verb(),
            worth.cell(explanation).text
        )
    };
    let measure = measure(run, explanation);
    let mut sentences = vec![match clear[..] {
        [] if worths.is_empty() => "No stat has changed.".to_owned(),
        [] => "No one stat clearly accounts for it.".to_owned(),
        [first] => format!("The result owes most to {}.", told(first, &measure)),
        [first, second, ..] => format!(
            "The result owes most to {}, and then to {}.",
            told(first, &measure),
            told(second, "it")
        ),
    }];
    if let Some(&engine) = run.engines().last()
        && engine != explanation.engine
    {
        sentences.push(format!(
            "Engine {engine} played the run, and engine {} the matches that explain it.",
            explanation.engine
        ));
    }
    sentences
}

pub(super) fn worth(run: &RunData, explanation: &Explanation) -> Section {
    let (clear, unclear): (Vec<_>, Vec<_>) =
        worths(run, explanation).into_iter().partition(|worth| worth.size.is_clear_of_zero());
    let mut blocks = Vec::new();
    if !clear.is_empty() {
        let harm = if clear.iter().any(|worth| worth.size.mean < 0.0) {
            " One below 0 does harm by itself, though it may pay for another."
        } else {
            ""
        };
        let measure = measure(run, explanation);
        let effect = match clear.iter().all(|worth| worth.raises == clear[0].raises) {
            true => format!("{} {measure}", clear[0].verb()),
            false => format!("moves {measure} its own team's way"),
        };
        let method = match explanation.gains.is_empty() {
            true => "as found by undoing it alone. Stats act together, so these need not add up",
            false => {
                "on average over the orders in which the changes could be made. So these add up to the whole change"
            }
        };
        blocks.push(Block::Note(format!("How far each change {effect}, {method}.{harm}")));
        let bar = |worth: &Worth<'_>| Bar {
            label: worth.change(run),
            size: worth.size,
            figure: worth.cell(explanation),
        };
        blocks.push(Block::Bars(clear.iter().map(bar).collect()));
    }
    if !unclear.is_empty() {
        let mut changes: Vec<_> = unclear.iter().map(|worth| worth.change(run)).collect();
        if changes.len() > MOST_UNCLEAR {
            changes = vec![format!(
                "{} {}changes",
                changes.len(),
                if clear.is_empty() { "" } else { "other " }
            )];
        }
        blocks.push(Block::Note(format!("No clear effect came of {}.", listed(&changes))));
    }
    for pair in &explanation.stand_ins {
        let [first, second] = pair
            .each_ref()
            .map(|name| full_name(&run.definition, &name.team, &name.stat, run.teams.len() > 1));
        blocks.push(Block::Note(format!(
            "The changes of {first} and {second} stand in for each other: either one brings most of what both do."
        )));
    }
    blocks.extend(senses(run, explanation));
    Section::new(Topic::Reasons, "What each change is worth", blocks)
}

fn senses(run: &RunData, explanation: &Explanation) -> Vec<Block> {
    let Some(metric) = &explanation.metric else { return Vec::new() };
    let name = |sense: &SenseEffect| match run.teams.len() {
        1 => sense.sense.clone(),
        _ => format!("{} of {}", sense.sense, sense.team),
    };
    let (clear, unclear): (Vec<_>, Vec<_>) =
        explanation.senses.iter().partition(|sense| sense.share.is_clear_of_zero());
    let bar = |sense: &&SenseEffect| {
        let size = sense.metric_share.scaled(better_way(run, explanation, &sense.team));
        Bar { label: name(sense), size, figure: change_cell(metric, &size) }
    };
    let mut blocks = Vec::new();
    if !clear.is_empty() {
        blocks.push(Block::Note(format!(
            "What each sense of the network is worth in {}. These add up to all that it has over a network that senses nothing.",
            measure(run, explanation)
        )));
        blocks.push(Block::Bars(clear.iter().map(bar).collect()));
    }
    if !unclear.is_empty() {
        let names: Vec<_> = unclear.into_iter().map(name).collect();
        blocks.push(Block::Note(format!("The network has no clear use for {}.", listed(&names))));
    }
    blocks
}

impl Report {
    /// All that `explain` has found of a run.
    pub fn of_explanation(run: &RunData, explanation: &Explanation) -> Self {
        let mut reason = reason(run, explanation);
        let mut report = Self::new(&run.name(), reason.remove(0));
        let matches = counted(explanation.matches as u64, "test match", "test matches");
        report.lead.push(format!(
            "That is for the champion of generation {}, over up to {matches}, with 95% intervals.",
            explanation.generation
        ));
        report.lead.extend(reason);
        report.add(worth(run, explanation));

        let name = |stat: &StatEffect| {
            name_cell(&run.definition, &stat.team, &stat.stat, run.teams.len() > 1)
        };
        let mut table = Table::new([
            "Stat",
            "Baseline",
            "Champion",
            "Share of the gain",
            "Lost by undoing it alone",
            "Swing",
        ]);
        for stat in &explanation.stats {
            let [baseline, champion] =
                [stat.baseline, stat.champion].map(|value| value.map_or(String::new(), figure));
            let swing = stat.swing().map_or(String::new(), |swing| format!("{swing:.3}"));
            table.add([
                name(stat),
                baseline.into(),
                champion.into(),
                stat.share.map_or(String::new().into(), Cell::from),
                stat.loss.into(),
                swing.into(),
            ]);
        }
        let note = "These are in fitness. Stats change whatever the budget, and the ranges stay nested. The swing is from the worst to the best fitness within its bounds.";
        let curves = Block::Chart(charts::responses(explanation));
        report.add(Section::new(
            Topic::Figures,
            "Each stat",
            table.with_note(note).into_iter().chain([curves]),
        ));
        report.add(moves(explanation, name));
        report.add(by_condition(explanation, name));
        report
    }
}

/// Which way each stat moves the metrics that have targets, the greatest move first.
fn moves(explanation: &Explanation, name: impl Fn(&StatEffect) -> Cell) -> Section {
    let mut moves: Vec<_> = explanation
        .stats
        .iter()
        .flat_map(|stat| stat.moves.iter().map(move |(metric, rise)| (metric, stat, rise)))
        .collect();
    moves.sort_by(|a, b| a.0.cmp(b.0).then(b.2.mean.abs().total_cmp(&a.2.mean.abs())));
    let mut table = Table::new(["More of", "", "By"]);
    for (metric, stat, rise) in moves {
        let way = match rise.is_clear_of_zero() {
            false => "does not clearly move",
            true if rise.mean > 0.0 => "raises",
            true => "lowers",
        };
        table.add([name(stat), format!("{way} {metric}").into(), change_cell(metric, rise)]);
    }
    Section::new(
        Topic::Figures,
        "Towards the targets",
        table.with_note("As each stat goes from its least to its most:"),
    )
}

fn by_condition(explanation: &Explanation, name: impl Fn(&StatEffect) -> Cell) -> Section {
    let conditions = explanation.stats.iter().take(1).flat_map(|first| first.conditions.keys());
    let mut table = Table::new(["Stat"].into_iter().chain(conditions.map(String::as_str)));
    for stat in explanation.stats.iter().filter(|stat| !stat.conditions.is_empty()) {
        table
            .add([name(stat)].into_iter().chain(stat.conditions.values().map(|&loss| loss.into())));
    }
    Section::new(
        Topic::Figures,
        "Under each condition",
        table.with_note("The fitness that is lost by undoing each change."),
    )
}
