//! What must hold on every processor. `.ci/processors` also runs it on Arm and on WebAssembly,
//! so it uses no files, clocks or threads of its own, and no test may expect a panic.

mod numbers;
mod pinned;
mod state_hash;

// The crate keeps some vector operations and the choice of instruction set to itself. Compiling
// their module here too lets them be tested without building all the unit tests for each processor.
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../../src/math/lanes/mod.rs"]
mod lanes;

/// All that `lanes` needs from the rest of the crate.
mod math {
    pub(crate) use crate::lanes;

    pub mod geometry {
        pub use dainte_sim::Point;
    }
}

use dainte_sim::{Registry, Scenario};

fn scenario(text: &str, registry: &Registry) -> Scenario {
    dainte_sim::internal::check_every_frame();
    Scenario::from_toml(text, registry).unwrap_or_else(|error| panic!("{error}\n{text}"))
}
