//! Shortest paths at any angle, with room for a body.
//!
//! The `ground` that a body's centre can be on is cut into triangles, which tell what is in a
//! straight line. A shortest path bends only at the ground's `corners`, so a table with the next
//! corner for each one holds all paths to one destination. Each waypoint has a table, and so has
//! each corner, for destinations that move. A table is made when it is first needed, and is then
//! shared by all matches; what it holds does not depend on who asked.
//!
//! Navigators ask through `sites`, which on a small level looks their ways up in an `atlas`.

mod anchors;
mod atlas;
mod corners;
mod course;
mod ground;
mod mesh;
mod regions;
mod search;
mod sites;
mod triangulate;
mod ways;

pub(crate) use course::{Corner, Course};
pub(crate) use mesh::Spot;
pub(crate) use regions::Regions;
pub(crate) use sites::{Site, Sites};
pub(crate) use ways::{Detour, Way};

use crate::level::{Arena, SKIN};
use crate::math::geometry::Point;
use arrayvec::ArrayVec;
use atlas::Atlas;
use corners::{Corners, FARTHEST};
use course::Trail;
use mesh::Mesh;
use search::Table;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;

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
    /// For a place that stays: the shortest, to within a cell of the atlas if there is one.
    Lasting,
    Shortest,
}

#[derive(Debug)]
pub(crate) struct Paths {
    mesh: Mesh,
    corners: Corners,
    /// The waypoints that have tables, in order of their bits.
    goals: Vec<Point>,
    /// One for each goal, then perhaps one for each vertex, and then one for each anchor of the atlas.
    tables: Vec<OnceLock<Table>>,
    atlas: Option<Atlas>,
    /// For each triangle and then each anchor, the bits of its exposure, or 0 until that is known.
    exposures: Vec<AtomicU32>,
    field: [Point; 2],
    /// There are no walls, so every way is straight.
    is_open: bool,
    /// Some parts of the ground are not joined.
    has_regions: bool,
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
        let margin = margin(body_radius);
        let parts = ground::parts(arena.size(), arena.obstacles(), margin);
        let rings = parts.concat();
        progress(0.3);
        let (points, triangles) = triangulate::triangulate(&rings, arena.size());
        let mesh = Mesh::new(triangles, arena.size());
        let corners = Corners::new(points, &mesh, |share| progress(0.5 + share / 2.0));
        let vertices = corners.vertices.len();
        goals.sort_by_key(bits);
        goals.dedup();
        goals.truncate(MOST_GOAL_STEPS / vertices);
        let tabled_corners = if vertices <= MOST_TABLED { vertices } else { 0 };
        let tables = (0..goals.len() + tabled_corners).map(|_| OnceLock::new()).collect();
        let inset = Point::new(margin, margin);
        let mut paths = Self {
            mesh,
            corners,
            goals,
            tables,
            atlas: None,
            exposures: Vec::new(),
            field: [inset, arena.size() - inset],
            is_open: arena.obstacles().is_empty() || parts.is_empty(),
            has_regions: parts.len() > 1,
        };
        if !paths.is_open {
            // Round a corner, the margin is up to a tenth wider.
            paths.atlas = Atlas::new(&paths, arena.size(), 1.1 * margin - body_radius);
            let anchors = paths.atlas.as_ref().map_or(0, |atlas| atlas.anchors.len());
            paths.tables.resize_with(paths.tables.len() + anchors, OnceLock::new);
            paths.exposures.resize_with(paths.mesh.triangles.len() + anchors, AtomicU32::default);
        }
        paths
    }

    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The corners of the box that the ground lies in.
    #[inline(always)]
    pub fn field(&self) -> [Point; 2] {
        self.field
    }

    #[inline(always)]
    pub fn has_atlas(&self) -> bool {
        self.atlas.is_some()
    }

    #[inline(always)]
    pub fn has_regions(&self) -> bool {
        self.has_regions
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

    /// Whether a body can go in a straight line from one to the other.
    pub fn is_straight(&self, from: Spot, to: Point) -> bool {
        self.mesh.barrier(from, to).is_none()
    }

    /// How many metres a body can go in a `direction` of length 1, up to `most`.
    pub fn reach(&self, from: Spot, direction: Point, most: f32) -> f32 {
        self.mesh.reach(from, direction, most)
    }

    #[inline(always)]
    fn table(&self, index: u32) -> &Table {
        self.tables[index as usize].get_or_init(|| self.make_table(index as usize))
    }

    #[cold]
    fn make_table(&self, index: usize) -> Table {
        if let Some(&goal) = self.goals.get(index) {
            let ends = self.spot_near(goal).map(|spot| self.seen_from(spot));
            return search::table(&self.corners, &ends.unwrap_or_default());
        }
        let vertex = index - self.goals.len();
        match self.atlas.as_ref().zip(vertex.checked_sub(self.corners.vertices.len())) {
            Some((atlas, anchor)) => atlas.table(self, anchor),
            None => search::table(&self.corners, &[(vertex as u32, 0.0)]),
        }
    }

    fn corner_table(&self, vertex: u32) -> &Table {
        self.table(self.goals.len() as u32 + vertex)
    }

    #[inline(always)]
    fn table_of_anchor(&self, anchor: usize) -> u32 {
        (self.goals.len() + self.corners.vertices.len() + anchor) as u32
    }

    pub fn fill_tables(&self) {
        for index in 0..self.tables.len() {
            self.table(index as u32);
        }
        if let Some(atlas) = &self.atlas {
            for anchor in 0..atlas.anchors.len() {
                atlas.chart(self, anchor);
            }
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

    /// The course to a `place`, whose nearest spot is `to`, and its length, if there is a way.
    fn plan(&self, from: Spot, place: Point, to: Spot, effort: Effort) -> Option<(Course, f32)> {
        if self.region(to) != self.region(from) {
            None
        } else if self.is_straight(from, to.point) {
            Some((Course::Straight, from.point.distance(to.point)))
        } else if let Ok(goal) = self.goals.binary_search_by_key(&bits(&place), bits) {
            self.best_by_tables(from, FARTHEST, &[(goal as u32, 0.0)])
        } else if self.has_corner_tables() {
            self.plan_by_corners(from, to, if effort == Effort::Quick { 1 } else { FARTHEST })
        } else {
            let patience = if effort == Effort::Quick { QUICK_SEARCH } else { usize::MAX };
            let mut trail = Trail::default();
            let length = self.search(from, to, patience, |corner| trail.push(corner))?;
            Some((Course::Searched(trail), length))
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

    fn search(&self, from: Spot, to: Spot, patience: usize, visit: impl FnMut(u32)) -> Option<f32> {
        let starts = self.seen_from(from);
        search::between(&self.corners, from.point, &starts, &self.seen_from(to), patience, visit)
    }

    /// About how long the way is between two spots of one region, and whether it is a straight line.
    fn way(&self, from: Spot, to: Spot) -> (f32, bool) {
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
        let starts = self.corners.round(&self.mesh, from);
        let mut least = f32::INFINITY;
        for (end, rest) in self.corners.round(&self.mesh, to) {
            let table = self.corner_table(end);
            for &(corner, distance) in &starts {
                least = least.min(distance + table[corner as usize].length + rest);
            }
        }
        least
    }

    /// The points of the shortest path between the spots nearest to two points, if there is one.
    pub fn shortest(&self, from: Point, to: Point) -> Option<Vec<Point>> {
        let from = self.spot_near(from)?;
        let to = self.spot_near(to)?;
        if self.region(from) != self.region(to) {
            return None;
        }
        let mut corners = Vec::new();
        if !self.is_straight(from, to.point) {
            self.search(from, to, usize::MAX, |corner| corners.push(corner))?;
        }
        let bends = corners.into_iter().map(|corner| self.corners.point(corner));
        Some([from.point].into_iter().chain(bends).chain([to.point]).collect())
    }
}
