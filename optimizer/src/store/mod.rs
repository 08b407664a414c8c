//! Run folders and study folders: writing, locking and reading them.

mod bounds;
pub(crate) mod checkpoint;
mod explanation;
mod find;
mod folder;
mod read;
mod settings;
pub(crate) mod study;
pub(crate) mod tables;
pub(crate) mod tournament;

pub use checkpoint::check_checkpoint;
pub use explanation::{Explanation, Response, StatEffect};
pub(crate) use find::no_run_at;
pub use find::{find_runs, find_tournaments};
pub use folder::{Destination, is_live};
pub(crate) use folder::{Folder, folder_name};
pub use read::RunData;
pub(crate) use read::open_whole;
pub use tournament::TournamentData;
