//! Baseline beside champion: as a match, as whole paths, and as heat on the level.

use crate::clip::Clip;
use crate::library::Entry;
use crate::panels::canvas::{self, Canvas};
use crate::panels::clock::Clock;
use crate::panels::widgets::{self, line};
use crate::panels::{Env, style, timeline};
use crate::scene::{Extra, Heat, Moment, Paths};
use crate::survey::Survey;
use crate::task::Wanted;
use dainte::internal::{Block, Example, Pick, Report, Topic, figure};
use eframe::egui::{Panel, Rect, RichText, Sense, Ui, vec2};

const TITLES: [&str; 2] = ["Baseline", "Champion"];

#[derive(Default)]
pub struct Pictures {
    clips: Wanted<Vec<Clip>>,
    paths: Wanted<Vec<Paths>>,
    survey: Wanted<Survey>,
    clock: Option<Clock>,
    canvas: Canvas,
    /// The layer that is chosen among the teams', and among the events'.
    layers: [Option<usize>; 2],
    shows_difference: bool,
}

fn load_clips(
    env: &Env<'_>,
    Entry { run, .. }: &Entry,
) -> impl FnOnce() -> Result<Vec<Clip>, dainte::Error> + Send + use<> {
    let picks = [0, run.generations()].map(|generation| Pick::generation(run, generation));
    let registry = env.registry.clone();
    move || picks.into_iter().map(|pick| Clip::load(pick, &registry)).collect()
}

/// The value, or else a word in the middle on why there is none.
pub fn awaited<'a, T>(ui: &mut Ui, outcome: Option<Result<&'a mut T, &str>>) -> Option<&'a mut T> {
    match outcome {
        None => style::advice(ui, "Playing matches…", ""),
        Some(Err(cause)) => style::advice(ui, "This cannot be shown", cause),
        Some(Ok(value)) => return Some(value),
    }
    None
}

impl Pictures {
    pub fn matches(&mut self, ui: &mut Ui, env: &Env<'_>, entry: &Entry, report: &Report) {
        let clips = self.clips.get(ui.ctx(), || load_clips(env, entry));
        let Some(clips) = awaited(ui, clips) else { return };
        let mut titles = TITLES;
        let mut caption = String::new();
        for block in report.on(Topic::Example).flat_map(|section| &section.blocks) {
            match block {
                Block::Note(note) => caption += note,
                Block::Examples(examples)
                    if let [Example { name, matches }, ..] = &examples[..] =>
                {
                    titles = [&matches[0].0, &matches[1].0];
                    if !name.is_empty() {
                        caption = format!("Under the condition {name}. {caption}");
                    }
                }
                _ => {}
            }
        }
        let clock = self.clock.get_or_insert_with(|| {
            let mut clock = Clock::default();
            clock.restart(clips.iter().map(Clip::duration).fold(0.0, f64::max));
            clock
        });
        clock.advance(ui, &clips[0]);
        style::strip(ui, Panel::bottom("clock"), |ui| {
            line(ui, RichText::new(caption).small().weak());
            timeline::show(ui, clock, clips);
            ui.horizontal(|ui| clock.controls(ui, &clips[0]));
        });
        style::rest(ui, |ui| {
            style::fields(ui, clips.len(), clips[0].stage.header.size, |ui, side| {
                let clip = &mut clips[side];
                let moment = clip.moment(clock.time.min(clip.duration()));
                line(ui, RichText::new(clip.caption(titles[side], clock.time)).strong());
                canvas::legend(ui, &clip.stage, &moment);
                self.canvas.show(ui, &clip.stage, &moment, Extra::Nothing);
            });
        });
    }

    pub fn paths(&mut self, ui: &mut Ui, env: &Env<'_>, entry: &Entry) {
        let clips = self.clips.get(ui.ctx(), || load_clips(env, entry));
        let Some(clips) = awaited(ui, clips) else { return };
        let paths = self.paths.get(ui.ctx(), || {
            let origins: Vec<_> = clips.iter().map(|clip| clip.origin.clone()).collect();
            move || {
                origins
                    .into_iter()
                    .map(|origin| Ok(Clip::open(String::new(), origin)?.whole_paths()))
                    .collect()
            }
        });
        let Some(paths) = awaited(ui, paths) else { return };
        let whose = if paths[0].one_in > 1 {
            format!("one in {} players", paths[0].one_in)
        } else {
            "every player".to_owned()
        };
        style::strip(ui, Panel::bottom("of paths"), |ui| {
            ui.weak(format!("One example, from the same start: where {whose} went, and where each ended. Crosses are tags."))
        });
        style::rest(ui, |ui| {
            style::fields(ui, clips.len(), clips[0].stage.header.size, |ui, side| {
                let clip = &mut clips[side];
                let moment = clip.moment(clip.duration()).at_rest();
                line(
                    ui,
                    RichText::new(format!("{}, after {:.1} s", TITLES[side], moment.time)).strong(),
                );
                canvas::legend(ui, &clip.stage, &moment);
                self.canvas.show(ui, &clip.stage, &moment, Extra::Paths(&paths[side]));
            });
        });
    }

    pub fn heat(&mut self, ui: &mut Ui, env: &Env<'_>, entry: &Entry, of_events: bool) {
        let clips = self.clips.get(ui.ctx(), || load_clips(env, entry));
        let Some(clips) = awaited(ui, clips) else { return };
        let survey = self.survey.get(ui.ctx(), || {
            let run = entry.run.clone();
            let registry = env.registry.clone();
            move || Survey::of(&run, &registry)
        });
        let Some(survey) = awaited(ui, survey) else { return };
        let layers = if of_events { &survey.events } else { &survey.visits };
        if layers.is_empty() {
            return style::advice(
                ui,
                "Nobody is caught",
                "These matches have no tags, and no other events.",
            );
        }
        let evolved = || {
            layers
                .iter()
                .position(|layer| !of_events && entry.run.teams.contains(&layer.name))
                .unwrap_or(0)
        };
        let chosen = self.layers[usize::from(of_events)].get_or_insert_with(evolved);
        style::strip(ui, Panel::top("layers"), |ui| {
            ui.horizontal(|ui| {
                let names: Vec<_> = layers.iter().map(|layer| &layer.name).collect();
                widgets::list(ui, if of_events { "Event" } else { "Team" }, 160.0, chosen, &names);
                widgets::toggle(ui, &mut self.shows_difference, "Champion less baseline");
            })
        });
        let layer = &layers[*chosen];
        let maps = match self.shows_difference {
            true => vec![("Champion less baseline", &layer.difference)],
            false => TITLES.into_iter().zip(&layer.sides).collect(),
        };
        let unit = if of_events { layer.name.as_str() } else { "player-seconds" };
        let caption = format!("{unit} in a cell, as a mean of {} matches", survey.matches);
        style::strip(ui, Panel::bottom("scale"), |ui| {
            ui.horizontal(|ui| colour_bar(ui, maps[0].1.full, self.shows_difference, &caption))
        });
        style::rest(ui, |ui| {
            style::fields(ui, maps.len(), clips[0].stage.header.size, |ui, index| {
                if maps.len() > 1 {
                    ui.strong(maps[index].0);
                }
                self.canvas.show(ui, &clips[0].stage, &Moment::empty(), Extra::Heat(maps[index].1));
            });
        });
    }
}

fn colour_bar(ui: &mut Ui, full: f32, is_signed: bool, caption: &str) {
    const STEPS: u8 = 30;
    let least = if is_signed { -1.0 } else { 0.0 };
    ui.label(if is_signed { figure((-full).into()) } else { "0".to_owned() });
    let (area, _) = ui.allocate_exact_size(vec2(120.0, 12.0), Sense::hover());
    for step in 0..STEPS {
        let [from, to] = [step, step + 1].map(|step| f32::from(step) / f32::from(STEPS));
        let part = Rect::from_min_max(area.lerp_inside([from, 0.0]), area.lerp_inside([to, 1.0]));
        ui.painter().rect_filled(
            part,
            0.0,
            Heat::colour(least + (1.0 - least) * f32::midpoint(from, to)),
        );
    }
    ui.label(figure(full.into()));
    line(ui, RichText::new(caption).weak());
}
