//! The field of view: a disc with a blind angle behind.

use crate::brain::Squad;
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors};
use crate::spec::stats::{Need, Stat};

/// The brain's first stat, as several pieces of equipment look through the same eyes.
pub(super) fn angle() -> Stat {
    Stat::new("view_angle", 270.0, 60.0, 360.0)
        .needs(Need::Company)
        .unit("deg")
        .help("How wide it sees; the rest is blind")
}

#[derive(Clone, Copy)]
pub(super) struct View<S: InstructionSet> {
    heading: Vectors<S>,
    /// The cosine of half the angle, squared but with its sign, which spares a root for each pair.
    signed_cos_squared: Floats<S>,
}

impl<S: InstructionSet> View<S> {
    #[inline(always)]
    pub fn of(squad: &Squad<'_, S>) -> Self {
        let angle = squad.stat(0);
        let cos = cos_degrees(angle.min(360.0) * 0.5);
        Self {
            heading: squad.heading(),
            signed_cos_squared: (cos * cos.abs()).when(angle.below(360.0), -2.0),
        }
    }

    /// The lanes that have a point at `offset` within their angle.
    #[inline(always)]
    pub fn faces(&self, offset: Vectors<S>, distance_squared: Floats<S>) -> Mask<S> {
        let ahead = self.heading.dot(offset);
        (ahead * ahead.abs()).at_least(self.signed_cos_squared * distance_squared)
    }
}

/// The cosine of 0 to 180 degrees, as the Taylor series of a sine, true to the last bits of `f32`.
#[inline(always)]
pub(super) fn cos_degrees<S: InstructionSet>(degrees: Floats<S>) -> Floats<S> {
    let x = (-degrees + 90.0) * 1.0_f32.to_radians();
    let mut sum = Floats::splat(x.simd(), 1.0);
    for n in [10.0_f32, 8.0, 6.0, 4.0, 2.0] {
        sum = x.squared() * (-1.0 / (n * (n + 1.0))) * sum + 1.0;
    }
    x * sum
}
