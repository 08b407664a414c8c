//! The level under the pointer: what is pointed at, what is being dragged, and the edit that comes of it.

use super::tools::{Tool, Toolbox};
use crate::level::{Edit, Figure, Grip, Review, Thing};
use crate::panels::canvas::{self, Canvas, Shown};
use crate::scene::{Extra, Projection, Shape};
use dainte_sim::{Arena, Point};
use eframe::egui::{Color32, PointerButton, Ui};
use serde_json::Value as Json;

/// Pixels within which a corner or a rim is gripped.
const REACH: f32 = 7.0;
/// Places snap to the finest of these metres that is at least `SNAP_PIXELS` on the screen.
const STEPS: [f64; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 50.0];
const SNAP_PIXELS: f64 = 8.0;

#[derive(Default)]
pub struct Board {
    canvas: Canvas,
    drag: Option<Drag>,
}

struct Drag {
    from: [f64; 2],
    to: [f64; 2],
    held: Option<(Thing, Grip)>,
}

impl Board {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        review: &Review,
        things: &[Thing],
        toolbox: &Toolbox,
        written: &Json,
    ) -> Option<Edit> {
        let stage = &review.spawn.stage;
        let moment = review.spawn.moment();
        let arena = review.experiment.scenario().arena();
        canvas::legend(ui, stage, &moment);
        let Shown { response, lens, pointer } =
            self.canvas.show(ui, stage, &moment, Extra::Heat(&review.cut_off));
        let step = STEPS
            .into_iter()
            .find(|step| step * f64::from(lens.scale) >= SNAP_PIXELS)
            .unwrap_or(100.0);
        let snapped = |point: Point| {
            arena.to_map(point).map(|metres| ((metres / step).round() * step * 1e3).round() / 1e3)
        };
        let grip_at = |point: Point| {
            let grips = things.iter().filter_map(|thing| {
                Some((thing, thing.figure.grip(arena.to_map(point), (REACH / lens.scale).into())?))
            });
            grips.take(usize::from(matches!(toolbox.tool, Tool::Move | Tool::Erase))).next()
        };
        let pointed_at = pointer.and_then(grip_at);
        if response.drag_started_by(PointerButton::Primary) || response.clicked() {
            let start = ui
                .input(|input| input.pointer.press_origin())
                .map(|pixel| lens.ground(pixel))
                .or(pointer)?;
            self.drag = Some(Drag {
                from: snapped(start),
                to: snapped(start),
                held: grip_at(start).map(|(thing, grip)| (thing.clone(), grip)),
            });
        }
        self.canvas.leaves_left_button = toolbox.tool != Tool::Move
            || self.drag.as_ref().map_or(pointed_at.is_some(), |drag| drag.held.is_some());
        let figure = self.drag.as_mut().and_then(|drag| {
            drag.to = pointer.map_or(drag.to, snapped);
            match &drag.held {
                Some((thing, grip)) => (toolbox.tool == Tool::Move && drag.from != drag.to)
                    .then(|| thing.figure.dragged(*grip, drag.from, drag.to)),
                None => toolbox.figure(drag.from, drag.to, step),
            }
        });

        let ink = ui.visuals().strong_text_color();
        let route = |(team, points): (usize, &Vec<Point>)| {
            Shape::Line(
                points.iter().map(|&point| lens.flat(point)).collect(),
                1.5,
                stage.colour(team),
            )
        };
        let mut shapes: Vec<_> = review.routes.iter().enumerate().map(route).collect();
        shapes.extend(
            things.iter().flat_map(|thing| {
                outline(&thing.figure, arena, &lens, 1.0, ink.gamma_multiply(0.3))
            }),
        );
        let marked = figure.as_ref().or(pointed_at.map(|(thing, _)| &thing.figure));
        shapes
            .extend(marked.into_iter().flat_map(|figure| outline(figure, arena, &lens, 2.5, ink)));
        canvas::paint(&ui.painter_at(lens.area), shapes);
        if let Some((thing, _)) = pointed_at
            && self.drag.is_none()
        {
            response.clone().on_hover_text_at_pointer(&thing.name);
        }

        let drag = self.drag.take_if(|_| !response.dragged_by(PointerButton::Primary))?;
        match (toolbox.tool, drag.held) {
            (Tool::Erase, Some((thing, _)))
                if !is_base_on_grid(&thing, written, arena.to_map(pointer?)) =>
            {
                Some(Edit::Remove(thing.erased))
            }
            (Tool::Erase, _) => Edit::opening_cell(written, arena.to_map(pointer?)),
            (_, Some((thing, _))) => Some(Edit::Set(thing.path, figure?.to_json())),
            (_, None) => toolbox.edit(&figure?, written),
        }
    }
}

/// A base may cover half a grid, and a click within it is then meant for the wall there.
fn is_base_on_grid(thing: &Thing, written: &Json, place: [f64; 2]) -> bool {
    thing.path.last() == Some(&"base".into()) && Edit::opening_cell(written, place).is_some()
}

fn outline(
    figure: &Figure,
    arena: &Arena,
    lens: &Projection,
    width: f32,
    colour: Color32,
) -> Vec<Shape> {
    let rings = match figure {
        Figure::Disc(centre, radius) => vec![lens.circle(arena.to_field(*centre), *radius as f32)],
        Figure::Polygon(rings) => rings
            .iter()
            .map(|ring| ring.iter().map(|&corner| lens.flat(arena.to_field(corner))).collect())
            .collect(),
    };
    rings.into_iter().map(|ring| Shape::Outline(ring, width, colour)).collect()
}
