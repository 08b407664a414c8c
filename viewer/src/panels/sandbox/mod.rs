//! A live match with a slider for every stat, in which you can take over a player.

mod sliders;

use super::canvas::{self, Canvas};
use super::{Env, Maker, Request, inspector, style};
use crate::live::{Live, Setup};
use crate::scene::Insight;
use crate::task::Task;
use dainte::files::write_file;
use dainte::{Error, Source};
use dainte_sim::{Command, Point};
use eframe::egui::{Context, Frame, Key, Panel, Ui};

#[derive(Default)]
pub struct Sandbox {
    loading: Task<Setup>,
    /// What is set up, whose stats follow the sliders, and its match.
    open: Option<(Setup, Live)>,
    canvas: Canvas,
    paused: bool,
    /// Whether the match that is loading starts with a player taken over.
    by_hand: bool,
    /// The player that is taken over, with the last direction that it was given and whether to run.
    hand: Option<(u32, Point, bool)>,
}

impl Sandbox {
    pub fn load(&mut self, context: &Context, make: Maker, by_hand: bool) {
        (self.loading, self.by_hand) = (Task::start(context, make), by_hand);
    }

    /// A match with a player taken over waits for Space, so that it does not run away from them.
    fn begin(&mut self, setup: Setup, by_hand: bool) {
        let live = Live::new(&setup.scenario, setup.seed);
        (self.open, self.hand, self.paused) = (Some((setup, live)), None, by_hand);
        if by_hand {
            self.take_over();
        }
    }

    /// Takes the selected player, or else one of those who face the evolved team.
    fn take_over(&mut self) {
        let Some((setup, live)) = &mut self.open else { return };
        let (world, genomes) = (live.game.world(), &setup.experiment.evolve().genomes);
        let selected = self.canvas.selected.and_then(|id| world.player(id));
        let opponent =
            world.players().find(|player| genomes.iter().all(|genome| genome.team != player.team));
        let chosen = selected.or(opponent).or(world.players().next()).map(|player| player.id);
        if let Some(player) = chosen
            && live.command(Command::Steer { player, direction: Point::ZERO, run: false }).is_ok()
        {
            (self.hand, self.canvas.selected) = (Some((player, Point::ZERO, false)), Some(player));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        if let Some(setup) = env.accept(self.loading.poll()) {
            self.canvas = Canvas::default();
            self.begin(setup, self.by_hand);
        }
        if self.open.is_none() && !self.loading.is_busy() {
            let registry = env.registry.clone();
            self.load(
                ui.ctx(),
                Box::new(move || Ok(Setup::of(Source::open("taggers")?.read(&registry)?))),
                false,
            );
        }
        let Some((setup, live)) = &mut self.open else {
            return style::advice(ui, "Loading…", "");
        };
        if !ui.ctx().text_edit_focused()
            && ui.input_mut(|input| input.consume_key(Default::default(), Key::Space))
        {
            self.paused = !self.paused;
        }
        if !self.paused && !live.game.is_over() {
            live.advance(ui.input(|input| input.stable_dt).min(0.25).into());
            ui.ctx().request_repaint();
        }
        let (moment, insight) =
            (live.moment(), self.canvas.selected.map(|player| Insight::of(&live.game, player)));
        let mut commands = Vec::new();
        Panel::left("sliders")
            .exact_size(330.0)
            .resizable(false)
            .show(ui, |ui| sliders::show(ui, setup, &mut commands));
        style::gutter(ui);
        if self.canvas.selected.is_some() {
            Panel::right("live player").exact_size(225.0).resizable(false).show(ui, |ui| {
                inspector::show(ui, &mut self.canvas, &live.stage, &moment, insight.as_ref())
            });
        }
        Panel::bottom("live options")
            .frame(Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| ui.horizontal(|ui| self.canvas.options(ui)));
        ui.horizontal_wrapped(|ui| self.buttons(ui, env, &mut commands));
        let Some((_, live)) = &mut self.open else { return };
        ui.horizontal(|ui| {
            ui.label(format!(
                "{:.1} s{}",
                live.game.world().time(),
                if live.game.is_over() { ", over" } else { "" }
            ));
            if let Some(fault) = live.game.is_over().then(|| live.game.outcome().fault).flatten() {
                ui.colored_label(ui.visuals().error_fg_color, fault);
            }
            canvas::legend(ui, &live.stage, &moment);
            if self.hand.is_some() {
                let start = if self.paused { "Space starts. " } else { "" };
                ui.weak(format!(
                    "{start}W A S D, the arrows or the right button steer. Shift runs."
                ));
            }
        });
        let (field, pointer) = self.canvas.show(ui, &live.stage, &moment, insight.as_ref());
        self.hand.take_if(|hand| live.game.world().player(hand.0).is_none());
        // The ring is all that tells which player is one's own.
        self.canvas.selected = self.canvas.selected.or(self.hand.map(|hand| hand.0));
        if let Some((player, direction, run)) = &mut self.hand {
            let held = field.is_pointer_button_down_on()
                && ui.input(|input| input.pointer.secondary_down());
            let towards = pointer
                .filter(|_| held)
                .zip(moment.player(*player))
                .map(|(pointer, player)| pointer - player.position);
            let wanted = (
                towards.unwrap_or_else(|| keyed_direction(ui)),
                ui.input(|input| input.modifiers.shift),
            );
            if wanted != (*direction, *run) {
                (*direction, *run) = wanted;
                commands.push(Command::Steer {
                    player: *player,
                    direction: wanted.0,
                    run: wanted.1,
                });
            }
        }
        env.requests.extend(
            commands
                .into_iter()
                .filter_map(|command| live.command(command).err())
                .map(|error| Request::Problem(error.to_string())),
        );
    }

    fn buttons(&mut self, ui: &mut Ui, env: &mut Env<'_>, commands: &mut Vec<Command>) {
        let Some((setup, live)) = &mut self.open else { return };
        self.paused ^=
            ui.button(if self.paused { "Play" } else { "Pause" }).on_hover_text("Space").clicked();
        let (again, another) = (ui.button("Restart").clicked(), ui.button("New seed").clicked());
        ui.separator();
        let mut takes_over = false;
        if let Some((player, ..)) = self.hand {
            if ui.button("Hand back").clicked() {
                commands.push(Command::Release(player));
                self.hand = None;
            }
        } else {
            let help = "The selected player, or else one of those who face the evolved team";
            takes_over = ui.button("Take over").on_hover_text(help).clicked();
        }
        ui.separator();
        if ui.button("Save replay…").clicked() {
            let record = live.recording();
            env.save_as("Save the match so far as a replay", "sandbox.replay", |path| {
                write_file(path, &record().map_err(Error::failed)?)
            });
            self.paused = true;
        }
        if ui.button("Save experiment…").clicked() {
            let (setup, registry) = (setup.clone(), env.registry.clone());
            env.save_as("Save these stats as an experiment file", "sandbox.toml", move |path| {
                setup.compile(&registry)?.save(path)
            });
        }
        if again || another {
            // An experiment file holds no seed above this.
            let seed = (setup.seed + u64::from(another)) & i64::MAX as u64;
            let setup = Setup { seed, ..setup.clone() };
            self.begin(setup, self.hand.is_some());
        } else if takes_over {
            self.take_over();
        }
    }
}

fn keyed_direction(ui: &Ui) -> Point {
    let down =
        |keys: [Key; 2]| f32::from(ui.input(|input| keys.iter().any(|&key| input.key_down(key))));
    ui.memory_mut(|memory| memory.move_focus(eframe::egui::FocusDirection::None));
    Point::new(
        down([Key::D, Key::ArrowRight]) - down([Key::A, Key::ArrowLeft]),
        down([Key::W, Key::ArrowUp]) - down([Key::S, Key::ArrowDown]),
    )
}
