//! A moment of a match and a camera become shapes, for the window and for files alike.

mod board;
mod camera;
mod field;
mod insight;
mod moment;
mod players;

pub(crate) use board::plain;
pub use camera::{Camera, Projection};
pub use field::Stage;
pub use insight::{Insight, force_colour};
pub use moment::{Moment, TRAIL_FRAMES};

use dainte::analysis::Theme;
use dainte::analysis::series_colour;
use eframe::egui::{Color32, Pos2, Rect};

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
        insight: Option<&Insight>,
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
        scene.zones_and_items();
        scene.traces();
        insight.into_iter().for_each(|insight| scene.senses(insight));
        scene.standing();
        scene.flashes();
        scene.badges();
        insight.into_iter().for_each(|insight| scene.forces(insight));
        scene.shapes
    }
}

/// The colour of the series with this index in any plot.
pub fn colour(index: usize) -> Color32 {
    let [red, green, blue] = series_colour(index);
    Color32::from_rgb(red, green, blue)
}
