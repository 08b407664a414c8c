//! The report of an audit: its findings, worst first, and then the answer to each question.

use super::{Block, Cell, Example, Report, Section, Table, Topic, game};
use crate::definition::ExperimentDefinition;
use crate::results::{Answer, Figure, Finding, FindingKind, LineUpTable, Question, Unit};
use crate::store::{AuditData, Pick};
use crate::words::{
    capitalised, count, counted, does, figure, line_up_text, listed, percent, rounded,
};

/// A headline has room for this many findings.
const MOST_IN_HEADLINE: usize = 3;
/// This many findings can be watched in a report.
const MOST_EXAMPLES: usize = 8;

/// A finding in a few words.
fn label(Finding { kind, subject, figure, .. }: &Finding, given: &ExperimentDefinition) -> String {
    let game = &given.game;
    match kind {
        FindingKind::Unfair => {
            let goal = given.evolve.objective.get(&format!("{subject}.wins"));
            let is_short = goal.and_then(|goal| goal.target) > Some(figure.mean);
            format!("{} too {}", does(subject, "win"), if is_short { "seldom" } else { "often" })
        }
        FindingKind::Dominant if given.classes.get(subject).is_some() => {
            format!("the class {subject} is too strong")
        }
        FindingKind::Dominant => format!("the tactic {subject} is a cheese"),
        FindingKind::Weak => format!("the class {subject} is too weak"),
        FindingKind::Unused if game.actions.get(subject).is_some() => {
            format!("the action {subject} makes no difference")
        }
        FindingKind::Unused if game.items.get(subject).is_some() => {
            format!("the item {subject} makes no difference")
        }
        FindingKind::Unused if subject == "ground" => "some ground is never visited".to_owned(),
        FindingKind::Unused if subject.starts_with("rule ") => format!("{subject} never fires"),
        FindingKind::Unused => format!("the event {subject} never happens"),
        FindingKind::Stall => "matches stall".to_owned(),
        FindingKind::Luck => "luck decides".to_owned(),
        FindingKind::Snowball => "an early lead decides".to_owned(),
    }
}

pub(super) fn report(title: &str, audit: &AuditData) -> Report {
    let found = audit.result();
    let findings = &found.findings;
    let label = |finding: &Finding| label(finding, &audit.definition);
    let mut labels: Vec<_> = findings.iter().take(MOST_IN_HEADLINE).map(label).collect();
    if findings.len() > MOST_IN_HEADLINE {
        labels.push(format!("{} more", findings.len() - MOST_IN_HEADLINE));
    }
    let headline = match findings.len() {
        0 if audit.is_finished() => "The audit found nothing wrong".to_owned(),
        0 => "No finding so far".to_owned(),
        all => format!("{}: {}", counted(all as u64, "finding", "findings"), listed(&labels)),
    };
    let mut report = Report::new(title, headline);
    if !audit.is_finished() {
        report.lead.push(format!(
            "The audit has not finished: it has answered {} of {} questions.",
            found.answers.len(),
            Question::ALL.len()
        ));
    }
    if !found.answers.is_empty() {
        let adapting = match &found.adapted[..] {
            [] => "No side has tactics that could adapt".to_owned(),
            sides => format!("The tactics of {} adapted first", listed(sides)),
        };
        report.lead.push(format!(
            "{adapting}. That is from {} matches, and each figure has its 95% interval.",
            count(found.matches)
        ));
    }
    let item = |(index, finding): (usize, &Finding)| Block::Finding {
        label: format!("{}. {}", index + 1, capitalised(&label(finding))),
        text: finding.text.clone(),
        watch: finding.replay.clone().map(Pick::File),
    };
    report.add(Section::new(Topic::Verdict, "Findings", findings.iter().enumerate().map(item)));
    let undecided = found.answers.values().flat_map(|answer| &answer.undecided);
    report.add(Section::new(
        Topic::Verdict,
        "What it could not decide",
        undecided.cloned().map(Block::Paragraph),
    ));

    let example = |finding: &Finding| {
        let pick = Pick::File(finding.replay.clone().filter(|path| path.is_file())?);
        Some(Example { name: label(finding), matches: vec![(capitalised(&label(finding)), pick)] })
    };
    let examples: Vec<_> = findings.iter().filter_map(example).take(MOST_EXAMPLES).collect();
    report.add(Section::new(
        Topic::Example,
        "One example",
        (!examples.is_empty()).then_some(Block::Examples(examples)),
    ));
    for (question, answer) in &found.answers {
        report.add(Section::new(
            Topic::Figures,
            question.text(),
            [Block::Paragraph(answer.text.clone()), Block::Note(answer.threshold.clone())],
        ));
    }
    report.add(game::section(&audit.definition));
    report.add(super::glossary::section_of_audit());
    for (question, answer) in &found.answers {
        report.add(Section::new(
            Topic::Detail,
            format!("The figures behind “{}”", question.text()),
            figures(answer),
        ));
    }
    report
}

fn figures(answer: &Answer) -> Vec<Block> {
    let mut table = Table::default();
    for Figure { name, unit, estimate } in &answer.figures {
        let number = |value: f64| {
            if *unit == Unit::Seconds { figure(value) } else { rounded(100.0 * value, 1) }
        };
        let unit = match unit {
            Unit::Share => "%",
            Unit::Difference => " points",
            Unit::Seconds => " s",
        };
        table.add([
            name.as_str().into(),
            Cell::of_estimate(number(estimate.mean) + unit, estimate, number),
        ]);
    }
    let mut blocks: Vec<_> =
        (!table.rows.is_empty()).then_some(Block::Table(table)).into_iter().collect();
    blocks.extend(answer.line_ups.iter().flat_map(line_ups));
    blocks
}

fn line_ups(LineUpTable { names, wins, weights }: &LineUpTable) -> Vec<Block> {
    let columns: Vec<_> = match wins[0].len() {
        1 => vec!["Wins".to_owned()],
        count => (1..=count).map(|number| format!("v {number}")).collect(),
    };
    let mut table =
        Table::new(["Line-up".to_owned(), "Picked".to_owned()].into_iter().chain(columns));
    for (index, name) in names.iter().enumerate() {
        let name = Cell::from(format!("{}. {}", index + 1, line_up_text(name)))
            .with_detail(if index == 0 { "as written" } else { "" });
        let picked = Cell::from(percent(weights[index])).marked(weights[index] > 0.0);
        table.add([name, picked].into_iter().chain(
            wins[index].iter().map(|&share| format!("{}%", rounded(100.0 * share, 0)).into()),
        ));
    }
    table.with_note("Each line-up's share of wins, from few matches, and how often it is picked in the equilibrium of this table.")
}
