//! Random numbers that are a function of a key, never drawn from a shared stream.
//!
//! A number depends only on what it is for, so no order of work or count of threads changes it.

use crate::math::lanes::{Floats, InstructionSet, Ints};

const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
const SCRAMBLE: [u32; 3] = [0x9E37_79B1, 0x7FEB_352D, 0x846C_A68B];
const UNIT_24: f32 = 1.0 / (1 << 24) as f32;

/// A seed narrowed down to one use.
///
/// ```
/// use dainte_sim::random::Key;
/// let (seed, tick, player) = (1, 30, 7);
/// let chance = Key::new(seed).purpose("sidestep").with(tick).for_player(player);
/// assert!((0.0..1.0).contains(&chance));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    /// The key of a seed.
    #[inline(always)]
    pub const fn new(seed: u64) -> Self {
        Self(0).with(seed)
    }

    /// An unrelated key for each name.
    #[inline(always)]
    pub const fn purpose(self, name: &str) -> Self {
        let mut hash = 0xCBF2_9CE4_8422_2325_u64;
        let mut index = 0;
        while index < name.len() {
            hash = (hash ^ name.as_bytes()[index] as u64).wrapping_mul(0x0100_0000_01B3);
            index += 1;
        }
        self.with(hash)
    }

    /// An unrelated key for each number, such as a tick, a generation or an index.
    #[inline(always)]
    pub const fn with(self, number: u64) -> Self {
        // The output function of SplitMix64.
        let mut bits = self.0.wrapping_add(number.wrapping_add(1).wrapping_mul(GOLDEN));
        bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ bits >> 31)
    }

    /// 64 random bits.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// A number from 0 up to 1.
    pub fn uniform(self) -> f64 {
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A whole number below `count`, which must not be 0.
    pub fn below(self, count: usize) -> usize {
        ((u128::from(self.0) * count as u128) >> 64) as usize
    }

    /// A number from the standard normal distribution.
    pub fn normal(self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.with(0).uniform())).sqrt();
        radius * libm::cos(std::f64::consts::TAU * self.with(1).uniform())
    }

    /// A number from 0 up to 1 for a player: what its lane gets from [`Self::for_players`].
    #[doc(hidden)]
    pub fn for_player(self, id: u32) -> f32 {
        let mut bits = (id ^ self.0 as u32).wrapping_mul(SCRAMBLE[0]) ^ (self.0 >> 32) as u32;
        bits = (bits ^ bits >> 16).wrapping_mul(SCRAMBLE[1]);
        bits = (bits ^ bits >> 15).wrapping_mul(SCRAMBLE[2]);
        (bits >> 8) as f32 * UNIT_24
    }

    /// A number from 0 up to 1 for each of these players.
    #[inline(always)]
    #[doc(hidden)]
    pub fn for_players<S: InstructionSet>(self, ids: Ints<S>) -> Floats<S> {
        let mut bits = ((ids ^ self.0 as u32) * SCRAMBLE[0]) ^ (self.0 >> 32) as u32;
        bits = (bits ^ bits >> 16) * SCRAMBLE[1];
        bits = (bits ^ bits >> 15) * SCRAMBLE[2];
        (bits >> 8).to_floats() * UNIT_24
    }
}
