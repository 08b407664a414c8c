//! Evolves game-playing agents, and shows why they win.
//!
//! A [`Source`] is read into an [`Experiment`]; a [`Run`] evolves it in a folder, with an
//! [`Evaluator`] playing its matches; [`RunData`] reads the folder back for [`analysis`].
//!
//! ```
//! use dainte::{Destination, Evaluator, Registry, Run, Source};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let results = scratch.path();
//! let experiment = Source::open("taggers")?.set("evolve.generations=3")?.read(&Registry::default())?;
//! let mut run = Run::create(&experiment, Destination::Under(results))?;
//! let summary = run.evolve(&mut Evaluator::default(), |_| {})?;
//! let (team, result) = &summary.teams[0];
//! println!("{team} went from {} to {}", result.baseline, result.champion);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An experiment can also be made from a [`definition`] in plain structs, and an [`Evolution`]
//! evolves it with no folder.
//!
//! A program of one's own gets every `dainte` command from [`run`], with what it adds to the
//! [`Registry`]. The [`search`] algorithms also serve any other function.

pub mod analysis;
pub mod display;
pub mod files;
pub mod page;
pub mod search;

mod cli;
mod equilibrium;
mod error;
mod evaluate;
mod evolution;
mod experiment;
mod genome;
mod json;
mod layout;
mod objective;
mod played;
mod registry;
mod report;
mod run;
mod seeds;
mod statistics;
mod store;
mod target;

pub use cli::{run, run_with};
pub use dainte_sim as sim;
pub use error::Error;
pub use evaluate::{
    Ended, Episodes, Evaluator, Observed, PlayReport, PlayedMatch, Scoring, Spending, Stop,
};
pub use evolution::Evolution;
pub use experiment::{
    Condition, Evolve, Experiment, Matchup, Preset, Source, StopRules, definition,
};
pub use genome::{Gene, Genome};
pub use played::Played;
pub use registry::Registry;
pub use report::{
    ArchiveRow, Ending, Exploitation, Exploited, FrontPoint, HistoryRow, LeagueMember, MatrixRow,
    Ranked, Standings, StatChange, Summary, TeamResult,
};
pub use run::{Exploit, Extension, Progress, Run, Study, Sweep, Tournament, TournamentPlan};
pub use store::{
    Destination, RunData, TournamentData, check_checkpoint, find_runs, find_tournaments, is_live,
};
pub use target::{TargetResult, Verdict};
