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

/// Runs the viewer's command line, and gives its exit status. A window must be opened on the main thread.
#[cfg(feature = "viewer")]
#[pyfunction]
fn viewer(python: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
    python.detach(|| dainte_viewer::run_with(arguments, &dainte::Registry::default()))
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::{
        errors::{DainteError, InputError},
        jobs::{
            apply, audit, check, compare, evolve, example_page, explain, exploit, export, play,
            read_history, read_job, read_result, report, resume, save_page, study, tournament,
        },
        main,
        matches::Matches,
        problem::Problem,
        setup::Setup,
        work::Work,
    };

    #[cfg(feature = "viewer")]
    #[pymodule_export]
    use super::viewer;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
