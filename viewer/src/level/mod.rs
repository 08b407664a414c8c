//! An experiment file whose level is being edited: its text, the things in it, and what they come to.

mod document;
mod review;
mod things;

pub use document::{Document, Edit, Step};
pub use review::Review;
pub use things::{Figure, Grip, Thing};
