//! Shapes as SVG.

use crate::scene::{Palette, Shape};
use dainte::analysis::escaped;
use eframe::egui::{Color32, Pos2, Rect, Vec2};
use std::fmt::Write;

pub struct Writer(String);

fn paint(attribute: &str, colour: Color32) -> String {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    let opacity = if alpha == u8::MAX {
        String::new()
    } else {
        format!(" {attribute}-opacity=\"{:.2}\"", f32::from(alpha) / 255.0)
    };
    format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

fn path(points: &[Pos2]) -> String {
    points
        .iter()
        .enumerate()
        .map(|(index, at)| format!("{}{:.1} {:.1}", if index == 0 { 'M' } else { 'L' }, at.x, at.y))
        .collect()
}

impl Writer {
    pub fn new(Vec2 { x: width, y: height }: Vec2, palette: Palette) -> Self {
        Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"sans-serif\" stroke-linejoin=\"round\">\n<rect width=\"{width}\" height=\"{height}\" {}/>\n",
            paint("fill", palette.paper)
        ))
    }

    pub fn clipped(&mut self, area: Rect, shapes: &[Shape]) {
        let (Pos2 { x, y }, Vec2 { x: width, y: height }) = (area.min, area.size());
        let _ = writeln!(
            self.0,
            "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\">"
        );
        shapes.iter().for_each(|shape| self.shape(shape));
        self.0.push_str("</svg>\n");
    }

    pub fn shape(&mut self, shape: &Shape) {
        let stroke = |width: &f32, colour: &Color32| {
            format!("fill=\"none\" stroke-width=\"{width}\" {}", paint("stroke", *colour))
        };
        let (outline, style) = match shape {
            Shape::Fill(corners, colour) => (path(corners) + "Z", paint("fill", *colour)),
            Shape::Triangles(corners, colour) => (
                corners.chunks(3).map(|triangle| path(triangle) + "Z").collect(),
                paint("fill", *colour),
            ),
            Shape::Line(points, width, colour) => (path(points), stroke(width, colour)),
            Shape::Outline(corners, width, colour) => (path(corners) + "Z", stroke(width, colour)),
            Shape::Text(centre, text, colour) => {
                return self.text(*centre + Vec2::new(0.0, 4.0), "middle", 12.0, text, *colour);
            }
        };
        if outline.contains('L') {
            let _ = writeln!(self.0, "<path d=\"{outline}\" {style}/>");
        }
    }

    pub fn text(
        &mut self,
        Pos2 { x, y }: Pos2,
        anchor: &str,
        size: f32,
        text: &str,
        colour: Color32,
    ) {
        let _ = writeln!(
            self.0,
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" font-size=\"{size}\" {}>{}</text>",
            paint("fill", colour),
            escaped(text)
        );
    }

    pub fn finish(self) -> String {
        self.0 + "</svg>\n"
    }
}
