//! How far a player sees in each direction, before a wall.

use dainte_sim::Point;

/// Degrees between two rays.
const STEP: f32 = 1.5;

/// The edge of what can be seen from `eye` within a `range`, through `degrees` round a `heading`.
pub fn edge(
    obstacles: &[Vec<Vec<Point>>],
    eye: Point,
    range: f32,
    heading: f32,
    degrees: f32,
) -> Vec<Point> {
    let is_near = |&(start, end): &(Point, Point)| {
        start.x.min(end.x) < range
            && start.x.max(end.x) > -range
            && start.y.min(end.y) < range
            && start.y.max(end.y) > -range
    };
    let sides =
        obstacles.iter().flatten().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let near: Vec<_> =
        sides.map(|(&start, &end)| (start - eye, end - eye)).filter(is_near).collect();
    let rays = (degrees / STEP).ceil().max(1.0) as u16;
    let end_of_ray = |ray: u16| {
        let along = Point::at_heading(
            (heading + degrees * (f32::from(ray) / f32::from(rays) - 0.5)).into(),
        );
        let crossed = near
            .iter()
            .filter(|(start, end)| (along.cross(*start) < 0.0) != (along.cross(*end) < 0.0));
        let distances =
            crossed.map(|&(start, end)| start.cross(end - start) / along.cross(end - start));
        eye + along * distances.filter(|&distance| distance >= 0.0).fold(range, f32::min)
    };
    (0..=rays).map(end_of_ray).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sight_ends_at_a_wall_ahead_and_at_the_range_behind() {
        let wall =
            [(4.0, -50.0), (5.0, -50.0), (5.0, 50.0), (4.0, 50.0)].map(|(x, y)| Point::new(x, y));
        for end in edge(&[vec![wall.into()]], Point::ZERO, 10.0, 0.0, 360.0) {
            let expected = if end.unit().x > 0.4 { 4.0 / end.unit().x } else { 10.0 };
            assert!((end.length() - expected).abs() < 1e-3, "{end:?}");
        }
    }
}
