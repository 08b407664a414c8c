//! Numbers, one for each lane.

use super::mask::has_mask_registers;
use super::{InstructionSet, LANES, Mask};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use std::ops::{Add, AddAssign, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shr, Sub};

/// Whether the processor's own minimum and maximum follow the rule of [`Floats::min`]. Those of Arm
/// and WebAssembly pass a NaN on and put -0 below 0, so there the rule is spelt out.
const NATIVE_MIN_MAX: bool = cfg!(target_arch = "x86_64");

/// A number for each lane.
#[derive(Clone, Copy)]
pub struct Floats<S: InstructionSet>(f32x16<S>);

/// A whole number for each lane, such as an id. Arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Ints<S: InstructionSet>(u32x16<S>);

/// The second operand of an operation on `T`: another `T`, or one value for all lanes.
pub trait Operand<S: InstructionSet, T> {
    /// The value in every lane.
    fn spread(self, simd: S) -> T;
}

macro_rules! lane_type {
    ($type:ident, $raw:ident, $scalar:ty;
     $($compare:ident $raw_compare:ident $meaning:literal),*;
     $($operator:ident $method:ident),*) => {
        impl<S: InstructionSet> Operand<S, $type<S>> for $type<S> {
            #[cfg_attr(optimised, inline(always))]
            fn spread(self, _: S) -> Self {
                self
            }
        }

        impl<S: InstructionSet> Operand<S, $type<S>> for $scalar {
            #[cfg_attr(optimised, inline(always))]
            fn spread(self, simd: S) -> $type<S> {
                $type::splat(simd, self)
            }
        }

        impl<S: InstructionSet> $type<S> {
            /// The same value in every lane.
            #[cfg_attr(optimised, inline(always))]
            pub fn splat(simd: S, value: $scalar) -> Self {
                Self($raw::splat(simd, value))
            }

            /// A value for each lane.
            #[cfg_attr(optimised, inline(always))]
            pub fn from_array(simd: S, values: [$scalar; LANES]) -> Self {
                Self($raw::simd_from(simd, values))
            }

            /// The value of each lane.
            #[cfg_attr(optimised, inline(always))]
            pub fn to_array(self) -> [$scalar; LANES] {
                self.0.into()
            }

            /// The instruction set, for making more values.
            #[cfg_attr(optimised, inline(always))]
            pub fn simd(self) -> S {
                self.0.simd
            }

            /// This where `mask` holds, and `otherwise` in the other lanes.
            #[cfg_attr(optimised, inline(always))]
            pub fn when(self, mask: Mask<S>, otherwise: impl Operand<S, Self>) -> Self {
                Self(mask.0.select(self.0, otherwise.spread(self.simd()).0))
            }

            $(
                #[doc = concat!("The lanes that are ", $meaning, " `other`.")]
                #[cfg_attr(optimised, inline(always))]
                pub fn $compare(self, other: impl Operand<S, Self>) -> Mask<S> {
                    Mask(self.0.$raw_compare(other.spread(self.simd()).0))
                }
            )*
        }

        $(
            impl<S: InstructionSet, T: Operand<S, $type<S>>> $operator<T> for $type<S> {
                type Output = Self;
                #[cfg_attr(optimised, inline(always))]
                fn $method(self, other: T) -> Self {
                    Self(self.0.$method(other.spread(self.simd()).0))
                }
            }
        )*
    };
}

lane_type!(Floats, f32x16, f32;
    below simd_lt "less than", at_most simd_le "no more than",
    above simd_gt "more than", at_least simd_ge "no less than", is simd_eq "equal to";
    Add add, Sub sub, Mul mul, Div div);

lane_type!(Ints, u32x16, u32;
    below simd_lt "less than", above simd_gt "more than",
    is simd_eq "equal to", is_not simd_ne "other than";
    Add add, Mul mul, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: InstructionSet> Floats<S> {
    /// The lesser in each lane: `if self < other { self } else { other }`. So it is `other` where
    /// either is NaN, or both are zeros.
    #[cfg_attr(optimised, inline(always))]
    pub fn min(self, other: impl Operand<S, Self>) -> Self {
        let other = other.spread(self.simd());
        if NATIVE_MIN_MAX {
            Self(self.0.min(other.0))
        } else {
            self.when(self.disguised().below(other), other)
        }
    }

    /// The greater in each lane: `if self > other { self } else { other }`. So it is `other` where
    /// either is NaN, or both are zeros.
    #[cfg_attr(optimised, inline(always))]
    pub fn max(self, other: impl Operand<S, Self>) -> Self {
        let other = other.spread(self.simd());
        if NATIVE_MIN_MAX {
            Self(self.0.max(other.0))
        } else {
            self.when(self.disguised().above(other), other)
        }
    }

    /// The same numbers, in a form that the compiler does not recognise. For Arm it turns a choice
    /// between two compared values back into the processor's minimum when one of them is a constant,
    /// even a zero, for which that gives the wrong sign (seen with Rust 1.94 and 1.96).
    #[cfg_attr(optimised, inline(always))]
    fn disguised(self) -> Self {
        if cfg!(target_arch = "aarch64") { self * std::hint::black_box(1.0) } else { self }
    }

    /// Each lane brought within `low..=high`. NaN becomes `low`.
    #[cfg_attr(optimised, inline(always))]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        self.max(low).min(high)
    }

    /// Each lane without its sign.
    #[cfg_attr(optimised, inline(always))]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The square root of each lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    /// The bits of each lane. For numbers from 0 up, they sort as the numbers do.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn to_bits(self) -> Ints<S> {
        Ints(self.0.bitcast())
    }

    /// 1 divided by each lane.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn reciprocal(self) -> Self {
        Self::splat(self.simd(), 1.0) / self
    }

    /// Each lane times itself.
    #[cfg_attr(optimised, inline(always))]
    pub fn squared(self) -> Self {
        self * self
    }

    /// This where `mask` holds, and zero in the other lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn only(self, mask: Mask<S>) -> Self {
        self.to_bits().only(mask).as_floats()
    }

    /// Rounded towards zero. Each lane must be from 0 up to 2^31, as processors disagree on the
    /// rest; [`Self::clamp`] sees to that, even for NaN.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn to_ints(self) -> Ints<S> {
        Ints(self.0.to_int::<i32x16<S>>().cast_unsigned())
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn least(self) -> f32 {
        if NATIVE_MIN_MAX { self.0.reduce_min() } else { self.knockout(|a, b| a < b) }
    }

    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn greatest(self) -> f32 {
        if NATIVE_MIN_MAX { self.0.reduce_max() } else { self.knockout(|a, b| a > b) }
    }

    /// Sets the first half of the lanes against the second until one is left, as x86 does. With NaN
    /// or both zeros among them, another order would give another winner.
    #[cfg_attr(optimised, inline(always))]
    fn knockout(self, beats: impl Fn(f32, f32) -> bool) -> f32 {
        let mut values = self.to_array();
        for half in [LANES / 2, LANES / 4, LANES / 8, LANES / 16] {
            for lane in 0..half {
                let first = values[lane];
                let second = values[lane + half];
                values[lane] = if beats(first, second) { first } else { second };
            }
        }
        values[0]
    }

    /// The sum over the lanes, as halves that are added until one is left. It is quicker than [`Self::total`].
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn sum_in_pairs(self) -> f64 {
        let values = self.to_array();
        let mut sums = [0.0; LANES / 2];
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum = f64::from(values[lane]) + f64::from(values[lane + LANES / 2]);
        }
        for half in [LANES / 4, LANES / 8, LANES / 16] {
            for lane in 0..half {
                sums[lane] += sums[lane + half];
            }
        }
        sums[0]
    }

    /// The sum over the lanes, in an order that no instruction set changes.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn total(self) -> f64 {
        self.to_array().iter().map(|&value| f64::from(value)).sum()
    }
}

impl<S: InstructionSet, T: Operand<S, Floats<S>>> AddAssign<T> for Floats<S> {
    #[cfg_attr(optimised, inline(always))]
    fn add_assign(&mut self, other: T) {
        *self = *self + other;
    }
}

impl<S: InstructionSet> Neg for Floats<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: InstructionSet> Ints<S> {
    /// This where `mask` holds, and zero in the other lanes.
    #[cfg_attr(optimised, inline(always))]
    fn only(self, mask: Mask<S>) -> Self {
        if has_mask_registers(self.simd()) {
            return self.when(mask, 0);
        }
        self & Self::from_array(self.simd(), <[i32; LANES]>::from(mask.0).map(i32::cast_unsigned))
    }

    /// [`Self::when`] for storing over the `old`. The compiler would do that with a masked store,
    /// which without mask registers is very slow on AMD's processors.
    #[cfg_attr(optimised, inline(always))]
    pub(super) fn over(self, mask: Mask<S>, old: Self) -> Self {
        if has_mask_registers(self.simd()) {
            self.when(mask, old)
        } else {
            old ^ (old ^ self).only(mask)
        }
    }

    /// The lesser and the greater in each lane.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn sorted_with(self, other: Self) -> [Self; 2] {
        [Self(self.0.min(other.0)), Self(self.0.max(other.0))]
    }

    /// The numbers that have these bits.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn as_floats(self) -> Floats<S> {
        Floats(self.0.bitcast())
    }

    /// Each lane's own number.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn lane_numbers(simd: S) -> Self {
        Self::from_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
    }

    /// Exact for values below 2^24.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn to_floats(self) -> Floats<S> {
        Floats(self.0.cast_signed().to_float())
    }
}

impl<S: InstructionSet> Shr<u32> for Ints<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}
