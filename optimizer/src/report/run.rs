//! The report of one run.

use super::metrics::{in_order, is_minor, name_cell, value_cell};
use super::{
    Block, Cell, Example, Report, Section, Table, Topic, charts, front, game, glossary, headline,
    stats,
};
use crate::analysis::Along;
use crate::definition::Over;
use crate::results::{Ending, Summary, TeamResult};
use crate::store::{Explanation, Pick, RunData};
use crate::words::{count, counted, listed, metric_text, shortened};
use std::sync::Arc;

/// Of the conditions of training, and of the unseen ones, this many each can be watched in a report.
const MOST_EXAMPLES: usize = 4;
/// A setting, such as a network's weights, is cut off after this many characters.
const LONGEST_SETTING: usize = 300;
const LONGEST_CONDITION: usize = 160;
/// This many of an archive's elites are listed.
const LISTED_ELITES: usize = 8;

impl Report {
    /// The report of a run, finished or not. An `explanation` of it says why it wins.
    pub fn of_run(run: &Arc<RunData>, explanation: Option<&Explanation>) -> Self {
        let mut report = Self::new(&run.name(), Self::headline_of(run));
        let finished = run.summary.as_ref().zip(run.leading_metric());
        match finished {
            Some((summary, _)) if !summary.front.is_empty() => {
                front::begin(&mut report, run, summary)
            }
            Some((summary, metric)) => report.lead = headline::certainty(run, summary, metric),
            None => report.lead.push("The champion is tested when the run ends.".to_owned()),
        }
        report.lead.extend(run.summary.iter().flat_map(headline::adaptation));
        report.lead.extend(
            explanation.into_iter().flat_map(|explanation| stats::reason(run, explanation)),
        );

        report.lead.extend(headline::engine_changes(&run.history));

        report.add(game::section_of_run(&run.definition));
        if finished.is_some() {
            report.add(examples(run, ["Baseline", "Champion"]));
        }
        if let Some(explanation) = explanation {
            report.add(stats::worth(run, explanation));
        }
        if let Some((summary, metric)) = finished {
            report.add(figures(run, summary, metric));
            report.add(conditions(run, summary));
            report.add(stats::changes(run, summary, explanation.is_some()));
            report.add(mixtures(summary));
            report.add(archive(run));
        }
        report.add(progress(run));
        let mut words = vec![glossary::GENERATION];
        words.extend(explanation.is_some().then_some(glossary::POINT));
        words.extend((!run.conditions().is_empty()).then_some(glossary::CONDITION));
        report.add(glossary::section(&run.definition, &words));
        if let Some((summary, metric)) = finished {
            let minor =
                metric_table(run, summary, metric, true).with_note("These say less of the result.");
            report.add(Section::new(Topic::Detail, "More figures", minor));
        }
        report.add(settings(run));
        report
    }

    /// A run's result in a word, for a list of runs, such as `49%`.
    pub fn figure_of(run: &RunData) -> Option<String> {
        let summary = run.summary.as_ref()?;
        if !summary.front.is_empty() {
            return Some(counted(summary.front.len() as u64, "point", "points"));
        }
        let metric = run.leading_metric()?;
        Some(metric_text(metric, summary.metrics[metric].mean))
    }
    /// A run's result in one sentence.
    pub fn headline_of(run: &RunData) -> String {
        match run.summary.as_ref().zip(run.leading_metric()) {
            Some((summary, _)) if !summary.front.is_empty() => front::headline(run, summary),
            Some((summary, metric)) => headline::headline(run, summary, metric),
            None => format!(
                "Not finished, after {}",
                counted(run.generations().into(), "generation", "generations")
            ),
        }
    }
}

/// The baseline beside the champion, under those of the conditions whose replays are there.
pub(super) fn examples(run: &Arc<RunData>, titles: [&str; 2]) -> Section {
    let conditions = run.conditions();
    let mut shown = vec![(run.usual_condition(), false)];
    for are_unseen in [false, true] {
        let others = conditions.iter().filter(|(name, is_unseen)| {
            *is_unseen == are_unseen && Some(*name) != run.usual_condition()
        });
        shown.extend(others.take(MOST_EXAMPLES).map(|(name, _)| (Some(*name), are_unseen)));
    }
    let has_rivals = run.populations().len() > 1;
    let titles = if has_rivals { ["All baselines", "All champions"] } else { titles };
    let example = |(condition, is_unseen): (Option<&str>, bool)| {
        let picks =
            [0, run.generations()].map(|generation| Pick::under(run, generation, condition));
        let name = match condition {
            Some(name) if is_unseen => format!("{name} (unseen)"),
            Some(name) => name.to_owned(),
            None if conditions.is_empty() => String::new(),
            None => "main".to_owned(),
        };
        let is_saved = picks.iter().all(|pick| pick.saved().is_some());
        is_saved.then(|| Example {
            name,
            matches: titles.map(str::to_owned).into_iter().zip(picks).collect(),
        })
    };
    let examples: Vec<_> = shown.into_iter().filter_map(example).collect();
    if examples.is_empty() {
        return Section::new(Topic::Example, "", []);
    }
    let note = "Both play from the same start. This is one example, and a match can go either way: the figures come from many.";
    Section::new(
        Topic::Example,
        "One example",
        [Block::Note(note.into()), Block::Examples(examples)],
    )
}

/// Either the minor metrics, or all the others.
fn metric_table(run: &RunData, summary: &Summary, leading: &str, of_minor: bool) -> Table {
    let given = &run.definition;
    let has_rivals = run.populations().len() > 1;
    let mut table = Table::new(if has_rivals {
        ["Metric", "All baselines", "All champions"]
    } else {
        ["Metric", "Baseline", "Champion"]
    });
    for metric in in_order(&summary.metrics, Some(leading)) {
        let Some(&baseline) = summary.baseline_metrics.get(metric) else { continue };
        let champion = summary.metrics[metric];
        if is_minor(given, metric, &[baseline, champion]) == of_minor {
            let champion = value_cell(metric, &champion).marked(metric == leading);
            table.add([name_cell(given, metric), value_cell(metric, &baseline), champion]);
        }
    }
    table
}

/// One for each population, with the names of its teams.
fn populations<'a>(run: &RunData, summary: &'a Summary) -> Vec<(String, &'a TeamResult)> {
    let mut teams = summary.teams.iter();
    let mut populations = Vec::new();
    for joined in run.populations() {
        let Some((first, result)) = teams.next() else { break };
        let mut names = vec![first.as_str()];
        while names.join("+") != joined
            && let Some((name, _)) = teams.next()
        {
            names.push(name);
        }
        populations.push((listed(&names), result));
    }
    populations
}

fn figures(run: &RunData, summary: &Summary, leading: &str) -> Section {
    let matches = counted(summary.test_matches as u64, "test match", "test matches");
    let note = format!(
        "The baseline has the stats as written, and the champion the best that were found. Each figure is a mean over {matches}, with its 95% interval."
    );
    let mut blocks = metric_table(run, summary, leading, false).with_note(note);

    let populations = populations(run, summary);
    let mut fitness = Table::new(["Fitness of", "Baseline", "Champion", "Gain"]);
    for (index, (teams, result)) in populations.iter().enumerate() {
        let rivals: Vec<_> = (0..populations.len())
            .filter(|&other| other != index)
            .map(|other| &populations[other].0)
            .collect();
        let against = if rivals.is_empty() {
            String::new()
        } else {
            format!("against the champion {}", listed(&rivals))
        };
        let mut gain = Cell::from(result.gain);
        if !result.gain.is_clear_of_zero() {
            gain.detail = [gain.detail.as_str(), "which may be chance"]
                .join(", ")
                .trim_start_matches(", ")
                .to_owned();
        }
        fitness.add([
            Cell::from(teams.as_str()).with_detail(against),
            result.baseline.into(),
            result.champion.into(),
            gain,
        ]);
    }
    let note = match run.definition.evolve.over {
        _ if populations.len() > 1 => {
            "Fitness is the score that evolution raises. Here each baseline plays the other side's champion, as its own champion does."
        }
        Some(Over::Worst) => {
            "Fitness is the score that evolution raises. Here it is that of the worst condition."
        }
        _ => "Fitness is the score that evolution raises.",
    };
    blocks.extend(fitness.with_note(note));
    Section::new(Topic::Figures, "Figures", blocks)
}

fn conditions(run: &Arc<RunData>, summary: &Summary) -> Section {
    let mut blocks = Vec::new();
    for (teams, result) in populations(run, summary) {
        let mut table = Table::new(["Condition", "Baseline", "Champion"]);
        let kinds = [
            ("conditions", &result.conditions, &result.baseline_conditions),
            ("unseen", &result.unseen, &result.baseline_unseen),
        ];
        for (kind, champions, baselines) in kinds {
            for ((name, champion), baseline) in champions.iter().zip(baselines.values()) {
                let label =
                    Cell::from(name.as_str()).with_detail(if kind == "unseen" { kind } else { "" });
                let watch = |generation| Pick::under(run, generation, Some(name));
                table.add([
                    label.with_hint(condition_text(run, kind, name)),
                    Cell::from(*baseline).watching(watch(0)),
                    Cell::from(*champion).watching(watch(run.generations())),
                ]);
            }
        }
        blocks.extend(table.with_note(format!("The fitness of {teams} in each variant of the game. Evolution never met one that is unseen.")));
    }
    Section::new(Topic::Figures, "Under each condition", blocks)
}

/// The settings in which a condition differs from the experiment.
fn condition_text(run: &RunData, table: &str, name: &str) -> String {
    let prefix = format!("{table}.{}.", dainte_sim::internal::settings::key_text(name));
    let own =
        run.settings.iter().filter_map(|(key, value)| Some((key.strip_prefix(&prefix)?, value)));
    // Bases move with the field's size, and say little.
    let telling = own.filter(|(key, _)| !key.contains(".base") && *key != "without");
    let settings: Vec<_> = telling
        .map(|(key, value)| {
            format!("{} = {value}", key.replace("teams.", "").replace(".stats", ""))
        })
        .collect();
    if settings.is_empty() {
        "The game as it is described above".to_owned()
    } else {
        shortened(&settings.join(", "), LONGEST_CONDITION)
    }
}

fn mixtures(summary: &Summary) -> Section {
    let mut table = Table::new(["Member", "Weight", "Worst fitness"]);
    for (team, result) in &summary.teams {
        for member in &result.mixture {
            let name = format!("{team} of generation {}", member.generation);
            table.add(
                [name, format!("{:.2}", member.weight), format!("{:.3}", member.worst)]
                    .map(Cell::from),
            );
        }
    }
    let note = "The league keeps earlier champions as members. The champion is their mixture, which fields one of them in each match by these weights. The worst fitness is against any of that side's members.";
    Section::new(Topic::Figures, "The league", table.with_note(note))
}

fn archive(run: &Arc<RunData>) -> Section {
    let Ok([(across, _), (up, _)]) = <[_; 2]>::try_from(run.definition.evolve.axes()) else {
        return Section::new(Topic::Figures, "", []);
    };
    let mut elites: Vec<_> = run.archive().collect();
    elites.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
    let mut table = Table::new([&across, &up, "Fitness"]);
    for elite in elites.iter().take(LISTED_ELITES) {
        let fitness = Cell::from(format!("{:.3}", elite.fitness)).watching(Pick::Elite(
            run.clone(),
            elite.column,
            elite.row,
        ));
        table.add([
            metric_text(&across, elite.x).into(),
            metric_text(&up, elite.y).into(),
            fitness,
        ]);
    }
    let note = format!(
        "The search kept the best stats for each of {} styles of play. These are the fittest of them.",
        elites.len()
    );
    Section::new(Topic::Figures, "Styles", table.with_note(note))
}

fn progress(run: &RunData) -> Section {
    let mut blocks = Vec::new();
    if let Some(summary) = &run.summary {
        let generations = counted(summary.generations.into(), "generation", "generations");
        let ending = match summary.ended_by {
            Ending::Generations => String::new(),
            Ending::Converged => ", and stopped when more would have gained little".to_owned(),
            Ending::Effort => {
                ", which is as long as it goes unless evolve.stop.matches asks for more".to_owned()
            }
            rule => {
                format!(", and was ended by evolve.stop.{}", format!("{rule:?}").to_lowercase())
            }
        };
        blocks.push(Block::Paragraph(format!(
            "It took {generations} and {} matches, in {:.1} s{ending}.",
            count(summary.matches),
            summary.seconds
        )));
    }
    if !run.history.is_empty() {
        blocks.push(Block::Chart(charts::fitness(
            "",
            &run.history,
            run.summary.as_ref(),
            Along::Generations,
        )));
    }
    Section::new(Topic::Progress, "How the search went", blocks)
}

fn settings(run: &RunData) -> Section {
    let mut table = Table::new(["Key", "Value"]);
    for (key, value) in run.settings.iter() {
        table.add([key.into(), shortened(value, LONGEST_SETTING).into()]);
    }
    Section::new(Topic::Detail, "Settings", [Block::Table(table)])
}
