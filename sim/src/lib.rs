//! Plays one match of tag or of steered crowds, fast and exactly reproducibly.
//!
//! A [`Scenario`] and a seed make a [`Match`]. Step it, look at its [`World`], and give it
//! [`Command`]s. The crate opens no file and prints nothing, so a game can embed it alone.
//!
//! ```
//! use dainte_sim::{Command, Match, Point, Registry, Scenario};
//!
//! let scenario = Scenario::from_toml("game = { duration = 20 }", &Registry::default())?;
//! let mut game = Match::new(&scenario, 1);
//! game.command(Command::Steer { player: 0, direction: Point::new(0.0, 1.0), run: true })?;
//! while !game.is_over() {
//!     game.step();
//!     for player in game.world().players() {
//!         assert!(player.position.y <= 50.0); // or draw it
//!     }
//! }
//! println!("survival: {:?}", game.outcome().metrics.get("survival"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A scenario can also be made from plain structs, with no text: see [`definition`](mod@definition).
//! To add a brain see [`brain`], and to add a game see [`rules`]; a [`Registry`] names both.

pub mod brain;
#[doc(hidden)]
pub mod internal;
pub mod rules;

mod container;
mod engine;
mod level;
mod math;
mod perception;
mod registry;
mod replay;
mod scenario;
mod settings;
mod spec;
mod world;

pub use engine::{Command, CommandError, Match};
pub use level::Arena;
pub use math::geometry::Point;

pub use math::{lanes, random};
pub use registry::Registry;
pub use scenario::{Enemies, Game, Scenario, Team, Waypoint};
pub use spec::definition;
pub use spec::definition::{Convert, Edge, Role};
pub use spec::event::{Event, EventKind};
pub use spec::input::{InputError, ValueError};
pub use spec::metric::Metric;
pub use spec::outcome::{Metrics, Outcome};
pub use spec::stats::{BodyStats, DaintePlayerStats, Need, Stat};
pub use world::{Census, Item, Message, Player, Recipient, World};

/// The version of the engine. Within one version, a seed fixes every bit of a match and of a run.
///
/// Version 1 is that of Dainte 0.1, whose files do not state it.
pub const ENGINE: u32 = 2;
