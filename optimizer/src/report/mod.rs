//! What evolution finds, as plain data. A run's folder stores it, and the analysis reads it.

mod cells;
mod contests;
mod rows;
mod summary;

pub(crate) use cells::{plain, text_cell, value_cell};
pub use contests::{Exploitation, Exploited, Ranked, Standings};
pub use rows::{ArchiveRow, HistoryRow, MatrixRow};
pub use summary::{Ending, FrontPoint, LeagueMember, Summary, TeamResult};
