//! Asking about the ways between places, on a field with no walls, with an atlas, or with neither.

use super::atlas::{Atlas, CUT_OFF, IN_LINE, IN_WALL, NO_ANCHOR};
use super::{Paths, Spot};
use crate::math::geometry::Point;
use crate::math::lanes::{Column, Flags, Floats, InstructionSet, IntColumn, PointColumn, Vectors};
use std::sync::atomic::Ordering;

/// Added to the index of a triangle, which tells it from that of an anchor.
const IN_MESH: u32 = 1 << 31;
/// How exposed a place is goes by how far can be seen from it in these directions, up to `VIEW` metres.
const COMPASS: [[f32; 2]; 7] = [
    [0.97, 0.24],
    [0.42, 0.91],
    [-0.45, 0.89],
    [-0.98, 0.2],
    [-0.77, -0.64],
    [0.02, -1.0],
    [0.79, -0.61],
];
const VIEW: f32 = 20.0;

/// A point that has been found in the level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub point: Point,
    /// That of its anchor, or else [`IN_MESH`] and that of its triangle. It means nothing on an open field.
    index: u32,
}

/// A site for each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sites {
    pub points: PointColumn,
    indices: IntColumn,
}

/// About how long the way between two sites is.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    /// In metres. It is infinite where there is no way.
    pub length: f32,
    pub is_straight: bool,
}

/// A walk for each lane.
pub(crate) struct Walks<S: InstructionSet> {
    pub lengths: Floats<S>,
    pub straight: Flags,
}

impl Site {
    #[inline(always)]
    fn anchor(self) -> Option<usize> {
        (self.index < IN_MESH).then_some(self.index as usize)
    }

    fn of_spot(spot: Spot) -> Self {
        Self { point: spot.point, index: IN_MESH | spot.triangle as u32 }
    }
}

impl Sites {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Site {
        Site { point: self.points.get(lane), index: self.indices[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, site: Site) {
        self.points.set(lane, site.point);
        self.indices[lane] = site.index;
    }
}

impl Paths {
    /// The site of a point, which is moved onto the ground if it is far off that.
    #[inline(always)]
    pub fn site(&self, point: Point) -> Site {
        if self.is_open {
            let [low, high] = self.field;
            return Site {
                point: Point::new(point.x.max(low.x).min(high.x), point.y.max(low.y).min(high.y)),
                index: 0,
            };
        }
        match self.atlas.as_ref().map(|atlas| atlas.anchor_of[atlas.cells.of(point)]) {
            Some(NO_ANCHOR | IN_WALL) | None => self.site_in_mesh(point),
            Some(anchor) => Site { point, index: anchor.into() },
        }
    }

    #[inline(never)]
    fn site_in_mesh(&self, point: Point) -> Site {
        Site::of_spot(self.spot_near(point).expect("a field that is not open has ground"))
    }

    /// The sites of the lanes `among`.
    #[inline(always)]
    pub fn sites<S: InstructionSet>(&self, points: Vectors<S>, among: Flags) -> Sites {
        let mut sites = Sites { points: points.column(), indices: IntColumn::default() };
        let mut unanchored = if self.is_open { Flags::NONE } else { among };
        if let Some(atlas) = &self.atlas {
            let cells = atlas.cells.of_each(points);
            unanchored = among.only(|lane| {
                let anchor = atlas.anchor_of[cells[lane] as usize];
                sites.indices[lane] = anchor.into();
                anchor >= IN_WALL
            });
        }
        for lane in unanchored {
            sites.set(lane, self.site_in_mesh(sites.points.get(lane)));
        }
        sites
    }

    /// Places to stand at or near some points: the first of the lanes `among` that have one, up to `most` of them.
    #[inline(always)]
    pub fn standing_places<S: InstructionSet>(
        &self,
        points: Vectors<S>,
        among: Flags,
        most: usize,
    ) -> (Sites, Flags) {
        let mut sites = Sites { points: points.column(), indices: IntColumn::default() };
        let mut usable = among & points.within(self.field).flags();
        if self.is_open {
            return (sites, usable.lowest(most));
        }
        if let Some(atlas) = &self.atlas {
            let cells = atlas.cells.of_each(points);
            let mut found = Flags::NONE;
            let mut wanted = most;
            while wanted > 0
                && let Some(lane) = usable.pop()
            {
                let anchor = atlas.anchor_of[cells[lane] as usize];
                if let Some(spot) = atlas.anchors.get(usize::from(anchor)) {
                    sites.set(lane, Site { point: spot.point, index: anchor.into() });
                    found |= Flags::of(lane, true);
                    wanted -= 1;
                }
            }
            return (sites, found);
        }
        let mut found = Flags::NONE;
        for lane in usable {
            if found.size() as usize == most {
                break;
            } else if let Some(spot) = self.spot_at(sites.points.get(lane)) {
                sites.set(lane, Site::of_spot(spot));
                found.set(lane, true);
            }
        }
        (sites, found)
    }

    /// The point of the ground that is nearest to a site.
    pub fn spot(&self, site: Site) -> Spot {
        match site.anchor() {
            Some(_) => self.spot_near(site.point).expect("a field with walls has ground"),
            None => Spot { point: site.point, triangle: (site.index - IN_MESH) as usize },
        }
    }

    /// The index of a triangle at or near a site.
    #[inline(always)]
    fn triangle_near(&self, site: Site) -> usize {
        match self.atlas.as_ref().zip(site.anchor()) {
            Some((atlas, anchor)) => atlas.anchors[anchor].triangle,
            None => (site.index - IN_MESH) as usize,
        }
    }

    /// Whether there is any way between two sites.
    #[inline(always)]
    pub fn are_joined(&self, first: Site, second: Site) -> bool {
        let region = |site| self.mesh.triangles[self.triangle_near(site)].region;
        !self.has_regions || region(first) == region(second)
    }

    /// Those of the lanes `among` that have any way from their site to their point.
    #[inline(always)]
    pub fn are_joined_each<S: InstructionSet>(
        &self,
        from: &Sites,
        to: Vectors<S>,
        among: Flags,
    ) -> Flags {
        if !self.has_regions {
            return among;
        }
        let points = to.column();
        among.only(|lane| self.are_joined(from.get(lane), self.site(points.get(lane))))
    }

    /// How many metres a site lies within a part of the ground that has only one way out.
    #[inline(always)]
    pub fn dead_end(&self, site: Site) -> f32 {
        if self.is_open { 0.0 } else { self.mesh.triangles[self.triangle_near(site)].dead_end }
    }

    /// How much ground a site can be seen from, from 0 to 7. The field must not be open.
    pub fn exposure(&self, site: Site) -> f32 {
        let (index, spot) = match self.atlas.as_ref().zip(site.anchor()) {
            Some((atlas, anchor)) => (self.mesh.triangles.len() + anchor, atlas.anchors[anchor]),
            None => {
                let triangle = self.triangle_near(site);
                (triangle, Spot { point: self.mesh.triangles[triangle].centre(), triangle })
            }
        };
        // Threads may race to work it out, as all find the same.
        let known = f32::from_bits(self.exposures[index].load(Ordering::Relaxed));
        if known > 0.0 {
            return known;
        }
        let shares = COMPASS.map(|direction| self.reach(spot, direction.into(), VIEW) / VIEW);
        let exposure = shares.iter().map(|share| share * share).sum::<f32>().max(f32::MIN_POSITIVE);
        self.exposures[index].store(exposure.to_bits(), Ordering::Relaxed);
        exposure
    }

    #[inline(always)]
    pub(super) fn anchors_of(&self, from: Site, to: Site) -> Option<(&Atlas, usize, usize)> {
        Some((self.atlas.as_ref()?, from.anchor()?, to.anchor()?))
    }

    #[inline(always)]
    pub fn walk(&self, from: Site, to: Site) -> Walk {
        let straight = Walk { length: from.point.distance(to.point), is_straight: true };
        if self.is_open {
            return straight;
        }
        let Some((atlas, from, to)) = self.anchors_of(from, to) else {
            return self.walk_in_mesh(from, to);
        };
        match atlas.chart(self, to).lengths[from] {
            IN_LINE => straight,
            CUT_OFF => Walk { length: f32::INFINITY, is_straight: false },
            parts => Walk { length: f32::from(parts) * atlas.unit(), is_straight: false },
        }
    }

    #[inline(never)]
    fn walk_in_mesh(&self, from: Site, to: Site) -> Walk {
        if !self.are_joined(from, to) {
            return Walk { length: f32::INFINITY, is_straight: false };
        }
        let (length, is_straight) = self.way(self.spot(from), self.spot(to));
        Walk { length, is_straight }
    }

    /// Whether a body can go in a straight line between two sites, to within a cell of the atlas.
    #[inline(always)]
    pub fn is_in_line(&self, from: Site, to: Site) -> bool {
        match self.anchors_of(from, to) {
            Some((atlas, from, to)) => atlas.is_in_line(self, from, to),
            None => self.is_open || self.is_straight(self.spot(from), to.point),
        }
    }

    /// Those of the lanes `among` for which a body can go in a straight line from the site to the point.
    #[inline(always)]
    pub fn are_in_line<S: InstructionSet>(
        &self,
        from: &Sites,
        to: Vectors<S>,
        among: Flags,
    ) -> Flags {
        if self.is_open || !among.any() {
            return among;
        }
        let points = to.column();
        let mut in_line = Flags::NONE;
        let mut in_mesh = among;
        if let Some(atlas) = &self.atlas {
            let cells = atlas.cells.of_each(to);
            in_mesh &= !from.indices.load(to.x.simd()).below(IN_MESH).flags();
            for lane in among & !in_mesh {
                let own = from.indices[lane] as usize;
                match atlas.anchor_of[cells[lane] as usize] {
                    IN_WALL => {}
                    NO_ANCHOR => in_mesh |= Flags::of(lane, true),
                    anchor => {
                        in_line |= Flags::of(lane, atlas.is_in_line(self, anchor.into(), own))
                    }
                }
            }
        }
        for lane in in_mesh {
            in_line |= Flags::of(lane, self.is_in_line_in_mesh(from.get(lane), points.get(lane)));
        }
        in_line
    }

    #[inline(never)]
    fn is_in_line_in_mesh(&self, from: Site, to: Point) -> bool {
        self.is_straight(self.spot(from), self.site_in_mesh(to).point)
    }

    /// The walks between one site and each of the lanes `among`.
    #[inline(always)]
    pub fn walks<S: InstructionSet>(
        &self,
        simd: S,
        one: Site,
        each: &Sites,
        among: Flags,
    ) -> Walks<S> {
        let distances = (each.points.load(simd) - Vectors::splat(simd, one.point)).length();
        if self.is_open {
            return Walks { lengths: distances, straight: among };
        }
        let mut walks = Walks { lengths: distances, straight: Flags::NONE };
        let mut in_mesh = among;
        if let Some((atlas, anchor)) = self.atlas.as_ref().zip(one.anchor()) {
            let chart = &atlas.chart(self, anchor).lengths;
            let anchored = among & each.indices.load(simd).below(IN_MESH).flags();
            let mut parts = IntColumn::default();
            for lane in anchored {
                parts[lane] = chart[each.indices[lane] as usize].into();
            }
            let parts = parts.load(simd);
            let in_line = parts.is(u32::from(IN_LINE));
            let round = (parts.to_floats() * atlas.unit())
                .when(parts.is_not(u32::from(CUT_OFF)), f32::INFINITY);
            walks = Walks { lengths: distances.when(in_line, round), straight: in_line.flags() };
            in_mesh = among & !anchored;
        }
        if in_mesh.any() {
            let mut lengths: Column = walks.lengths.column();
            for lane in in_mesh {
                let walk = self.walk_in_mesh(each.get(lane), one);
                lengths[lane] = walk.length;
                walks.straight.set(lane, walk.is_straight);
            }
            walks.lengths = lengths.load(simd);
        }
        walks
    }
}
