//! Points and directions in `f64`, with angles in degrees.

use dainte_sim::Point;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

impl Vector {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn at_heading(degrees: f64) -> Self {
        Self::new(degrees.to_radians().cos(), degrees.to_radians().sin())
    }

    pub fn heading(self) -> f64 {
        self.y.atan2(self.x).to_degrees()
    }

    /// The turn from this direction to `other`, from -180 (right) to 180 (left).
    pub fn angle_to(self, other: Self) -> f64 {
        self.cross(other).atan2(self.dot(other)).to_degrees()
    }

    pub fn turned(self, degrees: f64) -> Self {
        Self::at_heading(self.heading() + degrees) * self.length()
    }

    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive where `other` points to the left of this.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1, unless it is zero.
    pub fn unit(self) -> Self {
        if self == Self::ZERO { self } else { self / self.length() }
    }

    pub fn at_most_unit(self) -> Self {
        self / self.length().max(1.0)
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Vector {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl Sum for Vector {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Self::add)
    }
}
