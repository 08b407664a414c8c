//! Shortest paths at any angle, with room for a body.
//!
//! The `ground` that a body's centre can be on is cut into triangles, which tell what is in a
//! straight line. A shortest path bends only at the ground's `corners`, so a table with the next
//! corner for each one holds all paths to one destination. Each waypoint has a table, and so has
//! each corner, for destinations that move. A table is made when it is first needed, and is then
//! shared by all matches; what it holds does not depend on who asked.

mod corners;
mod course;
mod ground;
mod mesh;
mod regions;
mod search;
mod triangulate;

pub(crate) use course::Course;
pub(crate) use mesh::Spot;
pub(crate) use regions::Regions;

use crate::level::{Arena, SKIN};
use crate::math::geometry::Point;
use arrayvec::ArrayVec;
use corners::{Corners, FARTHEST};
use mesh::Mesh;
use search::Table;
use std::sync::OnceLock;

/// Paths keep at least this many metres from walls, even for players who are points.
const LEAST_MARGIN: f32 = 0.05;
/// Corners have tables only on a ground with no more vertices than this, which keeps them all
/// within 200 MB. On a larger one, each way to a moving destination is searched for.
const MOST_TABLED: usize = 5_000;
/// Steps in the tables of all waypoints together, which take 160 MB. Waypoints beyond that get none.
const MOST_GOAL_STEPS: usize = 20_000_000;
/// A quick search gives up after this many vertices.
const QUICK_SEARCH: usize = 2_000;
/// Where there are no tables, a way round is guessed to be this many times the straight line.
const USUAL_DETOUR: f32 = 1.5;

/// How hard to look for a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Good enough for a destination that soon changes.
    Quick,
    Shortest,
}

#[derive(Debug)]
pub(crate) struct Paths {
    mesh: Mesh,
    corners: Corners,
    /// The waypoints that have tables, in order of their bits.
    goals: Vec<Point>,
    /// One for each goal, and then perhaps one for each vertex.
    tables: Vec<OnceLock<Table>>,
}

/// How far from walls the centre of a body keeps.
fn margin(body_radius: f32) -> f32 {
    body_radius.max(LEAST_MARGIN) + 2.0 * SKIN
}

fn bits(point: &Point) -> [u32; 2] {
    [point.x.to_bits(), point.y.to_bits()]
}

impl Paths {
    /// `progress` hears the share that is done.
    pub fn new(
        arena: &Arena,
        body_radius: f32,
        mut goals: Vec<Point>,
        mut progress: impl FnMut(f64),
    ) -> Self {
        progress(0.0);
        let rings = ground::parts(arena.size(), arena.obstacles(), margin(body_radius)).concat();
        progress(0.3);
        let (points, triangles) = triangulate::triangulate(&rings, arena.size());
        let mesh = Mesh::new(triangles, arena.size());
        let corners = Corners::new(points, &mesh, |share| progress(0.5 + share / 2.0));
        let vertices = corners.vertices.len();
        goals.sort_by_key(bits);
        goals.dedup();
        goals.truncate(MOST_GOAL_STEPS / vertices);
        let tables =
            vec![OnceLock::new(); goals.len() + if vertices <= MOST_TABLED { vertices } else { 0 }];
        Self { mesh, corners, goals, tables }
    }

    /// The point itself, if a body can stand there.
    pub fn spot_at(&self, point: Point) -> Option<Spot> {
        self.mesh.spot_at(point)
    }

    /// The nearest point at which a body can stand, if there is any.
    pub fn spot_near(&self, point: Point) -> Option<Spot> {
        self.mesh.spot_near(point)
    }

    /// There is a path between two spots exactly if they have the same region.
    pub fn region(&self, spot: Spot) -> u32 {
        self.mesh.triangles[spot.triangle].region
    }

    /// How many metres a spot lies within a part of the ground that has only one way out.
    pub fn dead_end(&self, spot: Spot) -> f32 {
        self.mesh.triangles[spot.triangle].dead_end
    }

    /// Whether a body can go in a straight line from one to the other.
    pub fn is_straight(&self, from: Spot, to: Point) -> bool {
        self.mesh.barrier(from, to).is_none()
    }

    /// How many metres a body can go in a `direction` of length 1, up to `most`.
    pub fn reach(&self, from: Spot, direction: Point, most: f32) -> f32 {
        self.mesh.reach(from, direction, most)
    }

    fn table(&self, index: u32) -> &Table {
        self.tables[index as usize].get_or_init(|| match self.goals.get(index as usize) {
            Some(&goal) => {
                let ends = self.spot_near(goal).map(|spot| self.seen_from(spot));
                search::table(&self.corners, &ends.unwrap_or_default())
            }
            None => search::table(&self.corners, &[(index - self.goals.len() as u32, 0.0)]),
        })
    }

    pub fn fill_tables(&self) {
        for index in 0..self.tables.len() {
            self.table(index as u32);
        }
    }

    fn has_corner_tables(&self) -> bool {
        self.tables.len() > self.goals.len()
    }

    fn seen_from(&self, spot: Spot) -> Vec<(u32, f32)> {
        let mut seen = Vec::new();
        self.corners.each_from(&self.mesh, spot, FARTHEST, |vertex, distance| {
            seen.push((vertex, distance))
        });
        seen
    }

    /// The course to the spot nearest to `place`, and its length, if there is a way.
    pub fn plan(&self, from: Spot, place: Point, effort: Effort) -> Option<(Course, f32)> {
        let to = self.spot_near(place).filter(|&to| self.region(to) == self.region(from))?;
        if self.is_straight(from, to.point) {
            Some((Course::Straight, from.point.distance(to.point)))
        } else if let Ok(goal) = self.goals.binary_search_by_key(&bits(&place), bits) {
            self.best_by_tables(from, FARTHEST, &[(goal as u32, 0.0)])
        } else if self.has_corner_tables() {
            self.plan_by_corners(from, to, if effort == Effort::Quick { 1 } else { FARTHEST })
        } else {
            let (corners, length) = self.search(
                from,
                to,
                if effort == Effort::Quick { QUICK_SEARCH } else { usize::MAX },
            )?;
            // A corner that is followed by itself is the last.
            Some((
                Course::Searched {
                    corner: corners[0],
                    then: Some(corners[1.min(corners.len() - 1)]),
                },
                length,
            ))
        }
    }

    fn plan_by_corners(&self, from: Spot, to: Spot, depth: u32) -> Option<(Course, f32)> {
        let mut tables = ArrayVec::<_, 128>::new();
        self.corners.each_from(&self.mesh, to, depth, |vertex, distance| {
            // With so many ways in already, one more would hardly be shorter.
            let _ = tables.try_push((self.goals.len() as u32 + vertex, distance));
        });
        self.best_by_tables(from, depth, &tables)
    }

    /// Each of the `tables` comes with the distance that is left where it ends.
    fn best_by_tables(
        &self,
        from: Spot,
        depth: u32,
        tables: &[(u32, f32)],
    ) -> Option<(Course, f32)> {
        let mut best = (Course::Straight, f32::INFINITY);
        self.corners.each_from(&self.mesh, from, depth, |corner, distance| {
            for &(table, rest) in tables {
                let length = distance + self.table(table)[corner as usize].length + rest;
                if length < best.1 {
                    best = (Course::ByTable { corner, table }, length);
                }
            }
        });
        best.1.is_finite().then_some(best)
    }

    fn search(&self, from: Spot, to: Spot, patience: usize) -> Option<(Vec<u32>, f32)> {
        search::between(
            &self.corners,
            from.point,
            &self.seen_from(from),
            &self.seen_from(to),
            patience,
        )
    }

    /// About how long the way is between two spots of one region, and whether it is a straight line.
    pub fn way(&self, from: Spot, to: Spot) -> (f32, bool) {
        if self.is_straight(from, to.point) {
            return (from.point.distance(to.point), true);
        }
        let length =
            if self.has_corner_tables() { self.way_round(from, to) } else { f32::INFINITY };
        (
            if length.is_finite() { length } else { from.point.distance(to.point) * USUAL_DETOUR },
            false,
        )
    }

    /// The shortest way that leaves and enters the two spots' triangles at their corners. The tables
    /// are far larger than the cache, and with no branch between the look-ups, all wait at once.
    fn way_round(&self, from: Spot, to: Spot) -> f32 {
        let (starts, mut least) = (self.corners.round(&self.mesh, from), f32::INFINITY);
        for (end, rest) in self.corners.round(&self.mesh, to) {
            let table = self.table(self.goals.len() as u32 + end);
            for &(corner, distance) in &starts {
                least = least.min(distance + table[corner as usize].length + rest);
            }
        }
        least
    }

    /// The points of the shortest path between the spots nearest to two points, if there is one.
    pub fn shortest(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let (from, to) = (self.spot_near(from)?, self.spot_near(to)?);
        let corners = match self.region(from) == self.region(to) {
            true if self.is_straight(from, to.point) => Vec::new(),
            true => self.search(from, to, usize::MAX)?.0,
            false => return None,
        };
        let bends = corners.into_iter().map(|corner| self.corners.point(corner));
        Some([from.point].into_iter().chain(bends).chain([to.point]).collect())
    }
}
