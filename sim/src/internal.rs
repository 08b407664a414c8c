//! What Dainte's other crates and the tests need of this one. It is not for users, and may change in any release.
//!
//! The same goes for every method that is hidden from the documentation.

pub use crate::brain::senses::senses_of;
pub use crate::engine::{Controller, Options, Wish};
pub use crate::math::environment::StandardFloats;
pub use crate::math::lanes::Simd;
pub use crate::spec::input::{Origin, Place};
pub use crate::spec::limits;
pub use crate::spec::stats::{NetworkShape, StatKind};
pub use crate::world::check_every_frame;

/// The checksummed sections that binary files are made of.
pub mod container {
    pub use crate::container::*;
}

/// Stored matches.
pub mod replay {
    pub use crate::replay::*;
}

/// TOML that remembers its lines.
pub mod settings {
    pub use crate::settings::*;
}
