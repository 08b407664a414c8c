//! Watching one replay, or two on one clock.

mod graphs;
mod probe;

use super::canvas::{self, Canvas};
use super::clock::Clock;
use super::export::{Export, Times};
use super::widgets::{self, line};
use super::{Dialog, Env, Request, inspector, style, timeline};
use crate::clip::Clip;
use crate::render::{self, Look, Picture};
use crate::scene::{BASELINE, Insight, Moment, colour};
use crate::task::Task;
use dainte::Registry;
use dainte::internal::{Pick, RunData};
use eframe::egui::{Color32, Context, DragValue, Panel, RichText, Ui};
use graphs::Graphs;
use probe::Probe;
use std::sync::Arc;

const MOST_CLIPS: usize = 2;

#[derive(Default)]
pub struct Watch {
    clips: Vec<Clip>,
    /// For each clip. The last has its run's own.
    colours: Vec<Color32>,
    loading: Task<Vec<Clip>>,
    /// The run whose champions are showing, with the generation in each clip.
    showing: Option<(Arc<RunData>, Vec<u32>)>,
    /// The condition that they play under.
    condition: Option<String>,
    clock: Clock,
    canvas: Canvas,
    /// The clip in which the selected player was picked.
    inspected: usize,
    probe: Probe,
    graphs: Graphs,
}

impl Watch {
    pub fn load(&mut self, context: &Context, registry: &Registry, mut picks: Vec<Pick>) {
        picks.truncate(MOST_CLIPS);
        let generation = |pick: &Pick| match pick {
            Pick::Champions { generations, .. } if generations.len() == 1 => Some(generations[0]),
            _ => None,
        };
        self.condition = match picks.first() {
            Some(Pick::Champions { condition, .. }) => condition.clone(),
            Some(other) => other.run().and_then(|run| run.usual_condition()).map(str::to_owned),
            None => None,
        };
        self.showing = (picks.first().and_then(Pick::run))
            .map(|run| (run.clone(), picks.iter().filter_map(generation).collect()));
        let registry = registry.clone();
        self.loading = Task::start(context, move || {
            picks.into_iter().map(|pick| Clip::load(pick, &registry)).collect()
        });
    }

    /// The run whose matches are showing, or about to.
    pub fn run(&self) -> Option<&RunData> {
        self.showing.as_ref().map(|(run, _)| &**run)
    }

    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        if let Some(clips) = env.accept(self.loading.poll()) {
            let own = self
                .showing
                .as_ref()
                .and_then(|(run, _)| env.library.entry(&run.path))
                .map_or(colour(0), |entry| entry.colour());
            self.colours = [BASELINE, own][MOST_CLIPS - clips.len()..].to_vec();
            self.graphs = Graphs::of(&clips, &self.colours);
            self.probe = Probe::default();
            self.inspected = 0;
            self.clock.restart(clips.iter().map(Clip::duration).fold(0.0, f64::max));
            self.canvas.selected = None;
            self.canvas.fit();
            self.clips = clips;
        }
        if self.clips.is_empty() {
            return match self.loading.is_busy() || env.library.version == 0 {
                true => style::advice(ui, "Loading…", ""),
                false => style::advice(
                    ui,
                    "Nothing to watch yet",
                    "Go to Launch and press Start, or run `dainte evolve` in a terminal.\nYou can also drop a replay, an experiment or a run folder on this window.",
                ),
            };
        }
        self.clock.advance(ui, &self.clips[0]);
        let time = self.clock.time;
        let moments: Vec<Moment> =
            self.clips.iter_mut().map(|clip| clip.moment(time.min(clip.duration()))).collect();
        let insight = self.canvas.selected.map(|player| {
            self.probe.insight(
                ui.ctx(),
                env.registry,
                &self.clips[self.inspected],
                &moments[self.inspected],
                player,
            )
        });

        style::strip(ui, Panel::top("choices"), |ui| self.choices(ui, env));
        style::strip(ui, Panel::bottom("transport"), |ui| {
            timeline::events(ui, &mut self.clock, &self.clips);
            timeline::show(ui, &mut self.clock, &self.clips);
            ui.horizontal_wrapped(|ui| {
                self.clock.controls(ui, &self.clips[0]);
                self.clock.switches(ui);
                self.canvas.options(ui);
            });
        });
        inspector::show(
            ui,
            &mut self.canvas,
            &self.clips[self.inspected].stage,
            &moments[self.inspected],
            insight.as_ref(),
        );
        self.show_graphs(ui, env);
        style::rest(ui, |ui| {
            style::fields(ui, self.clips.len(), self.clips[0].stage.header.size, |ui, index| {
                self.field(ui, index, &moments[index], insight.as_ref())
            })
        });
    }

    /// Beside one field, or below two. With a player to look into, a small window has no room for them.
    fn show_graphs(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let room = ui.available_size();
        let is_stacked = self.clips.len() == 1 && self.canvas.selected.is_none();
        let run = self.showing.as_ref().and_then(|(run, generations)| {
            Some((env.library.entry(&run.path)?.clone(), &generations[..]))
        });
        let mut graphs = |ui: &mut Ui| {
            self.graphs.show(ui, is_stacked, &mut self.clock, run.clone(), env.requests)
        };
        if is_stacked {
            style::beside(ui, Panel::right("graphs beside"), (0.33 * room.x).min(380.0), graphs);
        } else if room.x > 640.0 {
            style::strip(
                ui,
                Panel::bottom("graphs below").exact_size((0.3 * room.y).clamp(130.0, 200.0)),
                &mut graphs,
            );
        }
    }

    fn field(&mut self, ui: &mut Ui, index: usize, moment: &Moment, insight: Option<&Insight>) {
        let clip = &self.clips[index];
        ui.horizontal(|ui| {
            style::swatch(ui, self.colours[index]);
            line(ui, RichText::new(clip.caption(&clip.title, self.clock.time)).strong());
        });
        canvas::legend(ui, &clip.stage, moment);
        if let Some(damage) = clip.damage() {
            ui.colored_label(
                ui.visuals().error_fg_color,
                format!("Only the sound part plays: {damage}"),
            );
        }
        let insight = if index == self.inspected { insight } else { None };
        if self.canvas.show(ui, &clip.stage, moment, insight.into()).response.clicked() {
            self.inspected = index;
            self.probe = Probe::default();
        }
    }

    /// Which of a run's matches to watch, and what to do with them.
    fn choices(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        ui.horizontal_wrapped(|ui| {
            if let Some((shown, generations)) = &mut self.showing {
                let run =
                    env.library.entry(&shown.path).map_or(shown.clone(), |entry| entry.run.clone());
                let last = run.generations();
                let mut wanted = None;
                for (name, choice) in [
                    ("Champion", vec![last]),
                    ("Baseline", vec![0]),
                    ("Side by side", vec![0, last]),
                ] {
                    if widgets::choice(ui, &mut &*generations, &choice, name).clicked() {
                        wanted = Some(choice);
                    }
                }
                for side in 0..generations.len() {
                    let label = ui.label(["Generation", "against"][side]);
                    let field = ui
                        .add(
                            DragValue::new(&mut generations[side])
                                .range(0..=last)
                                .speed(0.2)
                                .update_while_editing(false),
                        )
                        .labelled_by(label.id);
                    if field.drag_stopped() || field.changed() && !field.dragged() {
                        wanted = Some(generations.clone());
                    }
                }
                if choose_condition(ui, &run, &mut self.condition) {
                    wanted =
                        Some(if generations.is_empty() { vec![last] } else { generations.clone() });
                }
                let pick = |generation| Pick::under(&run, generation, self.condition.as_deref());
                env.requests.extend(
                    wanted.map(|wanted| Request::Watch(wanted.into_iter().map(pick).collect())),
                );
                ui.separator();
                if ui
                    .button("Play against the champion")
                    .on_hover_text(
                        "Open this match in the sandbox, with one of its opponents in your hands",
                    )
                    .clicked()
                {
                    env.requests.push(Request::PlayAgainst(run));
                }
            }
            if ui.button("Inspect a player").on_hover_text("Or click one on the field").clicked() {
                self.inspect_evolved();
            }
            if ui.button("Export…").clicked() {
                self.export(ui, env);
            }
            if self.loading.is_busy() {
                ui.weak("Playing the match…");
            }
        });
        ui.add_space(4.0);
    }

    /// Selects the first player of the evolved team, in the later generation's clip.
    fn inspect_evolved(&mut self) {
        self.inspected = self.clips.len() - 1;
        self.probe = Probe::default();
        let teams = &self.clips[self.inspected].stage.header.teams;
        let evolved = self.showing.as_ref().and_then(|showing| showing.0.teams.first());
        let team = teams.iter().position(|team| Some(&team.name) == evolved).unwrap_or(0);
        self.canvas.selected = Some(teams[..team].iter().map(|team| team.players).sum());
    }

    fn export(&self, ui: &Ui, env: &mut Env<'_>) {
        let origins: Vec<_> =
            self.clips.iter().map(|clip| (clip.title.clone(), clip.origin.clone())).collect();
        let look = Look { theme: style::theme(ui), view: self.canvas.view, ..Look::default() };
        let times =
            Times { still: self.clock.time, from: 0.0, to: self.clock.end, end: self.clock.end };
        let export = Export { width: 400.0 + 320.0 * origins.len() as f32, times: Some(times) };
        env.requests.push(Request::Ask(Dialog::export(
            "Export the match",
            "match.png",
            export,
            move |path, export| {
                let clips = origins
                    .into_iter()
                    .map(|(title, origin)| Clip::open(title, origin))
                    .collect::<Result<_, _>>()?;
                let Times { still, from, to, .. } = export.times.unwrap_or(times);
                let time =
                    if render::format_of(path)? == render::Format::Gif { from } else { still };
                render::write(
                    Picture::Matches(clips),
                    &Look { width: export.width, time, length: Some(to - from), ..look },
                    path,
                )
            },
        )));
    }
}

/// Gives whether another one was chosen.
fn choose_condition(ui: &mut Ui, run: &RunData, chosen: &mut Option<String>) -> bool {
    let mut choices: Vec<_> = run
        .conditions()
        .into_iter()
        .map(|(name, is_unseen)| {
            (Some(name), if is_unseen { format!("{name} (unseen)") } else { name.to_owned() })
        })
        .collect();
    if run.usual_condition().is_none() {
        choices.insert(0, (None, "main".to_owned()));
    }
    let labels: Vec<_> = choices.iter().map(|(_, label)| label).collect();
    let mut index = choices.iter().position(|(name, _)| *name == chosen.as_deref()).unwrap_or(0);
    let has_changed =
        labels.len() > 1 && widgets::list(ui, "Condition", 150.0, &mut index, &labels);
    if has_changed {
        *chosen = choices[index].0.map(str::to_owned);
    }
    has_changed
}
