//! The simulation behind a C interface. `include/dainte.h` is made from this crate, and opens with the rules that all calls follow.
//!
//! A pointer to one value is taken as an `Option` of a reference, which is the same to C and
//! lets null be refused in safe code. Only arrays and text need `unsafe`, all of it in `foreign`.

#![allow(unsafe_code)]
// The header states once what a caller must uphold, for every function.
#![allow(clippy::missing_safety_doc)]

mod commands;
mod foreign;
mod game;
mod host;
mod reading;
mod scenario;
mod status;

use std::ffi::c_char;

/// In place of a player's id: nobody.
pub const DAINTE_NOBODY: u32 = 0xFFFF_FFFF;

/// The library's version, such as "0.1.0". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn dainte_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
