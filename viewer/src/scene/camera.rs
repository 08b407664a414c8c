//! The one transform between the field and the screen, in both directions.

use dainte_sim::Point;
use eframe::egui::{Pos2, Rect, vec2};

/// How far a tilted camera leans from straight down, as a cosine and a sine: about 53 degrees.
const TILT: (f32, f32) = (0.6, 0.8);
/// The camera's distance, in lengths of the field. It is far enough that nothing is ever behind it.
const DISTANCE: f32 = 2.2;
const MARGIN: f32 = 14.0;

#[derive(Clone, Copy)]
pub struct Camera {
    /// The point looked at, or nothing for the field's middle.
    pub centre: Option<Point>,
    /// At 1 the whole field fits.
    pub zoom: f32,
    pub tilted: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: None, zoom: 1.0, tilted: false }
    }
}

impl Camera {
    pub fn projection(&self, field: Point, area: Rect) -> Projection {
        let (cos, sin) = if self.tilted { TILT } else { (1.0, 0.0) };
        let distance = DISTANCE * field.x.max(field.y);
        let nearest = distance / (distance - field.y / 2.0 * sin);
        let room = (area.size() - vec2(2.0, 2.0) * MARGIN).max(vec2(1.0, 1.0));
        let scale = self.zoom * (room.x / field.x).min(room.y / (field.y * cos)) / nearest;
        Projection {
            centre: self.centre.unwrap_or(field * 0.5),
            area,
            scale,
            zoom: self.zoom,
            cos,
            sin,
            distance,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Projection {
    pub centre: Point,
    pub area: Rect,
    /// Pixels in a metre, at the centre.
    pub scale: f32,
    pub zoom: f32,
    cos: f32,
    sin: f32,
    distance: f32,
}

impl Projection {
    pub fn is_tilted(&self) -> bool {
        self.sin > 0.0
    }

    /// Where a point at a height above the ground shows.
    pub fn raised(&self, point: Point, height: f32) -> Pos2 {
        let Point { x, y } = point - self.centre;
        let depth =
            (self.distance + y * self.sin - height * self.cos * self.sin).max(0.1 * self.distance);
        self.area.center()
            + vec2(x, -(y * self.cos + height * self.sin)) * (self.scale * self.distance / depth)
    }

    pub fn flat(&self, point: Point) -> Pos2 {
        self.raised(point, 0.0)
    }

    /// The point of the ground under a pixel.
    pub fn ground(&self, pixel: Pos2) -> Point {
        let seen = (pixel - self.area.center()) / self.scale;
        let y = -seen.y * self.distance
            / (self.distance * self.cos + seen.y * self.sin).max(0.1 * self.distance);
        self.centre + Point::new(seen.x * (self.distance + y * self.sin) / self.distance, y)
    }

    /// Part of a circle on the ground, through `degrees` round a `heading`.
    pub fn arc(&self, centre: Point, radius: f32, heading: f32, degrees: f32) -> Vec<Pos2> {
        let corners = ((radius * self.scale).sqrt() * 5.0).clamp(10.0, 96.0) as u16;
        let at =
            |corner| f64::from(heading + degrees * (f32::from(corner) / f32::from(corners) - 0.5));
        (0..corners + u16::from(degrees < 360.0))
            .map(|corner| self.flat(centre + Point::at_heading(at(corner)) * radius))
            .collect()
    }

    pub fn circle(&self, centre: Point, radius: f32) -> Vec<Pos2> {
        self.arc(centre, radius, 0.0, 360.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_under_a_point_is_that_point_and_the_whole_field_fits() {
        let area = Rect::from_min_size(Pos2::new(30.0, 40.0), vec2(500.0, 300.0));
        for tilted in [false, true] {
            let lens =
                Camera { tilted, ..Camera::default() }.projection(Point::new(40.0, 90.0), area);
            for corner in
                [(0.0, 0.0), (40.0, 0.0), (40.0, 90.0), (7.0, 61.0)].map(|(x, y)| Point::new(x, y))
            {
                assert!(area.contains(lens.flat(corner)));
                assert!((lens.ground(lens.flat(corner)) - corner).length() < 1e-3);
            }
        }
    }
}
