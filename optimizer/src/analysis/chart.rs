//! Line charts with bands, as SVG.

use super::Band;
use super::scale::Scale;
use std::fmt::Write;

/// Colours that show on both white and black. Teams are mostly orange and sky blue, so none of these is.
const COLOURS: [[u8; 3]; 12] = [
    [133, 102, 224],
    [143, 160, 40],
    [219, 68, 141],
    [32, 153, 150],
    [166, 118, 76],
    [90, 122, 158],
    [140, 140, 140],
    [187, 92, 214],
    [62, 138, 56],
    [190, 150, 200],
    [168, 62, 80],
    [110, 190, 170],
];
/// The index of the colour for what is only there to compare with.
pub(super) const GREY: usize = 6;
/// Pixels round a panel's plotting area: left, top, right and bottom.
const MARGINS: [f64; 4] = [68.0, 34.0, 22.0, 48.0];
const LEGEND_ROW: f64 = 20.0;
const NOTE_ROW: f64 = 16.0;
/// A line has at most about this many points, which is more than it has pixels.
const MOST_POINTS: usize = 2000;

/// The colour of the series with this index.
pub fn series_colour(index: usize) -> [u8; 3] {
    COLOURS[index % COLOURS.len()]
}

/// A user's text as the content of an SVG element.
pub fn escaped(text: &str) -> String {
    let legal = text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Dark on light, or light on dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// For paper.
    #[default]
    Light,
    /// For dark screens.
    Dark,
}

pub(super) struct Series {
    pub label: String,
    pub band: Band,
    /// The index of its colour, and of its dashes.
    pub style: (usize, usize),
}

#[derive(Default)]
pub(super) struct Panel {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub series: Vec<Series>,
    /// Upright lines: where, and whether solid.
    pub rules: Vec<(f64, bool)>,
}

/// Panels in rows of `columns`, each of this `size` and all on one y scale, with a legend and a note below.
pub(super) fn svg(
    panels: &[Panel],
    columns: usize,
    size: [f64; 2],
    note: &str,
    theme: Theme,
) -> String {
    let [paper, ink, faint] = if theme == Theme::Light {
        ["#ffffff", "#22262b", "#e3e6ea"]
    } else {
        ["#16191d", "#dde1e6", "#30353c"]
    };
    let labels: Vec<_> = panels
        .iter()
        .take(1)
        .flat_map(|panel| &panel.series)
        .filter(|series| !series.label.is_empty())
        .collect();
    let (width, plots_height) =
        (size[0] * columns as f64, size[1] * panels.len().div_ceil(columns) as f64);
    let entry_width = 50.0
        + 7.0 * labels.iter().map(|series| series.label.chars().count()).max().unwrap_or(0) as f64;
    let per_row = (((width - MARGINS[0]) / entry_width) as usize).max(1);
    let height = plots_height
        + LEGEND_ROW * labels.len().div_ceil(per_row) as f64
        + 14.0
        + NOTE_ROW * note.lines().count() as f64;
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"{ink}\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"{paper}\"/>\n"
    );
    let all = panels.iter().flat_map(|panel| &panel.series).flat_map(|series| &series.band.0);
    let y = Scale::covering(
        all.flat_map(|(_, estimate)| [Some(estimate.mean), estimate.low, estimate.high]).flatten(),
        size[1] / 55.0,
    );
    for (index, panel) in panels.iter().enumerate() {
        let _ = writeln!(
            out,
            "<g transform=\"translate({} {})\">",
            (index % columns) as f64 * size[0],
            (index / columns) as f64 * size[1]
        );
        let _ = draw_panel(&mut out, panel, size, y, [ink, faint]);
        out.push_str("</g>\n");
    }
    for (index, Series { label, style, .. }) in labels.iter().enumerate() {
        let (x, y) = (
            MARGINS[0] + (index % per_row) as f64 * entry_width,
            plots_height + 8.0 + (index / per_row) as f64 * LEGEND_ROW,
        );
        let _ = writeln!(
            out,
            "<path d=\"M{x} {y}h22\" {}/><text x=\"{}\" y=\"{}\">{}</text>",
            stroke(*style),
            x + 28.0,
            y + 4.0,
            escaped(label)
        );
    }
    for (from_end, line) in note.lines().rev().enumerate() {
        let (x, y) = (MARGINS[0], height - 12.0 - NOTE_ROW * from_end as f64);
        let _ = writeln!(
            out,
            "<text x=\"{x}\" y=\"{y}\" font-size=\"12\" opacity=\"0.7\">{}</text>",
            escaped(line)
        );
    }
    out + "</svg>\n"
}

fn hex(index: usize) -> String {
    let [red, green, blue] = series_colour(index);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Once the colours run out, dashes tell the series apart.
fn stroke((index, dashes): (usize, usize)) -> String {
    let dashes = ["none", "7 4", "2 3"][(dashes + index / COLOURS.len()) % 3];
    format!(
        "fill=\"none\" stroke=\"{}\" stroke-width=\"2\" stroke-linejoin=\"round\" stroke-dasharray=\"{dashes}\"",
        hex(index)
    )
}

fn draw_panel(
    out: &mut String,
    panel: &Panel,
    size: [f64; 2],
    y: Scale,
    [ink, faint]: [&str; 2],
) -> std::fmt::Result {
    let [left, top, right, bottom] =
        [MARGINS[0], MARGINS[1], size[0] - MARGINS[2], size[1] - MARGINS[3]];
    let xs = panel.series.iter().flat_map(|series| &series.band.0).map(|point| point.0);
    let x =
        Scale::covering(xs.chain(panel.rules.iter().map(|rule| rule.0)), (size[0] / 80.0).max(5.0));
    let (across, up) = (
        |value| left + x.share(value) * (right - left),
        |value| bottom - y.share(value) * (bottom - top),
    );
    for (at, label) in x.ticks().map(|(value, label)| (across(value), label)) {
        writeln!(
            out,
            "<path d=\"M{at:.1} {top}V{bottom}\" stroke=\"{faint}\"/><text x=\"{at:.1}\" y=\"{}\" text-anchor=\"middle\">{label}</text>",
            bottom + 18.0
        )?;
    }
    for (at, label) in y.ticks().map(|(value, label)| (up(value), label)) {
        writeln!(
            out,
            "<path d=\"M{left} {at:.1}H{right}\" stroke=\"{faint}\"/><text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{label}</text>",
            left - 8.0,
            at + 4.0
        )?;
    }
    writeln!(
        out,
        "<text x=\"{left}\" y=\"22\" font-size=\"15\" font-weight=\"600\">{}</text>",
        escaped(&panel.title)
    )?;
    writeln!(
        out,
        "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{}</text>",
        f64::midpoint(left, right),
        bottom + 37.0,
        escaped(&panel.x_label)
    )?;
    writeln!(
        out,
        "<text transform=\"translate(18 {}) rotate(-90)\" text-anchor=\"middle\">{}</text>",
        f64::midpoint(top, bottom),
        escaped(&panel.y_label)
    )?;
    for &(at, solid) in &panel.rules {
        writeln!(
            out,
            "<path d=\"M{:.1} {top}V{bottom}\" stroke=\"{ink}\" opacity=\"0.6\" stroke-dasharray=\"{}\"/>",
            across(at),
            if solid { "none" } else { "3 4" }
        )?;
    }
    let path = |points: Vec<(f64, f64)>| {
        points
            .into_iter()
            .map(|(x, y)| format!("{:.1},{:.1}", across(x), up(y)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    for Series { band, style: style @ (index, _), .. } in &panel.series {
        let index = *index;
        let shown: Vec<_> =
            band.0.iter().rev().step_by(band.0.len().div_ceil(MOST_POINTS).max(1)).collect();
        let edge = shown
            .iter()
            .filter_map(|(x, at)| Some((*x, at.high?)))
            .chain(shown.iter().rev().filter_map(|(x, at)| Some((*x, at.low?))));
        writeln!(
            out,
            "<polygon points=\"{}\" fill=\"{}\" opacity=\"0.2\"/>",
            path(edge.collect()),
            hex(index)
        )?;
        writeln!(
            out,
            "<polyline points=\"{}\" {}/>",
            path(shown.iter().map(|(x, at)| (*x, at.mean)).collect()),
            stroke(*style)
        )?;
        for (x, at) in shown.iter().filter(|_| shown.len() < 12) {
            writeln!(
                out,
                "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"2.5\" fill=\"{}\"/>",
                across(*x),
                up(at.mean),
                hex(index)
            )?;
        }
    }
    Ok(())
}
