//! Evolves game-playing agents, and shows why they win.
//!
//! A [`Source`] is read into an [`Experiment`], and a [`Run`] evolves it in a folder, with an
//! [`Evaluator`] playing its matches.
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
//! With the default feature `cli`, a program of one's own gets every `dainte` command from `run`, with
//! what it adds to the [`Registry`]. The [`search`] algorithms also serve any other function.

// Some of what the library has serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod analysis;
#[doc(hidden)]
pub mod internal;
pub mod search;

mod audit;
#[cfg(feature = "cli")]
mod cli;
mod equilibrium;
mod error;
mod evaluate;
mod evolution;
mod experiment;
mod files;
mod genome;
mod job;
mod json;
mod layout;
mod objective;
mod played;
mod registry;
mod report;
mod results;
mod seeds;
mod statistics;
mod store;
mod target;
mod words;

#[cfg(feature = "cli")]
pub use cli::run;
pub use dainte_sim as sim;
pub use error::Error;
pub use evaluate::Evaluator;
pub use evolution::Evolution;
pub use experiment::{Experiment, Matchup, Source, definition};
pub use job::{Progress, Run};
pub use played::Played;
pub use registry::Registry;
pub use results::{Ending, FrontPoint, HistoryRow, LeagueMember, Summary, TeamResult};
pub use store::Destination;
pub use target::{TargetResult, Verdict};
