//! Pictures without a display. Everything is first SVG; a PNG or GIF is that, rasterised.

mod raster;
mod svg;

use crate::clip::Clip;
use crate::scene::{Extra, Scene, View};
use dainte::Error;
use dainte::internal::{
    Along, Drawing, Font, Group, Measure, Output, RunData, Theme, curves_chart, fitness_chart, hex,
    write_file,
};
use eframe::egui::{Rect, pos2, vec2};
use std::path::Path;
use std::sync::Arc;

/// Pixels above each match, for its title and counts.
const CAPTION: f32 = 46.0;
/// A GIF has at most this many frames, and skips through a long match to keep to that.
const GIF_FRAMES: f64 = 300.0;
/// Hundredths of a second that each frame of a GIF lasts, and the fewest seconds of the match between two.
const GIF_DELAY: u16 = 5;
const GIF_STEP: f64 = 0.05;
/// Curves are rasterised this many pixels wide, to stay sharp in print.
pub const CURVES_WIDTH: f32 = 1520.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Gif,
    Png,
    Svg,
}

pub fn format_of(path: &Path) -> Result<Format, Error> {
    match path.extension().map(|end| end.to_string_lossy().to_lowercase()).as_deref() {
        Some("gif") => Ok(Format::Gif),
        Some("png") => Ok(Format::Png),
        Some("svg") => Ok(Format::Svg),
        _ => Err(Error::input(path, "a picture's name must end in .gif, .png or .svg")),
    }
}

pub enum Picture {
    /// Side by side, on one clock.
    Matches(Vec<Clip>),
    /// Each run may bring the index of its colour.
    Curves {
        runs: Vec<(Arc<RunData>, Option<usize>)>,
        along: Along,
        measure: Measure,
        smoothing: f64,
        /// The width of a PNG, unless it is to have the usual one.
        pixels: Option<f32>,
    },
}

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub width: f32,
    pub theme: Theme,
    pub view: View,
    /// The moment of a still, or the start of a GIF.
    pub time: f64,
    pub length: Option<f64>,
    /// Draw where everyone went in the whole match, in place of one moment.
    pub whole_paths: bool,
}

pub fn write(picture: Picture, look: &Look, path: &Path) -> Result<(), Error> {
    Output::Picture.check(path, &[])?;
    let bytes = match (picture, format_of(path)?) {
        (Picture::Matches(mut clips), Format::Svg) => {
            matches_svg(&mut clips, look, look.time).into_bytes()
        }
        (Picture::Matches(mut clips), Format::Png) => {
            raster::png(&matches_svg(&mut clips, look, look.time), None)?
        }
        (Picture::Matches(mut clips), Format::Gif) => {
            let rest = (clips.iter().map(Clip::duration).fold(0.0, f64::max) - look.time).max(0.0);
            let length = look.length.map_or(rest, |length| length.min(rest));
            let steps = (length / GIF_STEP).ceil().min(GIF_FRAMES - 1.0) as u32;
            let times = (0..=steps)
                .map(|step| look.time + length * f64::from(step) / f64::from(steps.max(1)));
            raster::gif(times.map(|time| matches_svg(&mut clips, look, time)).collect(), GIF_DELAY)?
        }
        (Picture::Curves { .. }, Format::Gif) => {
            return Err(Error::input(path, "curves stand still; write them as .png or .svg"));
        }
        (Picture::Curves { runs, along, measure, smoothing, pixels }, format) => {
            let chart = match &runs[..] {
                [(only, None)] => {
                    fitness_chart(&only.name(), &only.history, only.summary.as_ref(), along)
                }
                _ => {
                    let mut groups = Group::of(runs.iter().map(|run| &*run.0));
                    for group in &mut groups {
                        group.colour = runs
                            .iter()
                            .find(|run| run.0.path == group.runs[0].path)
                            .and_then(|run| run.1)
                            .unwrap_or(group.colour);
                    }
                    curves_chart(&groups, along, measure, smoothing)
                }
            };
            let svg = chart.to_svg(look.theme);
            if format == Format::Svg {
                svg.into_bytes()
            } else {
                raster::png(&svg, Some(pixels.unwrap_or(CURVES_WIDTH)))?
            }
        }
    };
    write_file(path, &bytes)
}

fn matches_svg(clips: &mut [Clip], look: &Look, time: f64) -> String {
    let each = (look.width / clips.len() as f32).floor();
    let field = clips[0].stage.header.size;
    let shape = field.y / field.x * if look.view.camera.tilted { 0.66 } else { 1.0 };
    let height = (each * shape.clamp(0.25, 1.5)).round();
    let mut drawing = Drawing::default();
    for (index, clip) in clips.iter_mut().enumerate() {
        let left = index as f32 * each;
        let paths = look.whole_paths.then(|| clip.whole_paths());
        let moment = match paths {
            Some(_) => clip.moment(clip.duration()).at_rest(),
            None => clip.moment(time.min(clip.duration())),
        };
        let area = Rect::from_min_size(pos2(left, CAPTION), vec2(each, height));
        let extra = paths.as_ref().map_or(Extra::Nothing, Extra::Paths);
        let mut scene = Drawing::default();
        for shape in Scene::build(&clip.stage, &moment, &look.view, extra, area, look.theme) {
            svg::draw(&mut scene, &shape);
        }
        drawing.inset([left, CAPTION], [left, CAPTION], [each, height], scene);

        drawing.text([left + 14.0, 21.0], &clip.title, Font { size: 16.0, ..Font::PLAIN });
        let clock = format!("{:.1} s", moment.time);
        drawing.text(
            [left + each - 14.0, 21.0],
            &clock,
            Font { size: 14.0, anchor: "end", ..Font::PLAIN },
        );
        let mut x = left + 20.0;
        for (team, info) in clip.stage.header.teams.iter().enumerate() {
            let width = 7.0 * (info.name.chars().count() + 7) as f32;
            if x + width > left + each {
                drawing.text([x - 6.0, 44.5], "…", Font::PLAIN);
                break;
            }
            svg::draw(&mut drawing, &clip.stage.emblem(team, pos2(x, 40.0)));
            drawing.text(
                [x + 13.0, 44.5],
                &format!("{} {}", info.name, moment.count(team)),
                Font::PLAIN,
            );
            x += width;
        }
    }
    let palette = look.theme.palette(hex);
    drawing.into_file([each * clips.len() as f32, height + CAPTION], &palette.paper, &palette.ink)
}
