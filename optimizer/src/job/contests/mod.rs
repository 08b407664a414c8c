//! Jobs that set champions against others than they trained with.

mod entrants;
mod exploit;
mod response;
mod tournament;

pub use exploit::Exploit;
pub use tournament::{Tournament, TournamentPlan};
