//! Choosing an instruction set while the program runs.

use fearless_simd::Level;

/// The vector instructions to play with. Results do not depend on the choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Simd {
    /// The widest that the processor has.
    #[default]
    Auto,
    /// AVX2 where the processor has it, and otherwise the baseline.
    Avx2,
    /// What every processor of this family has.
    Baseline,
}

impl Simd {
    /// The name of the instruction set that this choice gives on this processor.
    pub fn in_use(self) -> &'static str {
        match Isa::new(self) {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(_) => "avx2",
            Isa::Baseline(_) => "baseline",
        }
    }
}

/// An instruction set that the processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Baseline(fearless_simd::Sse2),
    #[cfg(not(target_arch = "x86_64"))]
    Baseline(Level),
}

impl Isa {
    #[cfg(target_arch = "x86_64")]
    pub fn new(choice: Simd) -> Self {
        let level = Level::new();
        match (choice, level.as_avx512(), level.as_avx2()) {
            (Simd::Auto, Some(simd), _) => Self::Avx512(simd),
            (Simd::Auto | Simd::Avx2, _, Some(simd)) => Self::Avx2(simd),
            _ => Self::Baseline(level.as_sse2().expect("every x86-64 processor has SSE2")),
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn new(_: Simd) -> Self {
        Self::Baseline(Level::baseline())
    }
}

/// Evaluates `$body` with `$simd` bound to the instruction set, compiled for that set.
macro_rules! dispatch {
    ($isa:expr, $simd:ident => $body:expr) => {
        match $isa {
            #[cfg(target_arch = "x86_64")]
            $crate::math::lanes::Isa::Avx512($simd) => $crate::math::lanes::dispatch!(@on $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::math::lanes::Isa::Avx2($simd) => $crate::math::lanes::dispatch!(@on $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::math::lanes::Isa::Baseline($simd) => $crate::math::lanes::dispatch!(@on $simd, $body),
            #[cfg(not(target_arch = "x86_64"))]
            $crate::math::lanes::Isa::Baseline(level) => fearless_simd::dispatch!(level, $simd => $body),
        }
    };
    (@on $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(crate) use dispatch;
