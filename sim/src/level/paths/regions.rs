//! Which parts of the ground are joined, without the work of finding the ways between them.

use super::mesh::{Mesh, turn};
use super::{ground, margin, triangulate};
use crate::level::Arena;
use crate::math::geometry::Point;
use std::collections::BTreeMap;

/// The parts of an arena's ground between which a body cannot pass.
#[derive(Debug)]
pub(crate) struct Regions(Mesh);

impl Regions {
    /// Nothing if all the ground is joined.
    pub fn of(arena: &Arena, body_radius: f32) -> Option<Self> {
        arena.walls.as_ref()?;
        let parts = ground::parts(arena.size(), arena.obstacles(), margin(body_radius));
        if parts.len() < 2 {
            return None;
        }
        let (_, triangles) = triangulate::triangulate(&parts.concat(), arena.size());
        Some(Self(Mesh::new(triangles, arena.size())))
    }

    /// The region of a point at which a body can stand.
    pub fn at(&self, point: Point) -> Option<u32> {
        Some(self.0.triangles[self.0.spot_at(point)?.triangle].region)
    }

    /// The region of the nearest point at which a body can stand.
    pub fn near(&self, point: Point) -> Option<u32> {
        Some(self.0.triangles[self.0.spot_near(point)?.triangle].region)
    }

    /// The region with the most ground.
    pub fn largest(&self) -> Option<u32> {
        let mut areas = BTreeMap::new();
        for triangle in self.0.triangles.iter().filter(|triangle| triangle.is_ground()) {
            let [a, b, c] = triangle.corners;
            *areas.entry(triangle.region).or_insert(0.0) += turn(a, b, c);
        }
        areas.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(region, _)| region)
    }
}
