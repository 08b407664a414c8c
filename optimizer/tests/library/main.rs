//! The optimizer as a library.

mod genomes;
mod registry;
mod searches;
mod statistics;
