//! `dainte explain`.

use super::Context;
use super::output::{count, figure, note, row, table};
use super::progress::Meter;
use crate::analysis::{Explanation, ExplanationPlan};
use crate::layout;
use crate::{Error, RunData};
use clap::Args;
use std::path::PathBuf;

/// Find which stats matter to a run's champion, and how much
#[derive(Args)]
#[command(after_help = "Example:\n  dainte explain results/taggers")]
pub(super) struct Explain {
    /// The folder of a run; explain.json and explain.svg are written there
    run: PathBuf,
    /// Test matches behind each figure [default: as many as make it clear, up to half of evolve.test]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    matches: Option<u32>,
}

impl Explain {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let run = RunData::read(&self.run)?;
        let meter = Meter::new(context.quiet, 1, "stats");
        let plan = ExplanationPlan {
            matches: self.matches.map(|count| count as usize),
            losses_only: false,
        };
        let quiet = context.quiet;
        let explanation = Explanation::unfolding(
            &run,
            context.registry,
            plan,
            &mut context.evaluator,
            move |so_far| {
                meter.advance(so_far.curves as u64, so_far.explanation.stats.len() as u64);
                if let Some(effect) = so_far.settled.filter(|_| !quiet) {
                    let (stat, team, loss, matches) =
                        (&effect.stat, &effect.team, effect.loss, effect.matches);
                    meter.line(format!(
                        "Resetting {stat} of {team} loses {loss}, over {matches} matches"
                    ));
                }
            },
        )?;
        explanation.save(&run)?;
        if run.engines().last() != Some(&explanation.engine) {
            note(format!(
                "Engine {} played the run, and engine {} these matches.",
                run.settings["engine"], explanation.engine
            ));
        }
        context.report(&explanation, || {
            let mut rows = vec![row!["team", "stat", "baseline", "champion", "lost by resetting it", "swing", "matches", ""]];
            for effect in &explanation.stats {
                let [baseline, champion] = [effect.baseline, effect.champion].map(|value| value.map_or(String::new(), figure));
                let swing = effect.swing().map_or(String::new(), |swing| format!("{swing:.3}"));
                let caution = if effect.loss.is_clear_of_zero() { "" } else { "no clear loss" };
                rows.push(row![effect.team, effect.stat, baseline, champion, effect.loss, swing, count(effect.matches as u64), caution]);
            }
            format!(
                "Fitness of the champion of generation {} over up to {} test matches, with 95% intervals:\n{}\n\
                 Each stat is reset alone, whatever the budget. A loss below 0 means that resetting it helps.\n\
                 The ranges stay nested: a shorter one cuts those inside it, and none passes the one outside.\n\
                 The swing is from the worst to the best fitness within the stat's bounds. It may rest on fewer matches.\n{}The curves are in {}",
                explanation.generation,
                count(explanation.matches as u64),
                table(&rows),
                moves(&explanation) + &by_condition(&explanation),
                self.run.join(layout::EXPLANATION_PLOT).display()
            )
        })
    }
}

/// Which way each stat moves the metrics that have targets, the greatest move first.
fn moves(explanation: &Explanation) -> String {
    let mut moves: Vec<_> = explanation
        .stats
        .iter()
        .flat_map(|effect| effect.moves.iter().map(move |(metric, rise)| (metric, effect, rise)))
        .collect();
    moves.sort_by(|a, b| a.0.cmp(b.0).then(b.2.mean.abs().total_cmp(&a.2.mean.abs())));
    let mut rows = vec![row!["team", "more of", "", "by"]];
    for (metric, effect, rise) in moves {
        let way = match (rise.is_clear_of_zero(), rise.mean > 0.0) {
            (false, _) => "does not clearly move",
            (true, true) => "raises",
            (true, false) => "lowers",
        };
        rows.push(row![effect.team, effect.stat, format!("{way} {metric}"), rise]);
    }
    match rows.len() {
        1 => String::new(),
        _ => format!("\nAs each stat goes from its least to its most:\n{}\n", table(&rows)),
    }
}

/// What resetting each stat loses under each condition.
fn by_condition(explanation: &Explanation) -> String {
    let Some(first) = explanation.stats.first().filter(|effect| !effect.conditions.is_empty())
    else {
        return String::new();
    };
    let mut rows = vec![
        [row!["team", "stat"], first.conditions.iter().map(|(name, _)| name.clone()).collect()]
            .concat(),
    ];
    for effect in &explanation.stats {
        rows.push(
            [
                row![effect.team, effect.stat],
                effect.conditions.iter().map(|(_, loss)| loss.to_string()).collect(),
            ]
            .concat(),
        );
    }
    format!("\nLost by resetting it, under each condition:\n{}\n", table(&rows))
}
