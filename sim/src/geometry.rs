//! Points and boxes in the plane.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Neg, Sub};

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

    /// Turned a quarter turn anticlockwise.
    #[inline(always)]
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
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

/// A box with sides along the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    /// Holds nothing and overlaps nothing.
    pub const EMPTY: Self = Self {
        low: Point::new(f32::INFINITY, f32::INFINITY),
        high: Point::new(f32::NEG_INFINITY, f32::NEG_INFINITY),
    };

    #[inline(always)]
    pub fn around(centre: Point, radius: f32) -> Self {
        Self { low: centre, high: centre }.grown(radius)
    }

    #[inline(always)]
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        // Plain comparisons, as `f32::min` spends instructions on NaN, which no point holds.
        let mut bounds = Self::EMPTY;
        for point in points {
            let Self { low, high } = bounds;
            bounds.low.x = if point.x < low.x { point.x } else { low.x };
            bounds.low.y = if point.y < low.y { point.y } else { low.y };
            bounds.high.x = if point.x > high.x { point.x } else { high.x };
            bounds.high.y = if point.y > high.y { point.y } else { high.y };
        }
        bounds
    }

    #[inline(always)]
    pub fn grown(self, margin: f32) -> Self {
        let margin = Point::new(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    #[inline(always)]
    pub fn size(self) -> Point {
        self.high - self.low
    }
}

/// The place of a point along a Hilbert curve through a grid of 65,536 by 65,536 cells, which
/// covers a square of this `side`. Points with close keys are close in the plane.
#[inline(always)]
pub(crate) fn cell_key(point: Point, side: f32) -> u32 {
    let scale = 65_535.0 / side;
    let (mut x, mut y) = ((point.x * scale) as u32, (point.y * scale) as u32);
    let mut key = 0;
    for bit in (0..16).rev() {
        let (right, up) = (x >> bit & 1, y >> bit & 1);
        key = key << 2 | ((3 * right) ^ up);
        let mirror = (right & !up).wrapping_neg();
        let transpose = (x ^ y) & (up ^ 1).wrapping_neg();
        (x, y) = (x ^ mirror ^ transpose, y ^ mirror ^ transpose);
    }
    key
}
