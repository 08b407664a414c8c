//! `dainte explain`.

use super::Context;
use super::progress::Meter;
use crate::analysis::explain::ExplanationPlan;
use crate::job::save_explanation;
use crate::report::Report;
use crate::store::{Explanation, RunData};
use crate::{Error, layout};
use clap::Args;
use std::path::PathBuf;

/// Find which stats matter to a run's champion, and how much
#[derive(Args)]
#[command(after_help = "Example:\n  dainte explain results/taggers")]
pub(super) struct Explain {
    /// The folder of a run; explain.json and explain.svg are written there
    run: PathBuf,
    /// Test matches behind each figure [default: evolve.test for the shares, and for the rest as many as make it clear]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    matches: Option<u32>,
}

impl Explain {
    pub fn run(self, context: &mut Context<'_>) -> Result<(), Error> {
        let run = RunData::read(&self.run)?;
        let meter = Meter::new(context.quiet, Some(1), "stats");
        let plan =
            ExplanationPlan { matches: self.matches.map(|count| count as usize), is_quick: false };
        let quiet = context.quiet;
        let explanation = Explanation::measure(
            &run,
            context.registry,
            plan,
            &mut context.evaluator,
            move |so_far| {
                meter.advance(so_far.curves as u64, so_far.explanation.stats.len() as u64);
                if let Some(effect) = so_far.settled
                    && !quiet
                {
                    let matches = effect.matches;
                    meter.line(format!(
                        "Measured {} of {}, over {matches} matches",
                        effect.stat, effect.team
                    ));
                }
            },
        )?;
        save_explanation(&explanation, &run)?;
        context.report(&explanation, || {
            let text = Report::of_explanation(&run, &explanation).to_text();
            format!(
                "{text}\n\nThe curves are in {}",
                self.run.join(layout::EXPLANATION_PLOT).display()
            )
        })
    }
}
