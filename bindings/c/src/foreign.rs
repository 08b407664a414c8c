//! The caller's pointers, checked as far as they can be.

use crate::status::{DainteStatus, Failure};
use dainte_sim::Point;
use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

/// A point or a direction.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DaintePoint {
    /// To the right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}

impl From<Point> for DaintePoint {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<DaintePoint> for Point {
    fn from(DaintePoint { x, y }: DaintePoint) -> Self {
        Self { x, y }
    }
}

fn null(name: &str) -> Failure {
    Failure::argument(format!("{name} is a null pointer"))
}

pub fn needed<T>(pointer: Option<T>, name: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| null(name))
}

/// # Safety
/// Unless it is null, `first` must lead to `count` items that nothing changes during the call.
pub unsafe fn array<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    match (first.is_null(), count) {
        (_, 0) => Ok(&[]),
        (true, _) => Err(null(name)),
        _ if count > isize::MAX as usize / size_of::<T>() => {
            Err(Failure::argument(format!("{name} cannot be {count} long")))
        }
        // SAFETY: it is not null, its size is possible, and the caller vouches for the rest.
        _ => Ok(unsafe { std::slice::from_raw_parts(first, count) }),
    }
}

/// # Safety
/// Unless it is null, `first` must lead to bytes that end with a zero and that nothing changes during the call.
pub unsafe fn text<'a>(first: *const c_char, name: &str) -> Result<&'a str, Failure> {
    if first.is_null() {
        return Err(null(name));
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    unsafe { CStr::from_ptr(first) }
        .to_str()
        .map_err(|_| Failure::argument(format!("{name} is not UTF-8")))
}

/// Writes all the items to the caller's array and their number to `count`, or only their number if they do not fit.
///
/// # Safety
/// Unless it is null, `first` must lead to room for `capacity` items that nothing else uses during the call.
pub unsafe fn fill<T, I: Iterator<Item = T>>(
    first: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    items: impl Fn() -> I,
) -> Result<(), Failure> {
    let wanted = *needed(count, "count")?.write(items().count());
    if first.is_null() && capacity > 0 {
        return Err(null("the array"));
    } else if wanted > capacity {
        return Err(Failure(
            DainteStatus::ShortBuffer,
            format!("the array has room for {capacity}, and needs {wanted}"),
        ));
    }
    for (index, item) in items().take(wanted).enumerate() {
        // SAFETY: the index is below the capacity, so the array is not null and has room for it.
        unsafe { first.add(index).write(item) };
    }
    Ok(())
}
