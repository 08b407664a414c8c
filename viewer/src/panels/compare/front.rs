//! The front between an objective's terms. A click on a point plays it.

use crate::clip::Pick;
use crate::library::Entry;
use crate::panels::{Env, Request, plot, style, widgets};
use dainte::FrontPoint;
use eframe::egui::{Id, Ui};
use egui_plot::{Line, Points};

pub fn show(ui: &mut Ui, env: &mut Env<'_>, entry: &Entry) {
    let front = entry.run.summary.as_ref().map_or(&[][..], |summary| &summary.front);
    let Some(FrontPoint { metrics: names, .. }) =
        front.first().filter(|first| first.metrics.len() > 1)
    else {
        let advice = "A finished run has one if its algorithm is nsga-ii. The preset trade-off is an example.";
        return style::advice(ui, &format!("{} has no front", entry.run.name()), advice);
    };
    let memory = Id::unique("axes of the front");
    let mut axes: [usize; 2] = ui
        .data(|data| data.get_temp(memory))
        .filter(|axes: &[usize; 2]| axes.iter().all(|&axis| axis < names.len()))
        .unwrap_or([0, 1]);
    ui.horizontal_wrapped(|ui| {
        for (axis, name) in axes.iter_mut().zip(["Across", "Up"]).filter(|_| names.len() > 2) {
            ui.label(name);
widgets::list(ui, name, 170.0, axis, &names.iter().map(|(name, _)| name).collect::<Vec<_>>());
        }
        ui.weak("No genome beats any of these in every aim. Crosses are 95% intervals on test seeds. Click a point to watch it.");
    });
    ui.data_mut(|data| data.insert_temp(memory, axes));

    let found: Vec<_> = front
        .iter()
        .filter_map(|point| Some([point.metrics.get(axes[0])?.1, point.metrics.get(axes[1])?.1]))
        .collect();
    let places: Vec<_> = found.iter().map(|[x, y]| [x.mean, y.mean]).collect();
    let chart = plot::fixed("front", &names[axes[0]].0, &names[axes[1]].0);
    let clicked = plot::show(ui, "The front", chart, |plot| {
        for [x, y] in &found {
            let across = x.low.zip(x.high).map(|(low, high)| vec![[low, y.mean], [high, y.mean]]);
            let up = y.low.zip(y.high).map(|(low, high)| vec![[x.mean, low], [x.mean, high]]);
            for arm in across.into_iter().chain(up) {
                plot.line(
                    Line::new("", arm).color(entry.colour().gamma_multiply(0.5)).allow_hover(false),
                );
            }
        }
        plot.points(
            Points::new(entry.run.name(), places.clone()).color(entry.colour()).radius(4.0),
        );
    });
    if let Some((click, pixel)) = clicked {
        let distance = |&index: &usize| {
            ((places[index][0] - click.x) / pixel[0]).hypot((places[index][1] - click.y) / pixel[1])
        };
        let nearest = (0..places.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        env.requests.extend(
            nearest.map(|index| Request::Watch(vec![Pick::Point(entry.run.clone(), index)])),
        );
    }
}
