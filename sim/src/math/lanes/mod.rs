//! Sixteen players at a time: the vector types that kernels and vector brains are written in.
//!
//! A kernel is generic over an [`InstructionSet`] and is compiled once for each instruction set. Mark it
//! and all that it calls `#[inline(always)]`, closures too, or it gives the same results slowly.
//! Only exactly rounded operations are offered, so every instruction set gives the same bits.
//! The exception is the sign and payload of a NaN that arithmetic makes: never read those.

mod columns;
mod dispatch;
mod lookup;
mod mask;
mod numbers;
mod vectors;

pub use columns::{Column, Flags, Lanes};
pub(crate) use columns::{CopyLane, IntColumn, Lanewise, PointColumn, columns};
pub use dispatch::Simd;
pub(crate) use dispatch::{Isa, dispatch};
pub use mask::Mask;
pub use numbers::{Floats, Ints, Operand};
pub use vectors::Vectors;

/// Players in a vector. It is the same on every instruction set, so that the order of sums is.
pub const LANES: usize = 16;

/// Proof that the processor has some instruction set. Kernels take it as a type parameter.
///
/// It has nothing to call or to implement: its supertrait is no part of this crate's API.
pub trait InstructionSet: fearless_simd::Simd {}

impl<S: fearless_simd::Simd> InstructionSet for S {}
