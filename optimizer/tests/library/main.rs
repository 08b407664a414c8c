//! The optimizer as a library.

mod genomes;
mod own;
mod registry;
mod repeats;
mod searches;
mod statistics;
