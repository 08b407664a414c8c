//! The native part of the `dainte` package. Reports cross as JSON, and arrays as NumPy's.
//!
//! Whatever plays matches lets go of the interpreter meanwhile. `python/dainte/_native.pyi` has the types.

#![cfg(feature = "python")]

mod errors;
mod jobs;
mod matches;
mod problem;
mod setup;
mod work;

use pyo3::prelude::*;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(python: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    python.detach(|| dainte::internal::run_with(arguments, &dainte::Registry::default()))
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        errors::{DainteError, InputError},
        jobs::{
            check, compare, evolve, example_page, exploit, play, read_history, read_job,
            read_result, report, resume, save_page, tournament,
        },
        main,
        matches::Matches,
        problem::Problem,
        setup::Setup,
        work::Work,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
