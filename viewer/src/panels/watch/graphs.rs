//! Plots of the match, which share the timeline's cursor, and the run's curve beside them.

use super::clock::Clock;
use crate::clip::{Clip, Pick};
use crate::library::Entry;
use crate::panels::Request;
use crate::panels::plot::{self, Trace};
use crate::scene::colour;
use dainte::analysis::{Along, Curve, Measure};
use dainte_sim::Census;
use dainte_sim::replay::Mark;
use eframe::egui::{Color32, ComboBox, Ui};
use egui_plot::VLine;

const STRETCHES: usize = 150;
/// In a plot of fewer pixels than this, a legend would hide the curves.
const ROOM_FOR_LEGEND: f32 = 160.0;

/// Each has its axis's label, and a line for each clip.
#[derive(Default)]
pub struct Graphs {
    shown: Vec<(String, Vec<Trace>)>,
    /// What else a custom game can plot. Choosing one trades it for one that is shown.
    others: Vec<(String, Vec<Trace>)>,
}

/// The colour of the left or the right clip's lines.
pub fn clip_colour(index: usize) -> Color32 {
    colour([0, 4][index])
}

impl Graphs {
    pub fn of(clips: &[Clip]) -> Self {
        let graph = |label: &str, points: &dyn Fn(&[Mark]) -> Vec<[f64; 2]>| {
            let trace = |(index, clip): (usize, &Clip)| {
                let in_seconds = |[tick, value]: [f64; 2]| [tick * clip.stage.header.tick, value];
                let points: Vec<_> =
                    points(clip.replay.marks()).into_iter().map(in_seconds).collect();
                Trace::line(&clip.title, clip_colour(index), &points)
                    .dashed(index == 0 && clips.len() > 1)
            };
            (label.to_owned(), clips.iter().enumerate().map(trace).collect())
        };
        let count = match clips.iter().any(|clip| clip.replay.marks()[0].census.runners > 0) {
            true => graph("runners left", &|marks| counts(marks, |census| census.runners)),
            false => graph("players", &|marks| counts(marks, Census::players)),
        };
        let names = clips
            .iter()
            .filter_map(|clip| clip.stage.header.board.as_ref())
            .take(1)
            .flat_map(|board| &board.figures);
        let mut shown: Vec<_> =
            names.map(|name| (name.clone(), figure_traces(clips, name))).collect();
        shown.extend([count, graph("mean m/s of all", &mean_speeds)]);
        Self { others: shown.split_off(2), shown }
    }

    fn choices(&mut self, ui: &mut Ui) {
        for (index, shown) in self.shown.iter_mut().enumerate() {
            ComboBox::from_id_salt(("plotted", index)).selected_text(&shown.0).show_ui(ui, |ui| {
                for other in &mut self.others {
                    if ui.selectable_label(false, &other.0).clicked() {
                        std::mem::swap(shown, other);
                    }
                }
            });
        }
    }

    /// `run` is the run that is showing, with the generations on the screen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        stacked: bool,
        clock: &mut Clock,
        run: Option<(Entry, &[u32])>,
        requests: &mut Vec<Request>,
    ) {
        if !self.others.is_empty() {
            ui.horizontal(|ui| self.choices(ui));
        }
        let count = self.shown.len() + usize::from(run.is_some());
        let height = if stacked {
            (ui.available_height() / count as f32 - 6.0).min(240.0)
        } else {
            ui.available_height()
        };
        let mut draw = |ui: &mut Ui, index: usize| match (self.shown.get(index), &run) {
            (Some((label, traces)), _) => match_graph(ui, label, traces, height, clock),
            (None, Some((entry, shown))) => run_graph(ui, entry, shown, height, requests),
            (None, None) => {}
        };
        match stacked {
            true => (0..count).for_each(|index| draw(ui, index)),
            false => ui.columns(count, |columns| {
                columns.iter_mut().enumerate().for_each(|(index, ui)| draw(ui, index))
            }),
        }
    }
}

/// A line for each clip whose game has a score or a state with this name.
fn figure_traces(clips: &[Clip], name: &str) -> Vec<Trace> {
    let trace = |(index, clip): (usize, &Clip)| {
        let column =
            clip.stage.header.board.as_ref()?.figures.iter().position(|other| other == name)?;
        let point =
            |(frame, figures): (usize, &Vec<f32>)| [clip.time_of(frame), figures[column].into()];
        let points: Vec<_> = clip.replay.figures().iter().enumerate().map(point).collect();
        Some(
            Trace::line(&clip.title, clip_colour(index), &points)
                .dashed(index == 0 && clips.len() > 1),
        )
    };
    clips.iter().enumerate().filter_map(trace).collect()
}

/// A count in each frame, by tick.
fn counts(marks: &[Mark], count: fn(&Census) -> u32) -> Vec<[f64; 2]> {
    marks.iter().map(|mark| [mark.tick.into(), count(&mark.census).into()]).collect()
}

/// A mean speed jitters from tick to tick, so each point is a mean over a short stretch.
fn mean_speeds(marks: &[Mark]) -> Vec<[f64; 2]> {
    let point = |stretch: &[Mark]| {
        let total: f64 = stretch.iter().map(|mark| f64::from(mark.speed)).sum();
        [stretch[stretch.len() / 2].tick.into(), total / stretch.len() as f64]
    };
    marks.chunks(marks.len().div_ceil(STRETCHES)).map(point).collect()
}

fn match_graph(ui: &mut Ui, label: &str, traces: &[Trace], height: f32, clock: &mut Clock) {
    let (name, cursor) = (
        format!("Plot of {label}"),
        VLine::new("", clock.time).color(ui.visuals().text_color()).width(1.0),
    );
    let graph =
        plot::fixed(&name, "time (s)", label).height(height).include_y(0.0).include_x(clock.end);
    let clicked = plot::show(ui, &name, graph, |plot| {
        traces.iter().for_each(|trace| trace.draw(plot));
        plot.vline(cursor.allow_hover(false));
    });
    if let Some((point, _)) = clicked {
        clock.seek(point.x);
        ui.ctx().request_repaint();
    }
}

fn run_graph(ui: &mut Ui, entry: &Entry, shown: &[u32], height: f32, requests: &mut Vec<Request>) {
    let (run, ink) = (&entry.run, ui.visuals().text_color());
    // Side by side, the colours stand for the two clips.
    let colour = if shown.len() > 1 { ui.visuals().weak_text_color() } else { entry.colour() };
    let chart = plot::counted("run", "generation (click to watch)", "fitness").height(height);
    let has_room = height > ROOM_FOR_LEGEND && run.populations().len() == 1;
    let chart =
        if has_room { chart.legend(plot::legend(egui_plot::Corner::RightBottom)) } else { chart };
    let clicked = plot::show(ui, "Plot of fitness", chart, |plot| {
        for (index, population) in run.populations().into_iter().enumerate() {
            let curve =
                |measure| Curve::of(&run.history, population, Along::Generations, measure).0;
            let faded = colour.gamma_multiply(0.45);
            Trace::line(format!("mean of {population}"), faded, &curve(Measure::Mean)).draw(plot);
            Trace::line(format!("champion of {population}"), colour, &curve(Measure::Validated))
                .dashed(index > 0)
                .draw(plot);
        }
        shown.iter().for_each(|&generation| {
            plot.vline(VLine::new("", generation).color(ink).width(1.0).allow_hover(false))
        });
    });
    if let Some((point, _)) = clicked {
        let generation = (point.x.round() as u32).min(run.generations());
        let beside = shown.iter().take(shown.len().saturating_sub(1)).copied();
        requests.push(Request::Watch(
            beside.chain([generation]).map(|at| Pick::generation(run, at)).collect(),
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use dainte::{Registry, Source};

    #[test]
    fn runners_left_are_whole_and_end_where_the_match_does() {
        let registry = Registry::default();
        let experiment =
            Source::open("taggers").unwrap().set("game.tag_reach=3").unwrap().read(&registry);
        let pick = Pick::Experiment(Box::new(experiment.unwrap()), f64::INFINITY);
        let clips = [Clip::load(pick, &registry).unwrap()];
        assert_eq!(clips[0].replay.marks().last().unwrap().census.runners, 0);
        let points = Graphs::of(&clips).shown.remove(0).1.remove(0).points;
        assert!(
            points.len() > STRETCHES && points.iter().all(|[_, runners]| runners.fract() == 0.0)
        );
        assert_eq!((points[0], points.last()), ([0.0, 28.0], Some(&[clips[0].duration(), 0.0])));
    }
}
