//! A tournament's ranking and its table of payoffs. A click on a cell plays that pairing.

use super::heat_map;
use crate::clip::Pick;
use crate::panels::{Env, Request, style, widgets};
use dainte::{Standings, TournamentData};
use eframe::egui::{Button, Color32, Grid, Label, RichText, ScrollArea, Ui, vec2};
use std::path::PathBuf;
use std::sync::Arc;

const CELL: [f32; 2] = [84.0, 26.0];
const NAME_WIDTH: f32 = 170.0;

#[derive(Default)]
pub struct Tournaments {
    /// The real path of the one to show. With none it is the last.
    pub chosen: Option<PathBuf>,
}

impl Tournaments {
    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let all = &env.library.tournaments;
        let Some(last) = all.len().checked_sub(1) else {
            return style::advice(
                ui,
                "There is no tournament yet",
                "Run `dainte tournament` on some runs, and it appears here.",
            );
        };
        let mut index = all
            .iter()
            .position(|data| data.path.canonicalize().ok() == self.chosen)
            .unwrap_or(last);
        let names: Vec<_> = all.iter().map(|data| data.path.display().to_string()).collect();
        if widgets::list(ui, "Tournament", 420.0, &mut index, &names) {
            self.chosen = all[index].path.canonicalize().ok();
        }
        let Some(standings) = &all[index].standings else { return };
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            table(ui, &all[index], standings, env.requests);
            ui.add_space(12.0);
            ranking(ui, standings);
        });
    }
}

fn table(
    ui: &mut Ui,
    tournament: &Arc<TournamentData>,
    standings: &Standings,
    requests: &mut Vec<Request>,
) {
    let Standings { sides: [own, other], rows, columns, payoffs, .. } = standings;
    ui.heading(if standings.like_sides {
        "Each row's fitness against each column".to_owned()
    } else {
        format!("Fitness of {own} (rows) against {other} (columns)")
    });
    ui.weak("Click a cell to watch that pairing.");
    let means = || payoffs.iter().flatten().map(|payoff| payoff.mean);
    let [least, most] =
        [means().reduce(f64::min), means().reduce(f64::max)].map(Option::unwrap_or_default);
    Grid::new("payoffs").spacing([2.0, 2.0]).show(ui, |ui| {
        ui.label("");
        columns.iter().for_each(|name| drop(ui.add_sized(CELL, Label::new(name).truncate())));
        ui.end_row();
        for (row, (name, payoffs)) in rows.iter().zip(payoffs).enumerate() {
            ui.add_sized([NAME_WIDTH, CELL[1]], Label::new(name).truncate());
            for (column, payoff) in payoffs.iter().enumerate() {
                let share = (payoff.mean - least) / (most - least).max(f64::EPSILON);
                let text = RichText::new(format!("{:.3}", payoff.mean)).color(if share > 0.55 {
                    Color32::BLACK
                } else {
                    Color32::WHITE
                });
                let pairing = format!("{name} v {}: {payoff}", columns[column]);
                let cell = ui.add(
                    Button::new(text)
                        .fill(heat_map::colour(share))
                        .min_size(vec2(CELL[0], CELL[1])),
                );
                if cell.accessible_name(&pairing).on_hover_text(pairing).clicked() {
                    requests.push(Request::Watch(vec![Pick::Pairing(
                        tournament.clone(),
                        row,
                        column,
                    )]));
                }
            }
            ui.end_row();
        }
    });
}

fn ranking(ui: &mut Ui, standings: &Standings) {
    ui.heading("Ranking");
    standings.winners().iter().for_each(|sentence| drop(ui.label(format!("{sentence}."))));
    ui.weak("The weights are the mixture that is safest to play. A rating is the fitness against the opponents' mixture.");
    Grid::new("ranking").striped(true).spacing([8.0, 2.0]).show(ui, |ui| {
        ["team", "rank", "entrant", "rating", "weight"]
            .into_iter()
            .for_each(|heading| drop(ui.strong(heading)));
        ui.end_row();
        for place in &standings.ranking {
            [
                &place.team,
                &place.rank.to_string(),
                &place.name,
                &place.rating.to_string(),
                &format!("{:.2}", place.weight),
            ]
            .into_iter()
            .for_each(|cell| drop(widgets::cell(ui, 150.0, |ui| ui.label(cell))));
            ui.end_row();
        }
    });
    standings.cycles.iter().for_each(|cycle| drop(ui.label(format!("A circle: {cycle}"))));
}
