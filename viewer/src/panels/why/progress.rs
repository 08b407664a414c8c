//! Any metric against the generation, with its target's band.

use super::pictures::awaited;
use crate::library::Entry;
use crate::panels::plot::{self, Trace};
use crate::panels::{Env, Request, widgets};
use crate::scene::EVENT;
use crate::task::Wanted;
use dainte::Evaluator;
use dainte::analysis::Estimate;
use dainte::internal::{Band, MetricCurves, Pick};
use dainte_sim::Metric;
use eframe::egui::Ui;

#[derive(Default)]
pub struct Progress {
    curves: Wanted<MetricCurves>,
    chosen: Option<usize>,
}

impl Progress {
    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>, entry: &Entry) {
        let run = &entry.run;
        let curves = self.curves.get(ui.ctx(), || {
            let run = run.clone();
            let registry = env.registry.clone();
            move || MetricCurves::of(&run, &registry, &mut Evaluator::default())
        });
        let Some(MetricCurves { matches, curves, .. }) = awaited(ui, curves) else { return };
        let names: Vec<_> = curves.iter().map(|(name, _)| name).collect();
        let leading =
            || names.iter().position(|&name| run.leading_metric() == Some(name)).unwrap_or(0);
        let chosen = self.chosen.get_or_insert_with(leading);
        ui.horizontal(|ui| {
            widgets::list(ui, "Metric", 200.0, chosen, &names);
            widgets::line(ui, Metric::built_in(names[*chosen]).map_or("", |metric| metric.help));
        });
        let (name, band) = &curves[*chosen];
        let mut traces = vec![Trace::band("champion", entry.colour(), band)];
        let targets = run.summary.iter().flat_map(|summary| &summary.targets);
        for (_, wanted) in targets.filter(|(metric, _)| *metric == name) {
            let mean = wanted.target;
            let tolerance = wanted.tolerance;
            let level =
                Estimate { mean, low: Some(mean - tolerance), high: Some(mean + tolerance) };
            traces.push(
                Trace::band(
                    "target",
                    EVENT,
                    &Band(vec![(0.0, level), (run.generations().into(), level)]),
                )
                .dashed(true),
            );
        }
        ui.weak(format!("Bands are 95% intervals over {matches} test matches, and any target's tolerance. Click to watch a generation."));
        plot::legend(ui, &traces);
        let unit = Metric::built_in(name).map_or("", |metric| metric.unit);
        let label = if unit.is_empty() { name.clone() } else { format!("{name} ({unit})") };
        let chart = plot::counted(name, "generation", &label);
        if let Some((point, _)) = plot::show(ui, &format!("Progress of {name}"), chart, |plot| {
            traces.iter().for_each(|trace| trace.draw(plot))
        }) {
            env.requests.push(Request::Watch(vec![Pick::generation(
                run,
                (point.x.round() as u32).min(run.generations()),
            )]));
        }
    }
}
