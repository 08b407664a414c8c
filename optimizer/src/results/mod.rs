//! What evolution finds, as plain data. A run's folder stores it, and the analysis reads it.

mod application;
mod audit;
mod contests;
mod rows;
mod summary;

pub use application::{Application, Change};
pub use audit::{
    Answer, Audited, Figure, Finding, FindingKind, Lever, LineUpTable, Question, Unit,
};
pub use contests::{Exploitation, Exploited, Ranked, Standings, StatChange};
pub use rows::{ArchiveRow, HistoryRow, MatrixRow};
pub use summary::{Adapted, Ending, FrontPoint, LeagueMember, Summary, Tactic, TeamResult};

/// The engine of every stored figure that names none.
pub(crate) const FIRST_ENGINE: u32 = 1;

pub(crate) fn first_engine() -> u32 {
    FIRST_ENGINE
}
