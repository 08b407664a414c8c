//! A scenario as plain data, before it is checked.
//!
//! Start from the defaults, assign to what is to differ, and compile the result with
//! [`Scenario::new`](crate::Scenario::new). Each field is a key of the experiment file.
//!
//! ```
//! use dainte_sim::definition::{PolygonDefinition, ScenarioDefinition};
//! use dainte_sim::{Registry, Scenario};
//!
//! let mut definition = ScenarioDefinition::default();
//! definition.game.duration = 20.0;
//! definition.arena.obstacles.push(PolygonDefinition::rectangle([20.0, 10.0], [22.0, 40.0]));
//! definition.teams.entry("runners").players = Some(12);
//! assert_eq!(Scenario::new(&definition, &Registry::default())?.players(), 16);
//!
//! definition.game.tick = 0.0;
//! let error = Scenario::new(&definition, &Registry::default()).unwrap_err();
//! assert_eq!(error.to_string(), "game.tick: tick must be more than 0, not 0");
//! # Ok::<(), dainte_sim::definition::DefinitionError>(())
//! ```

mod arena;
#[doc(hidden)]
pub mod check;
mod custom;
mod error;
mod game;
mod named;
mod network;
mod role;
mod shapes;
mod team;
mod waypoint;

pub use arena::{ArenaDefinition, Edge, MapFile, Polygons, Units};
pub use custom::{Formula, ItemDefinition, RuleDefinition, StatDefinition, WantDefinition};
pub use error::{DefinitionError, Step};
pub use game::{Convert, GameDefinition};
pub use named::Named;
pub use network::NetworkDefinition;
pub use role::Role;
pub(crate) use shapes::{ANYWHERE, EVERYWHERE};
pub use shapes::{BaseDefinition, PolygonDefinition};
pub use team::{Colour, MemberDefinition, StatValue, TeamDefinition};
pub use waypoint::WaypointDefinition;

crate::definition! {
    /// Everything about a match but its seed.
    pub struct ScenarioDefinition {
        /// The field and its obstacles.
        arena: ArenaDefinition = ArenaDefinition::default();
        /// The rules and the clock.
        game: GameDefinition = GameDefinition::default();
        /// The teams, which play in order of their names.
        teams: Named<TeamDefinition> =
            ["taggers", "runners"].map(|name| (name, TeamDefinition::default())).into();
    }
}
