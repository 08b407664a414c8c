//! The stats that every player has, whatever its brain.

use super::declaration::{
    Stat,
    StatKind::{Design, Tactic},
};
use crate::math::lanes::{Column, Floats, InstructionSet, Mask, Vectors, columns};

macro_rules! body_stats {
    ($($name:ident: $help:literal, $unit:literal, $default:literal, $min:literal..=$max:literal
       $(, $option:ident($value:expr))*;)*) => {
        columns! {
            /// The stats that every player has, whatever its brain, for the lanes of a squad.
            #[non_exhaustive]
            pub struct BodyStats {
                $(#[doc = $help] pub $name: Column,)*
            }
        }

        impl BodyStats {
            /// Their names. They come first among a player's stats, and later releases may add some.
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];
            pub(crate) const COUNT: usize = Self::NAMES.len();

            pub(crate) fn declared() -> Vec<Stat> {
                vec![$(Stat::new(stringify!($name), $default, $min, $max)
                    .unit($unit).help($help).kind(Design)$(.$option($value))*),*]
            }

            pub(crate) fn set_lane(&mut self, lane: usize, values: impl Iterator<Item = f64>) {
                for (column, value) in [$(&mut self.$name),*].into_iter().zip(values) {
                    column[lane] = narrowed(value);
                }
            }

            /// The stat with this index among the [`Self::NAMES`].
            pub(crate) fn column(&self, index: usize) -> &Column {
                [$(&self.$name),*][index]
            }

pub(crate) fn lane(&self, lane: usize) -> [f32; Self::COUNT] {
                [$(self.$name[lane]),*]
            }
        }
    };
}

body_stats! {
    long_range: "How far it sees", "m", 25.0, 5.0..=50.0, cost(1.0);
    medium_range: "It runs when someone is this near", "m", 10.0, 0.0..=50.0, inside("long_range"), kind(Tactic);
    close_range: "It dodges when someone is this near", "m", 3.0, 0.0..=50.0, inside("medium_range"), kind(Tactic);
    walk_speed: "Its speed when walking", "m/s", 2.0, 0.5..=3.0, cost(1.0);
    run_speed: "Its speed when running", "m/s", 6.0, 3.0..=9.0, cost(1.0);
    turn_rate: "How fast it turns", "deg/s", 270.0, 45.0..=540.0, cost(1.0);
    stamina: "How long it can run", "s", 10.0, 1.0..=20.0, cost(1.0);
    recovery: "Stamina regained in a second of rest", "s/s", 1.0, 0.1..=2.0, cost(1.0);
    sidestep: "The chance of a step to the left at close range", "", 0.5, 0.0..=1.0, kind(Tactic);
}

/// Beyond this a stat's square would overflow `f32`. Nothing on a field of 8 km tells the difference.
const LARGEST: f64 = 1e9;

pub(crate) fn narrowed(value: f64) -> f32 {
    value.clamp(-LARGEST, LARGEST) as f32
}

columns! {
    /// The body's stats, and what follows from them for one tick.
    pub(crate) struct Body {
        pub stats: BodyStats,
        pub turn_cos: Column,
        pub turn_sin: Column,
        /// The squared distance between two headings a full turn apart; infinite with no limit.
        pub turn_chord: Column,
        /// In ticks of running.
        pub full_stamina: Column,
        /// The cosine of half its brain's `view_angle`. It is below -1 for one who sees all round.
        pub view_cos: Column,
        /// What its brain's `skill` lacks of 1.
        pub clumsiness: Column,
    }
}

impl Body {
    /// Turns towards `aim` by at most a tick's worth. With no aim, the heading stays.
    #[inline(always)]
    pub fn turn_towards<S: InstructionSet>(
        &self,
        heading: Vectors<S>,
        aim: Vectors<S>,
        active: Mask<S>,
    ) -> Vectors<S> {
        let simd = heading.x.simd();
        let wanted = aim * (Floats::splat(simd, 1.0) / aim.length());
        let within_limit = (wanted - heading).length_squared().at_most(self.turn_chord.load(simd));
        let sin = self.turn_sin.load(simd);
        let sin = sin.when(heading.cross(aim).at_least(0.0), -sin);
        let at_limit = renormalised(heading.turned(self.turn_cos.load(simd), sin));
        wanted.when(within_limit, at_limit).when(aim.has_length() & active, heading)
    }

    /// Turns left by a full tick's worth.
    #[inline(always)]
    pub fn turn_left<S: InstructionSet>(&self, heading: Vectors<S>) -> Vectors<S> {
        let simd = heading.x.simd();
        renormalised(heading.turned(self.turn_cos.load(simd), self.turn_sin.load(simd)))
    }
}

/// One step of Newton's method, so that the rounding of many turns does not stretch a heading.
#[inline(always)]
fn renormalised<S: InstructionSet>(heading: Vectors<S>) -> Vectors<S> {
    heading * (heading.length_squared() * -0.5 + 1.5)
}
