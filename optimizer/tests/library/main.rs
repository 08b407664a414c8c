//! The optimizer as a library.

mod definitions;
mod equilibria;
mod evolution;
mod fronts;
mod genomes;
mod own;
mod registry;
mod repeats;
mod searches;
mod statistics;
mod teams;
