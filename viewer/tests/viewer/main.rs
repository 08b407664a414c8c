//! The viewer, driven by its widgets' labels, and its `render` command.

mod answers;
mod document;
mod driver;
mod layout;
mod levels;
mod render;
mod uses;
mod window;

use dainte::{Destination, Evaluator, Registry, Run, Source};
use std::path::{Path, PathBuf};

const PROGRAM: &str = env!("CARGO_BIN_EXE_dainte-viewer");
const SMALL: [&str; 5] = [
    "evolve.population=12",
    "evolve.matches=3",
    "evolve.generations=10",
    "evolve.test=12",
    "game.duration=20",
];

fn source(preset: &str, settings: &[&str]) -> Source {
    let mut source = Source::open(preset).unwrap();
    SMALL.iter().chain(settings).for_each(|setting| assert!(source.set(setting).is_ok()));
    source
}

/// Takes a job to its end, and gives its folder.
fn finished(job: impl Into<dainte::internal::Job>) -> PathBuf {
    job.into().work(&mut Evaluator::default(), |_| {}).unwrap().path().to_owned()
}

/// Evolves a small run under `results`, and gives its folder.
fn evolved(results: &Path, preset: &str, settings: &[&str]) -> PathBuf {
    let experiment = source(preset, settings).read(&Registry::default()).unwrap();
    Run::create(&experiment, Destination::Under(results))
        .unwrap()
        .evolve(&mut Evaluator::default(), |_| {})
        .unwrap()
        .run
}
