//! Plots of the match, which share the timeline's cursor, and the run's curve beside them.

use crate::clip::Clip;
use crate::library::Entry;
use crate::panels::clock::Clock;
use crate::panels::plot::{self, Trace};
use crate::panels::{Request, style, widgets};
use dainte::internal::{Along, Curve, Measure, Pick};
use dainte_sim::Census;
use dainte_sim::internal::replay::Mark;
use eframe::egui::{Color32, Ui, vec2};
use egui_plot::VLine;

const STRETCHES: usize = 150;

#[derive(Default)]
pub struct Graphs {
    /// All that can be plotted, each with a line for each clip.
    all: Vec<(String, Vec<Trace>)>,
    /// The two of them that are.
    shown: [usize; 2],
}

impl Graphs {
    /// There is a colour for each clip.
    pub fn of(clips: &[Clip], colours: &[Color32]) -> Self {
        let graph = |label: &str, points: &dyn Fn(&Clip) -> Vec<[f64; 2]>| {
            let trace = |(index, clip): (usize, &Clip)| {
                let in_seconds = |[tick, value]: [f64; 2]| [tick * clip.stage.header.tick, value];
                let points: Vec<_> = points(clip).into_iter().map(in_seconds).collect();
                Trace::line(&clip.title, colours[index], &points).dashed(index + 1 < clips.len())
            };
            (label.to_owned(), clips.iter().enumerate().map(trace).collect())
        };
        let names = clips
            .iter()
            .filter_map(|clip| clip.stage.header.board.as_ref())
            .take(1)
            .flat_map(|board| &board.figures);
        // What never changes, such as the score of a side that cannot score, is not shown first.
        let (changing, level): (Vec<_>, Vec<_>) = names.partition(|name| {
            clips
                .iter()
                .any(|clip| figures(clip, name).windows(2).any(|two| two[0][1] != two[1][1]))
        });
        let of_board = |name: &String| graph(name, &|clip| figures(clip, name));
        let mut all: Vec<_> = changing.into_iter().map(of_board).collect();
        all.push(match clips.iter().any(|clip| clip.replay.marks()[0].census.runners > 0) {
            true => {
                graph("runners left", &|clip| counts(clip.replay.marks(), |census| census.runners))
            }
            false => graph("players left", &|clip| counts(clip.replay.marks(), Census::players)),
        });
        all.push(graph("mean speed (m/s)", &|clip| mean_speeds(clip.replay.marks())));
        all.extend(level.into_iter().map(of_board));
        Self { all, shown: [0, 1] }
    }

    /// `run` is the run that is showing, with the generations on the screen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        is_stacked: bool,
        clock: &mut Clock,
        run: Option<(Entry, &[u32])>,
        requests: &mut Vec<Request>,
    ) {
        let count = self.shown.len() + usize::from(run.is_some());
        let height = if is_stacked {
            (ui.available_height() / count as f32 - 6.0).clamp(0.0, 260.0)
        } else {
            ui.available_height()
        };
        let mut draw = |ui: &mut Ui, index: usize| match (self.shown.get_mut(index), &run) {
            (Some(shown), _) => {
                let names: Vec<_> = self.all.iter().map(|(name, _)| name).collect();
                widgets::list(
                    ui,
                    ["First plot", "Second plot"][index],
                    ui.available_width().min(220.0),
                    shown,
                    &names,
                );
                match_graph(ui, names[*shown], &self.all[*shown].1, clock);
            }
            (None, Some((entry, shown))) => run_graph(ui, entry, shown, requests),
            (None, None) => {}
        };
        match is_stacked {
            true => (0..count).for_each(|index| {
                drop(ui.allocate_ui(vec2(ui.available_width(), height), |ui| draw(ui, index)))
            }),
            false => style::columns(ui, count, draw),
        }
    }
}

/// A score or a state of a custom game by tick, if the clip has one with this name.
fn figures(clip: &Clip, name: &str) -> Vec<[f64; 2]> {
    let column = clip
        .stage
        .header
        .board
        .as_ref()
        .and_then(|board| board.figures.iter().position(|other| other == name));
    let frames = clip.replay.marks().iter().zip(clip.replay.figures());
    frames.filter_map(|(mark, figures)| Some([mark.tick.into(), figures[column?].into()])).collect()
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

fn match_graph(ui: &mut Ui, label: &str, traces: &[Trace], clock: &mut Clock) {
    let name = format!("Plot of {label}");
    let cursor = VLine::new("", clock.time).color(ui.visuals().text_color()).width(1.0);
    let graph = plot::fixed(&name, "time (s)", "").include_y(0.0).include_x(clock.end);
    let clicked = plot::show(ui, &name, graph, |plot| {
        traces.iter().for_each(|trace| trace.draw(plot));
        plot.vline(cursor.allow_hover(false));
    });
    if let Some((point, _)) = clicked {
        clock.seek(point.x);
        ui.ctx().request_repaint();
    }
}

fn run_graph(ui: &mut Ui, entry: &Entry, shown: &[u32], requests: &mut Vec<Request>) {
    let run = &entry.run;
    let ink = ui.visuals().text_color();
    widgets::cell(ui, ui.available_width(), |ui| {
        ui.label("fitness of the champion")
            .on_hover_text("The faint line is the mean of the generation. Click to watch one.")
    });
    let clicked =
        plot::show(ui, "Plot of fitness", plot::counted("run", "generation", ""), |plot| {
            for (index, population) in run.populations().into_iter().enumerate() {
                let curve =
                    |measure| Curve::of(&run.history, population, Along::Generations, measure).0;
                Trace::line(
                    format!("mean of {population}"),
                    entry.colour().gamma_multiply(0.4),
                    &curve(Measure::Mean),
                )
                .draw(plot);
                Trace::line(
                    format!("champion of {population}"),
                    entry.colour(),
                    &curve(Measure::Validated),
                )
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
        let points = Graphs::of(&clips, &[Color32::RED]).all.remove(0).1.remove(0).points;
        assert!(
            points.len() > STRETCHES && points.iter().all(|[_, runners]| runners.fract() == 0.0)
        );
        assert_eq!((points[0], points.last()), ([0.0, 28.0], Some(&[clips[0].duration(), 0.0])));
    }
}
