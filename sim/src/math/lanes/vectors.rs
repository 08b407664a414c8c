//! A point or direction in the plane for each lane.

use super::{Floats, InstructionSet, LANES, Mask, Operand};
use crate::math::geometry::Point;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// A squared length below this has no direction: its square root would lose all precision.
const NO_LENGTH: f32 = 1e-20;

/// A point or direction for each lane.
#[derive(Clone, Copy)]
pub struct Vectors<S: InstructionSet> {
    /// To the right.
    pub x: Floats<S>,
    /// Upwards.
    pub y: Floats<S>,
}

impl<S: InstructionSet> Vectors<S> {
    /// The same point in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, point: Point) -> Self {
        Self { x: Floats::splat(simd, point.x), y: Floats::splat(simd, point.y) }
    }

    /// Zero in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn zero(simd: S) -> Self {
        Self::splat(simd, Point::ZERO)
    }

    /// A point for each lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn from_array(simd: S, points: [Point; LANES]) -> Self {
        let x = points.map(|point| point.x);
        let y = points.map(|point| point.y);
        Self { x: Floats::from_array(simd, x), y: Floats::from_array(simd, y) }
    }

    /// The point of each lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn to_array(self) -> [Point; LANES] {
        let x = self.x.to_array();
        let y = self.y.to_array();
        std::array::from_fn(|lane| Point::new(x[lane], y[lane]))
    }

    /// The dot product.
    #[cfg_attr(optimised, inline(always))]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.x * other.x + self.y * other.y
    }

    /// The cross product, which is positive where `other` points to the left of this.
    #[cfg_attr(optimised, inline(always))]
    pub fn cross(self, other: Self) -> Floats<S> {
        self.x * other.y - self.y * other.x
    }

    /// The squared length.
    #[cfg_attr(optimised, inline(always))]
    pub fn length_squared(self) -> Floats<S> {
        self.dot(self)
    }

    /// The length.
    #[cfg_attr(optimised, inline(always))]
    pub fn length(self) -> Floats<S> {
        self.length_squared().sqrt()
    }

    /// The lanes that point somewhere.
    #[cfg_attr(optimised, inline(always))]
    pub fn has_length(self) -> Mask<S> {
        self.length_squared().above(NO_LENGTH)
    }

    /// The same direction with length 1, or zero where there is no direction.
    #[cfg_attr(optimised, inline(always))]
    pub fn unit(self) -> Self {
        self * (Floats::splat(self.x.simd(), 1.0) / self.length()).only(self.has_length())
    }

    /// Shortened to length 1 where it is longer.
    #[cfg_attr(optimised, inline(always))]
    pub fn at_most_unit(self) -> Self {
        self * (Floats::splat(self.x.simd(), 1.0) / self.length().max(1.0))
    }

    /// Each lane brought into the box between two corners.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn clamp(self, [low, high]: [Point; 2]) -> Self {
        Self { x: self.x.clamp(low.x, high.x), y: self.y.clamp(low.y, high.y) }
    }

    /// The lanes that lie in the box between two corners.
    #[cfg_attr(optimised, inline(always))]
    pub(crate) fn within(self, [low, high]: [Point; 2]) -> Mask<S> {
        let across = self.x.at_least(low.x) & self.x.at_most(high.x);
        across & self.y.at_least(low.y) & self.y.at_most(high.y)
    }

    /// Turned a quarter turn anticlockwise.
    #[cfg_attr(optimised, inline(always))]
    pub fn left(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// Turned anticlockwise by the angle with this cosine and sine.
    #[cfg_attr(optimised, inline(always))]
    pub fn turned(self, cos: Floats<S>, sin: Floats<S>) -> Self {
        Self { x: self.x * cos - self.y * sin, y: self.x * sin + self.y * cos }
    }

    /// This where `mask` holds, and `otherwise` in the other lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn when(self, mask: Mask<S>, otherwise: Self) -> Self {
        Self { x: self.x.when(mask, otherwise.x), y: self.y.when(mask, otherwise.y) }
    }

    /// This where `mask` holds, and zero in the other lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn only(self, mask: Mask<S>) -> Self {
        Self { x: self.x.only(mask), y: self.y.only(mask) }
    }
}

impl<S: InstructionSet> Add for Vectors<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<S: InstructionSet> AddAssign for Vectors<S> {
    #[cfg_attr(optimised, inline(always))]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<S: InstructionSet> Sub for Vectors<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<S: InstructionSet> Neg for Vectors<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

impl<S: InstructionSet, T: Operand<S, Floats<S>>> Mul<T> for Vectors<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn mul(self, factor: T) -> Self {
        let factor = factor.spread(self.x.simd());
        Self { x: self.x * factor, y: self.y * factor }
    }
}
