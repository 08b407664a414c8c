//! The corners of the ground, and the straight links between them that shortest paths are made of.

use super::mesh::{Mesh, Spot, turn};
use crate::math::geometry::Point;
use arrayvec::ArrayVec;

/// A link crosses at most this many triangles, or the links of a wide field with many small
/// obstacles would grow with the square of their number. A longer line takes several links.
pub(super) const FARTHEST: u32 = 64;
/// In place of `FARTHEST`, for a ground with more vertices than `MANY_VERTICES`.
const FARTHEST_AMONG_MANY: u32 = 24;
const MANY_VERTICES: usize = 50_000;
/// Metres beyond which it makes no difference how much room there is at a corner.
const AMPLE_ROOM: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Vertex {
    pub point: Point,
    /// Its neighbours along the rim, which has the ground on its left.
    before: Point,
    after: Point,
    /// How often the rim runs through it. No path leads through a point where the ground only touches itself.
    passes: u32,
    /// Metres of ground straight out from it, if it juts out.
    pub room: f32,
    /// Away from the wall, of length 1.
    pub outwards: Point,
}

impl Vertex {
    pub fn is_usable(&self) -> bool {
        self.passes == 1
    }

    fn juts_out(&self) -> bool {
        turn(self.before, self.point, self.after) < 0.0
    }

    /// Whether a line from `other` only grazes it, as a shortest path does each corner that it bends round.
    pub fn is_grazed_from(&self, other: Point) -> bool {
        turn(other, self.point, self.before) * turn(other, self.point, self.after) >= 0.0
            && self.juts_out()
    }
}

#[derive(Debug)]
pub(super) struct Corners {
    pub vertices: Vec<Vertex>,
    /// Those of vertex `v` are `links[first_links[v]..first_links[v + 1]]`, each with its length.
    links: Vec<(u32, f32)>,
    first_links: Vec<u32>,
}

impl Corners {
    /// `progress` hears the share that is done.
    pub fn new(points: Vec<Point>, mesh: &Mesh, progress: impl FnMut(f64)) -> Self {
        let mut vertices: Vec<_> =
            points.into_iter().map(|point| Vertex { point, ..Vertex::default() }).collect();
        for triangle in mesh.triangles.iter().filter(|triangle| triangle.is_ground()) {
            for side in
                (0..3).filter(|&side| !mesh.triangles[triangle.across[side].triangle()].is_ground())
            {
                let start = triangle.vertices[side] as usize;
                let end = triangle.vertices[(side + 1) % 3] as usize;
                (vertices[end].before, vertices[start].after) = triangle.side(side);
                vertices[start].passes += 1;
            }
        }
        for vertex in vertices.iter_mut().filter(|vertex| vertex.is_usable()) {
            let along =
                (vertex.point - vertex.before).unit() + (vertex.after - vertex.point).unit();
            vertex.outwards = along.left().unit();
            if vertex.juts_out() {
                vertex.room = room_at(vertex, mesh);
            }
        }

        let pairs = linked_pairs(&vertices, mesh, progress);
        let mut first_links = vec![0; vertices.len() + 1];
        pairs.iter().flatten().for_each(|&end| first_links[end as usize + 1] += 1);
        (1..first_links.len()).for_each(|at| first_links[at] += first_links[at - 1]);
        let mut links = vec![(0, 0.0); 2 * pairs.len()];
        let mut next_free = first_links.clone();
        for (from, to) in pairs.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]) {
            let length = vertices[from as usize].point.distance(vertices[to as usize].point);
            links[next_free[from as usize] as usize] = (to, length);
            next_free[from as usize] += 1;
        }
        Self { vertices, links, first_links }
    }

    pub fn point(&self, vertex: u32) -> Point {
        self.vertices[vertex as usize].point
    }

    pub fn links(&self, vertex: u32) -> &[(u32, f32)] {
        &self.links[self.first_links[vertex as usize] as usize
            ..self.first_links[vertex as usize + 1] as usize]
    }

    /// Those corners of a spot's own triangle that a path may bend at, with their distances.
    pub fn round(&self, mesh: &Mesh, spot: Spot) -> ArrayVec<(u32, f32), 3> {
        let mut own = ArrayVec::new();
        self.each_from(mesh, spot, 0, |index, distance| own.push((index, distance)));
        own
    }

    /// Calls `visit` with each vertex at which a path from a spot may first bend, and its distance.
    pub fn each_from(&self, mesh: &Mesh, from: Spot, depth: u32, mut visit: impl FnMut(u32, f32)) {
        let own = mesh.triangles[from.triangle].vertices;
        mesh.each_seen(from, depth, |index| {
            let vertex = &self.vertices[index as usize];
            if vertex.is_usable() && (own.contains(&index) || vertex.is_grazed_from(from.point)) {
                visit(index, vertex.point.distance(from.point));
            }
        });
    }
}

fn room_at(vertex: &Vertex, mesh: &Mesh) -> f32 {
    let outwards = vertex.outwards;
    let start = mesh.spot_at(vertex.point + outwards * 0.002);
    start.map_or(0.0, |start| mesh.reach(start, outwards, AMPLE_ROOM))
}

/// The sides of the triangles keep all the ground joined, whatever is too far to be linked.
fn linked_pairs(vertices: &[Vertex], mesh: &Mesh, mut progress: impl FnMut(f64)) -> Vec<[u32; 2]> {
    let depth = if vertices.len() > MANY_VERTICES { FARTHEST_AMONG_MANY } else { FARTHEST };
    let mut pairs = Vec::new();
    for (done, triangle) in mesh.triangles.iter().enumerate() {
        if done % 4096 == 0 {
            progress(done as f64 / mesh.triangles.len() as f64);
        }
        for corner in (0..3).filter(|_| triangle.is_ground()) {
            let index = triangle.vertices[corner];
            let next = triangle.vertices[(corner + 1) % 3];
            let eye = &vertices[index as usize];
            let opposite = (corner + 1) % 3;
            pairs.push([index.min(next), index.max(next)]);
            let is_wanted = |right, left| eye.is_grazed_from(right) || eye.is_grazed_from(left);
            let mut link = |seen: u32| {
                let other = &vertices[seen as usize];
                if index < seen
                    && eye.is_grazed_from(other.point)
                    && other.is_grazed_from(eye.point)
                {
                    pairs.push([index, seen]);
                }
            };
            mesh.look(
                eye.point,
                triangle.across[opposite],
                triangle.side(opposite).into(),
                depth,
                &is_wanted,
                &mut link,
            );
        }
    }
    pairs.retain(|pair| pair.iter().all(|&end| vertices[end as usize].is_usable()));
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
