//! A live match with a slider for every stat, in which you can take over a player.

mod fate;
mod sliders;

use super::canvas::{self, Canvas};
use super::widgets::{self, line};
use super::{Env, Maker, Request, inspector, style};
use crate::live::{Live, Setup};
use crate::scene::{Insight, Moment};
use crate::task::Task;
use dainte::internal::{Output, write_file};
use dainte::{Error, Source};
use dainte_sim::{Command, Point};
use eframe::egui::{Context, Key, Panel, RichText, Ui};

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
    /// That player and its first team, which are kept when it has left the field.
    hero: Option<(u32, usize)>,
    shows_every_stat: bool,
}

impl Sandbox {
    pub fn load(&mut self, context: &Context, make: Maker, by_hand: bool) {
        self.loading = Task::start(context, make);
        self.by_hand = by_hand;
    }

    /// A match with a player taken over waits for Space, so that it does not run away from them.
    fn begin(&mut self, setup: Setup, by_hand: bool) {
        let live = Live::new(&setup.scenario, setup.seed);
        self.open = Some((setup, live));
        self.hand = None;
        self.hero = None;
        self.paused = by_hand;
        if by_hand {
            self.take_over();
        }
    }

    /// Takes the selected player, or else one of those who face the evolved team.
    fn take_over(&mut self) {
        let Some((setup, live)) = &mut self.open else { return };
        let world = live.game.world();
        let genomes = &setup.experiment.evolve().genomes;
        let selected = self.canvas.selected.and_then(|id| world.player(id));
        let opponent =
            world.players().find(|player| genomes.iter().all(|genome| genome.team != player.team));
        let chosen = selected
            .or(opponent)
            .or(world.players().next())
            .map(|player| (player.id, player.origin));
        if let Some((player, _)) = chosen
            && live.command(Command::Steer { player, direction: Point::ZERO, run: false }).is_ok()
        {
            self.hand = Some((player, Point::ZERO, false));
            self.canvas.selected = None;
            self.hero = chosen;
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
        let moment = live.moment();
        let insight = self.canvas.selected.map(|player| Insight::of(&live.game, player));
        let mut commands = Vec::new();
        style::beside(ui, Panel::left("sliders"), sliders::WIDTH, |ui| {
            sliders::show(ui, setup, &mut self.shows_every_stat, &mut commands)
        });
        inspector::show(ui, &mut self.canvas, &live.stage, &moment, insight.as_ref());
        style::strip(ui, Panel::bottom("live options"), |ui| {
            ui.horizontal_wrapped(|ui| self.canvas.options(ui))
        });
        style::strip(ui, Panel::top("live buttons"), |ui| {
            ui.horizontal_wrapped(|ui| self.buttons(ui, env, &mut commands));
            self.news(ui);
        });
        style::rest(ui, |ui| self.field(ui, &moment, insight.as_ref(), &mut commands));
        let Some((_, live)) = &mut self.open else { return };
        let refusals = commands.into_iter().filter_map(|command| live.command(command).err());
        env.requests.extend(refusals.map(|error| Request::Problem(error.to_string())));
    }

    /// How the match stands, what has become of one's own player, and at the end the offer of another go.
    fn news(&mut self, ui: &mut Ui) {
        let Some((_, live)) = &self.open else { return };
        let fate = self.hero.and_then(|(hero, _)| fate::of_player(live, hero));
        let is_out = self.hero.is_some() && self.hand.is_none();
        let wants_another = ui.horizontal(|ui| {
            ui.set_min_height(28.0);
            let is_offered =
                live.game.is_over() || is_out || fate.as_ref().is_some_and(|fate| fate.is_final);
            let is_clicked = is_offered
                && ui.add(widgets::main_button(ui, "Another go")).on_hover_text("Enter").clicked();
            let text = match fate {
                _ if live.game.is_over() => {
                    let result = fate::of_match(live, self.hero.map(|(_, team)| team));
                    // The tag that ends a match may be of one's own player.
                    fate.filter(|fate| fate.is_final)
                        .map_or(result.clone(), |fate| format!("{} {result}", fate.text))
                }
                Some(fate) => fate.text,
                None if self.hero.is_some() && self.paused => "Space starts.".to_owned(),
                None => format!(
                    "{:.0} s left",
                    live.game.world().scenario().game().duration - live.game.world().time()
                ),
            };
            line(ui, RichText::new(text).size(18.0).strong());
            is_clicked
                || is_offered
                    && !ui.ctx().egui_wants_keyboard_input()
                    && ui.input(|input| input.key_pressed(Key::Enter))
        });
        if self.hero.is_some() {
            line(
                ui,
                RichText::new(
                    "You have the ring. W A S D or the right button steer, and Shift runs.",
                )
                .weak(),
            );
        }
        if wants_another.inner {
            self.restart(true);
        }
    }

    fn restart(&mut self, has_new_seed: bool) {
        let Some((setup, _)) = &self.open else { return };
        // An experiment file holds no seed above this.
        let seed = (setup.seed + u64::from(has_new_seed)) & i64::MAX as u64;
        self.canvas.selected = self.hero.map(|(hero, _)| hero).or(self.canvas.selected);
        self.begin(Setup { seed, ..setup.clone() }, self.hero.is_some());
    }

    fn field(
        &mut self,
        ui: &mut Ui,
        moment: &Moment,
        insight: Option<&Insight>,
        commands: &mut Vec<Command>,
    ) {
        let Some((_, live)) = &self.open else { return };
        canvas::legend(ui, &live.stage, moment);
        let canvas::Shown { response: field, pointer, .. } =
            self.canvas.show(ui, &live.stage, moment, insight.into());
        self.hand.take_if(|hand| live.game.world().player(hand.0).is_none());
        if let Some((player, direction, run)) = &mut self.hand {
            let held = field.is_pointer_button_down_on()
                && ui.input(|input| input.pointer.secondary_down());
            let pointer = if held { pointer } else { None };
            let towards = pointer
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
    }

    fn buttons(&mut self, ui: &mut Ui, env: &mut Env<'_>, commands: &mut Vec<Command>) {
        let Some((setup, live)) = &mut self.open else { return };
        self.paused ^=
            ui.button(if self.paused { "Play" } else { "Pause" }).on_hover_text("Space").clicked();
        let again = ui.button("Restart").clicked();
        let another = ui.button("New seed").clicked();
        ui.separator();
        let mut takes_over = false;
        if let Some((player, ..)) = self.hand {
            if ui.button("Hand back").clicked() {
                commands.push(Command::Release(player));
                self.hand = None;
                self.hero = None;
            }
        } else {
            let help = "The selected player, or else one of those who face the evolved team";
            takes_over = ui.button("Take over").on_hover_text(help).clicked();
        }
        ui.separator();
        if ui.button("Inspect a player").on_hover_text("Or click one on the field").clicked() {
            self.canvas.selected = Some(self.hero.map_or(0, |(hero, _)| hero));
        }
        if ui.button("Save replay…").clicked() {
            let record = live.recording();
            env.save_as("Save the match so far as a replay", "sandbox.replay", |path| {
                Output::Replay.check(path, &[])?;
                write_file(path, &record().map_err(Error::failed)?)
            });
            self.paused = true;
        }
        if ui.button("Save experiment…").clicked() {
            let setup = setup.clone();
            let registry = env.registry.clone();
            env.save_as("Save these stats as an experiment file", "sandbox.toml", move |path| {
                Output::Experiment.check(path, &[])?;
                setup.compile(&registry)?.save(path)
            });
        }
        if again || another {
            self.restart(another);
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
