//! The questions about a whole squad agree with going through every side in `f64`.

use super::*;
use crate::math::lanes::{Flags, Floats, Mask};
use crate::math::random::Key;

/// The share of the way from `from` to `to` at which each side is crossed, and that side.
fn crossings(rings: &[Vec<Point>], from: Point, to: Point) -> Vec<(f64, Point)> {
    let cross =
        |a: Point, b: Point| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x);
    let crossing = |(start, end): (Point, Point)| {
        let path = to - from;
        let side = end - start;
        let shares = [side, path].map(|line| cross(start - from, line) / cross(path, side));
        shares.iter().all(|share| (0.0..=1.0).contains(share)).then_some((shares[0], side))
    };
    rings.iter().flat_map(|ring| polygon::sides(ring)).filter_map(crossing).collect()
}

#[test]
fn squads_see_and_feel_the_walls_that_a_plain_search_finds() {
    // A tree of one level, and one of three.
    for rows in [4_u32, 40] {
        let side = rows as f32 * 10.0;
        let triangle = |index: u32| {
            let corner = Point::new((index % rows * 10 + 2) as f32, (index / rows * 10 + 3) as f32);
            vec![corner, corner + Point::new(5.0, 1.0), corner + Point::new(2.0, 4.0)]
        };
        let rings: Vec<_> = (0..rows * rows).map(triangle).collect();
        let walls = Walls::new(rings.iter(), Point::new(side, side));
        let mut blocked_lanes = 0;
        for (round, simd) in (0..30).zip([Simd::Auto, Simd::Avx2, Simd::Baseline].iter().cycle()) {
            let number = |name, lane: usize| Key::new(round).purpose(name).for_player(lane as u32);
            let from: [_; LANES] =
                std::array::from_fn(|at| Point::new(number("x", at), number("y", at)) * side);
            let heading: [_; LANES] = std::array::from_fn(|at| {
                Point::at_heading(f64::from(number("heading", at)) * 360.0)
            });
            let length = 8.0;
            let half_width = 0.4;
            let among = Flags(0x7FFE);
            let (blocked, distances, normals) = dispatch!(Isa::new(*simd), simd => {
                let from = Vectors::from_array(simd, from);
                let heading = Vectors::from_array(simd, heading);
                let blocked = walls.between_each(from, from + heading * length, among.load(simd));
                let hits = walls.first_hits(from, heading, Floats::splat(simd, length), half_width, among.load(simd));
                (blocked.flags(), hits.distance.to_array(), hits.normal.to_array())
            });
            for lane in 0..LANES {
                let ray = |left: f32| {
                    let start = from[lane] + heading[lane].left() * left;
                    let found = crossings(&rings, start, start + heading[lane] * length);
                    found.into_iter().filter(move |_| among.has(lane))
                };
                assert_eq!(blocked.has(lane), ray(0.0).next().is_some());
                let entries = [0.0, half_width, -half_width].into_iter().flat_map(ray);
                let entries = entries.filter(|(_, side)| side.left().dot(heading[lane]) > 0.0);
                match entries.min_by(|a, b| a.0.total_cmp(&b.0)) {
                    Some((share, side)) => {
                        assert!((distances[lane] - share as f32 * length).abs() < 0.01);
                        assert!((normals[lane] + side.left().unit()).length() < 1e-3);
                    }
                    None => assert!(distances[lane] >= length),
                }
            }
            blocked_lanes += blocked.size();
        }
        assert!(blocked_lanes > 50, "only {blocked_lanes} lines met a wall");
    }
}

#[test]
fn lines_of_any_length_meet_the_walls_that_a_plain_search_finds() {
    let number = |round: u64, name: &str, index: usize| {
        Key::new(round).purpose(name).for_player(index as u32)
    };
    let slab = |index: usize| {
        let corner = Point::new((index % 6 * 6 + 3) as f32, (index / 6 * 6 + 3) as f32);
        let along = Point::at_heading(f64::from(number(0, "turn", index)) * 360.0);
        vec![corner - along * 2.5, corner + along * 2.5, corner + along.left() * 0.4]
    };
    let rings: Vec<_> = (0..36).map(slab).collect();
    let walls = Walls::new(rings.iter(), Point::new(40.0, 40.0));
    let rounds = 1500;
    let mut blocked_lines = 0;
    for round in 0..rounds {
        let from: [_; LANES] = std::array::from_fn(|lane| {
            Point::new(number(round, "x", lane), number(round, "y", lane)) * 40.0
        });
        // They reach from within the first shell to far off the field.
        let to: [_; LANES] = std::array::from_fn(|lane| {
            let heading = Point::at_heading(f64::from(number(round, "heading", lane)) * 360.0);
            from[lane] + heading * (1 << (lane / 2)) as f32
        });
        dispatch!(Isa::new(Simd::Auto), simd => {
            let ends = [from, to].map(|points| Vectors::from_array(simd, points));
            let blocked = walls.between_each(ends[0], ends[1], Mask::splat(simd, true)).flags();
            for lane in 0..LANES {
                let expected = !crossings(&rings, from[lane], to[lane]).is_empty();
                assert_eq!(blocked.has(lane), expected);
                assert_eq!(walls.between(simd, from[lane], to[lane]), expected);
            }
            blocked_lines += u64::from(blocked.size());
        });
    }
    assert!((4 * rounds..12 * rounds).contains(&blocked_lines), "{blocked_lines}");
}

#[test]
fn the_table_of_sight_agrees_with_a_plain_search_both_when_it_is_filled_and_when_it_is_read() {
    let slab = |index: usize| {
        let corner = Point::new((index % 3 * 12 + 6) as f32, (index / 3 * 12 + 6) as f32);
        let along = Point::at_heading(index as f64 * 50.0);
        vec![corner - along * 5.0, corner + along * 5.0, corner + along.left() * 0.4]
    };
    let rings: Vec<_> = (0..9).map(slab).collect();
    let walls = Walls::new(rings.iter(), Point::new(40.0, 40.0));
    let rounds = 20_000;
    let mut hidden_lines = 0;
    for round in 0..rounds {
        let point = |index: usize| {
            let key = Key::new(round).with(index as u64);
            Point::new(key.for_player(0), key.for_player(1)) * 40.0
        };
        let eyes: [_; LANES] = std::array::from_fn(point);
        let other = point(LANES);
        let hidden = dispatch!(Isa::new(Simd::Auto), simd => {
            let eyes = Vectors::from_array(simd, eyes);
            walls.hide(simd, &eyes.column(), &walls.footing(eyes), other, Flags::ALL)
        });
        assert_eq!(
            hidden,
            Flags::ALL.only(|lane| !crossings(&rings, eyes[lane], other).is_empty())
        );
        hidden_lines += u64::from(hidden.size());
    }
    assert!((4 * rounds..14 * rounds).contains(&hidden_lines), "{hidden_lines}");
}
