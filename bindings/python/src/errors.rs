//! Dainte's errors as exceptions, with the messages that the command prints.

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pyo3::create_exception!(dainte, InputError, PyValueError, "An argument or a file cannot be used.");
pyo3::create_exception!(dainte, DainteError, PyRuntimeError, "The work could not be done.");

/// An error on its way to Python.
pub struct Raised(pub PyErr);

pub type Outcome<T> = Result<T, Raised>;

impl From<dainte::Error> for Raised {
    fn from(error: dainte::Error) -> Self {
        Self(match error {
            dainte::Error::Input(_) => InputError::new_err(error.to_string()),
            dainte::Error::Stopped => PyKeyboardInterrupt::new_err(()),
            _ => DainteError::new_err(error.to_string()),
        })
    }
}

impl From<dainte::sim::InputError> for Raised {
    fn from(error: dainte::sim::InputError) -> Self {
        dainte::Error::from(error).into()
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(error): Raised) -> Self {
        error
    }
}

pub fn refusal(cause: impl ToString) -> Raised {
    Raised(InputError::new_err(cause.to_string()))
}
