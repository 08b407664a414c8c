//! Points in the plane.

mod bounds;

pub(crate) use bounds::{Bounds, cell_key};

use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// Metres by which a rule's reach, a zone's rim and a navigator's ranges are moved off round numbers. Players in mirrored
/// places often come to exactly those, where rounding would favour the same one in every match.
pub(crate) const ROUNDING_MARGIN: f32 = 0.001;

/// A point or direction on the field, in metres from its lower left corner.
///
/// A map's own coordinates can be too large for `f32`; [`Arena::to_map`](crate::Arena::to_map) and
/// [`Arena::to_field`](crate::Arena::to_field) convert.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Upwards.
    pub y: f32,
}

impl Point {
    /// The origin, or no direction.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at `x`, `y`.
    #[inline(always)]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The direction of length 1 at a heading in degrees, anticlockwise from +x.
    pub fn at_heading(degrees: f64) -> Self {
        // Whole quarter turns are taken out first, so that 90 degrees is exactly +y.
        let quarters = libm::round(degrees / 90.0);
        let (sin, cos) = libm::sincosf((degrees - quarters * 90.0).to_radians() as f32);
        (0..quarters as i64 & 3).fold(Self::new(cos, sin), |direction, _| direction.left())
    }

    /// The heading of this direction in degrees, from 0 up to 360.
    pub fn heading(self) -> f64 {
        (libm::atan2(self.y.into(), self.x.into()).to_degrees() + 360.0) % 360.0
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product, which is positive if `other` points to the left of this.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[inline(always)]
    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1, or zero if there is no direction.
    #[inline(always)]
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { Self::ZERO }
    }

    /// The distance to another point.
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The point at a `share` of the way to `other`.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    /// Turned a quarter turn anticlockwise.
    #[inline(always)]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The point of a segment that is nearest to this one.
    pub(crate) fn nearest_on(self, start: Self, end: Self) -> Self {
        let along = end - start;
        start
            + along
                * ((self - start).dot(along) / along.dot(along).max(f32::MIN_POSITIVE))
                    .clamp(0.0, 1.0)
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Add for Point {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Point {
    type Output = Self;
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f32; 2] {
    fn from(Point { x, y }: Point) -> Self {
        [x, y]
    }
}
