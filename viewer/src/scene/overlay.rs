//! What is drawn on the level to sum up whole matches: paths and heat.

use super::moment::is_walk;
use super::{Scene, Shape};
use dainte_sim::Point;
use dainte_sim::internal::replay::{Frame, PlayerState};
use eframe::egui::Color32;
use std::collections::BTreeMap;

/// Of a crowd, only about this many players get a path.
const MOST_PATHS: usize = 150;
const MORE: Color32 = Color32::from_rgb(226, 52, 98);
const LESS: Color32 = Color32::from_rgb(40, 124, 230);

/// Where the players went. Each stretch is of one player on one team, with no respawn in it.
#[derive(Default)]
pub struct Paths {
    stretches: Vec<(usize, Vec<Point>)>,
    /// For each player who has a path: its last state, and the index of its last stretch.
    last: BTreeMap<u32, (PlayerState, usize)>,
    /// One in this many players has a path.
    pub one_in: usize,
}

impl Paths {
    /// Takes the next frame.
    pub fn extend(&mut self, frame: &Frame) {
        if self.one_in == 0 {
            self.one_in = frame.players.len().div_ceil(MOST_PATHS).max(1);
        }
        for player in
            frame.players.iter().filter(|player| (player.id as usize).is_multiple_of(self.one_in))
        {
            let walked = self.last.get(&player.id).filter(|(before, _)| is_walk(before, player));
            let stretch = match walked {
                Some(&(before, stretch)) if before.team == player.team => stretch,
                _ => {
                    self.stretches.push((
                        player.team,
                        walked.map(|(before, _)| before.position).into_iter().collect(),
                    ));
                    self.stretches.len() - 1
                }
            };
            self.stretches[stretch].1.push(player.position);
            self.last.insert(player.id, (*player, stretch));
        }
    }
}

/// A number for each square cell of the field, row by row from the bottom.
#[derive(Clone)]
pub struct Heat {
    field: Point,
    cell: f32,
    columns: usize,
    pub values: Vec<f32>,
    /// The value that gets the full colour.
    pub full: f32,
}

impl Heat {
    /// Zeros, with this many cells along the longer side.
    pub fn new(field: Point, cells: usize) -> Self {
        let cell = field.x.max(field.y) / cells as f32;
        let [columns, rows] =
            [field.x, field.y].map(|side| ((side / cell).ceil() as usize).clamp(1, cells));
        Self { field, cell, columns, values: vec![0.0; columns * rows], full: 1.0 }
    }

    pub fn add(&mut self, Point { x, y }: Point, amount: f32) {
        let rows = self.values.len() / self.columns;
        let column = ((x / self.cell) as usize).min(self.columns - 1);
        let row = ((y / self.cell) as usize).min(rows - 1);
        self.values[row * self.columns + column] += amount;
    }

    pub fn centre(&self, index: usize) -> Point {
        Point::new((index % self.columns) as f32 + 0.5, (index / self.columns) as f32 + 0.5)
            * self.cell
    }

    pub fn greatest(&self) -> f32 {
        self.values.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs()))
    }

    /// The colour of a share of the full value, from -1 to 1. A few cells get most of anything,
    /// and by its root the others still show.
    pub fn colour(share: f32) -> Color32 {
        let hue = if share < 0.0 { LESS } else { MORE };
        hue.gamma_multiply(share.abs().min(1.0).sqrt())
    }
}

impl Scene<'_> {
    pub(super) fn paths(&mut self, paths: &Paths) {
        let strength = (4.0 / (paths.last.len() as f32).sqrt()).clamp(0.3, 0.85) * 0.8;
        for (team, points) in &paths.stretches {
            let mut line: Vec<_> = points.iter().map(|&point| self.lens.flat(point)).collect();
            line.dedup_by(|a, b| a.distance(*b) < 2.0);
            self.shapes.push(Shape::Line(
                line,
                1.5,
                self.stage.colour(*team).gamma_multiply(strength),
            ));
        }
    }

    pub(super) fn heat(&mut self, heat: &Heat) {
        for (index, value) in heat.values.iter().enumerate().filter(|(_, value)| **value != 0.0) {
            let corner = |(x, y): (f32, f32)| {
                let at = heat.centre(index) + Point::new(x, y) * (heat.cell / 2.0);
                self.lens.flat(Point::new(at.x.min(heat.field.x), at.y.min(heat.field.y)))
            };
            let [a, b, c, d] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(corner);
            self.shapes
                .push(Shape::Triangles(vec![a, b, c, a, c, d], Heat::colour(value / heat.full)));
        }
    }
}
