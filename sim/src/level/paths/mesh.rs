//! The ground as triangles, in which a point is found and a straight line is followed.

use crate::math::geometry::Point;
use arrayvec::ArrayVec;

/// In place of a region: the triangle is not ground.
pub(super) const BLOCKED: u32 = u32::MAX;
/// Metres by which a point that is brought onto the ground is put inside its rim.
const INSIDE: f32 = 0.001;

#[derive(Clone, Debug)]
pub(super) struct Triangle {
    /// Anticlockwise. Side `i` runs from corner `i` to the next.
    pub corners: [Point; 3],
    pub vertices: [u32; 3],
    /// For each side, the same side in the triangle beyond it.
    pub across: [Side; 3],
    /// Ground of one region is all joined.
    pub region: u32,
    /// Metres into a dead end.
    pub dead_end: f32,
}

/// A side of a triangle, as four times the triangle's index plus its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side(u32);

impl Side {
    /// Beyond the frame that lies round the field.
    pub const NONE: Self = Self(u32::MAX);

    pub fn new(triangle: usize, index: usize) -> Self {
        Self((4 * triangle + index) as u32)
    }

    pub fn triangle(self) -> usize {
        self.0 as usize / 4
    }

    pub fn index(self) -> usize {
        self.0 as usize % 4
    }
}

/// A point of the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub point: Point,
    pub(super) triangle: usize,
}

#[derive(Debug)]
pub(super) struct Mesh {
    /// They cover the field and a frame round it.
    pub triangles: Vec<Triangle>,
    /// For each cell of a grid, row by row, a triangle near it to start looking from.
    starts: Vec<u32>,
    columns: usize,
    cells_per_metre: f32,
    size: Point,
}

/// Twice the area of a triangle, positive if its corners run anticlockwise. It is exact for corners of the ground.
#[inline(always)]
pub(super) fn turn(a: Point, b: Point, c: Point) -> f64 {
    let x = f64::from(a.x);
    let y = f64::from(a.y);
    (f64::from(b.x) - x) * (f64::from(c.y) - y) - (f64::from(b.y) - y) * (f64::from(c.x) - x)
}

impl Triangle {
    #[inline(always)]
    pub fn side(&self, index: usize) -> (Point, Point) {
        (self.corners[index % 3], self.corners[(index + 1) % 3])
    }

    pub fn centre(&self) -> Point {
        (self.corners[0] + self.corners[1] + self.corners[2]) / 3.0
    }

    pub fn is_ground(&self) -> bool {
        self.region != BLOCKED
    }
}

impl Mesh {
    pub fn new(triangles: Vec<Triangle>, size: Point) -> Self {
        let columns = (2 * triangles.len()).isqrt().clamp(8, 1024);
        let cells_per_metre = columns as f32 / size.x.max(size.y);
        let mut mesh = Self { triangles, starts: Vec::new(), columns, cells_per_metre, size };
        for cell in 0..columns * columns {
            let centre = Point::new((cell % columns) as f32 + 0.5, (cell / columns) as f32 + 0.5);
            let neighbour = cell.checked_sub(if cell % columns == 0 { columns } else { 1 });
            let start = neighbour.map_or(0, |neighbour| mesh.starts[neighbour]);
            mesh.starts
                .push(mesh.walk(start as usize, mesh.on_field(centre / cells_per_metre)) as u32);
        }
        mesh
    }

    fn on_field(&self, point: Point) -> Point {
        Point::new(point.x.clamp(0.0, self.size.x), point.y.clamp(0.0, self.size.y))
    }

    /// The triangle that holds a point of the field.
    fn holder(&self, point: Point) -> usize {
        let cell = |metres: f32| ((metres * self.cells_per_metre) as usize).min(self.columns - 1);
        self.walk(self.starts[cell(point.y) * self.columns + cell(point.x)] as usize, point)
    }

    fn walk(&self, mut at: usize, point: Point) -> usize {
        // Always trying the sides in one order could lead round in a circle.
        let mut dice = 1_u32;
        loop {
            let triangle = &self.triangles[at];
            let [a, b, c] = triangle.corners;
            let is_beyond =
                [turn(a, b, point) < 0.0, turn(b, c, point) < 0.0, turn(c, a, point) < 0.0];
            dice = dice.wrapping_mul(747_796_405).wrapping_add(1);
            let order = if dice >> 31 == 0 { [0, 1, 2] } else { [2, 1, 0] };
            match order.into_iter().find(|&side| is_beyond[side]) {
                Some(side) => at = triangle.across[side].triangle(),
                None => return at,
            }
        }
    }

    /// The point itself, if it is on the ground.
    pub fn spot_at(&self, point: Point) -> Option<Spot> {
        let triangle = (self.on_field(point) == point).then(|| self.holder(point))?;
        self.triangles[triangle].is_ground().then_some(Spot { point, triangle })
    }

    /// The point of the ground that is nearest to this one, unless there is no ground.
    pub fn spot_near(&self, point: Point) -> Option<Spot> {
        let point = self.on_field(point);
        let mut at = self.holder(point);
        if self.triangles[at].is_ground() {
            return Some(Spot { point, triangle: at });
        }
        // Blocked triangles are opened outwards from the point, nearest side first.
        let mut sides = ArrayVec::<(f32, Point, usize), 32>::new();
        for opened in 0..self.triangles.len() {
            let triangle = &self.triangles[at];
            for (index, across) in triangle.across.into_iter().enumerate() {
                let (start, end) = triangle.side(index);
                // A point on the very rim may have been given to the blocked triangle beside it.
                let is_outwards =
                    turn(start, end, point) > 0.0 || opened == 0 && turn(start, end, point) == 0.0;
                if across != Side::NONE && is_outwards {
                    let foot = point.nearest_on(start, end);
                    let distance = foot.distance(point);
                    if sides.is_full() {
                        sides.remove(0);
                    }
                    let place = sides.partition_point(|side| side.0 > distance);
                    sides.insert(place, (distance, foot, across.triangle()));
                }
            }
            let foot;
            (_, foot, at) = sides.pop()?;
            if self.triangles[at].is_ground() {
                let inwards = self.triangles[at].centre() - foot;
                return Some(Spot {
                    point: foot + inwards * (INSIDE / inwards.length().max(INSIDE)),
                    triangle: at,
                });
            }
        }
        None
    }

    /// The side at which the line from `from` to `to` leaves the ground, if it does.
    #[inline]
    pub fn barrier(&self, from: Spot, to: Point) -> Option<(Point, Point)> {
        let mut triangle = &self.triangles[from.triangle];
        let is_left = triangle.corners.map(|corner| turn(from.point, to, corner) > 0.0);
        let Some(mut exit) = (0..3).find(|&side| !is_left[side] && is_left[(side + 1) % 3]) else {
            // The line only touches the triangle that it starts from.
            return (to != from.point && !triangle.corners.contains(&to))
                .then_some((from.point, from.point));
        };
        loop {
            let (start, end) = triangle.side(exit);
            if turn(start, end, to) >= 0.0 {
                return None;
            }
            let entry = triangle.across[exit];
            triangle = &self.triangles[entry.triangle()];
            if !triangle.is_ground() {
                return Some((start, end));
            }
            let apex = triangle.corners[(entry.index() + 2) % 3];
            exit = (entry.index() + if turn(from.point, to, apex) > 0.0 { 1 } else { 2 }) % 3;
        }
    }

    /// How many metres the ground goes on in a `direction` of length 1, up to `most`.
    pub fn reach(&self, from: Spot, direction: Point, most: f32) -> f32 {
        let Some((start, end)) = self.barrier(from, from.point + direction * most) else {
            return most;
        };
        let closing = direction.cross(end - start);
        if closing > 0.0 {
            ((start - from.point).cross(end - start) / closing).clamp(0.0, most)
        } else {
            0.0
        }
    }

    /// Calls `visit` with each vertex that `eye` sees through the side `entry` and between the
    /// points `right` and `left`, at most `depth` triangles away. It looks only into such angles as
    /// `is_wanted` accepts the bounds of.
    pub fn look(
        &self,
        eye: Point,
        entry: Side,
        [right, left]: [Point; 2],
        depth: u32,
        is_wanted: &impl Fn(Point, Point) -> bool,
        visit: &mut impl FnMut(u32),
    ) {
        let triangle = &self.triangles[entry.triangle()];
        if depth == 0 || !triangle.is_ground() || !is_wanted(right, left) {
            return;
        }
        let right_side = (entry.index() + 1) % 3;
        let left_side = (entry.index() + 2) % 3;
        let apex = triangle.corners[left_side];
        let past_right = turn(eye, right, apex) > 0.0;
        let before_left = turn(eye, left, apex) < 0.0;
        if past_right && before_left {
            visit(triangle.vertices[left_side]);
        }
        if past_right {
            let angle = [right, if before_left { apex } else { left }];
            self.look(eye, triangle.across[right_side], angle, depth - 1, is_wanted, visit);
        }
        if before_left {
            let angle = [if past_right { apex } else { right }, left];
            self.look(eye, triangle.across[left_side], angle, depth - 1, is_wanted, visit);
        }
    }

    /// Calls `visit` with each stretch of the rim that is seen from a spot: the two points between
    /// which it is seen, right before left, and the side that it is part of.
    pub fn each_view(&self, from: Spot, visit: &mut impl FnMut([Point; 2], (Point, Point))) {
        let triangle = &self.triangles[from.triangle];
        for index in 0..3 {
            self.view_through(from.point, triangle, index, triangle.side(index).into(), visit);
        }
    }

    fn view_through(
        &self,
        eye: Point,
        triangle: &Triangle,
        side: usize,
        [right, left]: [Point; 2],
        visit: &mut impl FnMut([Point; 2], (Point, Point)),
    ) {
        let entry = triangle.across[side];
        let next = &self.triangles[entry.triangle()];
        if !next.is_ground() {
            return visit([right, left], triangle.side(side));
        }
        let right_side = (entry.index() + 1) % 3;
        let left_side = (entry.index() + 2) % 3;
        let apex = next.corners[left_side];
        let past_right = turn(eye, right, apex) > 0.0;
        let before_left = turn(eye, left, apex) < 0.0;
        if past_right {
            self.view_through(
                eye,
                next,
                right_side,
                [right, if before_left { apex } else { left }],
                visit,
            );
        }
        if before_left {
            self.view_through(
                eye,
                next,
                left_side,
                [if past_right { apex } else { right }, left],
                visit,
            );
        }
    }

    /// Calls `visit` with each vertex that is seen from a spot, at most `depth` triangles away.
    pub fn each_seen(&self, from: Spot, depth: u32, mut visit: impl FnMut(u32)) {
        let triangle = &self.triangles[from.triangle];
        for index in 0..3 {
            visit(triangle.vertices[index]);
            self.look(
                from.point,
                triangle.across[index],
                triangle.side(index).into(),
                depth,
                &|_, _| true,
                &mut visit,
            );
        }
    }
}
