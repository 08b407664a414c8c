//! The folders of jobs: finding, locking and reading them, and the formats of their files.

pub(crate) mod audit;
pub(crate) mod checkpoint;
pub(crate) mod design;
mod explanation;
pub(crate) mod exploit;
mod find;
pub(crate) mod findings;
mod folder;
mod frames;
mod pick;
mod record;
mod run;
mod settings;
mod study;
mod tables_v1;
pub(crate) mod tournament;
pub(crate) mod tuned;
mod version;

pub use audit::AuditData;
pub use checkpoint::check_checkpoint;
pub use explanation::{Explanation, Response, SenseEffect, StatEffect, StatName};
pub use exploit::ExploitData;
pub use find::{find_jobs, find_runs};
pub(crate) use find::{last_part, no_job_at};
pub use folder::{Destination, is_live};
pub(crate) use folder::{Folder, folder_name};
pub use frames::export_frames;
pub(crate) use pick::open_whole;
pub use pick::{Pick, Recording, ReplayInput};
pub use record::Record;
pub use run::RunData;
pub(crate) use settings::Aspect;
pub use settings::Settings;
pub use study::StudyData;
pub use tournament::TournamentData;
