//! One player: who it is, how it stands, and why it acts.

use super::canvas::Canvas;
use super::style::swatch;
use crate::scene::{Insight, Moment, Stage, force_colour, plain};
use dainte::display::figure;
use eframe::egui::{DragValue, Grid, ProgressBar, ScrollArea, Ui};

pub fn show(
    ui: &mut Ui,
    canvas: &mut Canvas,
    stage: &Stage,
    moment: &Moment,
    insight: Option<&Insight>,
) {
    let Some(id) = &mut canvas.selected else { return };
    let name = |id: u32| {
        stage.header.player_name(id).map_or(format!("Player {id}"), |name| format!("{name} ({id})"))
    };
    ui.heading(name(*id));
    let closed = ui.horizontal(|ui| {
        ui.add(
            DragValue::new(id)
                .range(0..=moment.players.last().map_or(0, |last| last.id))
                .clamp_existing_to_range(false),
        )
        .accessible_name("Player's id");
        ui.toggle_value(&mut canvas.follow, "Follow");
        ui.button("Close").clicked()
    });
    let player = moment.player(*id);
    if closed.inner {
        canvas.selected = None;
    }
    let Some(player) = player else {
        ui.weak("It is not on the field now.");
        return;
    };
    let teams = &stage.header.teams;
    ui.horizontal_wrapped(|ui| {
        swatch(ui, stage.colour(player.team));
        let from = if player.origin == player.team {
            String::new()
        } else {
            format!(", from {}", teams[player.origin].name)
        };
        ui.label(format!("Team {}{from}", teams[player.team].name));
    });
    let state = if player.frozen {
        ", frozen"
    } else if player.by_hand {
        ", steered by hand"
    } else {
        ""
    };
    ui.label(format!("Role: {}{state}", player.role.name()));
    ui.label(format!("Target: {}", player.target.map_or("none".to_owned(), name)));
    ui.label(format!("Speed: {:.1} m/s", player.speed));
    let full = insight
        .and_then(|insight| insight.stat("stamina"))
        .unwrap_or(player.stamina)
        .max(f32::EPSILON);
    ui.add(
        ProgressBar::new(player.stamina / full)
            .text(format!("Stamina: {:.1} s", player.stamina))
            .corner_radius(4),
    );
    if let Some((board, frame)) = stage.header.board.as_ref().zip(moment.past.last()) {
        for (state, &value) in board.states.iter().zip(frame.states_of(player.id)) {
            ui.label(format!("{state}: {}", plain(value)));
        }
        for item in frame.items.iter().filter(|item| item.carrier == Some(player.id)) {
            ui.label(format!("Carrying: {}", board.items[item.kind]));
        }
    }
    let Some(insight) = insight else { return };
    ScrollArea::vertical().id_salt("inspector").auto_shrink([false, true]).show(ui, |ui| {
        if !insight.forces.is_empty() {
            ui.strong("Forces");
            Grid::new("forces").striped(true).min_col_width(10.0).show(ui, |ui| {
                for (index, (name, force)) in insight.forces.iter().enumerate() {
                    swatch(ui, force_colour(index));
                    ui.label(*name);
                    ui.label(format!("{:.2}", force.length()));
                    ui.end_row();
                }
            });
        }
        insight.lack.iter().for_each(|lack| drop(ui.weak(lack)));
        ui.strong("Stats");
        Grid::new("stats").striped(true).show(ui, |ui| {
            for (name, value) in &insight.stats {
                ui.label(name);
                ui.label(figure((*value).into()));
                ui.end_row();
            }
        });
    });
}
