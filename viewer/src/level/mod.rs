//! An experiment file whose level is being edited: its text, the things in it, and what they come to.

mod document;
mod review;
mod things;

pub use dainte::internal::{Edit, Step};
pub use document::Document;
pub use review::Review;
pub use things::{Figure, Grip, Thing};
