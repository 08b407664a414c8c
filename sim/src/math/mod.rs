//! Vectors of lanes, the plane, and random numbers. Nothing here knows of a game.

pub(crate) mod box_tree;
pub(crate) mod environment;
pub(crate) mod geometry;
pub mod lanes;
pub(crate) mod octagon;
pub mod random;
