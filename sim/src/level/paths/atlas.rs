//! On a small level, the way between any two cells of a grid is looked up, and no line is traced.
//!
//! Each cell has a *chart* of the ways to it from all the others. Like any table, a chart is made
//! when it is first needed. Its ways run between the cells' anchors, so for a player they are
//! right to within a cell.

use super::Paths;
use super::anchors::{Ground, anchors};
use super::mesh::Spot;
use super::search::{NO_WAY, Step, Table};
use crate::level::cells::Cells;
use crate::math::geometry::{Bounds, Point};
use crate::math::lanes::{
    Column, Flags, Floats, InstructionSet, IntColumn, Ints, Isa, LANES, PointColumn, Simd, Vectors,
    dispatch,
};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU16, Ordering};

/// A ground with more vertices than this has no atlas, as its cells would be too coarse.
const MOST_VERTICES: usize = 1_500;
/// The least and the most cells, and between those the cells for each vertex. With the most, all
/// the charts take 70 MB.
const CELLS: (usize, usize) = (1_000, 4_096);
const CELLS_PER_VERTEX: usize = 4;
/// In metres.
const WIDEST_CELL: f32 = 1.25;
/// A length is stored in so many parts of a cell's side.
const PARTS: f32 = 16.0;

/// In place of an anchor's index: the cell has no ground, or has some and yet no anchor.
pub(super) const IN_WALL: u16 = u16::MAX - 1;
pub(super) const NO_ANCHOR: u16 = u16::MAX;
/// In place of a length or a corner.
pub(super) const IN_LINE: u16 = u16::MAX - 1;
pub(super) const CUT_OFF: u16 = u16::MAX;

#[derive(Debug)]
pub(super) struct Atlas {
    pub cells: Cells,
    /// For each cell, the index of its anchor.
    pub anchor_of: Vec<u16>,
    /// Row by row.
    pub anchors: Vec<Spot>,
    /// Their points, sixteen at a time.
    points: Vec<PointColumn>,
    /// For each anchor, the vertices at which a path from it may first bend, with their distances.
    bends: Vec<Vec<(u32, f32)>>,
    /// One for each vertex.
    fields: Vec<OnceLock<Vec<Ways>>>,
    /// One for each anchor.
    charts: Vec<OnceLock<Chart>>,
    /// For each chart that has been made, a bit for each anchor that is in line. Most questions ask
    /// only that, and these stay in the cache, which the charts do not.
    in_line: Vec<AtomicU16>,
}

/// The ways from sixteen anchors to one destination.
#[derive(Clone, Copy, Debug)]
struct Ways {
    lengths: Column,
    first_corners: IntColumn,
}

const NO_WAYS: Ways =
    Ways { lengths: Column([f32::INFINITY; LANES]), first_corners: IntColumn([0; LANES]) };

/// For each anchor, its way to one other.
#[derive(Debug)]
pub(super) struct Chart {
    pub lengths: Box<[u16]>,
    pub first_corners: Box<[u16]>,
    /// No anchor is cut off.
    pub joins_all: bool,
}

impl Atlas {
    /// Nothing if the level is too large for one. A player may be `slack` metres off the ground.
    pub fn new(paths: &Paths, field: Point, slack: f32) -> Option<Self> {
        let vertices = paths.corners.vertices.len();
        let needed = (field.x * field.y / (WIDEST_CELL * WIDEST_CELL)) as usize;
        if vertices > MOST_VERTICES || needed > CELLS.1 {
            return None;
        }
        let cells =
            Cells::about((vertices * CELLS_PER_VERTEX).max(needed).clamp(CELLS.0, CELLS.1), field);
        let found = anchors(&paths.mesh, cells, slack);
        let mut anchors = Vec::new();
        let mut anchor_of = Vec::new();
        for footing in found {
            anchor_of.push(match footing {
                Ground::None => IN_WALL,
                Ground::Awkward => NO_ANCHOR,
                Ground::Anchored(spot) => {
                    anchors.push(spot);
                    (anchors.len() - 1) as u16
                }
            });
        }
        let mut points = vec![PointColumn::default(); anchors.len().div_ceil(LANES)];
        for (index, anchor) in anchors.iter().enumerate() {
            points[index / LANES].set(index % LANES, anchor.point);
        }
        Some(Self {
            in_line: (0..anchors.len() * points.len()).map(|_| AtomicU16::new(0)).collect(),
            cells,
            anchor_of,
            points,
            bends: anchors.iter().map(|&anchor| paths.seen_from(anchor)).collect(),
            fields: (0..vertices).map(|_| OnceLock::new()).collect(),
            charts: anchors.iter().map(|_| OnceLock::new()).collect(),
            anchors,
        })
    }

    /// The metres that a stored length stands for.
    #[inline(always)]
    pub fn unit(&self) -> f32 {
        self.cells.size() / PARTS
    }

    #[inline(always)]
    pub fn chart(&self, paths: &Paths, anchor: usize) -> &Chart {
        self.charts[anchor].get_or_init(|| self.draw_chart(paths, anchor))
    }

    /// Whether the way from one anchor to another is a straight line.
    #[inline(always)]
    pub fn is_in_line(&self, paths: &Paths, from: usize, to: usize) -> bool {
        // Drawing an anchor's chart is what fills its row of `in_line`.
        self.chart(paths, to);
        Flags(self.in_line[to * self.points.len() + from / LANES].load(Ordering::Relaxed))
            .has(from % LANES)
    }

    /// The way from each vertex to an anchor.
    pub fn table(&self, paths: &Paths, anchor: usize) -> Table {
        let mut steps = vec![NO_WAY; self.fields.len()];
        for &(bend, rest) in &self.bends[anchor] {
            for (best, step) in steps.iter_mut().zip(paths.corner_table(bend)) {
                if step.length + rest < best.length {
                    *best = Step { next: step.next, length: step.length + rest };
                }
            }
        }
        steps.into()
    }

    /// The way from each anchor to a vertex.
    fn field(&self, paths: &Paths, vertex: u32) -> &[Ways] {
        self.fields[vertex as usize].get_or_init(|| {
            let table = paths.corner_table(vertex);
            let mut field = vec![NO_WAYS; self.points.len()];
            for (anchor, bends) in self.bends.iter().enumerate() {
                let mut best = (f32::INFINITY, 0);
                for &(bend, distance) in bends {
                    let length = distance + table[bend as usize].length;
                    best = if length < best.0 { (length, bend) } else { best };
                }
                let ways = &mut field[anchor / LANES];
                ways.lengths[anchor % LANES] = best.0;
                ways.first_corners[anchor % LANES] = best.1;
            }
            field
        })
    }

    #[cold]
    fn draw_chart(&self, paths: &Paths, anchor: usize) -> Chart {
        let mut ways = vec![NO_WAYS; self.points.len()];
        let mut lengths = vec![0; ways.len() * LANES];
        let mut first_corners = lengths.clone();
        let mut views = Vec::new();
        paths.mesh.each_view(self.anchors[anchor], &mut |angle, rim| views.push((angle, rim)));
        dispatch!(Isa::new(Simd::Auto), simd => {
            for &(bend, rest) in &self.bends[anchor] {
                for (best, way) in ways.iter_mut().zip(self.field(paths, bend)) {
                    let length = way.lengths.load(simd) + rest;
                    let is_shorter = length.below(best.lengths.load(simd));
                    best.lengths = length.min(best.lengths.load(simd)).column();
                    best.first_corners.set_each(is_shorter.flags(), way.first_corners.load(simd));
                }
            }
            for ways in &mut ways {
                let length = ways.lengths.load(simd);
                let parts = (length * (1.0 / self.unit()) + 0.5).min(f32::from(IN_LINE - 1));
                let has_way = length.below(f32::INFINITY);
                ways.lengths = parts.when(has_way, f32::from(CUT_OFF)).column();
                ways.first_corners.set_each(!has_way.flags(), Ints::splat(simd, CUT_OFF.into()));
            }
            for (angle, rim) in views {
                self.mark_in_line(simd, self.anchors[anchor].point, angle, rim, &mut ways);
            }
            for (in_line, ways) in self.in_line[anchor * ways.len()..].iter().zip(&ways) {
                in_line.store(ways.lengths.load(simd).is(f32::from(IN_LINE)).flags().0, Ordering::Relaxed);
            }
            let stored = lengths.as_chunks_mut::<LANES>().0.iter_mut().zip(first_corners.as_chunks_mut::<LANES>().0);
            for ((lengths, first_corners), ways) in stored.zip(&ways) {
                let parts = ways.lengths.load(simd).to_ints().column();
                for lane in 0..LANES {
                    lengths[lane] = parts[lane] as u16;
                    first_corners[lane] = if lengths[lane] == IN_LINE { IN_LINE } else { ways.first_corners[lane] as u16 };
                }
            }
        });
        let joins_all = !first_corners[..self.anchors.len()].contains(&CUT_OFF);
        Chart { lengths: lengths.into(), first_corners: first_corners.into(), joins_all }
    }

    /// Marks the anchors that lie between an `eye` and a stretch of the rim that it sees within an angle.
    #[inline(always)]
    fn mark_in_line<S: InstructionSet>(
        &self,
        simd: S,
        eye: Point,
        [right, left]: [Point; 2],
        (start, end): (Point, Point),
        ways: &mut [Ways],
    ) {
        let Bounds { low, high } = Bounds::of([eye, start, end]).grown(self.cells.size());
        let first = self.anchors.partition_point(|anchor| anchor.point.y < low.y) / LANES;
        let last = self.anchors.partition_point(|anchor| anchor.point.y <= high.y).div_ceil(LANES);
        for (points, ways) in self.points[first..last].iter().zip(&mut ways[first..last]) {
            let points = points.load(simd);
            let offset = points - Vectors::splat(simd, eye);
            let past_right = Vectors::splat(simd, right - eye).cross(offset).at_least(0.0);
            let before_left = Vectors::splat(simd, left - eye).cross(offset).at_most(0.0);
            let before_rim = Vectors::splat(simd, end - start)
                .cross(points - Vectors::splat(simd, start))
                .at_least(0.0);
            let in_line = (past_right & before_left & before_rim).flags();
            ways.lengths.set_each(in_line, Floats::splat(simd, IN_LINE.into()));
        }
    }
}
