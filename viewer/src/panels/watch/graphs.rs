//! Plots of the match, which share the timeline's cursor, and the run's curve beside them.

use super::clock::Clock;
use crate::clip::{Clip, Pick};
use crate::library::Entry;
use crate::panels::Request;
use crate::panels::plot::{self, Trace};
use crate::scene::colour;
use dainte::analysis::{Along, Curve, Measure};
use dainte_sim::replay::Mark;
use eframe::egui::{Color32, Ui};
use egui_plot::VLine;

const STRETCHES: usize = 150;
/// In a plot of fewer pixels than this, a legend would hide the curves.
const ROOM_FOR_LEGEND: f32 = 160.0;

/// Each has its axis's label, and a line for each clip.
#[derive(Default)]
pub struct Graphs(Vec<(&'static str, Vec<Trace>)>);

/// The colour of the left or the right clip's lines.
pub fn clip_colour(index: usize) -> Color32 {
    colour([0, 4][index])
}

impl Graphs {
    pub fn of(clips: &[Clip]) -> Self {
        let graph = |label, value: fn(&Mark) -> f64| {
            let trace = |(index, clip): (usize, &Clip)| {
                // A mean speed jitters from tick to tick, so each point is a mean over a short stretch.
                let marks = clip.replay.marks();
                let point = |stretch: &[Mark]| {
                    [
                        f64::from(stretch[stretch.len() / 2].tick) * clip.stage.header.tick,
                        stretch.iter().map(value).sum::<f64>() / stretch.len() as f64,
                    ]
                };
                let points: Vec<_> =
                    marks.chunks(marks.len().div_ceil(STRETCHES)).map(point).collect();
                Trace::line(&clip.title, clip_colour(index), &points)
                    .dashed(index == 0 && clips.len() > 1)
            };
            (label, clips.iter().enumerate().map(trace).collect())
        };
        let count = match clips.iter().any(|clip| clip.replay.marks()[0].census.runners > 0) {
            true => graph("runners left", |mark| mark.census.runners.into()),
            false => graph("players", |mark| mark.census.players().into()),
        };
        Self(vec![count, graph("mean m/s of all", |mark| mark.speed.into())])
    }

    /// `run` is the run that is showing, with the generations on the screen.
    pub fn show(
        &self,
        ui: &mut Ui,
        stacked: bool,
        clock: &mut Clock,
        run: Option<(Entry, &[u32])>,
        requests: &mut Vec<Request>,
    ) {
        let count = self.0.len() + usize::from(run.is_some());
        let height = if stacked {
            (ui.available_height() / count as f32 - 6.0).min(240.0)
        } else {
            ui.available_height()
        };
        let mut draw = |ui: &mut Ui, index: usize| match (self.0.get(index), &run) {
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
