//! Reading a vector as a table, in which each lane looks up the entry of another.

use super::{Floats, InstructionSet, Ints, LANES};

impl<S: InstructionSet> Floats<S> {
    /// For each lane, the number in the lane that it names. Names wrap round at [`LANES`].
    #[inline(always)]
    pub(crate) fn of_lanes(self, lanes: Ints<S>) -> Self {
        let simd = self.simd();
        let table = self.to_array();
        let lanes = lanes.to_array();
        // The portable shuffle moves bytes, which takes AVX2 five times the instructions.
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = simd.level().as_avx512() {
            return Self::from_array(simd, x86::with_avx512(avx512, table, lanes));
        } else if let Some(avx2) = simd.level().as_avx2() {
            return Self::from_array(simd, x86::with_avx2(avx2, table, lanes));
        }
        Self::from_array(simd, lanes.map(|lane| table[lane as usize % LANES]))
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::LANES;
    use fearless_simd::prelude::*;
    use fearless_simd::{f32x8, f32x16, kernel, u32x16};
    use std::arch::x86_64::*;

    kernel!(
        #[inline(always)]
        pub fn with_avx512(simd: Avx512, table: [f32; LANES], lanes: [u32; LANES]) -> [f32; LANES] {
            let table = f32x16::simd_from(simd, table);
            let lanes = u32x16::simd_from(simd, lanes);
            f32x16::simd_from(simd, _mm512_permutexvar_ps(lanes.into(), table.into())).into()
        }
    );

    kernel!(
        #[inline(always)]
        pub fn with_avx2(simd: Avx2, table: [f32; LANES], lanes: [u32; LANES]) -> [f32; LANES] {
            let (lower, upper) = f32x16::simd_from(simd, table).split();
            let (first, second) = u32x16::simd_from(simd, lanes).split();
            let look_up = |lanes: __m256i| {
                let is_upper = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(lanes));
                let in_lower = _mm256_permutevar8x32_ps(lower.into(), lanes);
                let in_upper = _mm256_permutevar8x32_ps(upper.into(), lanes);
                f32x8::simd_from(simd, _mm256_blendv_ps(in_lower, in_upper, is_upper))
            };
            look_up(first.into()).combine(look_up(second.into())).into()
        }
    );
}
