//! Shapes as SVG.

use crate::scene::Shape;
use dainte::internal::{Drawing, Font, Paint, hex, outline};
use eframe::egui::{Color32, Pos2};

/// A colour as SVG writes it, with its opacity unless it is opaque.
fn parts(colour: Color32) -> (String, Option<f32>) {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    (hex([red, green, blue]), (alpha < u8::MAX).then(|| f32::from(alpha) / 255.0))
}

pub fn draw(drawing: &mut Drawing, shape: &Shape) {
    let through = |points: &[Pos2], is_closed| {
        outline(points.iter().map(|point| [point.x, point.y]), is_closed)
    };
    let (outline, width, colour) = match shape {
        Shape::Fill(corners, colour) => (through(corners, true), None, colour),
        Shape::Triangles(corners, colour) => {
            (corners.chunks(3).map(|triangle| through(triangle, true)).collect(), None, colour)
        }
        Shape::Line(points, width, colour) => (through(points, false), Some(*width), colour),
        Shape::Outline(corners, width, colour) => (through(corners, true), Some(*width), colour),
        Shape::Text(centre, text, colour) => {
            let (colour, opacity) = parts(*colour);
            let font =
                Font { size: 12.0, anchor: "middle", colour: &colour, opacity, ..Font::PLAIN };
            return drawing.text([centre.x, centre.y + 4.0], text, font);
        }
    };
    let (colour, opacity) = parts(*colour);
    let fill = width.is_none().then_some(colour.as_str());
    let stroke = width.map(|width| (colour.as_str(), width));
    drawing.path(&outline, Paint { fill, stroke, dashes: None, opacity });
}
