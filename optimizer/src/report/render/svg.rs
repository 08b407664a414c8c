//! The one writer of SVG, for charts and for pictures of matches.

use maud::{Markup, PreEscaped, html};

/// How an outline is filled and stroked. A colour is as SVG writes it.
#[derive(Clone, Copy, Default)]
pub struct Paint<'a> {
    /// The colour inside.
    pub fill: Option<&'a str>,
    /// The colour of the line, and its width.
    pub stroke: Option<(&'a str, f32)>,
    /// The lengths of the line's dashes and gaps.
    pub dashes: Option<&'a str>,
    /// With none it is opaque.
    pub opacity: Option<f32>,
}

/// How text is set.
#[derive(Clone, Copy)]
pub struct Font<'a> {
    /// In pixels.
    pub size: f32,
    /// `start`, `middle` or `end`.
    pub anchor: &'a str,
    /// As SVG writes it.
    pub colour: &'a str,
    /// With none it is opaque.
    pub opacity: Option<f32>,
    /// It has a heavier weight.
    pub is_bold: bool,
    /// It reads upwards.
    pub is_upright: bool,
}

impl Font<'_> {
    /// Plain text in the drawing's own colour.
    pub const PLAIN: Font<'static> = Font {
        size: 13.0,
        anchor: "start",
        colour: INK,
        opacity: None,
        is_bold: false,
        is_upright: false,
    };
}

/// The colour of the text round a drawing, or in a file the one that [`Drawing::into_file`] is given.
pub(super) const INK: &str = "currentColor";

/// A drawing while it is made. Lengths are pixels, with y downwards.
#[derive(Default)]
pub struct Drawing(String);

/// The outline through some points, as SVG writes it. A single point has none.
pub fn outline(points: impl IntoIterator<Item = [f32; 2]>, is_closed: bool) -> String {
    let points: Vec<_> = points.into_iter().map(|[x, y]| format!("{x:.1} {y:.1}")).collect();
    if points.len() < 2 {
        String::new()
    } else {
        format!("M{}{}", points.join("L"), if is_closed { "Z" } else { "" })
    }
}

fn two_decimals(number: f32) -> String {
    format!("{number:.2}")
}

impl Drawing {
    fn add(&mut self, element: Markup) {
        self.0 += &element.0;
        self.0.push('\n');
    }

    /// Draws an [`outline`].
    pub fn path(&mut self, outline: &str, Paint { fill, stroke, dashes, opacity }: Paint<'_>) {
        if !outline.is_empty() {
            let (colour, width) = stroke.unzip();
            self.add(html! {
                path d=(outline) fill=(fill.unwrap_or("none")) stroke=[colour] stroke-width=[width]
                    stroke-dasharray=[dashes] opacity=[opacity.map(two_decimals)] {}
            });
        }
    }

    pub(super) fn circle(&mut self, [x, y]: [f32; 2], radius: f32, paint: Paint<'_>) {
        let arcs =
            format!("a{radius} {radius} 0 1 0 {0} 0a{radius} {radius} 0 1 0 -{0} 0", 2.0 * radius);
        self.path(&format!("M{:.1} {y:.1}{arcs}", x - radius), paint);
    }

    /// Writes some text, which may be a user's.
    pub fn text(&mut self, [x, y]: [f32; 2], text: &str, font: Font<'_>) {
        // XML has no way to write these, even escaped.
        let legal =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
        let turn = font.is_upright.then(|| format!("rotate(-90 {x:.1} {y:.1})"));
        self.add(html! {
            text x=(format!("{x:.1}")) y=(format!("{y:.1}")) text-anchor=(font.anchor) font-size=(font.size)
                fill=(font.colour) opacity=[font.opacity.map(two_decimals)]
                font-weight=[font.is_bold.then_some(600)] transform=[turn] { (legal) }
        });
    }

    /// Shows the part of another drawing that lies in a rectangle, with that part's corner at `place`.
    pub fn inset(
        &mut self,
        place: [f32; 2],
        [left, top]: [f32; 2],
        [width, height]: [f32; 2],
        inner: Self,
    ) {
        self.add(html! {
            svg x=(place[0]) y=(place[1]) width=(width) height=(height)
                viewBox=(format!("{left} {top} {width} {height}")) { (PreEscaped(inner.0)) }
        });
    }

    /// As a part of a page, which gives it its size and its colours.
    pub(super) fn into_element(
        self,
        [width, height]: [f32; 2],
        class: &str,
        label: &str,
    ) -> Markup {
        html! {
            svg class=(class) role="img" aria-label=(label) stroke-linejoin="round"
                viewBox=(format!("0 0 {width} {height}")) { (PreEscaped(self.0)) }
        }
    }

    /// As a file of its own.
    pub fn into_file(self, [width, height]: [f32; 2], paper: &str, ink: &str) -> String {
        let file = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox=(format!("0 0 {width} {height}"))
                font-family="sans-serif" stroke-linejoin="round" color=(ink) {
                rect width=(width) height=(height) fill=(paper) {}
                (PreEscaped(self.0))
            }
        };
        file.0 + "\n"
    }
}
