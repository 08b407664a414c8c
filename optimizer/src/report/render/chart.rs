//! A chart as SVG: a file of its own, or a part of a page.

use super::palette::{Theme, dash_pattern, hex, series_colour};
use super::scale::Scale;
use super::svg::{Drawing, Font, INK, Paint, outline};
use crate::report::{Chart, Panel, Series};
use maud::{Markup, html};

/// The sizes of a panel, in pixels.
const WIDE: [f32; 2] = [760.0, 420.0];
const SMALL: [f32; 2] = [330.0, 240.0];
const ON_A_PHONE: [f32; 2] = [358.0, 300.0];
const GRID_COLUMNS: usize = 3;
/// Pixels round a panel's plotting area.
const LEFT: f32 = 64.0;
const TOP: f32 = 34.0;
const RIGHT: f32 = 20.0;
const BOTTOM: f32 = 48.0;
const LEGEND_ROW: f32 = 20.0;
const NOTE_ROW: f32 = 16.0;
/// A line has at most about this many points, which is more than it has pixels.
const MOST_POINTS: usize = 1000;
/// A line with no more points than this shows each of them.
const MOST_DOTS: usize = 11;

impl Chart {
    /// The series that have names.
    pub fn legend(&self) -> impl Iterator<Item = &Series> {
        self.panels
            .iter()
            .take(1)
            .flat_map(|panel| &panel.series)
            .filter(|series| !series.label.is_empty())
    }

    /// The chart as a file, with its legend and its notes below.
    pub fn to_svg(&self, theme: Theme) -> String {
        let (columns, size) = if self.is_grid { (GRID_COLUMNS, SMALL) } else { (1, WIDE) };
        let mut drawing = Drawing::default();
        for (index, panel) in self.panels.iter().enumerate() {
            let place = [(index % columns) as f32 * size[0], (index / columns) as f32 * size[1]];
            drawing.inset(place, [0.0; 2], size, self.draw(panel, size));
        }
        let width = size[0] * columns as f32;
        let mut height = size[1] * self.panels.len().div_ceil(columns) as f32;

        let longest = self.legend().map(|series| series.label.chars().count()).max().unwrap_or(0);
        let entry_width = 50.0 + 7.0 * longest as f32;
        let in_a_row = (((width - LEFT) / entry_width) as usize).max(1);
        for (index, series) in self.legend().enumerate() {
            let x = LEFT + (index % in_a_row) as f32 * entry_width;
            let y = height + 8.0 + (index / in_a_row) as f32 * LEGEND_ROW;
            draw_line(&mut drawing, series, [[x, y], [x + 22.0, y]]);
            drawing.text([x + 28.0, y + 4.0], &series.label, Font::PLAIN);
        }
        height += LEGEND_ROW * self.legend().count().div_ceil(in_a_row) as f32;
        for note in &self.notes {
            height += NOTE_ROW;
            drawing.text(
                [LEFT, height],
                note,
                Font { size: 12.0, opacity: Some(0.7), ..Font::PLAIN },
            );
        }
        let palette = theme.palette(hex);
        drawing.into_file([width, height + 14.0], &palette.paper, &palette.ink)
    }

    /// The chart in a page. A wide panel is drawn for a phone too, so that its text keeps its size there.
    pub(super) fn to_html(&self) -> Markup {
        let drawn = |panel: &Panel, size, class| {
            let label = format!("{} against {}", panel.y_label, panel.x_label);
            self.draw(panel, size).into_element(size, class, &label)
        };
        let sample = |series: &Series| {
            let mut drawing = Drawing::default();
            draw_line(&mut drawing, series, [[0.0, 5.0], [22.0, 5.0]]);
            drawing.into_element([22.0, 10.0], "sample", "")
        };
        html! {
            figure.chart {
                div.grid[self.is_grid] {
                    @for panel in &self.panels {
                        @if self.is_grid {
                            (drawn(panel, SMALL, "small"))
                        } @else {
                            (drawn(panel, WIDE, "wide"))
                            (drawn(panel, ON_A_PHONE, "narrow"))
                        }
                    }
                }
                ul.key { @for series in self.legend() { li { (sample(series)) (series.label) } } }
                figcaption.note { (self.notes.join(" ")) }
            }
        }
    }

    fn draw(&self, panel: &Panel, size: [f32; 2]) -> Drawing {
        let points =
            self.panels.iter().flat_map(|panel| &panel.series).flat_map(|series| &series.band.0);
        let heights =
            points.flat_map(|(_, found)| [Some(found.mean), found.low, found.high]).flatten();
        let marks = || panel.marks.iter().map(|(_, place)| place);
        let across = panel.series.iter().flat_map(|series| &series.band.0).map(|point| point.0);
        let across = across
            .chain(panel.rules.iter().map(|rule| rule.0))
            .chain(marks().map(|place| place[0]));
        let mut plot = Plot {
            drawing: Drawing::default(),
            x: Scale::covering(across, (f64::from(size[0]) / 80.0).max(5.0)),
            y: Scale::covering(
                heights.chain(marks().map(|place| place[1])),
                f64::from(size[1]) / 55.0,
            ),
            right: size[0] - RIGHT,
            bottom: size[1] - BOTTOM,
        };
        plot.draw_axes(panel);
        for series in &panel.series {
            plot.draw_series(series, !panel.marks.is_empty());
        }
        plot.draw_marks(panel);
        plot.drawing
    }
}

fn draw_line(drawing: &mut Drawing, series: &Series, points: impl IntoIterator<Item = [f32; 2]>) {
    let colour = hex(series_colour(series.colour));
    let dashes = Some(dash_pattern(series.colour, series.dashes));
    drawing.path(
        &outline(points, false),
        Paint { stroke: Some((&colour, 2.0)), dashes, ..Paint::default() },
    );
}

/// A panel while it is drawn.
struct Plot {
    drawing: Drawing,
    x: Scale,
    y: Scale,
    right: f32,
    bottom: f32,
}

impl Plot {
    fn across(&self, x: f64) -> f32 {
        LEFT + self.x.share(x) as f32 * (self.right - LEFT)
    }

    fn up(&self, y: f64) -> f32 {
        self.bottom - self.y.share(y) as f32 * (self.bottom - TOP)
    }

    fn place(&self, x: f64, y: f64) -> [f32; 2] {
        [self.across(x), self.up(y)]
    }

    fn draw_axes(&mut self, panel: &Panel) {
        let Self { right, bottom, .. } = *self;
        let faint = Paint { stroke: Some((INK, 1.0)), opacity: Some(0.13), ..Paint::default() };
        let centred = Font { anchor: "middle", ..Font::PLAIN };
        for (value, label) in self.x.ticks() {
            let x = self.across(value);
            self.drawing.path(&outline([[x, TOP], [x, bottom]], false), faint);
            self.drawing.text([x, bottom + 18.0], &label, centred);
        }
        for (value, label) in self.y.ticks() {
            let y = self.up(value);
            self.drawing.path(&outline([[LEFT, y], [right, y]], false), faint);
            self.drawing.text([LEFT - 8.0, y + 4.0], &label, Font { anchor: "end", ..Font::PLAIN });
        }
        self.drawing.text(
            [LEFT, 22.0],
            &panel.title,
            Font { size: 15.0, is_bold: true, ..Font::PLAIN },
        );
        self.drawing.text([LEFT.midpoint(right), bottom + 38.0], &panel.x_label, centred);
        self.drawing.text(
            [15.0, TOP.midpoint(bottom)],
            &panel.y_label,
            Font { is_upright: true, ..centred },
        );
        for &(value, is_solid) in &panel.rules {
            let x = self.across(value);
            let paint = Paint { opacity: Some(0.6), dashes: (!is_solid).then_some("3 4"), ..faint };
            self.drawing.path(&outline([[x, TOP], [x, bottom]], false), paint);
        }
    }

    fn draw_series(&mut self, series: &Series, has_dots: bool) {
        let all = &series.band.0;
        let shown: Vec<_> =
            all.iter().rev().step_by(all.len().div_ceil(MOST_POINTS).max(1)).collect();
        let highs = shown.iter().filter_map(|(x, found)| Some(self.place(*x, found.high?)));
        let lows = shown.iter().rev().filter_map(|(x, found)| Some(self.place(*x, found.low?)));
        let band = outline(highs.chain(lows), true);
        let means: Vec<_> = shown.iter().map(|(x, found)| self.place(*x, found.mean)).collect();
        let colour = hex(series_colour(series.colour));
        let filled = Paint { fill: Some(&colour), ..Paint::default() };
        self.drawing.path(&band, Paint { opacity: Some(0.2), ..filled });
        draw_line(&mut self.drawing, series, means.iter().copied());
        if has_dots || means.len() <= MOST_DOTS {
            for &point in &means {
                self.drawing.circle(point, 2.5, filled);
            }
        }
    }

    fn draw_marks(&mut self, panel: &Panel) {
        for (index, (name, [x, y])) in panel.marks.iter().enumerate() {
            let [x, y] = self.place(*x, *y);
            self.drawing.circle(
                [x, y],
                6.0,
                Paint { stroke: Some((INK, 2.0)), ..Paint::default() },
            );
            // Names lie towards the middle, and by turns above and below, so that two near marks stay readable.
            let (shift, anchor) =
                if x < LEFT.midpoint(self.right) { (9.0, "start") } else { (-9.0, "end") };
            let rise = if index % 2 == 0 { -9.0 } else { 18.0 };
            self.drawing.text(
                [x + shift, y + rise],
                name,
                Font { anchor, is_bold: true, ..Font::PLAIN },
            );
        }
    }
}
