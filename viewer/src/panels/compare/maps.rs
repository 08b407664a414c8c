//! A run's heat maps: where its champion's tags fall, its archive, and its matrix of rivals.

use super::heat_map::HeatMap;
use crate::clip::Pick;
use crate::library::Entry;
use crate::panels::{Env, Request};
use crate::task::Task;
use dainte::search::Axis;
use dainte::{Error, Registry, RunData};
use dainte_sim::{EventKind, Match};
use eframe::egui::Ui;
use std::path::PathBuf;

/// Tags are counted over about this many agent-steps, in at most this many matches.
const TAG_WORK: f64 = 1e7;
const TAG_MATCHES: f64 = 500.0;
/// Cells along the field's longer side.
const TAG_CELLS: f32 = 25.0;

#[derive(Default)]
pub struct Maps {
    /// The run and generation that the tags are counted for.
    counted: Option<(PathBuf, u32)>,
    counting: Task<HeatMap>,
    tags: Option<HeatMap>,
}

impl Maps {
    pub fn show(&mut self, ui: &mut Ui, env: &mut Env<'_>, Entry { run, .. }: &Entry) {
        let wanted = Some((run.path.clone(), run.generations()));
        if self.counted != wanted && !self.counting.is_busy() {
            let (run, registry) = (run.clone(), env.registry.clone());
            self.tags = self
                .tags
                .take()
                .filter(|_| self.counted.as_ref().is_some_and(|counted| counted.0 == run.path));
            (self.counted, self.counting) =
                (wanted, Task::start(ui.ctx(), move || tag_map(&run, &registry)));
        }
        self.tags = env.accept(self.counting.poll()).or(self.tags.take());
        let has_second = !run.archive.is_empty() || !run.matrix.is_empty();
        ui.columns(1 + usize::from(has_second), |columns| {
            columns[0].strong(format!("Where tags fall with the champion of {}", run.name()));
            match &self.tags {
                Some(map) if map.cells.is_empty() => {
                    drop(columns[0].weak("There are no tags in these matches."))
                }
                Some(map) => drop(map.show(&mut columns[0])),
                None if self.counting.is_busy() => drop(columns[0].weak("Playing matches…")),
                None => {}
            }
            let Some(ui) = columns.get_mut(1) else { return };
            let pick = if let Some(map) = archive_map(run) {
                ui.strong("The best way to play for each behaviour: click one to watch it");
                map.show(ui).map(|(column, row)| Pick::Elite(run.clone(), column, row))
            } else {
                ui.strong("Every champion against every rival: click one to watch it");
                matrix_map(run).and_then(|(map, generations)| {
                    map.show(ui).map(|(column, row)| {
                        Pick::Champions(
                            run.clone(),
                            vec![generations[row], generations[column], run.generations()],
                        )
                    })
                })
            };
            env.requests.extend(pick.map(|pick| Request::Watch(vec![pick])));
        });
    }
}

fn tag_map(run: &RunData, registry: &Registry) -> Result<HeatMap, Error> {
    let scenario = run.champions(&run.experiment(registry)?, &[run.generations()])?;
    let size = scenario.arena().size();
    let axis = |side: f32| Axis {
        min: 0.0,
        max: side.into(),
        cells: (TAG_CELLS * side / size.x.max(size.y)).ceil() as usize,
    };
    let (across, up) = (axis(size.x), axis(size.y));
    let matches = (TAG_WORK / f64::from(scenario.players()) / f64::from(scenario.game().ticks))
        .clamp(1.0, TAG_MATCHES) as u64;
    let mut counts = std::collections::BTreeMap::new();
    for mut game in (1..=matches).map(|seed| Match::new(&scenario, seed)) {
        while !game.is_over() {
            game.step();
            for tag in game.events().iter().filter(|event| event.kind == EventKind::Tag) {
                *counts
                    .entry((across.cell(tag.position.x.into()), up.cell(tag.position.y.into())))
                    .or_insert(0.0) += 1.0;
            }
        }
    }
    let cells =
        counts.into_iter().map(|((column, row), count): (_, f64)| (column, row, count)).collect();
    let axes = [("x (m)", across), ("y (m)", up)]
        .map(|(label, axis)| (label.to_owned(), [axis.min, axis.max], axis.cells));
    Ok(HeatMap {
        name: "Map of tags",
        axes,
        aspect: size.x / size.y,
        value_label: format!("tags in {matches} matches"),
        // Corners get so many that on a plain scale every other cell would look alike.
        logarithmic: true,
        cells,
    })
}

fn archive_map(run: &RunData) -> Option<HeatMap> {
    let [across, up] = <[_; 2]>::try_from(run.definition.as_ref()?.evolve.axes()).ok()?;
    let axis = |(metric, Axis { min, max, cells })| (metric, [min, max], cells);
    let cells = run.archive.iter().map(|elite| (elite.column, elite.row, elite.fitness)).collect();
    let map = HeatMap {
        name: "Map of the archive",
        axes: [across, up].map(axis),
        aspect: 1.0,
        logarithmic: false,
        value_label: "fitness on test seeds".into(),
        cells,
    };
    (!run.archive.is_empty()).then_some(map)
}

/// With the generation of each row and column.
fn matrix_map(run: &RunData) -> Option<(HeatMap, Vec<u32>)> {
    let first = run.matrix.first()?;
    let generations: Vec<_> = run
        .matrix
        .iter()
        .take_while(|cell| cell.generation == first.generation)
        .map(|cell| cell.rival_generation)
        .collect();
    let axis = |team: &str| {
        (format!("generation of {team}"), [0.0, f64::from(run.generations())], generations.len())
    };
    let cells = run
        .matrix
        .iter()
        .take(generations.len().pow(2))
        .enumerate()
        .map(|(index, cell)| (index % generations.len(), index / generations.len(), cell.fitness))
        .collect();
    Some((
        HeatMap {
            name: "Map of rivals",
            axes: [axis(&first.rival), axis(&first.team)],
            aspect: 1.0,
            logarithmic: false,
            value_label: format!("fitness of {}", first.team),
            cells,
        },
        generations,
    ))
}
