//! The native part of the `dainte` package. Reports cross as JSON, and arrays as NumPy's.
//!
//! Whatever plays matches lets go of the interpreter meanwhile. `python/dainte/_native.pyi` has the types.

#![cfg(feature = "python")]

mod errors;
mod job;
mod matches;
mod problem;
mod runs;
mod setup;

use pyo3::prelude::*;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(python: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    python.detach(|| dainte::run_with(arguments, &dainte::Registry::default()))
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        errors::{DainteError, InputError},
        job::Job,
        main,
        matches::Matches,
        problem::Problem,
        runs::{
            compare, evolve, exploit, play, read_run, replay_page, resume, save_page, tournament,
        },
        setup::Setup,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
