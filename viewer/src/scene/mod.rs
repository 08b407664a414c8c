//! A moment of a match and a camera become shapes, for the window and for files alike.

mod board;
mod camera;
mod field;
mod insight;
mod moment;
mod overlay;
mod players;
mod sight;

pub(crate) use board::plain;
pub use camera::{Camera, Projection};
pub use field::Stage;
pub use insight::{Insight, force_colour};
pub use moment::{Moment, TRAIL_FRAMES};
pub use overlay::{Heat, Paths};

use dainte::analysis::Theme;
use dainte::analysis::series_colour;
use eframe::egui::{Color32, Pos2, Rect};

/// The colour of tags and of whoever is a tagger for now, and that of any other event.
pub const TAG: Color32 = Color32::from_rgb(213, 94, 0);
pub const EVENT: Color32 = Color32::from_rgb(0, 158, 115);
/// The colour of a baseline, beside its run's own.
pub const BASELINE: Color32 = Color32::from_gray(140);

/// What is drawn besides the match.
#[derive(Clone, Copy)]
pub enum Extra<'a> {
    Nothing,
    Insight(&'a Insight),
    Paths(&'a Paths),
    Heat(&'a Heat),
}

impl<'a> From<Option<&'a Insight>> for Extra<'a> {
    fn from(insight: Option<&'a Insight>) -> Self {
        insight.map_or(Self::Nothing, Self::Insight)
    }
}

/// Something to draw, in pixels with y downwards.
pub enum Shape {
    /// A convex polygon.
    Fill(Vec<Pos2>, Color32),
    /// Corners in threes. They have no soft edges, so they join without seams and cost little.
    Triangles(Vec<Pos2>, Color32),
    /// An open line, with its width.
    Line(Vec<Pos2>, f32, Color32),
    /// A closed line, with its width.
    Outline(Vec<Pos2>, f32, Color32),
    /// Centred on a point.
    Text(Pos2, String, Color32),
}

/// What can be shown or hidden.
#[derive(Clone, Copy)]
pub struct Layers {
    pub trails: bool,
    pub bases: bool,
    pub obstacles: bool,
    pub messages: bool,
    pub tags: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self { trails: true, bases: true, obstacles: true, messages: true, tags: true }
    }
}

/// How a match is looked at.
#[derive(Clone, Copy, Default)]
pub struct View {
    pub camera: Camera,
    pub layers: Layers,
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub paper: Color32,
    pub ground: Color32,
    pub grid: Color32,
    pub wall: Color32,
    pub wall_side: Color32,
    pub ink: Color32,
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let colours: [u32; 6] = match theme {
            Theme::Dark => [0x16191d, 0x1f242b, 0x2a3038, 0x566170, 0x3b4450, 0xdde1e6],
            _ => [0xffffff, 0xf3f5f7, 0xe2e6ea, 0xa3adb8, 0x7d8894, 0x22262b],
        };
        let [paper, ground, grid, wall, wall_side, ink] = colours.map(|colour| {
            Color32::from_rgb((colour >> 16) as u8, (colour >> 8) as u8, colour as u8)
        });
        Self { paper, ground, grid, wall, wall_side, ink }
    }
}

/// A scene while it is being built.
pub struct Scene<'a> {
    stage: &'a Stage,
    moment: &'a Moment,
    layers: Layers,
    palette: Palette,
    lens: Projection,
    shapes: Vec<Shape>,
}

impl Scene<'_> {
    /// The shapes from back to front.
    pub fn build(
        stage: &Stage,
        moment: &Moment,
        view: &View,
        extra: Extra<'_>,
        area: Rect,
        theme: Theme,
    ) -> Vec<Shape> {
        let lens = view.camera.projection(stage.header.size, area);
        let mut scene = Scene {
            stage,
            moment,
            layers: view.layers,
            palette: Palette::of(theme),
            lens,
            shapes: Vec::new(),
        };
        scene.ground();
        match extra {
            Extra::Paths(paths) => scene.paths(paths),
            Extra::Heat(heat) => scene.heat(heat),
            Extra::Insight(insight) => scene.senses(insight),
            Extra::Nothing => {}
        }
        scene.zones_and_items();
        scene.traces();
        scene.standing();
        scene.flashes();
        scene.badges();
        if let Extra::Insight(insight) = extra {
            scene.forces(insight);
        }
        scene.scale_bar();
        scene.shapes
    }
}

/// Such as `Runners win`.
pub fn wins_text(side: &str) -> String {
    let (first, rest) = side.split_at(side.ceil_char_boundary(1));
    format!("{}{rest} {}", first.to_uppercase(), if side.ends_with('s') { "win" } else { "wins" })
}

/// The colour of the series with this index in any plot.
pub fn colour(index: usize) -> Color32 {
    let [red, green, blue] = series_colour(index);
    Color32::from_rgb(red, green, blue)
}
