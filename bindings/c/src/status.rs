//! How a call went, and why.

use dainte_sim::internal::StandardFloats;
use dainte_sim::{CommandError, InputError};
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum DainteStatus {
    /// It did what was asked.
    Ok = 0,
    /// A pointer is null, a number is not finite, or an id, an index or a name means nothing.
    BadArgument = 1,
    /// The experiment, its map or the champion cannot be used.
    BadFile = 2,
    /// An array is too short. The count says how long it must be.
    ShortBuffer = 3,
    /// It cannot be done now, as when the match is over or there is no room.
    Refused = 4,
    /// A fault in Dainte. Free the object that the call was about.
    Internal = 5,
}

pub struct Failure(pub DainteStatus, pub String);

impl Failure {
    pub fn argument(cause: impl Into<String>) -> Self {
        Self(DainteStatus::BadArgument, cause.into())
    }

    pub fn refused(cause: impl ToString) -> Self {
        Self(DainteStatus::Refused, cause.to_string())
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self(DainteStatus::BadFile, error.to_string())
    }
}

impl From<CommandError> for Failure {
    fn from(error: CommandError) -> Self {
        match error {
            CommandError::NoPlayer(_) | CommandError::NoTeam(_) | CommandError::Invalid(_) => {
                Self::argument(error.to_string())
            }
            _ => Self::refused(error),
        }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Does the work of a call. No panic gets past it.
pub fn guarded(work: impl FnOnce() -> Result<(), Failure>) -> DainteStatus {
    let _floats = StandardFloats::set();
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Failure(
            DainteStatus::Internal,
            format!("a fault in Dainte: {}", cause.unwrap_or("no cause is known")),
        ))
    });
    let Err(Failure(status, message)) = outcome else { return DainteStatus::Ok };
    // A thread that is ending has nowhere to keep it.
    let _ = LAST_ERROR.try_with(|last| {
        last.replace(CString::new(message.replace('\0', " ")).unwrap_or_default())
    });
    status
}

/// Why this thread's last failed call failed. The text lasts until another call of this thread fails.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
