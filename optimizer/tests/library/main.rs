//! The optimizer as a library.

mod genomes;
mod searches;
mod statistics;
