//! A truth value for each lane.

use super::{Flags, Width};
use fearless_simd::mask32x16;
use fearless_simd::prelude::*;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// A truth value for each lane.
#[derive(Clone, Copy)]
pub struct Mask<S: Width>(pub(super) mask32x16<S>);

impl<S: Width> Mask<S> {
    /// The same truth value in every lane.
    #[inline(always)]
    pub fn splat(simd: S, value: bool) -> Self {
        Self(mask32x16::splat(simd, value))
    }

    #[inline(always)]
    pub(super) fn from_flags(simd: S, flags: Flags) -> Self {
        Self(mask32x16::from_bitmask(simd, flags.0.into()))
    }

    /// The lanes in which it holds, which can be iterated over.
    #[inline(always)]
    pub fn flags(self) -> Flags {
        Flags(self.0.to_bitmask() as u16)
    }

    /// Whether it holds in some lane.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }
}

impl<S: Width> BitAnd for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: Width> BitOr for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: Width> BitXor for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl<S: Width> Not for Mask<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Width> BitAndAssign for Mask<S> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<S: Width> BitOrAssign for Mask<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
