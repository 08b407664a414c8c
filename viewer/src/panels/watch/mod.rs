//! Watching one replay, or two on one clock.

mod clock;
mod graphs;
mod probe;
mod timeline;

use super::canvas::{self, Canvas};
use super::{Env, Request, inspector, style};
use crate::clip::{Clip, Pick};
use crate::live::Setup;
use crate::render::{self, Look, Picture};
use crate::scene::Moment;
use crate::task::Task;
use clock::Clock;
use dainte::{Registry, RunData};
use eframe::egui::{CentralPanel, ComboBox, Context, DragValue, Frame, Label, Panel, RichText, Ui};
use graphs::Graphs;
use probe::Probe;
use std::sync::Arc;

const MOST_CLIPS: usize = 2;

#[derive(Default)]
pub struct Watch {
    clips: Vec<Clip>,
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
            Pick::Champions(_, generations) if generations.len() == 1 => Some(generations[0]),
            Pick::Under(_, generation, _) => Some(*generation),
            _ => None,
        };
        self.condition = match picks.first() {
            Some(Pick::Under(.., condition)) => Some(condition.clone()),
            _ => None,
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
            (self.graphs, self.probe, self.inspected) = (Graphs::of(&clips), Probe::default(), 0);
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

        Panel::top("choices")
            .frame(Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| self.choices(ui, env));
        Panel::bottom("transport").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
            timeline::show(ui, &mut self.clock, &self.clips);
            ui.horizontal_wrapped(|ui| {
                self.clock.controls(ui, &self.clips[0]);
                ui.separator();
                self.canvas.options(ui);
            });
        });
        if self.canvas.selected.is_some() {
            Panel::right("player").exact_size(225.0).resizable(false).show(ui, |ui| {
                inspector::show(
                    ui,
                    &mut self.canvas,
                    &self.clips[self.inspected].stage,
                    &moments[self.inspected],
                    insight.as_ref(),
                );
            });
        }
        let beside = self.clips.len() == 1 && self.canvas.selected.is_none();
        let panel = if beside {
            Panel::right("graphs beside").exact_size(360.0)
        } else {
            Panel::bottom("graphs below")
                .exact_size(if self.clips[0].stage.header.board.is_some() { 155.0 } else { 130.0 })
        };
        // An upright axis label overhangs its plot a little, and the panel would clip it.
        panel
            .resizable(false)
            .frame(Frame::NONE.inner_margin(eframe::egui::Margin { left: 6, ..Default::default() }))
            .show_separator_line(false)
            .show(ui, |ui| {
                let run = self.showing.as_ref().and_then(|showing| {
                    Some((env.library.entry(&showing.0.path)?.clone(), &showing.1[..]))
                });
                self.graphs.show(ui, beside, &mut self.clock, run, env.requests);
            });
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| {
            ui.columns(self.clips.len(), |columns| {
                for (index, ((ui, clip), moment)) in
                    columns.iter_mut().zip(&self.clips).zip(&moments).enumerate()
                {
                    ui.horizontal(|ui| {
                        if self.clips.len() > 1 {
                            style::dash(ui, graphs::clip_colour(index));
                        }
                        ui.add(Label::new(RichText::new(&clip.title).strong()).truncate());
                        canvas::legend(ui, &clip.stage, moment);
                    });
                    if let Some(damage) = clip.damage() {
                        ui.colored_label(
                            ui.visuals().error_fg_color,
                            format!("Only the sound part plays: {damage}"),
                        );
                    }
                    if self
                        .canvas
                        .show(
                            ui,
                            &clip.stage,
                            moment,
                            insight.as_ref().filter(|_| index == self.inspected),
                        )
                        .0
                        .clicked()
                    {
                        (self.inspected, self.probe) = (index, Probe::default());
                    }
                }
            });
        });
    }

    /// Which of a run's matches to watch, and what to do with them.
    fn choices(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        ui.horizontal_wrapped(|ui| {
            if let Some((shown, generations)) = &mut self.showing {
                let run =
                    env.library.entry(&shown.path).map_or(shown.clone(), |entry| entry.run.clone());
                let (last, mut wanted) = (run.generations(), None);
                for (name, choice) in [
                    ("Champion", vec![last]),
                    ("Baseline", vec![0]),
                    ("Side by side", vec![0, last]),
                ] {
                    if ui.selectable_label(*generations == choice, name).clicked() {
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
                let pick = |generation| match &self.condition {
                    Some(condition) => Pick::Under(run.clone(), generation, condition.clone()),
                    None => Pick::generation(&run, generation),
                };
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
                    let registry = env.registry.clone();
                    env.requests.push(Request::PlayAgainst(Box::new(move || {
                        let experiment = run.experiment(&registry)?;
                        Ok(Setup {
                            scenario: run.champions(&experiment, &[last])?,
                            ..Setup::of(experiment)
                        })
                    })));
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
        (self.inspected, self.probe) = (self.clips.len() - 1, Probe::default());
        let teams = &self.clips[self.inspected].stage.header.teams;
        let evolved = self.showing.as_ref().and_then(|showing| showing.0.teams.first());
        let team = teams.iter().position(|team| Some(&team.name) == evolved).unwrap_or(0);
        self.canvas.selected = Some(teams[..team].iter().map(|team| team.players).sum());
    }

    fn export(&self, ui: &Ui, env: &mut Env<'_>) {
        let origins: Vec<_> =
            self.clips.iter().map(|clip| (clip.title.clone(), clip.origin.clone())).collect();
        let look = Look {
            width: 400.0 + 320.0 * origins.len() as f32,
            theme: style::theme(ui),
            view: self.canvas.view,
            time: self.clock.time,
            length: None,
        };
        env.save_as(
            "Export this moment as .png or .svg, or the whole match as .gif",
            "match.png",
            move |path| {
                let clips = origins
                    .into_iter()
                    .map(|(title, origin)| Clip::open(title, origin))
                    .collect::<Result<_, _>>()?;
                let time =
                    if render::format_of(path)? == render::Format::Gif { 0.0 } else { look.time };
                render::write(Picture::Matches(clips), &Look { time, ..look }, path)
            },
        );
    }
}

/// Gives whether another one was chosen.
fn choose_condition(ui: &mut Ui, run: &RunData, chosen: &mut Option<String>) -> bool {
    const NONE: &str = "no condition";
    let (before, names) = (chosen.clone(), run.conditions());
    if !names.is_empty() {
        let list = ComboBox::from_id_salt("condition")
            .truncate()
            .selected_text(before.as_deref().unwrap_or(NONE))
            .show_ui(ui, |ui| {
                ui.selectable_value(chosen, None, NONE);
                names.into_iter().for_each(|name| {
                    drop(ui.selectable_value(chosen, Some(name.to_owned()), name))
                });
            });
        list.response.accessible_name("Condition");
    }
    *chosen != before
}
