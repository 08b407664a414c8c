//! A live match of the open document, with a slider for every stat, in which you can take over a player.

mod fate;
mod hand;
mod sliders;

use super::canvas::{self, Canvas};
use super::widgets::{self, line};
use super::{Env, Request, inspector, style};
use crate::document::{Edit, Game};
use crate::live::Live;
use crate::scene::{Insight, Moment};
use dainte::Error;
use dainte::internal::{Output, write_file};
use dainte_sim::{Command, Point, Scenario};
use eframe::egui::{Key, Panel, RichText, Ui};
use hand::Hand;
use sliders::{Slid, Sliders};
use std::path::PathBuf;
use std::sync::Arc;

/// The skills that one's opponents can be given, for as long as one plays.
const SKILLS: [(Option<f64>, &str); 5] = [
    (None, "Opponents as written"),
    (Some(0.75), "Opponents of skill 0.75"),
    (Some(0.5), "Opponents of skill 0.5"),
    (Some(0.25), "Opponents of skill 0.25"),
    (Some(0.0), "Opponents of skill 0"),
];

/// The document's game, and its match.
struct Playing {
    game: Arc<Game>,
    /// With any slider that has been moved since.
    scenario: Scenario,
    /// The revision of the document that the match is true to.
    revision: u64,
    live: Live,
}

#[derive(Default)]
pub struct Sandbox {
    playing: Option<Playing>,
    /// That of the document.
    path: PathBuf,
    /// The seeds that have been played before this one.
    goes: u64,
    canvas: Canvas,
    paused: bool,
    /// Whether the next game starts with a player taken over.
    by_hand: bool,
    hand: Option<Hand>,
    /// The player that is taken over and its first team, which are kept when it has left the field.
    hero: Option<(u32, usize)>,
    /// The index among `SKILLS`.
    skill: usize,
    sliders: Sliders,
}

impl Sandbox {
    pub fn start_by_hand(&mut self) {
        self.by_hand = true;
        self.playing = None;
    }

    /// Starts again when the document has changed in any other way than by a slider here.
    fn follow(&mut self, env: &Env<'_>) {
        if self.path != env.document.document().path {
            self.path = env.document.document().path.clone();
            *self = Self { path: self.path.clone(), by_hand: self.by_hand, ..Self::default() };
        }
        let Some(game) = env.document.current() else { return };
        match &mut self.playing {
            Some(playing) if playing.revision == game.revision => playing.game = game.clone(),
            _ => {
                let by_hand = std::mem::take(&mut self.by_hand) || self.hero.is_some();
                self.begin(
                    game.clone(),
                    game.experiment.scenario().clone(),
                    game.revision,
                    by_hand,
                );
            }
        }
    }

    /// A match with a player taken over waits for Space, so that it does not run away from them.
    fn begin(&mut self, game: Arc<Game>, scenario: Scenario, revision: u64, by_hand: bool) {
        let live = Live::new(&scenario, game.experiment.seed() + self.goes);
        self.playing = Some(Playing { game, scenario, revision, live });
        self.canvas.selected = self.hero.take().map(|(hero, _)| hero).or(self.canvas.selected);
        self.hand = None;
        self.paused = by_hand;
        if by_hand {
            self.take_over();
        }
    }

    fn restart(&mut self, has_new_seed: bool) {
        self.goes += u64::from(has_new_seed);
        if let Some(Playing { game, scenario, revision, .. }) = self.playing.take() {
            self.begin(game, scenario, revision, self.hero.is_some());
        }
    }

    /// Takes the selected player, or else one of those who face the evolved team.
    fn take_over(&mut self) {
        let Some(Playing { game, live, .. }) = &mut self.playing else { return };
        let world = live.game.world();
        let genomes = &game.experiment.evolve().genomes;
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
            self.hand = Some(Hand::new(live, player));
            self.canvas.selected = None;
            self.hero = chosen;
            self.set_skill();
        }
    }

    /// Gives the hero's opponents the skill that is chosen, and everyone else their own.
    fn set_skill(&mut self) {
        let Some(Playing { scenario, live, .. }) = &mut self.playing else { return };
        let own_side = self.hero.map(|(_, team)| scenario.teams()[team].side);
        for (index, team) in scenario.teams().iter().enumerate() {
            let Some(written) = team.stats.get("skill") else { continue };
            let is_opponent = own_side.is_some_and(|side| side != team.side);
            let value = if is_opponent { SKILLS[self.skill].0.unwrap_or(written) } else { written };
            if live.game.world().scenario().teams()[index].stats.get("skill") != Some(value) {
                live.command(Command::SetStat { team: index, stat: "skill".to_owned(), value })
                    .expect("a skill shapes no field");
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        self.follow(env);
        let Some(playing) = &mut self.playing else {
            let is_faulty = env.document.is_reviewed() && env.document.current().is_none();
            return style::advice(
                ui,
                if is_faulty { "This game cannot be played yet" } else { "Loading…" },
                "",
            );
        };
        if !ui.ctx().text_edit_focused()
            && ui.input_mut(|input| input.consume_key(Default::default(), Key::Space))
        {
            self.paused = !self.paused;
        }
        if !self.paused && !playing.live.game.is_over() {
            playing.live.advance(ui.input(|input| input.stable_dt).min(0.25).into());
            ui.ctx().request_repaint();
        }
        let slid = style::beside(ui, Panel::left("sliders"), sliders::WIDTH, |ui| {
            self.sliders.show(ui, &playing.scenario)
        });
        if let Some(slid) = slid {
            self.take_slider(slid, env);
        }
        let Some(Playing { live, .. }) = &self.playing else { return };
        let insight = self.canvas.selected.map(|player| Insight::of(&live.game, player));
        inspector::show(ui, &mut self.canvas, &live.stage, &live.moment(), insight.as_ref());
        style::strip(ui, Panel::bottom("live options"), |ui| {
            ui.horizontal_wrapped(|ui| self.canvas.options(ui))
        });
        style::strip(ui, Panel::top("live buttons"), |ui| {
            ui.horizontal_wrapped(|ui| self.buttons(ui, env));
            self.news(ui);
        });
        let Some(moment) = self.playing.as_ref().map(|playing| playing.live.moment()) else {
            return;
        };
        style::rest(ui, |ui| self.field(ui, env, &moment, insight.as_ref()));
    }

    /// It goes into the document, and into the match unless it shapes the field, which then starts again.
    fn take_slider(&mut self, Slid { place, value, changed, control }: Slid, env: &mut Env<'_>) {
        let Some(playing) = &mut self.playing else { return };
        let was_current = playing.revision == env.document.revision();
        env.edit([Edit::SetNumber(place.path, value)], Some(control));
        playing.scenario = changed;
        if was_current {
            playing.revision = env.document.revision();
        }
        if playing
            .live
            .command(Command::SetStat { team: place.team, stat: place.stat.to_owned(), value })
            .is_err()
        {
            self.restart(false);
        }
    }

    /// How the match stands, what has become of one's own player, and at the end the offer of another go.
    fn news(&mut self, ui: &mut Ui) {
        let Some(Playing { live, .. }) = &self.playing else { return };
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
        if let Some(hand) = &self.hand {
            hand.help(ui, live);
        }
        if wants_another.inner {
            self.restart(true);
        }
    }

    fn field(
        &mut self,
        ui: &mut Ui,
        env: &mut Env<'_>,
        moment: &Moment,
        insight: Option<&Insight>,
    ) {
        let Some(Playing { live, .. }) = &mut self.playing else { return };
        self.hand.take_if(|hand| live.game.world().player(hand.player).is_none());
        let acts = self
            .hand
            .as_ref()
            .is_some_and(|hand| live.game.world().cooldowns_of(hand.player).next().is_some());
        let selected = self.canvas.selected;
        self.canvas.leaves_left_button = acts;
        canvas::legend(ui, &live.stage, moment);
        let canvas::Shown { response, pointer, .. } =
            self.canvas.show(ui, &live.stage, moment, insight.into());
        if acts {
            self.canvas.selected = selected;
        }
        let commands = self.hand.as_mut().map(|hand| hand.commands(ui, live, &response, pointer));
        let refusals =
            commands.into_iter().flatten().filter_map(|command| live.command(command).err());
        env.requests.extend(refusals.map(|error| Request::Problem(error.to_string())));
    }

    fn buttons(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let Some(Playing { live, scenario, .. }) = &mut self.playing else { return };
        self.paused ^=
            ui.button(if self.paused { "Play" } else { "Pause" }).on_hover_text("Space").clicked();
        let again = ui.button("Restart").clicked();
        let another = ui.button("New seed").clicked();
        let mut takes_over = false;
        let mut has_new_skill = false;
        if let Some(player) = self.hand.as_ref().map(|hand| hand.player) {
            if ui.button("Hand back").clicked() && live.command(Command::Release(player)).is_ok() {
                self.hand = None;
                self.hero = None;
                has_new_skill = true;
            }
        } else {
            let help = "The selected player, or else one of those who face the evolved team";
            takes_over = ui.button("Take over").on_hover_text(help).clicked();
        }
        if self.hero.is_some()
            && scenario.teams().iter().any(|team| team.stats.get("skill").is_some())
        {
            has_new_skill |= widgets::list(
                ui,
                "The opponents' skill",
                190.0,
                &mut self.skill,
                &SKILLS.map(|(_, name)| name),
            );
        }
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
        if takes_over {
            self.take_over();
        } else if again || another {
            self.restart(another);
        } else if has_new_skill {
            self.set_skill();
        }
    }
}
