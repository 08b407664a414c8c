//! A match on the screen: drag to pan, scroll to zoom, click to pick a player.

use super::{style, widgets};
use crate::scene::{Camera, Extra, Moment, Projection, Scene, Shape, Stage, View};
use dainte_sim::Point;
use eframe::egui::{
    self, Align2, FontId, Mesh, Painter, PointerButton, Response, Role, Sense, Stroke, Ui,
    WidgetInfo,
};

/// A click within this many pixels of a player picks it.
const PICK_RANGE: f32 = 18.0;
const MOST_IN_LEGEND: usize = 8;
const ZOOMS: (f32, f32) = (0.5, 400.0);

#[derive(Default)]
pub struct Canvas {
    pub view: View,
    pub selected: Option<u32>,
    pub follow: bool,
    /// The left button is someone else's, so only the others pan.
    pub leaves_left_button: bool,
}

pub struct Shown {
    pub response: Response,
    pub lens: Projection,
    /// The point of the ground under the pointer.
    pub pointer: Option<Point>,
}

pub fn paint(painter: &Painter, shapes: Vec<Shape>) {
    let converted = shapes.into_iter().map(|shape| match shape {
        Shape::Fill(mut corners, colour) => {
            // egui softens edges outwards only if the corners run clockwise.
            if let [a, b, c, ..] = corners[..]
                && (b - a).x * (c - b).y < (b - a).y * (c - b).x
            {
                corners.reverse();
            }
            egui::Shape::convex_polygon(corners, colour, Stroke::NONE)
        }
        Shape::Triangles(corners, colour) => {
            let mut mesh = Mesh { indices: (0..corners.len() as u32).collect(), ..Mesh::default() };
            corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, colour));
            egui::Shape::mesh(mesh)
        }
        Shape::Line(points, width, colour) => egui::Shape::line(points, Stroke::new(width, colour)),
        Shape::Outline(corners, width, colour) => {
            egui::Shape::closed_line(corners, Stroke::new(width, colour))
        }
        Shape::Text(centre, text, colour) => {
            let galley = painter.layout_no_wrap(text, FontId::proportional(12.0), colour);
            egui::Shape::galley(
                Align2::CENTER_CENTER.anchor_size(centre, galley.size()).min,
                galley,
                colour,
            )
        }
    });
    // Laying out text takes the same lock as extending, so it must be over first.
    painter.extend(converted.collect::<Vec<_>>());
}

/// Each team's shape, name and size.
pub fn legend(ui: &mut Ui, stage: &Stage, moment: &Moment) {
    let teams = &stage.header.teams;
    let digits = teams.iter().map(|team| team.players).sum::<u32>().to_string().len();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, team) in teams.iter().enumerate().take(MOST_IN_LEGEND) {
            let emblem =
                |painter: &Painter, centre| paint(painter, vec![stage.emblem(index, centre)]);
            widgets::entry(ui, emblem, &team.name, (&moment.count(index).to_string(), digits));
        }
        if teams.len() > MOST_IN_LEGEND {
            ui.weak(format!("and {} more", teams.len() - MOST_IN_LEGEND));
        }
    });
}

impl Canvas {
    pub fn options(&mut self, ui: &mut Ui) {
        let layers = &mut self.view.layers;
        let switches = [
            ("Trails", &mut layers.trails),
            ("Bases", &mut layers.bases),
            ("Obstacles", &mut layers.obstacles),
            ("Messages", &mut layers.messages),
            ("Tags", &mut layers.tags),
        ];
        let menu = egui::Popup::menu(&ui.button("Layers"))
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        menu.show(|ui| {
            switches.into_iter().for_each(|(name, shown)| drop(widgets::toggle(ui, shown, name)))
        });
        widgets::toggle(ui, &mut self.view.camera.tilted, "Tilt")
            .on_hover_text("See the field in three dimensions");
        if ui.button("Fit").on_hover_text("Show the whole field again").clicked() {
            self.fit();
        }
    }

    pub fn fit(&mut self) {
        self.view.camera = Camera { tilted: self.view.camera.tilted, ..Camera::default() };
        self.follow = false;
    }

    /// Fills the space that is left.
    pub fn show(&mut self, ui: &mut Ui, stage: &Stage, moment: &Moment, extra: Extra<'_>) -> Shown {
        let (area, response) = ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Field"));
        let field = stage.header.size;
        let camera = &mut self.view.camera;
        let lens = camera.projection(field, area);
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        if let Some(pointer) = pointer {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
            let dragged = if response.dragged_by(PointerButton::Middle)
                || response.dragged_by(PointerButton::Primary) && !self.leaves_left_button
            {
                response.drag_delta()
            } else {
                egui::Vec2::ZERO
            };
            if factor != 1.0 || dragged != egui::Vec2::ZERO {
                // The ground that was under the pointer stays under it.
                camera.zoom = (camera.zoom * factor).clamp(ZOOMS.0, ZOOMS.1);
                let centre = lens.centre + lens.ground(pointer - dragged)
                    - camera.projection(field, area).ground(pointer);
                camera.centre =
                    Some(Point::new(centre.x.clamp(0.0, field.x), centre.y.clamp(0.0, field.y)));
                self.follow &= dragged == egui::Vec2::ZERO;
            }
            if response.clicked() {
                let nearest = moment
                    .nearest(lens.ground(pointer))
                    .filter(|player| lens.flat(player.position).distance(pointer) < PICK_RANGE);
                self.selected = nearest.map(|player| player.id);
                ui.ctx().request_repaint();
            }
        }
        let mut view = self.view;
        if self.follow
            && let Some(player) = self.selected.and_then(|id| moment.player(id))
        {
            view.camera.centre = Some(player.position);
            view.camera.zoom = view.camera.zoom.max(2.0);
            self.view = view;
        }
        paint(
            &ui.painter_at(area),
            Scene::build(stage, moment, &view, extra, area, style::theme(ui)),
        );
        Shown {
            response,
            lens: view.camera.projection(field, area),
            pointer: pointer.map(|pointer| lens.ground(pointer)),
        }
    }
}
