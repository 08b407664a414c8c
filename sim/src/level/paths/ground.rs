//! The ground that the centre of a body can be on: the field, less a margin along every wall.

use crate::math::geometry::Point;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

/// Corners lie on a lattice this fine. `f32` holds each of its points exactly, so no rounding
/// afterwards makes two sides cross.
const STEPS_PER_METRE: f32 = 1024.0;
/// The cosine of the most that the margin turns at one corner, a little over 45 degrees. Round a
/// wall's corner it is then at most a tenth wider than along the wall.
const SHARPEST_TURN: f32 = 0.69;

/// Each connected part, as rings with the ground on their left. The `obstacles` have blocked ground on theirs.
pub(super) fn parts(
    size: Point,
    obstacles: &[Vec<Vec<Point>>],
    margin: f32,
) -> Vec<Vec<Vec<Point>>> {
    let low = Point::new(margin, margin);
    let high = size - Point::new(margin, margin);
    if low.x >= high.x || low.y >= high.y {
        return Vec::new();
    }
    let on_lattice = |ring: Vec<Point>| -> Vec<IntPoint<i32>> {
        let step = |metres: f32| libm::roundf(metres * STEPS_PER_METRE) as i32;
        ring.into_iter().map(|point| IntPoint::new(step(point.x), step(point.y))).collect()
    };
    let field = [on_lattice(vec![low, Point::new(high.x, low.y), high, Point::new(low.x, high.y)])];
    let blocked: Vec<_> =
        obstacles.iter().flatten().map(|ring| on_lattice(grown(ring, margin))).collect();
    let shapes = Overlay::from_subj_and_clip(&field[..], &blocked[..])
        .overlay(OverlayRule::Difference, FillRule::Positive);
    let in_metres =
        |point: IntPoint<i32>| Point::new(point.x as f32, point.y as f32) / STEPS_PER_METRE;
    let ring_in_metres = |ring: Vec<IntPoint<i32>>| ring.into_iter().map(in_metres).collect();
    shapes.into_iter().map(|part| part.into_iter().map(ring_in_metres).collect()).collect()
}

/// A ring that winds round all that the given one does, and all within `margin` of it. It may cross itself.
fn grown(ring: &[Point], margin: f32) -> Vec<Point> {
    let mut ring = ring.to_vec();
    ring.dedup();
    while ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    let mut grown = Vec::new();
    for (index, &corner) in ring.iter().enumerate() {
        let before = ring[(index + ring.len() - 1) % ring.len()];
        let after = ring[(index + 1) % ring.len()];
        let first = (before - corner).unit().left();
        let second = (corner - after).unit().left();
        if first.cross(second) >= 0.0 {
            go_round(first, second, &mut |offset| grown.push(corner + offset * margin));
        } else {
            // Going back through a hollow corner keeps the winding right, however short its sides are.
            grown.extend([corner + first * margin, corner, corner + second * margin]);
        }
    }
    grown
}

/// The corners of a line round a circle of radius 1 that touches it at `from` and, anticlockwise, at `to`.
fn go_round(from: Point, to: Point, add: &mut impl FnMut(Point)) {
    let cos = from.dot(to);
    if cos >= SHARPEST_TURN {
        add((from + to) / (1.0 + cos));
    } else {
        let halfway = (from - to).left().unit();
        go_round(from, halfway, add);
        go_round(halfway, to, add);
    }
}
