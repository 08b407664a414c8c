//! Run folders and study folders: writing, locking and reading them.

mod atomic;
pub(crate) mod checkpoint;
mod folder;
mod read;
pub(crate) mod study;
mod summary;
pub(crate) mod tables;

pub use atomic::write_file;
pub(crate) use atomic::write_with;
pub use checkpoint::check_checkpoint;
pub use folder::{Destination, is_live};
pub(crate) use folder::{Folder, folder_name};
pub(crate) use read::open_whole;
pub use read::{RunData, find_runs};
pub use summary::{Ending, Summary, TeamResult};
pub use tables::{ArchiveRow, HistoryRow, MatrixRow};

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

/// A list of named values as a JSON object, which keeps their order.
pub(crate) mod as_map {
    use serde::de::{DeserializeOwned, Error};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(
        pairs: &[(String, T)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<(String, T)>, D::Error> {
        let map = serde_json::Map::deserialize(deserializer)?;
        map.into_iter()
            .map(|(name, value)| Ok((name, T::deserialize(value).map_err(Error::custom)?)))
            .collect()
    }
}

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("reports are plain data") + "\n"
}
