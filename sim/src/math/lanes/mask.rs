//! A truth value for each lane.

use super::InstructionSet;
use fearless_simd::mask32x16;
use fearless_simd::prelude::*;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// A truth value for each lane.
#[derive(Clone, Copy)]
pub struct Mask<S: InstructionSet>(pub(super) mask32x16<S>);

impl<S: InstructionSet> Mask<S> {
    /// The same truth value in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: bool) -> Self {
        Self(mask32x16::splat(simd, value))
    }

    #[inline(always)]
    pub(super) fn from_bits(simd: S, bits: u16) -> Self {
        Self(mask32x16::from_bitmask(simd, bits.into()))
    }

    #[inline(always)]
    pub(super) fn to_bits(self) -> u16 {
        self.0.to_bitmask() as u16
    }

    /// Whether it holds in some lane.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }
}

impl<S: InstructionSet> BitAnd for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: InstructionSet> BitOr for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: InstructionSet> BitXor for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl<S: InstructionSet> Not for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: InstructionSet> BitAndAssign for Mask<S> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<S: InstructionSet> BitOrAssign for Mask<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
