//! What evolution finds, as plain data. A run's folder stores it, and the analysis reads it.

mod contests;
mod rows;
mod summary;

pub use contests::{Exploitation, Exploited, Ranked, Standings, StatChange};
pub use rows::{ArchiveRow, HistoryRow, MatrixRow};
pub use summary::{Ending, FrontPoint, LeagueMember, Summary, TeamResult};

/// The engine of every stored figure that names none.
pub(crate) const FIRST_ENGINE: u32 = 1;

pub(crate) fn first_engine() -> u32 {
    FIRST_ENGINE
}
