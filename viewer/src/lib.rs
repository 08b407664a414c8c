//! Watch, compare, launch and share Dainte's runs and replays.
//!
//! The stock viewer plays any replay. A program with brains or games of its own passes them to
//! [`run`], and can then also play its champions live, see their forces and launch their runs.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     dainte_viewer::run(&dainte::Registry::default() /* .with_brain("mine", Mine) */)
//! }
//! ```

mod app;
mod cli;
mod clip;
mod document;

mod errands;
mod library;
mod live;
mod panels;
mod render;
mod scene;
mod stamps;
mod survey;
mod task;

// For the tests and the benchmark. In the API it would tie users to one version of egui.
#[cfg(feature = "unstable")]
pub use app::App;
pub use cli::run;
#[doc(hidden)]
pub use cli::run_with;
