//! The names of the files in a run's folder, and of the columns that no stat may take.

pub(crate) const EXPERIMENT: &str = "experiment.toml";
pub(crate) const START: &str = "start.toml";
pub(crate) const HISTORY: &str = "history.csv";
pub(crate) const CHAMPIONS: &str = "champions.csv";
pub(crate) const BEST: &str = "best.toml";
pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const MATRIX: &str = "matrix.csv";
pub(crate) const ARCHIVE: &str = "archive.csv";
pub(crate) const FITNESS_PLOT: &str = "fitness.svg";
pub(crate) const EXPLANATION: &str = "explain.json";
pub(crate) const EXPLANATION_PLOT: &str = "explain.svg";
pub(crate) const REPLAYS: &str = "replays";
pub(crate) const BEST_REPLAY: &str = "best.replay";
pub(crate) const BASELINE_REPLAY: &str = "baseline.replay";

/// The replay of a champion along the way.
pub(crate) fn milestone_replay(generation: u32) -> String {
    format!("generation-{generation:04}.replay")
}

/// The columns that stand before the stats in `champions.csv`.
pub(crate) const CHAMPION_COLUMNS: [&str; 2] = ["generation", "team"];
/// The same in `archive.csv`.
pub(crate) const ARCHIVE_COLUMNS: [&str; 8] =
    ["column", "row", "fitness", "trained", "scorings", "x", "y", "team"];
