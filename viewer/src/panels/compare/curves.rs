//! Fitness curves with bands over repeats. A click on one plays that generation's champion.

use super::Cached;
use crate::library::Library;
use crate::panels::export::Export;
use crate::panels::plot::{self, Trace};
use crate::panels::{Dialog, Env, Request, report, style, widgets};
use crate::render::{self, Look, Picture};
use crate::scene::colour;
use dainte::internal::{Along, Band, Measure, Pick, Report, Topic};
use eframe::egui::{RichText, ScrollArea, Slider, Ui};
use egui_plot::PlotPoint;

/// The share of the page that the verdict takes at most, before it scrolls.
const VERDICT_SHARE: f32 = 0.33;

#[derive(Default)]
pub struct Curves {
    along: Along,
    measure: Measure,
    smoothing: f64,
    each_run: bool,
    traces: Cached<(Along, Measure, f64, bool), Vec<Trace>>,
    comparison: Cached<(), Report>,
}

fn traces(
    library: &Library,
    (along, measure, smoothing, each_run): (Along, Measure, f64, bool),
) -> Vec<Trace> {
    let mut traces = Vec::new();
    for group in library.groups() {
        for (index, (label, curves)) in group.curves(along, measure).into_iter().enumerate() {
            let colour = colour(group.colour);
            if each_run {
                traces.extend(curves.iter().map(|curve| Trace::line("", colour, &curve.0).faint()));
            } else if smoothing > 0.0 {
                traces.push(
                    Trace::line(
                        "",
                        colour,
                        &Band::of(&curves)
                            .0
                            .iter()
                            .map(|(x, at)| [*x, at.mean])
                            .collect::<Vec<_>>(),
                    )
                    .faint(),
                );
            }

            traces.push(
                Trace::band(label, colour, &group.band(&curves, measure, smoothing))
                    .dashed(index > 0),
            );
        }
    }
    traces
}

impl Curves {
    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let library = &*env.library;
        let comparison = self.comparison.get(library, (), || {
            Report::of_comparison(
                &library.compared().map(|entry| entry.run.clone()).collect::<Vec<_>>(),
            )
        });
        widgets::line(ui, RichText::new(&comparison.headline).heading());
        ScrollArea::vertical()
            .auto_shrink([false, true])
            .max_height(VERDICT_SHARE * ui.available_height())
            .show(ui, |ui| {
                for (index, section) in
                    comparison.on(Topic::Verdict).chain(comparison.on(Topic::Figures)).enumerate()
                {
                    ui.push_id(index, |ui| report::blocks(ui, &section.blocks, env.requests));
                }
            });
        ui.separator();
        ui.horizontal_wrapped(|ui| self.options(ui, env));
        let library = &*env.library;
        let key = (self.along, self.measure, self.smoothing, self.each_run);
        let traces = self.traces.get(library, key, || traces(library, key));
        let axes = if self.along == Along::Seconds { plot::fixed } else { plot::counted };
        let chart = axes(
            &format!("curves {:?} {:?}", self.along, self.measure),
            self.along.label(),
            self.measure.label(),
        )
        .allow_drag(true)
        .allow_zoom(true)
        .allow_scroll(true);
        ui.weak("Click a curve to watch that generation's champion.");
        plot::legend(ui, traces);
        if let Some((point, pixel)) = plot::show(ui, "Fitness curves", chart, |plot| {
            traces.iter().for_each(|trace| trace.draw(plot))
        }) {
            self.watch_nearest(env, point, pixel);
        }
    }

    fn options(&mut self, ui: &mut Ui, env: &mut Env<'_>) {
        let mut measure = Measure::ALL.iter().position(|&other| other == self.measure).unwrap_or(0);
        widgets::list(
            ui,
            "Measure",
            240.0,
            &mut measure,
            &Measure::ALL.iter().map(|measure| measure.label()).collect::<Vec<_>>(),
        );
        self.measure = Measure::ALL[measure];
        ui.label("against");
        for (&along, name) in Along::ALL.iter().zip(["generations", "matches", "seconds"]) {
            widgets::choice(ui, &mut self.along, along, name);
        }
        widgets::cell(ui, 180.0, |ui| {
            ui.add(Slider::new(&mut self.smoothing, 0.0..=0.99).show_value(false).text("Smoothing"))
        });
        widgets::toggle(ui, &mut self.each_run, "Each run");
        if ui.button("Export…").clicked() {
            let runs = env
                .library
                .compared()
                .map(|entry| (entry.run.clone(), Some(entry.colour)))
                .collect();
            let Self { along, measure, smoothing, .. } = *self;
            let look = Look { theme: style::theme(ui), ..Look::default() };
            let export = Export { width: render::CURVES_WIDTH, times: None };
            env.requests.push(Request::Ask(Dialog::export(
                "Export the curves",
                "curves.svg",
                export,
                move |path, export| {
                    render::write(
                        Picture::Curves {
                            runs,
                            along,
                            measure,
                            smoothing,
                            pixels: Some(export.width),
                        },
                        &look,
                        path,
                    )
                },
            )));
        }
    }

    fn watch_nearest(&self, env: &mut Env<'_>, click: PlotPoint, pixel: [f64; 2]) {
        let rows = env
            .library
            .compared()
            .flat_map(|entry| entry.run.history.iter().map(move |row| (&entry.run, row)));
        let distance = |row| {
            ((self.along.of(row) - click.x) / pixel[0])
                .hypot((self.measure.of(row) - click.y) / pixel[1])
        };
        if let Some((run, row)) = rows.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1))) {
            env.requests.push(Request::Watch(vec![Pick::generation(run, row.generation)]));
        }
    }
}
