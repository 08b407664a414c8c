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
//! To add a brain see [`brain`], and to add a game see [`rules`]; a [`Registry`] names both.

pub mod brain;
pub mod lanes;
pub mod random;
pub mod replay;
pub mod rules;

// What is hidden from the documentation serves Dainte's other crates, and may change in any release.
#[doc(hidden)]
pub mod container;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod settings;

mod arena;
mod box_tree;
mod game;
mod geometry;
mod metric;
mod metrics;
mod motion;
mod registry;
mod scenario;
mod sense;
mod stats;
mod work;
mod world;

pub use arena::{Arena, Edge, Edition};
pub use game::{Command, CommandError, Event, EventKind, Match, Options};
pub use geometry::Point;
pub use lanes::Simd;
pub use metric::Metric;
pub use metrics::{Metrics, Outcome};
pub use registry::Registry;
pub use scenario::{Convert, Game, Role, Scenario, Team, Waypoint};
#[doc(inline)]
pub use settings::{InputError, Origin, Place, ValueError};
pub use stats::{BodyStats, DaintePlayerStats, Need, Stat};
pub use world::{Census, Message, Player, Recipient, World};
