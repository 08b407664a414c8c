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
mod binding;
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
mod things;
mod waypoint;

pub use arena::{ArenaDefinition, Edge, MapFile, Polygons, Units};
pub(crate) use binding::takes_numbers;
#[doc(hidden)]
pub use binding::{Binding, write_formulas};
#[doc(hidden)]
pub use custom::stats as stats_or_numbers;
pub use custom::{ActionDefinition, Formula, RuleDefinition, StatDefinition, WantDefinition};
pub use error::{DefinitionError, Step};
pub use game::{Convert, GameDefinition};
pub use named::Named;
pub use network::NetworkDefinition;
pub use role::Role;
pub(crate) use shapes::{ANYWHERE, EVERYWHERE};
pub use shapes::{BaseDefinition, PolygonDefinition};
pub use team::{AlternativeDefinition, Colour, MemberDefinition, StatValue, TeamDefinition};
pub use things::{DoorDefinition, ItemDefinition};
pub use waypoint::WaypointDefinition;

crate::definition! {
    /// Everything about a match but its seed.
    pub struct ScenarioDefinition {
        /// The numbers of the design, which formulas, places and sizes can name.
        #[serde(skip_serializing_if = "Named::is_empty", deserialize_with = "stats_or_numbers")]
        numbers: Named<StatDefinition> = Named::default();
/// The field and its obstacles.
        arena: ArenaDefinition = ArenaDefinition::default();
        /// The rules and the clock.
        game: GameDefinition = GameDefinition::default();
        /// Keys that several teams share.
        #[serde(skip_serializing_if = "Named::is_empty")]
        classes: Named<TeamDefinition> = Named::default();
/// The teams, which play in order of their names.
        teams: Named<TeamDefinition> =
            ["taggers", "runners"].map(|name| (name, TeamDefinition::default())).into();
    }
    and no key {
        /// Where the file has a formula of the `numbers` in place of a value.
        #[doc(hidden)]
        #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
        bindings: Vec<Binding>;
    }
}
