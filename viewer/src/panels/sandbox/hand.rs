//! A player that the user has taken over: its steering, its actions and its aim.

use crate::live::Live;
use crate::panels::widgets::line;
use dainte_sim::{Command, Point};
use eframe::egui::{FocusDirection, Key, Response, RichText, Ui};

const ACTION_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

pub struct Hand {
    pub player: u32,
    /// What it was last told: the way to go, and whether to run.
    steering: (Point, bool),
    /// The index among its actions of the one that the left button uses.
    chosen: usize,
    /// The last tick in which it pressed that, as once in a tick is enough.
    pressed_in: Option<u32>,
}

fn keyed_direction(ui: &Ui) -> Point {
    let down =
        |keys: [Key; 2]| f32::from(ui.input(|input| keys.iter().any(|&key| input.key_down(key))));
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    Point::new(
        down([Key::D, Key::ArrowRight]) - down([Key::A, Key::ArrowLeft]),
        down([Key::W, Key::ArrowUp]) - down([Key::S, Key::ArrowDown]),
    )
}

impl Hand {
    /// At first the left button uses an action that launches something, as that is what needs an aim.
    pub fn new(live: &Live, player: u32) -> Self {
        let world = live.game.world();
        let actions = &world.scenario().game().definition().actions;
        let launches = |name: &str| {
            actions
                .get(name)
                .is_some_and(|action| action.effects.iter().any(|effect| effect.contains("launch")))
        };
        let chosen = world.cooldowns_of(player).position(|(name, _)| launches(name)).unwrap_or(0);
        Self { player, steering: (Point::ZERO, false), chosen, pressed_in: None }
    }

    /// What the keys and the mouse ask for. `pointer` is the ground under the mouse, on the `field`.
    pub fn commands(
        &mut self,
        ui: &Ui,
        live: &Live,
        field: &Response,
        pointer: Option<Point>,
    ) -> Vec<Command> {
        let world = live.game.world();
        let player = self.player;
        let Some(own) = world.player(player) else { return Vec::new() };
        if ui.ctx().text_edit_focused() {
            return Vec::new();
        }
        let mut commands = Vec::new();
        let is_held = field.is_pointer_button_down_on();
        let towards =
            pointer.filter(|_pointer| is_held && ui.input(|input| input.pointer.secondary_down()));
        let steering = (
            towards.map_or_else(|| keyed_direction(ui), |pointer| pointer - own.position),
            ui.input(|input| input.modifiers.shift),
        );
        if std::mem::replace(&mut self.steering, steering) != steering {
            commands.push(Command::Steer { player, direction: steering.0, run: steering.1 });
        }
        let actions: Vec<_> = world.cooldowns_of(player).map(|(name, _)| name).collect();
        let keyed = ACTION_KEYS
            .iter()
            .take(actions.len())
            .position(|&key| ui.input(|input| input.key_down(key) || input.key_pressed(key)));
        self.chosen = keyed.unwrap_or(self.chosen);
        let presses = keyed.is_some()
            || field.clicked()
            || is_held && ui.input(|input| input.pointer.primary_down());
        if let Some(action) = actions.get(self.chosen)
            && presses
            && self.pressed_in.replace(world.tick()) != Some(world.tick())
        {
            commands.push(Command::Act { player, action: (*action).to_owned(), aim: pointer });
        }
        commands
    }

    /// The keys, and how each action stands.
    pub fn help(&self, ui: &mut Ui, live: &Live) {
        let actions: Vec<_> =
            live.game.world().cooldowns_of(self.player).take(ACTION_KEYS.len()).collect();
        let aim = if actions.is_empty() {
            ""
        } else {
            " A number or the left button acts, and the mouse aims."
        };
        line(
            ui,
            RichText::new(format!(
                "You have the ring. W A S D or the right button steer, and Shift runs.{aim}"
            ))
            .weak(),
        );
        if actions.is_empty() {
            return;
        }
        ui.horizontal(|ui| {
            let width = (ui.available_width() / actions.len() as f32 - 8.0).min(150.0);
            for (index, (name, left)) in actions.into_iter().enumerate() {
                let state = if left > 0.0 { format!("{left:.1} s") } else { "ready".to_owned() };
                let text = RichText::new(format!("{} {name}: {state}", index + 1));
                let text = if left > 0.0 { text.weak() } else { text };
                crate::panels::widgets::cell(ui, width, |ui| {
                    ui.label(if index == self.chosen { text.underline() } else { text })
                });
            }
        });
    }
}
