//! Boxes in the plane, and an order that keeps neighbours together.

use super::Point;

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
    let mut x = (point.x * scale) as u32;
    let mut y = (point.y * scale) as u32;
    let mut key = 0;
    for bit in (0..16).rev() {
        let right = x >> bit & 1;
        let up = y >> bit & 1;
        key = key << 2 | ((3 * right) ^ up);
        let mirror = (right & !up).wrapping_neg();
        let transpose = (x ^ y) & (up ^ 1).wrapping_neg();
        x = x ^ mirror ^ transpose;
        y = y ^ mirror ^ transpose;
    }
    key
}
