//! One player: who it is, how it stands, and why it acts.

use super::canvas::Canvas;
use super::style::{self, swatch};
use super::widgets::{self, cell, line};
use crate::scene::{Heat, Insight, Moment, Stage, force_colour, plain};
use dainte::internal::figure;
use dainte_sim::internal::replay::PlayerState;
use eframe::egui::{
    CollapsingHeader, DragValue, Panel, ProgressBar, Rect, RichText, ScrollArea, Sense, Ui, vec2,
};

const WIDTH: f32 = 236.0;
const NAME_WIDTH: f32 = 140.0;
const MOST_EVENTS: usize = 4;

/// A panel on the right, while a player is selected.
pub fn show(
    ui: &mut Ui,
    canvas: &mut Canvas,
    stage: &Stage,
    moment: &Moment,
    insight: Option<&Insight>,
) {
    let Some(id) = canvas.selected else { return };
    style::beside(ui, Panel::right("player"), WIDTH, |ui| {
        line(ui, RichText::new(stage.player_title(id)).heading());
        ui.horizontal(|ui| controls(ui, canvas, moment));
        let Some(player) = moment.player(id) else {
            return drop(ui.weak("It is not on the field now."));
        };
        ScrollArea::vertical().id_salt("inspector").auto_shrink(false).show(ui, |ui| {
            standing(ui, player, stage, moment, insight);
            insight.into_iter().for_each(|insight| wants(ui, insight));
            actions(ui, id, stage, moment);
            events(ui, id, stage, moment);
            insight.into_iter().for_each(|insight| reasons(ui, insight));
        });
    });
}

fn controls(ui: &mut Ui, canvas: &mut Canvas, moment: &Moment) {
    if let Some(id) = &mut canvas.selected {
        let ids = 0..=moment.players.last().map_or(0, |last| last.id);
        ui.add(DragValue::new(id).range(ids).clamp_existing_to_range(false))
            .accessible_name("Player's id");
    }
    widgets::toggle(ui, &mut canvas.follow, "Follow");
    if ui.button("Close").clicked() {
        canvas.selected = None;
    }
}

fn standing(
    ui: &mut Ui,
    player: &PlayerState,
    stage: &Stage,
    moment: &Moment,
    insight: Option<&Insight>,
) {
    let teams = &stage.header.teams;
    ui.horizontal(|ui| {
        swatch(ui, stage.colour(player.team));
        let from = if player.origin == player.team {
            String::new()
        } else {
            format!(", from {}", teams[player.origin].name)
        };
        line(ui, format!("Team {}{from}", teams[player.team].name));
    });
    let state = match player {
        PlayerState { frozen: true, .. } => ", frozen",
        PlayerState { by_hand: true, .. } => ", steered by hand",
        _ => "",
    };
    if player.role != dainte_sim::Role::Neutral || !state.is_empty() {
        line(ui, format!("Role: {}{state}", player.role.name()));
    }
    line(
        ui,
        format!("Target: {}", player.target.map_or("none".to_owned(), |id| stage.player_title(id))),
    );
    line(ui, format!("Speed: {:.1} m/s", player.speed));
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
            line(ui, format!("{state}: {}", plain(value)));
        }
        for item in frame.items.iter().filter(|item| item.carrier == Some(player.id)) {
            line(ui, format!("Carrying: {}", board.items[item.kind]));
        }
    }
}

fn section(ui: &mut Ui, title: &str, is_empty: bool, rows: &dyn Fn(&mut Ui)) {
    if !is_empty {
        CollapsingHeader::new(title).default_open(true).show_unindented(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            rows(ui);
        });
    }
}

fn row(ui: &mut Ui, name: RichText, state: RichText) {
    ui.horizontal(|ui| {
        cell(ui, 96.0, |ui| ui.label(name));
        line(ui, state);
    });
}

/// The want that it follows, and why it has passed over each of the others.
fn wants(ui: &mut Ui, insight: &Insight) {
    section(ui, "Wants", insight.wants.is_empty(), &|ui| {
        for (index, (name, pull)) in insight.wants.iter().enumerate() {
            let name = RichText::new(name);
            match *pull {
                Some(pull) if pull > 0.0 && index == 0 => {
                    row(ui, name.strong(), RichText::new(format!("followed, {pull:.2}")).strong())
                }
                Some(pull) if pull > 0.0 => row(ui, name, format!("weaker, {pull:.2}").into()),
                Some(_) => row(ui, name.weak(), RichText::new("nothing to it").weak()),
                None => row(ui, name.weak(), RichText::new("its if is false").weak()),
            }
        }
    });
}

fn actions(ui: &mut Ui, id: u32, stage: &Stage, moment: &Moment) {
    let Some((info, frame)) = stage.header.action.as_ref().zip(moment.past.last()) else { return };
    let own: Vec<_> = info
        .actions
        .iter()
        .zip(frame.cooldowns_of(id))
        .filter_map(|(name, left)| Some((name, (*left)?)))
        .collect();
    section(ui, "Actions", own.is_empty(), &|ui| {
        for &(name, left) in &own {
            row(
                ui,
                name.into(),
                if left > 0.0 {
                    RichText::new(format!("in {left:.1} s")).weak()
                } else {
                    "ready".into()
                },
            );
        }
    });
}

/// The latest that it had a part in.
fn events(ui: &mut Ui, id: u32, stage: &Stage, moment: &Moment) {
    let own = moment
        .events
        .iter()
        .rev()
        .map(|(event, _)| event)
        .filter(|event| event.player == id || event.by == Some(id));
    let latest: Vec<_> = own.take(MOST_EVENTS).collect();
    section(ui, "Events", latest.is_empty(), &|ui| {
        for event in &latest {
            ui.horizontal_top(|ui| {
                swatch(ui, stage.event_colour(event));
                ui.add(eframe::egui::Label::new(RichText::new(stage.told(event)).small()).wrap());
            });
        }
    });
}

fn reasons(ui: &mut Ui, insight: &Insight) {
    section(ui, "Forces", insight.forces.is_empty(), &|ui| {
        for (index, (name, force)) in insight.forces.iter().enumerate() {
            ui.horizontal(|ui| {
                cell(ui, NAME_WIDTH, |ui| {
                    swatch(ui, force_colour(index));
                    ui.label(*name);
                });
                line(ui, format!("{:.2}", force.length()));
            });
        }
    });
    let (inputs, outputs) = insight
        .network
        .split_at(insight.network.iter().position(|(name, _)| name == "go.forward").unwrap_or(0));
    for (title, values) in
        [("What its network decides", outputs), ("What its network senses", inputs)]
    {
        section(ui, title, values.is_empty(), &|ui| {
            values.iter().for_each(|(name, value)| gauge(ui, name, *value))
        });
    }
    insight.lack.iter().for_each(|lack| drop(ui.weak(lack)));
    section(ui, "Stats", insight.stats.is_empty(), &|ui| {
        for (name, value) in &insight.stats {
            ui.horizontal(|ui| {
                cell(ui, NAME_WIDTH, |ui| ui.label(name));
                line(ui, figure((*value).into()));
            });
        }
    });
}

/// A value from -1 to 1, as a bar from the middle with the figure on it.
fn gauge(ui: &mut Ui, name: &str, value: f32) {
    ui.horizontal(|ui| {
        cell(ui, NAME_WIDTH, |ui| ui.label(RichText::new(name).small()));
        let (area, _) = ui.allocate_exact_size(vec2(64.0, 15.0), Sense::hover());
        let tip = area.center_bottom() + vec2(value.clamp(-1.0, 1.0) * area.width() / 2.0, 0.0);
        ui.painter().rect_filled(area, 2.0, ui.visuals().faint_bg_color);
        ui.painter().rect_filled(
            Rect::from_two_pos(area.center_top(), tip),
            0.0,
            Heat::colour(0.4_f32.copysign(value)),
        );
        let font = eframe::egui::TextStyle::Small.resolve(ui.style());
        ui.painter().text(
            area.center(),
            eframe::egui::Align2::CENTER_CENTER,
            format!("{value:.2}"),
            font,
            ui.visuals().text_color(),
        );
    });
}
