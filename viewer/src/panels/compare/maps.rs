//! A run's tables of champions: its archive of styles, and its matrix of rivals.

use super::heat_map::HeatMap;
use crate::library::Entry;
use crate::panels::{Env, Request, style};
use dainte::internal::{Pick, RunData};
use dainte::search::Axis;
use eframe::egui::Ui;

pub fn show(ui: &mut Ui, env: &mut Env<'_>, Entry { run, .. }: &Entry) {
    let pick = if let Some(map) = archive_map(run) {
        ui.strong("The best way to play for each behaviour: click one to watch it");
        map.show(ui).map(|(column, row)| Pick::Elite(run.clone(), column, row))
    } else if let Some((map, generations)) = matrix_map(run) {
        ui.strong("Every champion against every rival: click one to watch it");
        map.show(ui).map(|(column, row)| Pick::Champions {
            run: run.clone(),
            generations: vec![generations[row], generations[column], run.generations()],
            condition: run.usual_condition().map(str::to_owned),
        })
    } else {
        let advice = "A finished run has one if it used map-elites, or if two teams evolved. The presets styles and arms-race are examples.";
        return style::advice(ui, &format!("{} has no such table", run.name()), advice);
    };
    env.requests.extend(pick.map(|pick| Request::Watch(vec![pick])));
}

fn archive_map(run: &RunData) -> Option<HeatMap> {
    let [across, up] = <[_; 2]>::try_from(run.definition.evolve.axes()).ok()?;
    let axis = |(metric, Axis { min, max, cells })| (metric, [min, max], cells);
    let cells = run.archive().map(|elite| (elite.column, elite.row, elite.fitness)).collect();
    let map = HeatMap {
        name: "Map of the archive",
        axes: [across, up].map(axis),
        value_label: "fitness on test seeds".into(),
        cells,
    };
    run.archive().next().is_some().then_some(map)
}

/// With the generation of each row and column.
fn matrix_map(run: &RunData) -> Option<(HeatMap, Vec<u32>)> {
    let first = run.matrix().first()?;
    let generations: Vec<_> = run
        .matrix()
        .iter()
        .take_while(|cell| cell.generation == first.generation)
        .map(|cell| cell.rival_generation)
        .collect();
    let axis = |team: &str| {
        (format!("generation of {team}"), [0.0, f64::from(run.generations())], generations.len())
    };
    let cells = run
        .matrix()
        .iter()
        .take(generations.len().pow(2))
        .enumerate()
        .map(|(index, cell)| (index % generations.len(), index / generations.len(), cell.fitness))
        .collect();
    Some((
        HeatMap {
            name: "Map of rivals",
            axes: [axis(&first.rival), axis(&first.team)],
            value_label: format!("fitness of {}", first.team),
            cells,
        },
        generations,
    ))
}
