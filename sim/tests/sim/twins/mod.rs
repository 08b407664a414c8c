//! Plain twins of the brains: their rules in `f64` and trigonometry, one player at a time.
//!
//! A twin predicts each frame from the kernel's frame before it, so rounding never adds up. The
//! classic brain's twin is in `reference.rs`, and shares the doubt and the locomotion.

mod compare;
pub mod doubt;
pub mod locomotion;
mod neural;
pub mod passing;
mod situation;
mod steering;
mod trial;
pub mod vector;
mod walls;
