//! A moment of a match and a camera become shapes, for the window and for files alike.

mod action;
mod announcements;
mod board;
mod camera;
mod clearance;
mod events;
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

use dainte::internal::{Colour, Theme, series_colour};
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

pub type Palette = dainte::internal::Palette<Color32>;

pub fn rgb([red, green, blue]: Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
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
            palette: theme.palette(rgb),
            lens,
            shapes: Vec::new(),
        };
        let shifted = stage.clear_of_walls(moment, scene.player_radius());
        scene.moment = shifted.as_ref().unwrap_or(moment);
        scene.ground();
        match extra {
            Extra::Paths(paths) => scene.paths(paths),
            Extra::Heat(heat) => scene.heat(heat),
            Extra::Insight(insight) => scene.senses(insight),
            Extra::Nothing => {}
        }
        scene.zones();
        scene.cones();
        scene.areas();
        scene.traces();
        scene.loose_items();
        scene.doors();
        scene.standing();
        scene.strikes();
        scene.cooldowns();
        scene.flashes();
        scene.badges();
        if let Extra::Insight(insight) = extra {
            scene.forces(insight);
        }
        scene.scale_bar();
        scene.shapes
    }
}

/// The colour of the series with this index in any plot.
pub fn colour(index: usize) -> Color32 {
    rgb(series_colour(index))
}
