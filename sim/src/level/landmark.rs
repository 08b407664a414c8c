//! Named objects of a map, which can serve as bases and waypoints.

use super::polygon::{self, MapPoint, Polygon};

#[derive(Clone, Debug)]
pub(crate) struct Landmark {
    pub name: String,
    /// In the map's coordinates. A point is a ring with one corner.
    pub shape: Polygon,
    /// It is one side of a line.
    pub is_line: bool,
}

impl Landmark {
    /// The middle of the box round it.
    pub fn centre(&self) -> MapPoint {
        let [low, high] = polygon::extent(std::slice::from_ref(&self.shape));
        [0, 1].map(|axis| f64::midpoint(low[axis], high[axis]))
    }

    /// That of a circle with its area, unless it is a point.
    pub fn radius(&self) -> Option<f64> {
        let area = polygon::area(std::slice::from_ref(&self.shape)).abs();
        (area > 0.0).then(|| (area / std::f64::consts::PI).sqrt())
    }
}
