//! What evolution finds, as plain data. A run's folder stores it, and the analysis reads it.

mod cells;
mod rows;
mod summary;

pub(crate) use cells::{plain, text_cell, value_cell};
pub use rows::{ArchiveRow, HistoryRow, MatrixRow};
pub use summary::{Ending, Summary, TeamResult};
