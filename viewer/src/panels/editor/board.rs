//! The level under the pointer: what is pointed at, what is being dragged, and the edits that come of it.

use super::tools::{Tool, Toolbox};
use crate::document::{Edit, Figure, Game, Grip, Thing, painting_cells};
use crate::panels::canvas::{self, Canvas, Shown};
use crate::scene::{Extra, Projection, Shape};
use dainte_sim::{Arena, Point};
use eframe::egui::{Color32, PointerButton, Ui};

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
    /// On a grid, the middle of each cell that it has passed over.
    cells: Vec<[f64; 2]>,
    /// Where the pointer last was.
    pointer: [f64; 2],
}

/// What the pointer has done to the level in one frame.
#[derive(Default)]
pub struct Touched {
    /// The line of the thing that it is over.
    pub line: Option<usize>,
    /// It has just taken hold of that.
    pub is_held: bool,
    pub edits: Vec<Edit>,
}

fn cell_size(game: &Game) -> f64 {
    game.written["arena"]["scale"].as_f64().unwrap_or(1.0)
}

impl Drag {
    /// A quick pointer skips no cell.
    fn paint_to(&mut self, pointer: [f64; 2], size: f64) {
        let from = std::mem::replace(&mut self.pointer, pointer);
        let steps =
            (2.0 * (pointer[0] - from[0]).hypot(pointer[1] - from[1]) / size).ceil().max(1.0);
        for step in 0..=steps as usize {
            let place =
                [0, 1].map(|axis| from[axis] + (pointer[axis] - from[axis]) * step as f64 / steps);
            let cell = place.map(|metres| ((metres / size).floor() + 0.5) * size);
            if !self.cells.contains(&cell) {
                self.cells.push(cell);
            }
        }
    }

    fn cells_with_images(&self, game: &Game, toolbox: &Toolbox) -> Vec<[f64; 2]> {
        let images = toolbox
            .mirror()
            .into_iter()
            .flat_map(|mirror| self.cells.iter().map(move |&cell| mirror.place(game, cell)));
        self.cells.iter().copied().chain(images).collect()
    }

    /// What it would leave, if it ended now.
    fn figure(&self, game: &Game, toolbox: &Toolbox, step: f64) -> Option<Figure> {
        match &self.held {
            _ if toolbox.paints_cells(game) => None,
            Some((thing, grip)) => {
                (toolbox.tool == Tool::Move && self.from != self.to && !thing.is_bound)
                    .then(|| thing.figure.dragged(*grip, self.from, self.to))
            }
            None => toolbox.figure(self.from, self.to, step),
        }
    }

    fn edits(self, game: &Game, toolbox: &Toolbox, step: f64) -> Vec<Edit> {
        let painted = painting_cells(
            &game.written,
            &self.cells_with_images(game, toolbox),
            toolbox.tool == Tool::Wall,
        );
        match (self.figure(game, toolbox, step), self.held) {
            // A base or a zone may cover half a grid, and a click on a wall within it is meant for that.
            _ if !painted.is_empty() => painted,
            (_, Some((thing, _))) if toolbox.tool == Tool::Erase && self.cells.len() <= 1 => {
                vec![Edit::Remove(thing.erased)]
            }
            (Some(figure), Some((thing, _))) => vec![Edit::Set(thing.path, figure.to_json())],
            (Some(figure), None) => toolbox.edits(&figure, game),
            (None, _) => Vec::new(),
        }
    }
}

impl Board {
    /// The things that are `marked` stand out, as does any that is pointed at.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        toolbox: &Toolbox,
        marked: &[&Thing],
    ) -> Touched {
        let arena = game.experiment.scenario().arena();
        canvas::legend(ui, &game.stage, &game.spawn);
        let Shown { response, lens, pointer } =
            self.canvas.show(ui, &game.stage, &game.spawn, Extra::Heat(&game.cut_off));
        let step = STEPS
            .into_iter()
            .find(|step| step * f64::from(lens.scale) >= SNAP_PIXELS)
            .unwrap_or(100.0);
        let snapped = |point: Point| {
            arena.to_map(point).map(|metres| ((metres / step).round() * step * 1e3).round() / 1e3)
        };
        let thing_at = |point: Point| {
            game.things.iter().find_map(|thing| {
                Some((thing, thing.figure.grip(arena.to_map(point), (REACH / lens.scale).into())?))
            })
        };
        let takes_hold = matches!(toolbox.tool, Tool::Move | Tool::Erase);
        let pointed_at = pointer.and_then(thing_at);
        let mut touched =
            Touched { line: pointed_at.and_then(|(thing, _)| thing.line), ..Touched::default() };

        let pressed_at = ui
            .input(|input| input.pointer.press_origin())
            .map(|pixel| lens.ground(pixel))
            .or(pointer);
        if let Some(start) = pressed_at
            && (response.drag_started_by(PointerButton::Primary) || response.clicked())
        {
            let held = thing_at(start)
                .filter(|_thing| takes_hold)
                .map(|(thing, grip)| (thing.clone(), grip));
            touched.is_held = held.is_some();
            self.drag = Some(Drag {
                from: snapped(start),
                to: snapped(start),
                held,
                cells: Vec::new(),
                pointer: arena.to_map(start),
            });
        }
        self.canvas.leaves_left_button = toolbox.tool != Tool::Move
            || self.drag.as_ref().map_or(pointed_at.is_some(), |drag| drag.held.is_some());
        let mut bold: Vec<_> = marked.iter().map(|thing| thing.figure.clone()).collect();
        if let Some(drag) = &mut self.drag {
            drag.to = pointer.map_or(drag.to, snapped);
            if toolbox.paints_cells(game) {
                drag.paint_to(
                    pointer.map_or(drag.pointer, |pointer| arena.to_map(pointer)),
                    cell_size(game),
                );
            }
            let half = cell_size(game) / 2.0;
            let cell = |[x, y]: [f64; 2]| {
                Figure::rectangle([x - half, y - half], [x + half, y + half], 0.0)
            };
            bold.extend(drag.cells_with_images(game, toolbox).into_iter().map(cell));
            let figure = drag.figure(game, toolbox, step);
            bold.extend(figure.iter().filter_map(|figure| toolbox.twin(game, figure)));
            bold.extend(figure);
        } else if let Some((thing, _)) = pointed_at.filter(|_thing| takes_hold) {
            bold.push(thing.figure.clone());
            let note = if thing.is_bound {
                ", which follows from a number; change it in the text"
            } else {
                ""
            };
            response.clone().on_hover_text_at_pointer(format!("{}{note}", thing.name));
        }
        canvas::paint(
            &ui.painter_at(lens.area),
            overlay(game, toolbox, &bold, &lens, ui.visuals().strong_text_color()),
        );
        if let Some(drag) = self.drag.take_if(|_| !response.dragged_by(PointerButton::Primary)) {
            touched.edits = drag.edits(game, toolbox, step);
        }
        touched
    }
}

/// The routes, the line of any mirror, every thing's outline, and some figures in `bold`.
fn overlay(
    game: &Game,
    toolbox: &Toolbox,
    bold: &[Figure],
    lens: &Projection,
    ink: Color32,
) -> Vec<Shape> {
    let arena = game.experiment.scenario().arena();
    let route = |(team, points): (usize, &Vec<Point>)| {
        Shape::Line(
            points.iter().map(|&point| lens.flat(point)).collect(),
            1.5,
            game.stage.colour(team),
        )
    };
    let mut shapes: Vec<_> = game.routes.iter().enumerate().map(route).collect();
    if toolbox.mirror().is_some() {
        let ends = [0.0, arena.size().y].map(|y| lens.flat(Point::new(arena.size().x / 2.0, y)));
        shapes.push(Shape::Line(ends.into(), 1.0, ink.gamma_multiply(0.5)));
    }
    shapes.extend(
        game.things
            .iter()
            .flat_map(|thing| outline(&thing.figure, arena, lens, 1.0, ink.gamma_multiply(0.3))),
    );
    shapes.extend(bold.iter().flat_map(|figure| outline(figure, arena, lens, 2.5, ink)));
    shapes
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
