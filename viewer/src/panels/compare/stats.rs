//! Each stat of the champions over the generations.

use super::Cached;
use crate::library::Library;
use crate::panels::plot::{self, Trace};
use crate::panels::{Env, widgets};
use crate::scene::colour;
use dainte::Registry;
use dainte::internal::{Band, Curve};
use eframe::egui::Ui;

#[derive(Default)]
pub struct Stats {
    /// Each has its axis's label, and a line for each group.
    graphs: Cached<(), Vec<(String, Vec<Trace>)>>,
    legend: Cached<(), Vec<(String, usize)>>,
}

fn graphs(library: &Library, registry: &Registry) -> Vec<(String, Vec<Trace>)> {
    let brains: Vec<_> = registry
        .sim()
        .brains()
        .into_iter()
        .filter_map(|brain| registry.sim().default_stats(brain))
        .collect();
    let mut graphs: Vec<(String, Vec<Trace>)> = Vec::new();
    for group in library.groups() {
        let first = group.runs[0];
        let of_team = |(index, team)| {
            first.evolving_stats(team).into_iter().map(move |stat| (index, team, stat))
        };
        for (index, team, (stat, bounds)) in
            first.teams.iter().map(String::as_str).enumerate().flat_map(of_team)
        {
            let curve = |run: &&dainte::internal::RunData| {
                Curve(
                    (1..)
                        .zip(run.stat_history(team, stat))
                        .map(|(generation, value)| [f64::from(generation), value])
                        .collect(),
                )
            };
            let band = Band::of(&group.runs.iter().map(curve).collect::<Vec<_>>()).within(&bounds);
            let unit = brains
                .iter()
                .find_map(|brain| Some(brain.find(stat).ok()?.0.unit))
                .unwrap_or_default();
            let label = if unit.is_empty() { stat.to_owned() } else { format!("{stat} ({unit})") };
            let trace =
                Trace::band(format!("{}: {team}", group.label), colour(group.colour), &band)
                    .dashed(index > 0);
            match graphs.iter_mut().find(|graph| graph.0 == label) {
                _ if band.0.is_empty() => {}
                Some(graph) => graph.1.push(trace),
                None => graphs.push((label, vec![trace])),
            }
        }
    }
    graphs
}

impl Stats {
    pub fn show(&mut self, ui: &mut Ui, env: &Env<'_>) {
        let graphs = self.graphs.get(env.library, (), || graphs(env.library, env.registry));
        ui.weak(
            "The champions' stats, with 95% bands over repeats. Where two teams evolve, the second is dashed.",
        );
        ui.horizontal_wrapped(|ui| {
            for (label, index) in self.legend.get(env.library, (), || {
                env.library.groups().into_iter().map(|group| (group.label, group.colour)).collect()
            }) {
                widgets::key(ui, colour(*index), false, label);
            }
        });
        plot::small_multiples(ui, graphs.len(), |ui, index, height| {
            let (label, traces) = &graphs[index];
            plot::show(
                ui,
                &format!("History of {label}"),
                plot::counted(label, "generation", label).height(height),
                |plot| traces.iter().for_each(|trace| trace.draw(plot)),
            );
        });
    }
}
