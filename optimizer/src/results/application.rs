//! What `dainte apply` has done to a file.

use crate::statistics::Estimate;
use crate::target::TargetResult;
use indexmap::IndexMap;
use serde::Serialize;

/// A run's numbers as they went into a file. `dainte apply --json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Application {
    /// The version of the engine that played the rounded numbers.
    pub engine: u32,
    /// The significant digits that they were rounded to.
    pub digits: usize,
    /// Those that were written.
    pub changes: Vec<Change>,
    /// Those that were not, as they have been edited since the run began.
    pub kept: Vec<Change>,
    /// Whether the file's game is otherwise the run's.
    pub is_same_game: bool,
    /// Each metric with a target, in the run's game with the rounded numbers.
    pub metrics: IndexMap<String, Estimate>,
    /// Their verdicts.
    pub targets: IndexMap<String, TargetResult>,
    /// The lines that changed, as a unified diff.
    pub difference: String,
}

/// One number of a file.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    /// As `evolve.stats` names it.
    pub number: String,
    /// What the run began with.
    pub baseline: f64,
    /// What the file had.
    pub from: f64,
    /// What the run tuned it to, rounded.
    pub to: f64,
}
