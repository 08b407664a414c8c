//! A truth value for each lane.

use super::InstructionSet;
use fearless_simd::prelude::*;
use fearless_simd::{mask32x8, mask32x16};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

/// Half of a mask, with all bits set in the lanes where it holds.
#[repr(align(32))]
struct HalfMask([i32; 8]);

/// The half mask for each byte of flags.
static HALF_MASKS: [HalfMask; 256] = {
    let mut masks = [const { HalfMask([0; 8]) }; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        let byte = bit / 8;
        let lane = bit % 8;
        masks[byte].0[lane] = if byte >> lane & 1 == 1 { -1 } else { 0 };
        bit += 1;
    }
    masks
};

/// Whether masks are single bits to the processor, and not vectors.
#[cfg_attr(optimised, inline(always))]
pub(super) fn has_mask_registers<S: InstructionSet>(_simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return _simd.level().as_avx512().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// A truth value for each lane.
#[derive(Clone, Copy)]
pub struct Mask<S: InstructionSet>(pub(super) mask32x16<S>);

impl<S: InstructionSet> Mask<S> {
    /// The same truth value in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, value: bool) -> Self {
        Self(mask32x16::splat(simd, value))
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn from_bits(simd: S, bits: u16) -> Self {
        if has_mask_registers(simd) {
            return Self(mask32x16::from_bitmask(simd, bits.into()));
        }
        // Where the compiler can see a mask being made from bits, it may spread them one by one.
        let [lower, upper] = bits.to_le_bytes();
        let lower = mask32x8::simd_from(simd, HALF_MASKS[usize::from(lower)].0);
        let upper = mask32x8::simd_from(simd, HALF_MASKS[usize::from(upper)].0);
        Self(simd.combine_mask32x8(lower, upper))
    }

    #[cfg_attr(optimised, inline(always))]
    pub(super) fn to_bits(self) -> u16 {
        let simd = self.0.token();
        if has_mask_registers(simd) {
            return self.0.to_bitmask() as u16;
        }
        // If the halves are joined by a plain shift, the compiler joins the vectors first, which is slower.
        let (lower, upper) = simd.split_mask32x16(self.0);
        ((lower.to_bitmask() as u32) << 24 | upper.to_bitmask() as u32).rotate_left(8) as u16
    }

    /// Whether it holds in some lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn any(self) -> bool {
        self.0.any_true()
    }
}

impl<S: InstructionSet> BitAnd for Mask<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<S: InstructionSet> BitOr for Mask<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<S: InstructionSet> BitXor for Mask<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl<S: InstructionSet> Not for Mask<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: InstructionSet> BitAndAssign for Mask<S> {
    #[cfg_attr(optimised, inline(always))]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<S: InstructionSet> BitOrAssign for Mask<S> {
    #[cfg_attr(optimised, inline(always))]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
