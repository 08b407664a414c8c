//! The front between an objective's terms. A click on a point plays it.

use crate::library::Entry;
use crate::panels::{Env, Request, report, style};
use dainte::internal::{Block, Pick, Report, Topic};
use eframe::egui::Ui;

/// There is a `report` only for a run that has a front.
pub fn show(ui: &mut Ui, env: &mut Env<'_>, entry: &Entry, report: Option<&Report>) {
    let first = report.and_then(|report| report.on(Topic::Figures).next()?.blocks.first());
    let (Some(report), Some(Block::Chart(chart))) = (report, first) else {
        let advice = "A finished run has one if its algorithm is nsga-ii. The preset trade-off is an example.";
        return style::advice(ui, &format!("{} has no front", entry.run.name()), advice);
    };
    ui.weak(format!("{} Click a point to watch it.", report.lead.join(" ")));
    let Some((click, pixel)) = report::panel(ui, chart, 0, ui.available_height()) else { return };
    let distance = |&(_, (x, y)): &(usize, &(f64, dainte::analysis::Estimate))| {
        ((x - click.x) / pixel[0]).hypot((y.mean - click.y) / pixel[1])
    };
    let points = chart.panels[0].series.iter().flat_map(|series| series.band.0.iter().enumerate());
    let Some((rank, _)) = points.min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return };

    // The chart has the points in order of their first aim.
    let front = entry.run.summary.as_ref().map_or(&[][..], |summary| &summary.front);
    let mut order: Vec<_> = (0..front.len()).collect();
    order.sort_by(|&a, &b| front[a].metrics[0].1.mean.total_cmp(&front[b].metrics[0].1.mean));
    env.requests.push(Request::Watch(vec![Pick::Point(entry.run.clone(), order[rank])]));
}
