//! A library that the tests preload, in which the file system refuses as variables tell it to.

use std::env;
use std::ffi::{CStr, c_char, c_int};
use std::sync::atomic::{AtomicU32, Ordering};

const ACCESS_DENIED: c_int = 13;
const WORKING_FOLDER: c_int = -100;

unsafe extern "C" {
    fn __errno_location() -> *mut c_int;
    fn renameat(from_in: c_int, from: *const c_char, to_in: c_int, to: *const c_char) -> c_int;
}

fn number(variable: &str) -> Option<u32> {
    env::var(variable).ok()?.parse().ok()
}

fn fail(error: c_int) -> c_int {
    // SAFETY: the C library gives each thread a valid place for its error number.
    unsafe { *__errno_location() = error };
    -1
}

#[unsafe(no_mangle)]
extern "C" fn fsync(_: c_int) -> c_int {
    number("SYNC_ERROR").map_or(0, |error| fail(error as c_int))
}

#[unsafe(no_mangle)]
extern "C" fn fdatasync(file: c_int) -> c_int {
    fsync(file)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rename(from: *const c_char, to: *const c_char) -> c_int {
    static CALLS: AtomicU32 = AtomicU32::new(1);
    let call = CALLS.fetch_add(1, Ordering::Relaxed);
    let is_unlucky = number("RENAME_ONE_IN").is_some_and(|one_in| call % one_in != 0);
    // SAFETY: whoever calls `rename` passes two C strings.
    let is_history = unsafe { CStr::from_ptr(to) }.to_bytes().ends_with(b"history.csv");
    let is_held = env::var("HISTORY_HELD_WHILE").is_ok_and(|file| std::fs::exists(file).unwrap());
    if is_unlucky || is_history && is_held {
        return fail(ACCESS_DENIED);
    }
    // SAFETY: as above.
    unsafe { renameat(WORKING_FOLDER, from, WORKING_FOLDER, to) }
}
