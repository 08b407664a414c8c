//! Running an experiment from code, with a fitness of one's own:
//!
//!     cargo run --release --example own_fitness

use dainte::sim::Outcome;
use dainte::{Destination, Evaluator, Progress, Registry, Run, Source};
use std::path::Path;

const EXPERIMENT: &str = r#"
name = "open-field"
evolve = { generations = 10, objective = { open_tags = {} } }
"#;

/// Tags that were earned in the open, and not by pinning a runner to an edge.
fn open_tags(outcome: &Outcome) -> f64 {
    let metric = |name| outcome.metrics.get(name).unwrap_or(0.0);
    metric("tags") - metric("edge_tags")
}

fn main() -> Result<(), dainte::Error> {
    let registry = Registry::default().with_metric("open_tags", open_tags);
    let experiment = Source::from_text("the experiment", EXPERIMENT)?.read(&registry)?;
    let mut run = Run::create(&experiment, Destination::Under(Path::new("results")))?;
    let summary = run.evolve(&mut Evaluator::default(), |progress| {
        if let Progress::Generation([row]) = progress {
            eprintln!("generation {}: {:.1}", row.generation, row.validated);
        }
    })?;
    let (_, result) = &summary.teams[0];
    println!("Open tags went from {} to {}", result.baseline, result.champion);
    Ok(())
}
