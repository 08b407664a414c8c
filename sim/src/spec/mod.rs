//! Plain data: what an experiment defines, what players differ in, and what a match comes to.

pub mod definition;
pub(crate) mod event;
pub(crate) mod input;
pub mod limits;
pub(crate) mod metric;
pub(crate) mod outcome;
pub(crate) mod stats;
