//! The octagon round a circle in each lane: their box, with its corners cut off.
//!
//! Fewer bystanders stand in it than in the box, and each of those costs a turn of a loop over pairs.

use crate::math::box_tree::enclosing;
use crate::math::geometry::Bounds;
use crate::math::lanes::{Floats, InstructionSet, Mask, Vectors};
use std::f32::consts::SQRT_2;

#[derive(Clone, Copy)]
pub(crate) struct Octagon {
    pub upright: Bounds,
    /// The box round the same circles, in the coordinates of [`along_diagonals`].
    diagonal: Bounds,
}

impl Octagon {
    /// A lane whose radius is minus infinity has no circle. At the far corner of the largest field,
    /// rounding may move a slanting side by about a millimetre, so the radii need that to spare.
    #[inline(always)]
    pub fn round<S: InstructionSet>(centres: Vectors<S>, radii: Floats<S>) -> Self {
        let reach = Vectors { x: radii, y: radii };
        let upright = enclosing(centres - reach, centres + reach);

        let turned = along_diagonals(centres);
        let reach = reach * SQRT_2;
        Self { upright, diagonal: enclosing(turned - reach, turned + reach) }
    }

    #[inline(always)]
    pub fn holds<S: InstructionSet>(&self, points: Vectors<S>) -> Mask<S> {
        let Self { upright, diagonal } = self;
        points.within([upright.low, upright.high])
            & along_diagonals(points).within([diagonal.low, diagonal.high])
    }
}

/// Turns points by an eighth of a circle, and stretches them by the square root of 2.
#[inline(always)]
fn along_diagonals<S: InstructionSet>(Vectors { x, y }: Vectors<S>) -> Vectors<S> {
    Vectors { x: x - y, y: x + y }
}
